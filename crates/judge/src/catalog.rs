//! The problems, as data. Each entry says how it differs from the plainest problem of its size.

use std::sync::LazyLock;

use fifteen_puzzle::{Board, Goal, Size};

use crate::format::{Cap, Format, Punctuation};
use crate::judge::{Judge, Language};

const GRID: Punctuation =
    Punctuation { blank: "0", between_cells: " ", between_rows: "\n", before_case: "" };
const LINE: Punctuation = Punctuation { between_rows: " ", ..GRID };
const WORD: Punctuation = Punctuation { between_cells: "", between_rows: "", ..GRID };

const NOT_SOLVABLE: &str = "This puzzle is not solvable.";
const HDU_LIMITS: &str = "the judge takes 64 KB of source";
const UVA_LIMITS: &str = "the judge takes about 40 KB of source";

/// An id that names no problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no problem `{0}`: choose one of {ids}", ids = known_ids())]
pub struct UnknownJudge(String);

fn known_ids() -> String {
    JUDGES.iter().map(|judge| judge.id).collect::<Vec<_>>().join(", ")
}

/// What a [custom](Judge::custom) problem prints for a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Answer {
    /// The optimal length.
    #[default]
    Length,
    /// An optimal solution, as the blank's moves in `DLRU`.
    Moves,
}

impl Judge {
    /// Every listed problem.
    pub fn all() -> &'static [Judge] {
        &JUDGES
    }

    /// The problem with that id. Case and punctuation do not count, and the judge's name may be
    /// left out: `UVa 10181`, `10181` and `ALDS1_13_C` all name problems.
    pub fn find(id: &str) -> Result<&'static Judge, UnknownJudge> {
        let wanted = simplified(id);
        let is_named = |judge: &&Judge| {
            let (site, problem) = judge.id.split_once('-').expect("an id starts with its site");
            // The number in `p1379` or `0121` is enough.
            let bare =
                |problem: &str| simplified(problem).trim_start_matches(['p', '0']).to_owned();
            bare(wanted.strip_prefix(site).unwrap_or(&wanted)) == bare(problem)
        };
        JUDGES.iter().find(is_named).ok_or_else(|| UnknownJudge(id.to_owned()))
    }

    /// A problem that is not listed: boards until the input ends, and a line for each, which is
    /// `unsolvable` if it cannot reach `goal`.
    pub fn custom(goal: Board, answer: Answer) -> Judge {
        let mut judge = plainest(goal);
        judge.id = "custom";
        judge.summary = "many boards: the optimal length";
        judge.max_cases = 100;
        judge.format.unsolvable = Some("unsolvable");
        if answer == Answer::Moves {
            judge.summary = "many boards: an optimum";
            judge.format.prints_length = false;
            judge.format.letters = Some("DLRU");
        }
        judge
    }
}

fn simplified(id: &str) -> String {
    id.to_lowercase().chars().filter(|symbol| symbol.is_alphanumeric()).collect()
}

fn goal_board(width: usize, height: usize, goal: Goal) -> Board {
    let size = Size::new(width, height).expect("a supported size");
    goal.board(size).expect("a named goal has every size")
}

/// One solvable board, and its optimal length.
fn plainest(goal: Board) -> Judge {
    let format = Format {
        size: goal.size(),
        goal: Some(goal),
        counted: false,
        numbered: false,
        spaced: false,
        prints_length: true,
        letters: None,
        first_optimum: false,
        unsolvable: None,
        cap: None,
    };
    Judge {
        id: "",
        summary: "one board: the optimal length",
        language: Language::Rust,
        unconfirmed: &[],
        format,
        max_cases: 1,
        fewest_moves: 0,
        promised_moves: None,
        tolerated_moves: 0,
        punctuation: GRID,
    }
}

