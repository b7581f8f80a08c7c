//! Keeps pattern databases on disk and in memory.
//!
//! ```
//! use fifteen_pdb::TableSet;
//! use fifteen_puzzle::{Goal, Size};
//! use fifteen_store::Store;
//!
//! # let directory = tempfile::tempdir()?;
//! let goal = Goal::Last.board(Size::FIFTEEN).unwrap();
//! let store = Store::new(directory.path());
//! store.build(&TableSet::preset(goal.size(), "5-5-5")?, &goal, &|_, _| true)?;
//! assert!(store.verify(&store.patterns()?[0]).is_ok());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod archive;
mod build;
mod error;
mod mapping;
mod resources;
mod stamp;
mod store;

pub use build::{build_in_memory, require_room};
pub use error::Error;
pub use resources::available_memory;
pub use store::{Built, Store};
