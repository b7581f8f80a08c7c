//! What a submitted Rust file does, on top of the kernels: std alone, Rust 1.70, any edition.

mod complete_table;
mod format;
mod ladder;

pub use complete_table::CompleteTable;
pub use format::{Format, Solve, UNEXPECTEDLY_UNSOLVABLE, spell, tile};
pub use ladder::{Ladder, Rung};

pub const COMPLETE_TABLE_SOURCE: &str = include_str!("complete_table.rs");
pub const FORMAT_SOURCE: &str = include_str!("format.rs");
pub const LADDER_SOURCE: &str = include_str!("ladder.rs");
