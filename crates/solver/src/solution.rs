//! What a search returns.

use std::time::Duration;

use fifteen_puzzle::Move;

/// Moves that have been replayed from the start to the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The blank's steps.
    pub moves: Vec<Move>,
    /// No solution is shorter than this.
    pub lower_bound: u32,
    /// The work that it took.
    pub statistics: Statistics,
}

impl Solution {
    /// Whether it is proven that no solution is shorter.
    pub fn is_optimal(&self) -> bool {
        self.moves.len() == self.lower_bound as usize
    }
}

/// A search's work, over all its iterations and threads.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    /// The start, and each child that was given an estimate.
    pub generated: u64,
    /// The nodes whose children were generated.
    pub expanded: u64,
    /// The wall time, with that of any tables built on the way.
    pub elapsed: Duration,
}

/// Which limit ended a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Stop {
    #[error("reached the time limit")]
    Time,
    #[error("found nothing within the maximum length")]
    Length,
    #[error("reached the memory limit")]
    Memory,
    #[error("was interrupted")]
    Cancelled,
}

/// Why there is no solution to return.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A limit was reached.
    #[error("the search {stop}; the optimal length is at least {lower_bound}")]
    Stopped {
        /// Which limit.
        stop: Stop,
        /// No solution is shorter than this.
        lower_bound: u32,
        /// The work until then.
        statistics: Statistics,
    },
    /// A table could not be read or built.
    #[error(transparent)]
    Tables(#[from] fifteen_store::Error),
    /// Tables were demanded for a board that has none.
    #[error(transparent)]
    NoTables(#[from] fifteen_pdb::SetError),
    /// A table passed its checksum but contradicts itself.
    #[error("a table holds wrong distances; `fifteen pdb repair` finds and rebuilds it")]
    Inconsistent,
}
