//! Why a checkpoint cannot be used.

use std::io;
use std::path::PathBuf;

/// Why a checkpoint cannot be used.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum CheckpointError {
    #[error("cannot {action} the checkpoint {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },
    #[error("{} is not a checkpoint, or its start is damaged; name another file", .0.display())]
    Foreign(PathBuf),
    #[error("the checkpoint {} has format version {version}, which needs a newer fifteen", path.display())]
    NewerFormat { path: PathBuf, version: u32 },
    #[error("the checkpoint {} is damaged; delete it to start afresh", .0.display())]
    Damaged(PathBuf),
    #[error("the checkpoint {} is in use by another run; give each run a file of its own", .0.display())]
    InUse(PathBuf),
    /// `index` counts from 0.
    #[error(
        "the checkpoint {} belongs to other boards: its board {} or that one's goal differs; name another file",
        path.display(),
        index + 1
    )]
    OtherBoards { path: PathBuf, index: usize },
}
