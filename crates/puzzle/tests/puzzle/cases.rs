//! The inputs in `cases/`. Each line is an input, `::`, and its entries with `;` between them. An
//! entry is one that `read` shows, or `!` and a part of an error. A line with `==` is a title.

use fifteen_puzzle::BoardReader;

use crate::{Chunks, entries, read};

/// `<A>` is a board with spaces, `<A,>` with commas, `<A/>` with rows and `<A#>` as a grid. `S` is an
/// 8x2 board, which is 4x4 unless something says so.
fn expand(text: &str) -> String {
    let mut text = text.replace("\\n", "\n").replace("\\t", "\t");
    for (name, rows) in [
        ("A", "2 5 3/1 0 6/4 7 8"),
        ("B", "7 1 2/4 8 5/6 3 0"),
        ("S", "1 2 3 4 5 6 7 0/9 10 11 12 13 14 15 8"),
    ] {
        let flat = rows.replace('/', " ");
        text = text.replace(&format!("<{name}/>"), rows).replace(&format!("<{name}>"), &flat);
        text = text.replace(&format!("<{name},>"), &flat.replace(' ', ","));
        text = text.replace(&format!("<{name}#>"), &rows.replace('/', "\n"));
    }
    text
}

fn check(cases: &str) {
    let mut faults = Vec::new();
    for case in cases.lines().filter(|line| !line.is_empty() && !line.starts_with("==")) {
        let (text, expected) = case.split_once(" :: ").unwrap();
        let (found, expected) = (read(&expand(text), None), Vec::from_iter(expected.split(" ; ")));
        let matches = |(found, expected): (&String, &&str)| match expected.strip_prefix('!') {
            Some(cause) => found.starts_with("line ") && found.contains(cause),
            None => {
                *found
                    == expand(
                        &expected.replace('A', "<A/>").replace('B', "<B/>").replace("<S>", "<S/>"),
                    )
            }
        };
        if found.len() != expected.len() || !found.iter().zip(&expected).all(matches) {
            faults.push(format!("{text}: {found:?}"));
        }
        let whole = expand(text);
        let bytes = BoardReader::new(Chunks(whole.as_bytes(), vec![1].into_iter().cycle()), None);
        if !bytes.with_poll(|_| true).map(Result::unwrap).eq(entries(&whole, None)) {
            faults.push(format!("{text}: other entries when read a byte at a time"));
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn tables() {
    check(include_str!("cases/tables.txt"));
}

#[test]
fn json() {
    check(include_str!("cases/json.txt"));
}

#[test]
fn goals() {
    check(include_str!("cases/goals.txt"));
}

#[test]
fn grids() {
    check(include_str!("cases/grids.txt"));
}
