//! What can go wrong with table files.

use std::io;
use std::path::{Path, PathBuf};

use fifteen_pdb::Damage;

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
