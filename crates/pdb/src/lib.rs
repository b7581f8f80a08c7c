//! Pattern databases for sliding puzzles, over plain bytes: which tables there are, and how they
//! are indexed, built and checked. `fifteen-store` keeps them on disk.

mod all_moves;
mod builder;
mod compact;
mod error;
mod halves;
mod header;
#[doc(hidden)]
#[clippy::msrv = "1.70"]
pub mod kernel;
mod naming;
mod partition;
mod presets;
mod table_set;
mod verify;

pub use builder::{BuildMemory, Builder, Progress};
pub use error::{Damage, SetError};
pub use header::Header;
pub use kernel::Pattern;
pub use table_set::TableSet;
pub use verify::{Verified, verify};

// The rest serves the solver and the tests.
#[doc(hidden)]
pub use {
    bytes::Bytes,
    compact::Compact,
    halves::{Address, HalfTables},
    table_set::{Layout, Placed},
};

/// A table in shared bytes, such as a mapped file.
pub type Table = kernel::Table<Bytes>;
