//! What can be wrong with a written board.

use crate::{BoardError, Size, SizeError};

/// Why some text is not a board. [`Entry::line`](crate::Entry::line) tells where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum ParseError {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("`{0}` is not a tile: write a whole number, or 0 for the blank")]
    NotATile(String),
    #[error("`{0}` is not a tile: write numbers in place of letters, and 0 for the blank")]
    Letters(String),
    #[error("`{0}` is not a tile: separate the tiles with spaces or commas")]
    Unseparated(String),
    #[error("`{0}` looks like moves, not a board: `verify` takes a board and then its moves")]
    Moves(String),
    #[error("`{0}` is not a board: if it is a comment, start the line with `#`")]
    Text(String),
    #[error("a cell is missing, and there is no blank: write 0 in its place")]
    NoBlank,
    #[error("`#` starts a comment: write 0 for the blank")]
    HashAsBlank,
    #[error("a cell is empty, but the board already has a blank: fill in the tile")]
    EmptyCell,
    #[error(
        "{0} cells do not make a square board: look for a missing or extra tile, \
         or give the shape with `/` between the rows or with --size WxH"
    )]
    NoShape(usize),
    #[error("{0} cells are too many: the largest board is 16x16, and a line holds one board")]
    TooManyCells(usize),
    #[error(
        "row {row} has a length of {found}, but row 1 of {expected}: \
         look for a missing or extra tile"
    )]
    Ragged { row: usize, found: usize, expected: usize },
    #[error("the tiles make a {found} board, but the size given is {given} (width x height)")]
    OtherSize { found: Size, given: Size },
    #[error(
        "`{0}` is not the size of the next board: correct it, \
         or if it is a row, add the missing tile or blank"
    )]
    NotTheSize(String),
    #[error(
        "it is not clear where these grids of two columns end: \
         look for a missing or extra tile, or put empty lines between them"
    )]
    NarrowGrids,
    #[error("the size does not say which side is the width: write it as width x height, like 4x3")]
    UnorderedSides,
    #[error("the line can be read as two different boards: put the tiles in quotes or brackets")]
    Ambiguous,
    #[error(
        "a number is left over: look for a missing or extra tile, \
         or put the tiles in quotes or brackets if it is a note"
    )]
    LeftOver,
    #[error("two boards stand side by side: give each its own lines, or write `start -> goal`")]
    TwoBoards,
    #[error("the record has two boards: if `{0}` is the goal, name it `goal`, or else remove it")]
    SecondBoard(String),
    #[error("a goal stands where only a board belongs: give it a column or key named `goal`")]
    GoalInBoard,
    #[error("the count or size {announced} disagrees with the {found} board(s) after it")]
    WrongTally { announced: usize, found: usize },
    #[error("the row has {found} columns, but the header has {expected}")]
    ColumnCount { found: usize, expected: usize },
    #[error("the line could be a header or a board: name the columns t0, t1, .., or add a header")]
    HeaderOrBoard,
    #[error("in the goal, {0}")]
    InGoal(Box<ParseError>),
    #[error("it is not clear which board the goal is for: write `start -> goal`, or put it first")]
    StrayGoal,
    #[error("the JSON value that starts here is skipped: {0}")]
    Json(String),
    #[error("a bracket or quote opens here and is not closed")]
    Unclosed,
    #[error("the line is longer than {0} bytes: write one board or one row on a line")]
    LongLine(usize),
    #[error(
        "the input is not UTF-8 text or has a NUL byte, and is read no further: save it as text or CSV in UTF-8"
    )]
    NotText,
    #[error("no board was given: write one like `1 2 3/4 5 6/7 0 8`")]
    NoBoard,
    #[error("several boards were given where one is expected")]
    SeveralBoards,
    #[error("`{0}` is not a goal: write last, first, spiral or a board")]
    UnknownGoal(String),
}

impl ParseError {
    /// The fault of a word that stands where a tile belongs.
    pub(super) fn not_a_tile(word: &str) -> ParseError {
        let is_joined = |c: char| c.is_ascii_digit() || "-_.xX".contains(c);
        if word.len() == 1 && word.starts_with(char::is_alphabetic) {
            ParseError::Letters(excerpt(word))
        } else if word.len() > 2 && word.chars().all(is_joined) && word.parse::<f64>().is_err() {
            ParseError::Unseparated(excerpt(word))
        } else {
            ParseError::NotATile(excerpt(word))
        }
    }
}

/// The start of some input, fit to be shown in a message.
pub(super) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let mut shown = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = shown.by_ref().take(LONGEST).collect();
    if shown.next().is_some() { start + ".." } else { start }
}
