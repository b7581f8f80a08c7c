//! A file with a table's name: reading its header, and setting it aside if it fails a check.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use fifteen_pdb::{Damage, Header, Pattern};

use crate::error::Error;
use crate::file_state::FileState;
use crate::stamp::Stamps;

/// What is added to the name of a file that has failed a check.
pub(crate) const SET_ASIDE_SUFFIX: &str = ".damaged";

/// An open file that may hold a table.
pub(crate) struct UncheckedFile {
    pub path: PathBuf,
    pub file: File,
    pub state_when_opened: FileState,
}

impl UncheckedFile {
    pub fn open(path: &Path) -> io::Result<UncheckedFile> {
        let mut options = File::options();
        // Opening a FIFO would wait for a writer.
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, libc::O_NONBLOCK);
        let file = options.read(true).open(path)?;
        Ok(UncheckedFile { path: path.to_owned(), state_when_opened: FileState::of(&file)?, file })
    }

    pub fn directory(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    pub fn state(&self) -> Result<FileState, Error> {
        FileState::of(&self.file).map_err(Error::io("read", &self.path))
    }

    pub fn stamps(&self) -> Stamps {
        Stamps::new(&self.path, &self.state_when_opened)
    }

    pub fn read_header(&self, pattern: &Pattern) -> Result<Header, Error> {
        let mut start = Vec::with_capacity(Header::BYTES);
        let mut reader = (&self.file).take(Header::BYTES as u64);
        reader.read_to_end(&mut start).map_err(Error::io("read", &self.path))?;
        let header = Header::parse(&start);
        if let Err(Damage::Version(version @ 1..)) = header {
            return Err(Error::NewerFormat { path: self.path.clone(), version });
        }
        let header = header.and_then(|header| header.expect(pattern, self.state_when_opened.bytes));
        header.map_err(|damage| {
            // A short file is refused at every opening anyway, and a copy may yet complete it.
            let is_short = start.len() < Header::BYTES
                || matches!(damage, Damage::Length { found, expected } if found < expected);
            match is_short {
                true => Error::Incomplete { path: self.path.clone(), damage },
                false => self.reject(damage),
            }
        })
    }

    /// Keeps solvers from using the file: by renaming it, or failing that by a stamp.
    pub fn reject(&self, damage: Damage) -> Error {
        let set_aside = self.set_aside().is_ok();
        if !set_aside {
            self.stamps().record(&Err(damage.clone()));
        } else if damage == Damage::Distances {
            // The checksum matches, so solvers that have the file open need another sign to stop.
            let _only_its_owner_may = self.file.set_modified(SystemTime::now());
        }
        Error::Damaged { path: self.path.clone(), damage, set_aside }
    }

    fn set_aside(&self) -> io::Result<()> {
        // A build may have put a sound table under the name meanwhile.
        if FileState::new(&fs::metadata(&self.path)?).inode == self.state_when_opened.inode {
            fs::rename(&self.path, set_aside_path(&self.path))?;
            self.stamps().remove();
        }
        Ok(())
    }
}

pub(crate) fn set_aside_path(table: &Path) -> PathBuf {
    let mut path = table.as_os_str().to_owned();
    path.push(SET_ASIDE_SUFFIX);
    path.into()
}
