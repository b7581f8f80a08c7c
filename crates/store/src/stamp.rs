//! Remembers that a file matched its checksum, so that start-up need not read it all again.
//!
//! As in git's index, the stamp holds what the file system says of the file, and any write to the
//! file changes that. A missing, torn or unwritable stamp only costs another check.

use std::fs::{self, File, Metadata};
use std::path::{Path, PathBuf};
use std::time::Duration;

use fifteen_pdb::Header;

pub(crate) struct Stamp {
    path: PathBuf,
    text: String,
    changed: Option<(i64, i64)>,
}

/// The file's identity, and when it last changed.
#[cfg(unix)]
fn identity(file: &Metadata) -> (String, Option<(i64, i64)>) {
    use std::os::unix::fs::MetadataExt;
    (file.ino().to_string(), Some((file.ctime(), file.ctime_nsec())))
}

#[cfg(not(unix))]
fn identity(file: &Metadata) -> (String, Option<(i64, i64)>) {
    let since =
        file.modified().ok().and_then(|time| time.duration_since(std::time::UNIX_EPOCH).ok());
    let changed = since.map(|since| (since.as_secs() as i64, since.subsec_nanos().into()));
    (format!("{:?}", file.created().ok()), changed)
}

impl Stamp {
    pub fn new(table: &Path, file: &Metadata, header: &Header) -> Stamp {
        let ((identity, changed), modified) = (identity(file), file.modified().ok());
        let text =
            format!("{:x} {} {identity} {modified:?} {changed:?}\n", header.checksum, file.len());
        Stamp { path: table.with_extension("checked"), text, changed }
    }

    pub fn is_recorded(&self) -> bool {
        fs::read(&self.path).is_ok_and(|text| text == self.text.as_bytes())
    }

    /// Forgets any earlier check, runs `check`, and records the stamp if it passes.
    pub fn renew<E>(&self, check: impl FnOnce() -> Result<(), E>) -> Result<(), E> {
        let settled = self.wait_for_clock();
        check()?;
        if settled {
            let _only_a_cache = fs::write(&self.path, &self.text);
        }
        Ok(())
    }

    /// A write within the same tick of the file system's clock would leave the file's times as
    /// they are. So a check only counts if it starts after that tick.
    fn wait_for_clock(&self) -> bool {
        for _ in 0..20 {
            let Ok(now) = File::create(&self.path).and_then(|file| file.metadata()) else { break };
            if identity(&now).1 > self.changed {
                return true;
            }
            std::thread::sleep(Duration::from_millis(1));
        }
        false
    }
}
