//! Pattern databases for sliding puzzles, over plain bytes: which tables there are, and how they
//! are indexed, built and checked. `fifteen-store` keeps them on disk.
//!
//! A [`Pattern`] names some of the tiles. A [`Placement`] says where they stand, in two parts: the
//! *set* of cells that they occupy, and their *order* as those cells are read. A [`Table`] is a
//! matrix of bits with a *row* for each set and whereabouts of the blank, and a *line* for each
//! order. `docs/builder.md` follows one small table from its pattern to its file.

mod builder;
mod catalogue;
mod cell_set;
mod directory;
mod error;
mod header;
mod partition;
mod pattern;
mod placement;
mod prefetch;
mod presets;
mod reader;
mod rows;
mod table;
mod table_set;
mod verify;
mod view;
mod walk;
mod word;

pub use builder::{BuildMemory, Builder, Progress};
pub use cell_set::{CellSet, MAX_CELLS};
pub use directory::Record;
pub use error::{Damage, SetError};
pub use header::Header;
pub use pattern::Pattern;
pub use placement::{Placement, order_rank};
pub use prefetch::prefetch;
pub use reader::{Address, Reader};
pub use table::{Distances, Table, distance_change};
pub use table_set::{SharedSums, Sum, TableSet};
pub use verify::{Verified, verify};
pub use view::View;
pub use walk::Walk;
pub use word::Word;
