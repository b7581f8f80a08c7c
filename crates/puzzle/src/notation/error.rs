//! What can be wrong with a written board.

use super::lines::MAX_LINE;
use crate::{BoardError, Size, SizeError};

/// Why some text is not a board. [`Entry::line`](crate::Entry::line) tells where it is.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum ParseError {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("`{0}` is not a tile: write a whole number, or 0 for the blank")]
    NotATile(String),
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
    #[error("the rows make a {found} board, but the size given is {given} (width x height)")]
    OtherSize { found: Size, given: Size },
    #[error(
        "the line can be read as two different boards: \
         put the tiles in quotes or brackets, and write 0 for the blank"
    )]
    Ambiguous,
    #[error(
        "the count or size {announced} disagrees with the {found} board(s) after it: correct it"
    )]
    WrongTally { announced: usize, found: usize },
    #[error("`{0}` is not a board: if it is a comment, start the line with `#`")]
    Text(String),
    #[error("the header numbers the tiles' columns out of order: put them in reading order")]
    ShuffledColumns,
    #[error("a bracket or quote opens here and is not closed")]
    Unclosed,
    #[error("the line is longer than {MAX_LINE} bytes: write one board or one row on a line")]
    LongLine,
    #[error("the input is not UTF-8 text: save it as plain text or CSV in UTF-8")]
    NotText,
    #[error("no board was given: write one like `1 2 3/4 5 6/7 0 8`")]
    NoBoard,
    #[error("several boards were given where one is expected")]
    SeveralBoards,
    #[error("`{0}` is not a goal: write last, first, spiral or a board")]
    UnknownGoal(String),
}

/// The start of some input, fit to be shown in a message.
pub(super) fn excerpt(text: &[u8]) -> String {
    const LONGEST: usize = 40;
    let text = String::from_utf8_lossy(text.trim_ascii());
    let mut shown = text.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = shown.by_ref().take(LONGEST).collect();
    if shown.next().is_some() { start + ".." } else { start }
}
