//! The heuristics, beside the kernel's sum of tables.

mod cells;
mod conflicts;
mod halves;
mod manhattan;

pub(crate) use cells::{Cells, Nibbles};
pub(crate) use conflicts::{Conflicts, Larger};
pub(crate) use halves::Halves;
pub(crate) use manhattan::Manhattan;
