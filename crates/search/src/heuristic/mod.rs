//! Lower bounds on the moves left, kept up to date for whole batches of nodes.

mod additive;
mod all_moves;
mod interface;
mod linear_conflict;
mod manhattan;
mod max;
mod part;

pub use additive::Additive;
pub use interface::{CAPACITY, Children, Column, Heuristic, Inconsistent, Lookups};
pub use linear_conflict::LinearConflict;
pub use manhattan::Manhattan;
pub use max::Max;
pub use part::Part;
