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
