//! Input that is wrong or ambiguous.

use std::io::{self, BufReader};

use fifteen_puzzle::{Board, BoardReader, ParseError, Size};
use proptest::prelude::*;

use crate::{any_size, entries, read, seeded, shuffled};

const GOOD: &str = "8 6 7/2 5 4/3 0 1";

#[test]
fn each_fault_is_named_and_the_next_board_is_read() {
    for (text, message) in [
        ("1 2 3 4/5 6 7 8/9 10 10 12/13 14 15 0", "10 is repeated and 11 is missing"),
        ("1 2 3 4\n5 6 7 3\n9 10 11 12\n13 14 15 0", "3 is repeated and 8 is missing"),
        ("1 2 3 4 5 6 7 9 0", "9 is too large"),
        ("7 1 2 3 4 5 6 7 7 0 31", "7 is repeated"),
        ("4 1 2 3 0 5", "6 cells do not make a square board"),
        ("9 1 2 3 4 5 6 7 8 0", "--size"),
        ("9 1 2 3 4 5 6 7 8 0 10 11", "--size"),
        ("9 1 2 3 4 5 6 7 8 0 10 11 12 13 14", "15 cells"),
        ("1 2 3 4 5 6 7 8 0 5", "missing or extra tile"),
        ("1 2 3 4 5 6 7 8 O", "`O` is not a tile"),
        ("l 2 3 4 5 6 7 8 0", "`l` is not a tile"),
        ("1 2 3 0 S 6 7 8 4", "`S` is not a tile"),
        ("1 2 3.5 4 5 6 7 8 0", "`3.5` is not a tile"),
        ("1 2 -3\n4 5 6\n7 8 0", "`-3` is not a tile"),
        ("1 2/3 0/S 4", "`S` is not a tile"),
        ("1,n/a,6,7,2,5,4,3,0,1,31", "`n/a` is not a tile"),
        ("#DIV/0!,6,7,2,5,4,3,0,1", "`#DIV/0!` is not a tile"),
        (",6,7,2,5,4,3,0,1", "a cell is empty"),
        ("[\"n/a\",6,7,2,5,4,3,0,1]", "`n/a` is not a tile"),
        ("1,#REF!,6,7,2,5,4,3,0,1,31", "`#REF!` is not a tile"),
        ("12Y453786", "`Y` is not a tile"),
        ("0xfe169b4c0a73d85", "15 cells"),
        ("a,12345678", "no blank"),
        ("1 2 3/4 5/6 7 8 0", "row 2 has a length of 2, but row 1 of 3"),
        ("1 2 3/4 5 6/7 8 0 9", "row 3 has a length of 4"),
        ("1 2 3 4\n5 6 7\n9 10 11 12\n13 14 15 0", "row 2 has a length of 3"),
        ("1,2,3,,5,6,7,8,0", "a cell is empty"),
        ("p1.txt 2 1 0 3 2 1", "two different boards"),
        (",1,2,3,4,5,6,7,8,", "two different boards"),
        ("283104765 123804765", "two boards"),
        ("[1, 2, 3,\n", "not closed"),
    ] {
        let found = read(&format!("# first\n{text}\n{GOOD}"), None);
        assert!(
            found[0].starts_with("line 2: ") && found[0].contains(message),
            "{text:?}: {found:?}"
        );
        assert_eq!(found[1..], [GOOD], "{text:?}");
    }
}

#[test]
fn another_encoding_gives_one_error() {
    for bytes in
        [&b"M\xfcller 1 2/3 0\nB\xe4r 1 2/3 0\n"[..], b"1\0 \x002\0\n\0", b"1 2\n3 0\n4\xa05"]
    {
        assert_eq!(
            Vec::from_iter(entries(bytes, None).into_iter().map(|it| it.board)),
            [Err(ParseError::NotText)]
        );
    }
}

