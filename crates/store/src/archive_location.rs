//! Where an archive is written or read.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use crate::error::Error;

/// Where an archive is written or read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ArchiveLocation {
    /// A file, a FIFO or a device, or a symbolic link to one.
    Path(PathBuf),
    /// Standard output or standard input.
    Standard,
}

impl ArchiveLocation {
    /// What to call it in a message.
    pub fn name(&self) -> &Path {
        match self {
            ArchiveLocation::Path(path) => path,
            ArchiveLocation::Standard => Path::new("-"),
        }
    }

    /// Whether it can only be written as it comes, not replaced whole as a file can.
    pub fn is_stream(&self) -> bool {
        match self {
            ArchiveLocation::Path(path) => fs::metadata(path).is_ok_and(|found| !found.is_file()),
            ArchiveLocation::Standard => true,
        }
    }

    pub(crate) fn reader(&self) -> Result<Box<dyn Read>, Error> {
        Ok(match self {
            ArchiveLocation::Path(path) => {
                Box::new(File::open(path).map_err(Error::io("read", path))?)
            }
            ArchiveLocation::Standard => Box::new(io::stdin()),
        })
    }

    /// A file is replaced only if `write` succeeds.
    pub(crate) fn write_with(
        &self,
        write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let failed = Error::io("write", self.name());
        match self {
            ArchiveLocation::Standard => {
                write(&mut io::stdout().lock())?;
                io::stdout().flush().map_err(failed)
            }
            ArchiveLocation::Path(path) if self.is_stream() => {
                write(&mut File::options().write(true).open(path).map_err(failed)?)
            }
            ArchiveLocation::Path(path) => {
                let mut file =
                    follow_links(path).and_then(AtomicWriteFile::open).map_err(failed)?;
                write(&mut file)?;
                file.commit().map_err(failed)
            }
        }
    }
}

/// Unlike `fs::canonicalize`, this follows a link to a file that does not exist yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = path.with_file_name(fs::read_link(&path)?);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
