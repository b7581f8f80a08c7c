//! The part of this crate that judge programs are cut from: std alone, Rust 1.70, any edition.

mod grid;
mod position;

pub use grid::{Move, Size};
pub use position::Position;
