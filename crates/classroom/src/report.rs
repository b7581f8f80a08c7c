//! How a search ended.

use std::fmt;

use fifteen_puzzle::Move;
use fifteen_solver::{Statistics, Stop};

/// What a search found, and the work that it took.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SearchReport {
    /// The blank's steps, replayed from the start to the goal, or why there are none.
    pub moves: Result<Vec<Move>, Failure>,
    /// No solution is shorter than this.
    pub lower_bound: u32,
    /// The nodes generated and expanded, and the time.
    pub statistics: Statistics,
    /// The most nodes that were on OPEN at once.
    pub peak_open: usize,
}

/// Why a search ended without a solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    /// It reached a limit.
    #[error("the search {0}")]
    Stopped(Stop),
    /// Hill climbing could not go on, which proves nothing about the board.
    #[error("hill climbing is stuck {0}")]
    Stuck(DeadEnd),
    /// Depth-first search tried everything within this depth.
    #[error("the search found nothing within the depth limit of {0}")]
    DepthLimit(u32),
}

/// Why hill climbing could not go on, and after how many moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DeadEnd {
    /// It had been on every neighbouring board.
    #[error("after {0} moves: it has visited every neighbour")]
    AllVisited(u32),
    /// Every unvisited neighbour's g + h was over the maximum length.
    #[error("after {0} moves: going on from there would pass the maximum length")]
    OverLength(u32),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Failure {
        Failure::Stopped(stop)
    }
}

impl SearchReport {
    /// Whether there is a solution, and it is proven that none is shorter.
    pub fn is_optimal(&self) -> bool {
        self.moves.as_ref().is_ok_and(|moves| moves.len() == self.lower_bound as usize)
    }
}

/// One line, which is the same on every run that ends in the same way.
impl fmt::Display for SearchReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.moves {
            Ok(moves) if self.is_optimal() => write!(f, "length {}, optimal", moves.len())?,
            Ok(moves) => write!(f, "length {}, not proven optimal", moves.len())?,
            Err(failure) => write!(f, "{failure}")?,
        }
        let Statistics { expanded, generated, .. } = self.statistics;
        write!(f, "; expanded {expanded}, generated {generated}, peak OPEN {}", self.peak_open)
    }
}
