//! What can go wrong with tables.

use std::io;
use std::path::{Path, PathBuf};

use fifteen_puzzle::Size;

/// Why a table could not be built, read or moved.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Error {
    #[error(
        "the table {} {damage}; to rebuild it, run: fifteen pdb repair --pdb-dir '{}'",
        path.display(),
        path.parent().unwrap_or(path).display()
    )]
    Damaged { path: PathBuf, damage: Damage },
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
    #[error(
        "the tables need at least {} MB of memory, and {} MB is available; choose smaller ones",
        needed / 1_000_000,
        available / 1_000_000
    )]
    NoMemory { needed: u64, available: u64 },
    #[error("cannot get {} MB of memory for a table: {cause}", needed / 1_000_000)]
    Allocation { needed: usize, cause: io::Error },
    #[error(
        "the tables need {} MB in {}, and {} MB is free",
        needed.div_ceil(1_000_000),
        directory.display(),
        available / 1_000_000
    )]
    NoDisk { directory: PathBuf, needed: u64, available: u64 },
    #[error("the archive {} is unusable: {cause}; pack it again", path.display())]
    Archive { path: PathBuf, cause: String },
    #[error("there are no tables in {}; `fifteen pdb build` makes them", .0.display())]
    NoTables(PathBuf),
    #[error("the build was called off")]
    Cancelled,
}

impl Error {
    pub(crate) fn io(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Error + Copy {
        move |cause| Error::Io { action, path: path.to_owned(), cause }
    }
}

/// What is wrong with a table file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Damage {
    #[error("is not a table file")]
    Foreign,
    #[error("has format version {0}, which this version of fifteen cannot read")]
    Version(u32),
    #[error("holds another table than its name says")]
    Misnamed,
    #[error("has {found} bytes instead of {expected}")]
    Length { found: u64, expected: u64 },
    #[error("does not match its checksum")]
    Checksum,
    #[error("holds wrong distances")]
    Distances,
}

/// Why a preset or a partition is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum SetError {
    #[error("tables exist for boards of up to 25 cells, and {0} has more")]
    TooManyCells(Size),
    #[error("{size} has no preset `{name}`; it has {}", known.join(", "))]
    UnknownPreset { size: Size, name: String, known: Vec<String> },
    #[error(
        "the tables chosen are for {tables} boards, and this one is {board}; add --size {board}"
    )]
    OtherSize { tables: Size, board: Size },
    #[error("`{word}` is not a tile of a {size} board; write a partition like 1,2,3/4,5,6")]
    NotATile { size: Size, word: String },
    #[error("tile {0} is in the partition twice: the patterns must not overlap")]
    Overlap(u8),
    #[error("the partition has an empty pattern; write it like 1,2,3/4,5,6")]
    EmptyPattern,
    #[error("a pattern of {0} tiles would not fit in memory: the most is 12")]
    TooManyTiles(usize),
}