static JUDGES: LazyLock<Vec<Judge>> = LazyLock::new(|| {
    let fifteen = plainest(goal_board(4, 4, Goal::Last));
    let fifteen_moves =
        Format { prints_length: false, letters: Some("DLRU"), ..fifteen.format.clone() };
    let eight = plainest(goal_board(3, 3, Goal::Last));
    let eight_moves = Judge {
        language: Language::C,
        format: Format {
            prints_length: false,
            letters: Some("dlru"),
            unsolvable: Some("unsolvable"),
            ..eight.format.clone()
        },
        tolerated_moves: usize::MAX,
        punctuation: Punctuation { blank: "x", ..LINE },
        ..eight.clone()
    };
    vec![
        Judge { id: "aoj-alds1-13-c", promised_moves: Some(45), ..fifteen.clone() },
        Judge {
            id: "uva-10181",
            summary: "many boards: any solution of at most 50 moves",
            language: Language::C,
            unconfirmed: &["a solved board gets an empty line", UVA_LIMITS],
            format: Format {
                counted: true,
                unsolvable: Some(NOT_SOLVABLE),
                ..fifteen_moves.clone()
            },
            max_cases: 100,
            promised_moves: Some(45),
            tolerated_moves: 50,
            ..fifteen.clone()
        },
        Judge {
            id: "lightoj-1121",
            summary: "many boards: the first optimum of at most 35 moves",
            unconfirmed: &["the judge's Rust is 1.70 or later"],
            fewest_moves: 1,
            format: Format {
                counted: true,
                numbered: true,
                first_optimum: true,
                unsolvable: Some(NOT_SOLVABLE),
                cap: Some(Cap { moves: 35, answer: NOT_SOLVABLE }),
                ..fifteen_moves.clone()
            },
            max_cases: 100,
            punctuation: Punctuation { before_case: "\n", ..GRID },
            ..fifteen.clone()
        },
        Judge {
            id: "eolymp-3669",
            summary: "one board: any optimum of at most 45 moves",
            format: Format {
                unsolvable: Some("NO SOLUTION"),
                cap: Some(Cap { moves: 45, answer: "TOO LONG" }),
                ..fifteen_moves.clone()
            },
            ..fifteen.clone()
        },
        Judge { id: "aoj-alds1-13-b", ..eight.clone() },
        Judge {
            id: "poj-1077",
            summary: "one board: any solution",
            unconfirmed: &["the input holds one board (the programs answer any number)"],
            ..eight_moves.clone()
        },
        Judge {
            id: "hdu-1043",
            summary: "many boards: any solution",
            unconfirmed: &[HDU_LIMITS],
            max_cases: 1000,
            ..eight_moves.clone()
        },
        Judge {
            id: "uva-652",
            summary: "many boards: any solution",
            unconfirmed: &[UVA_LIMITS],
            format: Format { counted: true, spaced: true, ..eight_moves.format.clone() },
            max_cases: 1000,
            punctuation: Punctuation { before_case: "\n", ..eight_moves.punctuation },
            ..eight_moves.clone()
        },
        Judge {
            id: "hdu-3567",
            summary: "many boards, each with its goal: the length and the first optimum",
            language: Language::C,
            unconfirmed: &[HDU_LIMITS],
            format: Format {
                goal: None,
                counted: true,
                numbered: true,
                letters: Some("dlru"),
                first_optimum: true,
                ..eight.format.clone()
            },
            max_cases: 200,
            punctuation: Punctuation { blank: "X", ..WORD },
            ..eight.clone()
        },
        Judge { id: "luogu-p1379", punctuation: WORD, ..plainest(goal_board(3, 3, Goal::Spiral)) },
        Judge {
            id: "lightoj-1139",
            summary: "many boards: the optimal length",
            format: Format {
                counted: true,
                numbered: true,
                unsolvable: Some("impossible"),
                ..eight.format.clone()
            },
            max_cases: 1000,
            punctuation: Punctuation { before_case: "\n", ..GRID },
            ..eight.clone()
        },
        Judge {
            id: "boj-1525",
            unconfirmed: &["Baekjoon is reported closed since April 2026"],
            format: Format { unsolvable: Some("-1"), ..eight.format.clone() },
            ..eight.clone()
        },
        Judge {
            id: "aoj-0121",
            summary: "many boards: the optimal length",
            max_cases: 1000,
            punctuation: LINE,
            ..plainest(goal_board(4, 2, Goal::First))
        },
    ]
});
