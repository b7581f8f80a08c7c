//! How boards, goals and moves are written. `docs/input.md` gives the rules.
//!
//! The `reader` takes text from the `source`. JSON and tables go to `records`, which finds boards
//! by the `names` of their fields, and all else to `text`, which tells rows from boards and titles.
//! Both leave the board itself to the `grammar`, and the `queue` gives each board what the lines
//! around it say: a label, a goal, and the `claims` of a size or a count.

mod claims;
mod entry;
mod error;
mod grammar;
mod moves;
mod names;
mod queue;
mod reader;
mod records;
mod source;
mod text;

use std::{fmt, str::FromStr};

pub use entry::Entry;
pub use error::ParseError;
pub use moves::{MovesError, Notation};
pub use reader::{BoardReader, InputFormat};

use crate::{Board, Goal, Size};

impl Board {
    /// Exactly one board in any form, which must have `size` if that is given.
    pub fn parse(text: &str, size: Option<Size>) -> Result<Board, ParseError> {
        let mut entries = BoardReader::new(text.as_bytes(), size)
            .with_poll(|_| true)
            .map(|entry| entry.expect("reading from memory cannot fail"));
        let entry = entries.next().ok_or(ParseError::NoBoard)?;
        let board = entry.board?;
        match entries.next().map(|next| next.board).transpose()? {
            None if entry.goal.is_none() => Ok(board),
            _ => Err(ParseError::SeveralBoards),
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
        grammar::goal::named_or(text, || Board::parse(text, size))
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
