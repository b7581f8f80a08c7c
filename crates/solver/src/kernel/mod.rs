//! The part of this crate that judge programs are cut from: std alone, Rust 1.70, any edition.

mod additive;
mod bound;
mod depth_first;

pub use additive::{Additive, Part};
pub use bound::Bound;
pub use depth_first::{Automaton, DepthFirst, NO_HISTORY, NO_UNDO, Outcome};

/// The text of the modules above, for cutting into one file.
pub const SOURCES: &[&str] =
    &[include_str!("depth_first.rs"), include_str!("bound.rs"), include_str!("additive.rs")];
