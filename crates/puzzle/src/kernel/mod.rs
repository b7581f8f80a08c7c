//! The part of this crate that judge programs are cut from: std alone, Rust 1.70, any edition.

mod grid;
mod position;

pub use grid::{Move, Size};
pub use position::Position;

/// The text of the modules above, for cutting into one file.
pub const SOURCES: &[&str] = &[include_str!("grid.rs"), include_str!("position.rs")];
