//! The part of this crate that judge programs are cut from: std alone, Rust 1.70, any edition.

mod additive;
mod batch;
mod bound;
mod iteration;
mod trail;

pub use additive::{Additive, Part};
pub use bound::Bound;
pub use iteration::{Automaton, Iteration, NO_UNDO, Outcome};

/// The text of the modules above, for cutting into one file.
pub const SOURCES: &[&str] = &[
    include_str!("bound.rs"),
    include_str!("additive.rs"),
    include_str!("trail.rs"),
    include_str!("batch.rs"),
    include_str!("iteration.rs"),
];
