//! Where a search starts.

use std::sync::Arc;

use fifteen_puzzle::{Move, Position};
use serde::{Deserialize, Serialize};

use crate::heuristic::{Inconsistent, Max};

/// Moves can be undone, so a problem can be searched from either end. The lengths are the same, but
/// the heuristic may prune far better in one direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    /// From the start to the goal.
    Forwards,
    /// From the goal to the start.
    Backwards,
}

impl Direction {
    /// The position that a search in this direction starts from.
    pub fn origin(self, start: &Position) -> Position {
        match self {
            Direction::Forwards => start.clone(),
            Direction::Backwards => start.reversed(),
        }
    }

    /// The solution of the problem, given a path that a search in this direction found.
    pub(crate) fn solution(self, mut path: Vec<Move>) -> Vec<Move> {
        if self == Direction::Backwards {
            path.reverse();
            path.iter_mut().for_each(|step| *step = step.opposite());
        }
        path
    }
}

/// One end of a problem, evaluated by a heuristic.
pub struct Root {
    pub(crate) heuristic: Arc<Max>,
    /// The problem's start, whatever the direction.
    pub(crate) start: Position,
    pub(crate) direction: Direction,
    pub(crate) state: Vec<u32>,
    pub(crate) term_estimates: Vec<u32>,
}

impl Root {
    /// `heuristic` must serve the position that a search in `direction` starts from. Backwards,
    /// the blank's home is the cell that it has in `start`.
    pub fn new(
        heuristic: Arc<Max>,
        start: &Position,
        direction: Direction,
    ) -> Result<Root, Inconsistent> {
        let (state, term_estimates) = match direction {
            Direction::Forwards => heuristic.start(start)?,
            Direction::Backwards => heuristic.start(&start.reversed())?,
        };
        Ok(Root { heuristic, start: start.clone(), direction, state, term_estimates })
    }

    /// The same root under some of the heuristic's terms, in that order.
    pub(crate) fn with_terms(&self, terms: &[usize]) -> Root {
        let state_of = |&term: &usize| &self.state[self.heuristic.terms()[term].words.clone()];
        Root {
            heuristic: Arc::new(self.heuristic.with_terms(terms)),
            start: self.start.clone(),
            direction: self.direction,
            state: terms.iter().flat_map(state_of).copied().collect(),
            term_estimates: terms.iter().map(|&term| self.term_estimates[term]).collect(),
        }
    }

    /// No solution is shorter than this.
    pub fn estimate(&self) -> u32 {
        self.term_estimates.iter().copied().fold(0, u32::max)
    }

    /// Which end of the problem it is.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// The cell that the blank starts from.
    pub(crate) fn blank(&self) -> usize {
        match self.direction {
            Direction::Forwards => self.start.blank(),
            Direction::Backwards => self.start.blank_home(),
        }
    }
}
