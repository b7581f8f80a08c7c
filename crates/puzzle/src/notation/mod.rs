//! How boards, goals and moves are written. `docs/input.md` gives the rules.
//!
//! Bytes become `lines`, and each line `tokens`. A line may hold a whole board (`one_line`) or a
//! row of a `grid`; the `parser` tells which, and the `reader` drives it.

mod cells;
mod error;
mod grid;
mod header;
mod lines;
mod moves;
mod one_line;
mod packed;
mod parser;
mod reader;
mod tally;
mod tokens;

use std::{fmt, str::FromStr};

pub use error::ParseError;
pub use moves::{MovesError, Notation};
pub use reader::{BoardReader, Entry};

use crate::{Board, Goal, Size};

impl Board {
    /// Exactly one board in any form, which must have `size` if that is given.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Board, ParseError> {
        let mut boards = BoardReader::new(text.as_bytes(), size)
            .map(|entry| entry.expect("reading from memory cannot fail").board);
        let board = boards.next().ok_or(ParseError::NoBoard)??;
        match boards.next().transpose()? {
            None => Ok(board),
            Some(_) => Err(ParseError::SeveralBoards),
        }
    }
}

impl FromStr for Board {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Board, ParseError> {
        Board::parse(text, None)
    }
}

impl Goal {
    /// `last`, `first` or `spiral` in either case, or a board as for [`Board::parse`].
    pub fn parse(text: &str, size: Option<Size>) -> Result<Goal, ParseError> {
        let mut standard = [Goal::Last, Goal::First, Goal::Spiral].into_iter();
        match standard.find(|goal| goal.to_string().eq_ignore_ascii_case(text.trim())) {
            Some(goal) => Ok(goal),
            None => Board::parse(text, size).map(Goal::Board).map_err(|error| match error {
                ParseError::NoBoard | ParseError::Text(_) => {
                    ParseError::UnknownGoal(error::excerpt(text.as_bytes()))
                }
                error => error,
            }),
        }
    }
}

impl FromStr for Goal {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Goal, ParseError> {
        Goal::parse(text, None)
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Goal::Last => f.write_str("last"),
            Goal::First => f.write_str("first"),
            Goal::Spiral => f.write_str("spiral"),
            Goal::Board(board) => board.fmt(f),
        }
    }
}
