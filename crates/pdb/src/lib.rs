//! Pattern databases for sliding puzzles: which tables there are, how they are built and checked,
//! and how they are kept on disk.
//!
//! ```
//! use fifteen_pdb::{Store, TableSet};
//! use fifteen_puzzle::{Goal, Size};
//!
//! # let directory = tempfile::tempdir()?;
//! let goal = Goal::Last.board(Size::FIFTEEN).unwrap();
//! let store = Store::new(directory.path());
//! store.build(&TableSet::preset(goal.size(), "5-5-5")?, &goal, &|_, _| true)?;
//! assert!(store.verify(&store.patterns()?[0]).is_ok());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod all_moves;
mod archive;
mod builder;
mod compact;
mod error;
mod halves;
mod header;
#[doc(hidden)]
#[clippy::msrv = "1.70"]
pub mod kernel;
mod mapping;
mod naming;
mod partition;
mod presets;
mod resources;
mod stamp;
mod store;
mod table_set;
mod verify;

pub use builder::Progress;
pub use error::{Damage, Error, SetError};
pub use kernel::Pattern;
pub use resources::available_memory;
pub use store::{Built, Store};
pub use table_set::TableSet;
pub use verify::Verified;

// The rest serves the solver and the tests.
#[doc(hidden)]
pub use {
    builder::{build_in_memory, require_room},
    compact::Compact,
    halves::{Address, HalfTables},
    header::Header,
    memmap2::Mmap as Bytes,
    table_set::{Layout, Placed},
};

/// A table in a mapped file or in anonymous memory.
#[doc(hidden)]
pub type Table = kernel::Table<Bytes>;
