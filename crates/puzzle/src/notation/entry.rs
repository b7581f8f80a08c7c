//! What the reader gives for each board.

use super::ParseError;
use crate::{Board, Goal};

/// One board of the input, or the reason why some of the input is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The line that it starts on, counted from 1.
    pub line: usize,
    /// Its id or name, as written.
    pub label: Option<String>,
    /// The board.
    pub board: Result<Board, ParseError>,
    /// The goal that the input states for this board, if it states one.
    pub goal: Option<Goal>,
}

impl Entry {
    pub(super) fn new(line: usize, board: Result<Board, ParseError>) -> Entry {
        Entry { line, label: None, board, goal: None }
    }

    /// A board whose goal is faulty is refused, lest it be solved for another.
    pub(super) fn set_goal(&mut self, goal: Result<Goal, ParseError>) {
        match goal {
            Ok(goal) => self.goal = Some(goal),
            Err(_) if self.board.is_err() => {}
            Err(ParseError::TwoBoards) => self.set_goal(Err(ParseError::SeveralBoards)),
            Err(error) => self.board = Err(ParseError::InGoal(Box::new(error))),
        }
    }
}