#[test]
fn another_encoding_is_the_last_entry_wherever_it_falls() {
    for bytes in [
        &b"Goal:\n1 2 3\n4 5 6\n7 8 0\nD\xe9part:\n1 2 3 4 5 6 7 0 8"[..],
        b"Goal:\n\xe9",
        b"1 2/3 0 ->\n\xe9",
        b"1 2 3\n4 O 6\n\xe9",
        b"1 2\n3 3\n1 2\n\xe9",
        b"[[1,2],\n[3,0],\n\xe9",
        b"[{\"id\":\"\xe9",
    ] {
        let errors =
            Vec::from_iter(entries(bytes, None).into_iter().map(|it| it.board.unwrap_err()));
        let at = errors.iter().position(|error| *error == ParseError::NotText);
        assert_eq!(at.map(|at| at + 1), Some(errors.len()), "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_long_run_of_narrow_grids_is_refused_to_its_end() {
    for first in ["1 2\n3 3\n", "2 2\n3 0\n"] {
        let found = read(&format!("{first}{}\n{GOOD}", "1 2\n3 0\n".repeat(1503)), None);
        assert!(found[0].contains("is repeated"), "{}", found[0]);
        assert_eq!(found[1..], [GOOD]);
    }
}

#[test]
fn a_given_size_must_agree() {
    assert!(read("1 2 3/4 5 0", Some("2x3"))[0].contains("a 3x2 board, but the size given is 2x3"));
    let larger = "9 1 2 3 4 5 6 7 8 0 10 11 12 13 14 15";
    assert!(read(larger, Some("3x3"))[0].contains("9 cells, but 16 were given"));
}

#[test]
fn a_count_must_agree() {
    for (count, boards) in [(3, 2), (1, 2), (4, 1), (5, 0)] {
        let last = entries(format!("{count}\n{}", format!("{GOOD}\n").repeat(boards)), None)
            .pop()
            .unwrap();
        let error = ParseError::WrongTally { announced: count, found: boards };
        assert_eq!((last.line, last.board), (1, Err(error)));
    }
}

#[test]
fn text_is_a_title_only_before_a_board() {
    assert!(read(&format!("{GOOD}\nhello"), None)[1].starts_with("line 2: `hello` is not a board"));
    assert!(read("hello", None)[0].starts_with("line 1: `hello` is not a board"));
}

#[test]
fn a_string_holds_exactly_one_board() {
    assert_eq!("# none".parse::<Board>(), Err(ParseError::NoBoard));
    assert_eq!(format!("{GOOD}\n{GOOD}").parse::<Board>(), Err(ParseError::SeveralBoards));
}

#[test]
fn oversized_boards_are_refused() {
    let list = |count: usize, width: usize, row: &str| -> String {
        (0..count).map(|n| format!("{n}{}", if (n + 1) % width == 0 { row } else { " " })).collect()
    };
    assert!(read(&list(289, 17, " "), None)[0].contains("289 cells are too many"));
    assert!(read(&list(34, 17, "/"), None)[0].contains("17x2 board is not supported"));
    assert!(read(&list(34, 2, "\n"), None)[0].contains("2x17 board is not supported"));
}

#[test]
fn an_endless_line_is_refused_without_reading_it() {
    let entry = BoardReader::new(BufReader::new(io::repeat(b'1')), None).next().unwrap().unwrap();
    assert_eq!(entry.board, Err(ParseError::LongLine(16_384)));
    assert_eq!(read(&format!("{}\n{GOOD}", "1 ".repeat(100_000)), None)[1..], [GOOD]);
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_slip_never_gives_a_board(
        board in (3..=5usize).prop_flat_map(|side| shuffled(Size::new(side, side).unwrap())),
        at in any::<prop::sample::Index>(),
        slip in prop::sample::select(vec!["", "O", "1O", "99", "2 77", "-1"]),
        row_end in prop::sample::select(vec![" ", "/", "\n"]),
    ) {
        let mut cells: Vec<String> = board.tiles().iter().map(u8::to_string).collect();
        let at = at.index(cells.len());
        // A large number after the last tile is a length.
        prop_assume!(slip != "2 77" || at + 1 < cells.len());
        cells[at] = slip.to_owned();
        let rows: Vec<String> = cells.chunks(board.size().width()).map(|row| row.join(" ")).collect();
        let text = rows.join(row_end);
        let found = entries(&text, None);
        prop_assert!(!found.is_empty() && found.iter().all(|entry| entry.board.is_err()), "{text}: {found:?}");
    }

    #[test]
    fn any_bytes_give_entries_on_real_lines(
        bytes in prop_oneof![
            prop::collection::vec(any::<u8>(), 0..200),
            "([0-4]{1,2}[ ,;/\n\t]{1,2}|[]\\[\"x#a:=|\r ]|[0-9]{9}){0,40}".prop_map(String::into_bytes),
        ],
        size in prop::option::of(any_size()),
    ) {
        let lines = 1 + bytes.iter().filter(|byte| b"\r\n".contains(byte)).count();
        for entry in entries(&bytes, size) {
            prop_assert!((1..=lines).contains(&entry.line));
            prop_assert!(size.is_none() || entry.board.ok().is_none_or(|board| Some(board.size()) == size));
        }
    }
}
