//! Every way to write a board.

use fifteen_puzzle::{Board, Goal, ParseError};
use proptest::prelude::*;

use crate::{any_board, any_size, entries, read, seeded, shuffled};

const EIGHT: &str = "8 6 7/2 5 4/3 0 1";
const SOLVED: &str = "1 2 3/4 5 6/7 8 0";
const KORF: &str = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3";

#[test]
fn each_form_gives_the_same_board() {
    for text in [
        "8 6 7 2 5 4 3 0 1",
        "8 6 7 2 5 4 3 x 1",
        "8 6 7 2 5 4 3 _ 1",
        "8 6 7 2 5 4 3 . 1",
        "8 6 7 2 5 4 3 - 1",
        "8 6 7 2 5 4 3 9 1",
        "8 6 7 2 5 4 3 0 1 31",
        "8 6 7 2 5 4 3 0 1  # hard",
        "8 6 7 2 5 4 3 0 1 // hard",
        "8 6 7/2 5 4/3 0 1\t31\t?",
        "8,6,7;2,5,4;3,0,1",
        "8 6 7 | 2 5 4 | 3 0 1",
        "8;6;7;2;5;4;3;;1",
        "8\t6\t7\t2\t5\t4\t3\t\t1",
        "8\t\t6\t\t7\t2\t5\t4\t3\t0\t1",
        "8,\t6,\t7,\t2,\t5,\t4,\t3,\t0,\t1",
        "8\u{a0}6 7 2 5 4 3 0 1",
        ",8,6,7,2,5,4,3,0,1,,,",
        "8.0,6.0,7.0,2.0,5.0,4.0,3.0,,1.0",
        r#""8","6","7","2","5","4","3","","1""#,
        "\"8 6 7\n2 5 4\n3 0 1\",31",
        "\u{feff}a,b,c,d,e,f,g,h,i\r\n8,6,7,2,5,4,3,,1\r\n",
        "The 8 puzzle\n\n8 6 7\r2 5 4\r3 0 1\r",
        "# size\n3\n 08 06 07\n# middle\n 02 05 04 # row\n 03 00 01\n",
        "8,6,7,,\n2,5,4,,\n3,,1,,\n,,,,\n",
        "+---+---+---+\n| 8 | 6 | 7 |\n| 2 | 5 | 4 |\n+---+---+---+\n| 3 |   | 1 |",
        "[[8,6,7],[2,5,4],[3,0,1]]",
        "(8, 6, 7, 2, 5, 4, 3, 0, 1)",
        "{8, 6, 7, 2, 5, 4, 3, 0, 1},",
        "[[8 6 7]\n [2 5 4]\n [3 0 1]]",
        "board = [\n  [8, 6, 7],\n  [2, 5, 4],\n  [3, 0, 1],\n]",
        "{8, 6, 7, 2, 5, // wrapped\n\t4, 3, 0, 1};",
        "[\n[\n8,\n6,\n7\n],\n[\n2,\n5,\n4\n],\n[\n3,\n0,\n1\n]\n]",
        "8E+00 6 7 2 5 4 3 0.0e+00 1",
        "867254301",
        "8672543X1",
    ] {
        assert_eq!(read(text, None), [EIGHT], "{text:?}");
    }
    for text in ["0xedf7bc956021 48a3", "EDF7BC956021 48A3", "0xedf7bc956021 48a3ULL"] {
        assert_eq!(read(&text.replace(' ', ""), None), [KORF], "{text:?}");
    }
}

#[test]
fn an_empty_cell_at_the_edge_is_the_blank() {
    assert_eq!(read("1,2,3,4,5,6,7,8,", None), [SOLVED]);
    assert_eq!(read("1,2,3\n4,5,6\n7,8,", None), [SOLVED]);
    assert_eq!(read(",1,2,3,4,5,6,7,8", None), ["0 1 2/3 4 5/6 7 8"]);
    assert_eq!(read(",1,2,\n3,4,5,\n6,7,8,", None), ["0 1 2/3 4 5/6 7 8"]);
    assert_eq!(read("1,\n2,3", None), ["1 0/2 3"]);
    let rows = "8,1,2,3,4,5,6,7,8,\n9,1,2,3,4,5,6,7,8,";
    assert_eq!(read(rows, None), [format!("8={SOLVED}"), format!("9={SOLVED}")]);
}

