//! The part of this crate that judge programs are cut from: std alone, Rust 1.70, any edition.
//!
//! A table's entry is addressed by a *row* (the cells that the pattern's tiles occupy, and where
//! the blank is among the others) and an *order* (which tile is where, read cell by cell).

mod bfs;
mod orders;
mod pattern;
mod prefetch;
mod reorder;
mod rows;
mod table;
mod transpose;

pub use bfs::{Workers, build};
pub(crate) use orders::Orders;
pub use orders::Placement;
pub use pattern::{CellSet, Flood, MAX_CELLS, Pattern, members};
pub use prefetch::prefetch;
pub(crate) use rows::ENTRY_BYTES;
pub use rows::{Rows, SetRanks};
pub use table::{Index, Table, neighbour_distances, table_bytes};
pub(crate) use {bfs::row_bytes, transpose::line_bytes};

/// The text of the modules above, for cutting into one file.
pub const SOURCES: &[&str] = &[
    include_str!("pattern.rs"),
    include_str!("orders.rs"),
    include_str!("rows.rs"),
    include_str!("reorder.rs"),
    include_str!("bfs.rs"),
    include_str!("transpose.rs"),
    include_str!("prefetch.rs"),
    include_str!("table.rs"),
];
