//! IDA* (Korf, 1985): depth-first searches under a rising bound on the solution's length.

mod automaton;
mod batched_dfs;
mod expander;
mod first_solution;
mod path_tree;
mod portfolio;
mod sample;
mod schedule;
mod stack;
mod upper_tree;

pub use batched_dfs::{BatchedDfs, Buffers, Outcome};
pub use first_solution::{Subtree, first_solution};
pub use portfolio::Portfolio;
pub use schedule::{Forecast, Schedule, Task};

/// An iteration takes about this many times the nodes of the one before.
const GROWTH: u64 = 6;
