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
mod record;
mod resources;
mod stamp;
mod store;
mod table_set;
mod verify;

pub use builder::{Progress, build_in_memory};
pub use error::{Damage, Error, SetError};
pub use header::Header;
pub use kernel::Pattern;
pub use resources::available_memory;
pub use store::{Built, Store};
pub use table_set::{Layout, Placed, TableSet};
pub use verify::Verified;
#[doc(hidden)]
pub use {compact::Compact, halves::Address, halves::HalfTables};

/// A table in a mapped file or in anonymous memory.
pub type Table = kernel::Table<Bytes>;

/// The memory behind a [`Table`].
pub type Bytes = memmap2::Mmap;
