//! A beam search: breadth-first, but keeping only the most promising nodes of each layer.
//!
//! It finds short solutions on boards of any size, and proves nothing. How short they are depends
//! mostly on how it ranks the nodes. That is by a weighted sum of [`Features`], whose weights
//! `cargo xtask fit-ranking` has fitted so that the nodes which lead to a solution rank first.

mod ancestry;
mod boards;
mod features;
mod layer;
mod ranking;
mod search;
mod weights;

pub use features::Features;
pub use search::{Beam, BeamState};
pub use weights::Weights;
