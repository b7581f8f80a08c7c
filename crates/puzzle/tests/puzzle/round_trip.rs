//! Random boards, written in every form and read back: whole, and with one cell damaged.

use fifteen_puzzle::{Board, BoardReader, Entry, Goal, Size};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::{Chunks, any_size, entries, seeded, shuffled};

/// A header, what is written for each board, and a footer. Fields in `<>` are filled in: `<b..>`
/// and `<g..>` are the board and its goal, with the separators of cells and rows after the letter.
type Form = [&'static str; 3];

/// Forms that show the shape of any board.
const SHAPED: &[Form] = &[
    ["", "<b /)>\n", ""],
    ["", "<id> <b /)>\n", ""],
    ["", "<name> <b /)> <note>\n", ""],
    ["", "<name>: <b,;)> -> <g,;)>\n", ""],
    ["<count>\n", "<b \n)>\n", ""],
    ["Some boards\n", "<name>:\n<b\t\n)>\n\n", ""],
    ["", "Start:\n<b \n)>\n\nGoal:\n<g \n)>\n", ""],
    ["", "<b /)>\n-> <g /)>\n", ""],
    ["", "<b \n)>\n=>\n<g \n)>\n\n", ""],
    ["", "<w>x<h>\n<b  )>\n", ""],
    ["", "| <b|\n)> |\n+---+\n\n", ""],
    ["", "<name> = [[<b,])>]]\n", ""],
    ["", "<name> = array([[<b,L)>]], dtype=uint8)\n", ""],
    ["boards = [\n", "  [[<b,])>]],\n", "]\n"],
    ["id,board,cost\n", "\"<text>\",\"<b,/)>\",<note>\n", ""],
    ["name;goal;width;height;tiles\n", "\"<text>\";<g  )>;<w>;<h>;<b  )>\n", ""],
    ["width\theight\t<names\t>\tsteps\n", "<w>\t<h>\t<b\t\t)>\t<note>\n", ""],
    ["", "{\"goal\":[[<g,])>]],\"id\":\"<name>\",\"start\":[[<b,])>]],\"par\":<note>}\n", ""],
    ["[", "{\"tiles\": [<b,,)>],\n\"width\": <w>, \"height\": <h>}<comma>\n", "]"],
    ["[", "{'name': '<name>', 'board': ([<b,])>]), 'time': nan}<comma>", "]"],
    ["{\"note\": 1, \"puzzles\": [", "[[<b,])>]]<comma>", "]}"],
];

/// Forms for square boards of 3x3 or more.
const FLAT: &[Form] = &[
    ["", "<b  )>\n", ""],
    ["", "<b,,)>\n", ""],
    ["", "<name> <b  )>\n", ""],
    ["", "<id>,<b,,)>,<note>\n", ""],
    ["", "[<b,,)>]\n", ""],
    ["", "[[<b,])>]]\n", ""],
    ["", "<name>\t<b\t\t)>\t9<note>0\n", ""],
    ["", "<id> <b  )> <note> 276361933\n", ""],
    ["", "<name> <b  )> # <note>\n", ""],
    ["", "\"<text>\",<b,,)>\n", ""],
    ["", "<name>\t<b  )>\t<note>\n", ""],
    ["", "(<b,W)>)\n", ""],
    ["", "<b  )> -> <g  )>\n", ""],
    ["<names,>,cost\n", "<b,,)>,<note>\n", ""],
    ["<numbers,>,cost\n", "<b,,)>,<note>\n", ""],
    [",<numbers,>\n", "<id>,<b,,)>\n", ""],
    ["[", "(<b,,)>)<comma>", "]"],
    ["[", "[<b,,)>]<comma>", "]"],
];

#[derive(Clone, Debug)]
struct Case {
    board: Board,
    goal: Board,
    name: String,
    text: String,
    note: u8,
}

fn cases(size: Size) -> impl Strategy<Value = Vec<Case>> {
    let case = (
        shuffled(size),
        shuffled(size),
        "[k-q]{3}[0-9]?",
        "[a-zé#=][a-z0-9 ,;\"\n/#]{0,9}",
        0..90u8,
    );
    let case = case
        .prop_map(|(board, goal, name, text, note)| Case { board, goal, name, text, note })
        .boxed();
    // A long run of boards is read by its pattern, unless it comes in small pieces.
    prop_oneof![9 => 1..4usize, 1 => 20..30usize]
        .prop_flat_map(move |count| prop::collection::vec(case.clone(), count))
}

fn inputs() -> impl Strategy<Value = (Form, Vec<Case>)> {
    let square = (3..=6usize).prop_map(|side| Size::new(side, side).unwrap());
    prop_oneof![
        1 => (Just(["", "<h> <w>\n<b \n)>\n", ""]), any_size().prop_flat_map(cases)),
        10 => (select(SHAPED), any_size().prop_flat_map(cases)),
        10 => (select(FLAT), square.prop_flat_map(cases)),
    ]
}

/// `damage` is the number of a board, one of its cells, and what to write there.
fn write(
    [header, each, footer]: Form,
    cases: &[Case],
    damage: Option<(usize, usize, &str)>,
) -> String {
    let size = cases[0].board.size();
    let fill = |template: &str, number: usize| {
        let case = &cases[number];
        let columns = |stem: &str, gap: &str| {
            Vec::from_iter((0..size.cells()).map(|n| format!("{stem}{n}"))).join(gap)
        };
        let mut pieces = template.split('<');
        let mut text = pieces.next().unwrap().to_owned();
        for (field, after) in pieces.map(|piece| piece.split_once('>').unwrap()) {
            text += &match field {
                "id" => (1000 + number).to_string(),
                "name" => case.name.clone(),
                "text" => case.text.replace('"', "\"\""),
                "note" => case.note.to_string(),
                "count" => cases.len().to_string(),
                "w" => size.width().to_string(),
                "h" => size.height().to_string(),
                "comma" => if number + 1 < cases.len() { "," } else { "" }.to_owned(),
                _ if field.starts_with("names") => columns("t", &field[5..]),
                _ if field.starts_with("numbers") => columns("", &field[7..]),
                _ if field.starts_with('g') => tiles(&case.goal, field, None),
                _ => tiles(
                    &case.board,
                    field,
                    damage.filter(|it| it.0 == number).map(|it| (it.1, it.2)),
                ),
            };
            text += after;
        }
        text
    };
    let boards: String = (0..cases.len()).map(|number| fill(each, number)).collect();
    fill(header, 0) + &boards + footer
}

fn tiles(board: &Board, field: &str, damage: Option<(usize, &str)>) -> String {
    let mut cells: Vec<String> = board.tiles().iter().map(u8::to_string).collect();
    if let Some((at, slip)) = damage {
        cells[at] = slip.to_owned();
    }
    let row_end = match &field[2..3] {
        "]" => "], [",
        "L" => "],\n   [",
        "W" => ",\n",
        other => other,
    };
    Vec::from_iter(cells.chunks(board.size().width()).map(|row| row.join(&field[1..2])))
        .join(row_end)
}

fn encode(text: &str, encoding: &str) -> Vec<u8> {
    match encoding {
        "UTF-16" => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "CRLF" => format!("\u{feff}{text}").replace('\n', "\r\n").into(),
        _ => text.into(),
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn every_form_is_read_back_exactly(
        (form, cases) in inputs(),
        encoding in select(&["UTF-8", "UTF-16", "CRLF"][..]),
        chunks in prop::collection::vec(1..200usize, 1..5),
    ) {
        // Two rows and a note that could be one more tile may be a wider board with a mistyped first tile.
        let size = cases[0].board.size();
        let is_like_tile = |case: &Case| (size.cells()..size.cells() + 2).contains(&case.note.into());
        prop_assume!(size.height() > 2 || !form[1].ends_with("/)> <note>\n") || !cases.iter().all(is_like_tile));
        let text = write(form, &cases, None);
        let bytes = encode(&text, encoding);
        let reader = BoardReader::new(Chunks(&bytes, chunks.into_iter().cycle()), None);
        let found: Vec<Entry> = reader.with_poll(|_| true).map(Result::unwrap).collect();
        prop_assert_eq!(&found, &entries(&text, None), "{}", text);
        prop_assert_eq!(found.len(), cases.len(), "{}\n{:?}", text, found);
        for (number, (entry, case)) in found.into_iter().zip(cases).enumerate() {
            let labels = [("<id>", (1000 + number).to_string()), ("<name>", case.name), ("<text>", case.text)];
            let label = labels.into_iter().find(|(field, _)| form[1].contains(field));
            prop_assert_eq!(entry.board, Ok(case.board), "{}", text);
            prop_assert_eq!(entry.goal, form[1].contains("<g").then_some(Goal::Board(case.goal)), "{}", text);
            if let Some((field, label)) = label {
                let found = entry.label.unwrap_or_default();
                prop_assert!(found == label || (field == "<name>" && found == label + " = array"), "{}\n{}", text, found);
            }
        }
    }

    #[test]
    fn a_damaged_cell_gives_an_error_and_never_another_board(
        (form, cases) in inputs(),
        (number, at, other) in any::<(Index, Index, Index)>(),
        slip in select(&["", "O", "1O", "999", "-1", "2.5", "NaN", "repeat"][..]),
    ) {
        let number = number.index(cases.len());
        let tiles = cases[number].board.tiles();
        let (at, repeated) = (at.index(tiles.len()), other.get(tiles).to_string());
        // An empty cell is a way to write the blank.
        prop_assume!(repeated != tiles[at].to_string() && (tiles[at] != 0 || !slip.is_empty()));
        // Without a tile, a note of the same number completes the line to another sound one, which
        // nothing tells from a line without a note. The cell count is a way to write the blank.
        let note = usize::from(cases[number].note);
        let is_tile = note == usize::from(tiles[at]) || (tiles[at] == 0 && note == tiles.len());
        let is_completed = form[1].contains("<note>") && is_tile;
        prop_assume!(!is_completed || !(slip.is_empty() || at == 0));
        let slip = if slip == "repeat" { &repeated } else { slip };
        let text = write(form, &cases, Some((number, at, slip)));
        let found = entries(&text, None);
        prop_assert!(found.iter().any(|entry| entry.board.is_err()), "{}\n{:?}", text, found);
        let mut sound = cases.iter().enumerate().filter(|it| it.0 != number).map(|it| &it.1.board);
        for board in found.iter().flat_map(|entry| &entry.board) {
            prop_assert!(sound.any(|sound| sound == board), "{}\n{}", text, board);
        }
    }
}
