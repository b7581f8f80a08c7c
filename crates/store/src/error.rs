//! What can go wrong with table files.

use std::io;
use std::path::{Path, PathBuf};

use fifteen_pdb::{Damage, Pattern};

const MEGABYTE: u64 = 1_000_000;

/// Why a table could not be built, read or moved.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Error {
    #[error(
        "the table {} {damage}, and {}; to rebuild it, run: {}",
        path.display(),
        if *set_aside { "is set aside" } else { "could not be set aside" },
        repair_command(path)
    )]
    Damaged { path: PathBuf, damage: Damage, set_aside: bool },
    #[error(
        "the table {} {damage}; unless it is still being copied, run: {}",
        path.display(),
        repair_command(path)
    )]
    Incomplete { path: PathBuf, damage: Damage },
    #[error(
        "the table {} changed while it was in use; run again once nothing is writing to it",
        path.display()
    )]
    Changed { path: PathBuf },
    #[error(
        "the table {} has format version {version}, which needs a newer fifteen; \
         use another directory, or delete the file to have it built again",
        path.display()
    )]
    NewerFormat { path: PathBuf, version: u32 },
    #[error("the table {0} came out wrong and was thrown away; the machine's memory may be faulty")]
    Miscomputed(Pattern),
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
    #[error(
        "the tables need {} MB of memory, and {} MB is available; choose smaller ones",
        needed.div_ceil(MEGABYTE),
        available / MEGABYTE
    )]
    NoMemory { needed: u64, available: u64 },
    #[error("cannot get {} MB of memory for a table: {cause}", *needed as u64 / MEGABYTE)]
    Allocation { needed: usize, cause: io::Error },
    #[error(
        "the tables need {} MB in {}, and {} MB is free",
        needed.div_ceil(MEGABYTE),
        directory.display(),
        available / MEGABYTE
    )]
    NoDisk { directory: PathBuf, needed: u64, available: u64 },
    #[error("cannot start a thread: {0}")]
    NoThreads(io::Error),
    #[error("the archive {} is unusable: {cause}; pack it again", path.display())]
    Archive { path: PathBuf, cause: String },
    #[error("there are no tables in {}; `fifteen pdb build` makes them", .0.display())]
    NoTables(PathBuf),
    #[error("the work on the tables was called off")]
    Cancelled,
}

impl Error {
    pub(crate) fn io(action: &'static str, path: &Path) -> impl Fn(io::Error) -> Error + Copy {
        move |cause| Error::Io { action, path: path.to_owned(), cause }
    }
}

fn repair_command(table: &Path) -> String {
    let directory = table.parent().unwrap_or(table).to_string_lossy();
    let quoted = shlex::try_quote(&directory).unwrap_or_default();
    format!("fifteen pdb repair --pdb-dir={quoted}")
}
