//! IDA* (Korf, 1985): depth-first searches under a rising bound on the solution's length.

mod automaton;
mod batched_dfs;
mod beam;
mod expander;
mod first_solution;
mod path_tree;
mod schedule;
mod stack;

pub use batched_dfs::{BatchedDfs, Buffers, Outcome};
pub use beam::Beam;
pub use first_solution::{Subtree, first_solution};
pub use schedule::{Schedule, Task};
