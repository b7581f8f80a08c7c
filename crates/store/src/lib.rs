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
mod archive_location;
mod build;
mod error;
mod file_state;
mod in_memory;
mod mapping;
mod memory;
mod pins;
mod stamp;
mod store;
mod table_file;
mod threads;
mod unchecked_file;
mod writer;

pub use archive_location::ArchiveLocation;
pub use error::Error;
pub use in_memory::{build_in_memory, memory_to_build};
pub use memory::{available_memory, require_memory};
pub use store::{Built, Store};
pub use table_file::TableFile;
pub use threads::{affordable_threads, thread_pool};