#[test]
fn labels_stay_text() {
    for (label, text) in [
        ("007", "007 8 6 7 2 5 4 3 0 1"),
        ("1", "1 8 6 7 2 5 4 3 0 1 31 21 276361933"),
        ("5", "5 8 6 7/2 5 4/3 0 1 31"),
        ("007", "007,8 6 7 2 5 4 3 0 1,31"),
        ("007", "007;8,6,7,2,5,4,3,0,1;31"),
        ("007", "007,867254301,31"),
        ("a", "a;8,6,7;2,5,4;3,0,1"),
        ("a", "a,,8,6,7,2,5,4,3,0,1"),
        ("a, \"b\"", r#""a, ""b""","8,6,7;2,5,4;3,0,1",31"#),
        ("two\nlines", "\"two\nlines\",8,6,7,2,5,4,3,0,1,31"),
        ("Korf #2", "Korf #2,8,6,7,2,5,4,3,0,1"),
        ("Puzzle 3", "Puzzle 3: 8 6 7 2 5 4 3 0 1"),
        ("Case 1", "Case 1:\n8 6 7\n2 5 4\n3 0 1"),
        ("puzzle31.txt", "puzzle31.txt 3 8 6 7 2 5 4 3 0 1 -1"),
        ("start", "start = [[8, 6, 7],\n  [2, 5, 4],\n  [3, 0, 1]]"),
        ("größe", "größe 8 6 7 2 5 4 3 0 1"),
    ] {
        assert_eq!(read(text, None), [format!("{label}={EIGHT}")], "{text:?}");
    }
    let source = "int a[3][3] = {{8, 6, 7}, {2, 5, 4}, {3, 0, 1}};";
    assert_eq!(source.parse::<Board>().unwrap().to_string(), EIGHT);
}

#[test]
fn the_line_before_settles_a_doubtful_layout() {
    let text = "p0.txt 2 1 2 3 0 0\np1.txt 2 1 0 3 2 1";
    assert_eq!(read(text, None), ["p0.txt=1 2/3 0", "p1.txt=1 0/3 2"]);
    let text = "8 6 7 2 5 4 3 0 1 31\n1 2 3 4 5 6 7 0 8 1";
    assert_eq!(read(text, None), [EIGHT, "1 2 3/4 5 6/7 0 8"]);
}

#[test]
fn rows_and_small_boards_are_told_apart() {
    let wide = "1 2 3 0\n5 6 7 4\n9 10 11 8\n13 14 15 12";
    assert_eq!(read(wide, None), [wide.replace('\n', "/")]);
    assert_eq!(read("1 2 3 0\n1 2 0 3\n0 1 2 3", None), ["1 2/3 0", "1 2/0 3", "0 1/2 3"]);
    assert_eq!(read("1 2 3 0\n8 6 7 2 5 4 3 0 1", None), ["1 2/3 0", EIGHT]);
    assert_eq!(read("1 2 3\n4 5 6\n7 8 0\n10 11 9", None), ["1 2 3/4 5 6/7 8 0/10 11 9"]);
}

#[test]
fn a_lone_number_is_a_count_or_a_size() {
    let grid = EIGHT.replace('/', "\n");
    for text in ["2\nG\nG", "3\nG\n3\nG", "2\n3\nG\n3\nG", "G\n\nG", "2,,\nG\nG\n0"] {
        assert_eq!(read(&text.replace('G', &grid), None), [EIGHT; 2], "{text:?}");
    }
}

#[test]
fn a_given_size_shapes_flat_lists() {
    assert_eq!(read("4 1 2 5 0 3\n412503", Some("3x2")), ["4 1 2/5 0 3"; 2]);
    assert_eq!(read("a 4 1 2 5 0 3 5", Some("2x3")), ["a=4 1/2 5/0 3"]);
    assert_eq!(read("9 1 2 3 4 5 6 7 8 0", Some("3x3")), [format!("9={SOLVED}")]);
}

#[test]
fn goals_are_names_or_boards() {
    for (text, shown) in
        [("LAST", "last"), ("First", "first"), (" spiral", "spiral"), ("867254301", EIGHT)]
    {
        assert_eq!(text.parse::<Goal>().unwrap().to_string(), shown);
    }
    assert_eq!("snake".parse::<Goal>(), Err(ParseError::UnknownGoal("snake".into())));
}

fn write(board: &Board, [open, cell, row, close]: [&str; 4], blank: &str) -> String {
    let tile = |&tile: &u8| if tile == 0 { blank.to_owned() } else { tile.to_string() };
    let rows = board.tiles().chunks(board.size().width());
    let rows: Vec<_> =
        rows.map(|row| row.iter().map(tile).collect::<Vec<_>>().join(cell)).collect();
    format!("{open}{}{close}", rows.join(row))
}

const WITH_ROWS: [[&str; 4]; 8] = [
    ["", " ", "/", ""],
    ["", ",", ";", ""],
    ["", " ", "\n", ""],
    ["\u{feff}", "\t", "\r\n", "\r\n"],
    ["[[", ", ", "], [", "]]"],
    ["x = {\n{", ",", "},\n{", "}\n};"],
    ["id,board\n007,\"", ",", "/", "\",5"],
    ["\"", "\";\"", "\"\n\"", "\""],
];
const FLAT: [[&str; 4]; 4] = [
    ["", " ", " ", ""],
    ["1000 ", " ", " ", " 57 41"],
    ["title\nfirst,", ",", ",", ",,"],
    ["(", ", ", ",\n", ")"],
];

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn boards_survive_every_form(board in any_board()) {
        let size = board.size();
        for blank in ["0", "x", &size.cells().to_string()] {
            for form in WITH_ROWS {
                let text = write(&board, form, blank);
                prop_assert_eq!(text.parse(), Ok(board.clone()), "{}", text);
            }
            let given = (size.width() != size.height()).then_some(size);
            for form in FLAT {
                let text = write(&board, form, blank);
                prop_assert_eq!(Board::parse(&text, given), Ok(board.clone()), "{}", text);
            }
        }
    }

    #[test]
    fn grids_come_apart_without_empty_lines(
        boards in any_size().prop_flat_map(|size| prop::collection::vec(shuffled(size), 1..5)),
    ) {
        let text: String = boards.iter().map(|board| write(board, ["", " ", "\n", "\n"], "0")).collect();
        let found: Result<Vec<_>, _> = entries(text, None).into_iter().map(|entry| entry.board).collect();
        prop_assert_eq!(found, Ok(boards));
    }

    #[test]
    fn solved_grids_are_not_cut_short(size in any_size()) {
        for goal in [Goal::Last, Goal::First, Goal::Spiral] {
            let board = goal.board(size).unwrap();
            prop_assert_eq!(write(&board, ["", " ", "\n", "\n"], "0").parse(), Ok(board));
        }
    }
}

