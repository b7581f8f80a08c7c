//! Lower bounds on the moves left, kept up to date for whole batches of nodes.

mod additive;
mod all_moves;
mod catalogue;
mod chosen_sum;
mod column;
mod interface;
mod linear_conflict;
mod lookups;
mod manhattan;
mod max;
mod part;
mod placements;

pub use additive::Additive;
pub use catalogue::Catalogue;
pub(crate) use catalogue::Choices;
pub use column::{CAPACITY, Column};
pub use interface::{Children, Heuristic, Inconsistent, Walks};
pub use linear_conflict::LinearConflict;
pub(crate) use lookups::Lookups;
pub use manhattan::Manhattan;
pub use max::Max;
pub use part::Part;