#[test]
fn a_line_reads_the_same_late_in_a_long_input() {
    let flat = "8 6 7 2 5 4 3 0 1";
    let lines = format!("40 {flat} 31\n").repeat(40);
    assert_eq!(read(&format!("{lines}007 {flat} 2\n{lines}"), None)[40], format!("007={EIGHT}"));
    assert!(read(&format!("{lines}41 {flat} 712485630\n{lines}"), None)[40].contains("two boards"));
    assert_eq!(read(&"8 6 7\n2 5 4\n3 0 1\n".repeat(40), None), [EIGHT; 40]);
    let bare = format!("{flat}\n").repeat(40);
    let found = read(
        &format!("{bare}8 6 7 2 5 4 3 0 8\n{bare}-> first\n{bare}9 10 11 12 13 14 15 16 17"),
        None,
    );
    assert!(found[40].starts_with("line 41: 8 is repeated"));
    assert_eq!(found[79..82], [EIGHT, &format!("{EIGHT} -> first"), EIGHT]);
    assert_eq!(found[120..], [format!("{flat}/9 10 11 12 13 14 15 16 17")]);
    let grids = "8 6 7\n2 5 4\n3 0 1\n\n".repeat(3);
    let found = read(&format!("{grids}8 6 7\n2 5 4\n3 0 1\n9 10 11\n\n1 1/2 3"), None);
    assert_eq!(found[..4], [EIGHT, EIGHT, EIGHT, &format!("{EIGHT}/9 10 11")]);
    assert!(found[4].starts_with("line 18: "));
}
