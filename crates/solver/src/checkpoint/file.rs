//! A checkpoint's file: a header with a checksum, and then a line for each board.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use crate::checkpoint_error::CheckpointError;

const FORMAT: &str = "fifteen checkpoint";
const VERSION: u32 = 1;

/// A file that is named by mistake may be huge, so only this much is read to see what it is.
const LONGEST_HEADER: u64 = 1024;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    /// That of all the lines after this one. A later version need not have it.
    #[serde(default)]
    checksum: String,
}

fn checksum(lines: &[u8]) -> String {
    format!("{:016x}", XxHash3_64::oneshot(lines))
}

fn failed_to<'a>(
    action: &'static str,
    path: &'a Path,
) -> impl Fn(io::Error) -> CheckpointError + 'a {
    move |cause| CheckpointError::Io { action, path: path.to_owned(), cause }
}

/// The lines after the header. A file that is missing or empty has none.
pub(super) fn read(path: &Path) -> Result<String, CheckpointError> {
    let (failed, named) = (failed_to("read", path), || PathBuf::from(path));
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(String::new()),
        Err(error) => return Err(failed(error)),
        // Saving would put a file in the place of a device.
        Ok(metadata) if !metadata.is_file() => return Err(CheckpointError::Foreign(named())),
        Ok(metadata) if metadata.len() == 0 => return Ok(String::new()),
        Ok(_) => {}
    }
    let mut file = BufReader::new(File::open(path).map_err(&failed)?);
    let (mut header, mut lines) = (Vec::new(), Vec::new());
    (&mut file).take(LONGEST_HEADER).read_until(b'\n', &mut header).map_err(&failed)?;
    let header = serde_json::from_slice::<Header>(&header).ok().filter(|it| it.format == FORMAT);
    let header = header.ok_or_else(|| CheckpointError::Foreign(named()))?;
    if header.version > VERSION {
        return Err(CheckpointError::NewerFormat { path: named(), version: header.version });
    }
    file.read_to_end(&mut lines).map_err(&failed)?;
    let is_sound = header.version == VERSION && header.checksum == checksum(&lines);
    String::from_utf8(lines)
        .ok()
        .filter(|_| is_sound)
        .ok_or_else(|| CheckpointError::Damaged(named()))
}

/// Keeps other runs from the checkpoint for as long as the result lives. Each save replaces the
/// checkpoint, so the lock is on a file beside it. Some file systems have no locks, and do without.
pub(super) fn lock(path: &Path) -> Result<File, CheckpointError> {
    let mut name = fs::canonicalize(path).unwrap_or(path.into()).into_os_string();
    name.push(".lock");
    let file =
        File::options().append(true).create(true).open(name).map_err(failed_to("write", path))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(CheckpointError::InUse(path.into())),
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// Replaces the file whole or not at all.
pub(super) fn write(path: &Path, lines: &str) -> Result<(), CheckpointError> {
    let header = Header {
        format: FORMAT.to_owned(),
        version: VERSION,
        checksum: checksum(lines.as_bytes()),
    };
    let write = || {
        // Otherwise a symbolic link would be replaced, and not the file that it leads to.
        let mut file = AtomicWriteFile::open(fs::canonicalize(path).unwrap_or(path.into()))?;
        file.write_all((serde_json::to_string(&header)? + "\n").as_bytes())?;
        file.write_all(lines.as_bytes())?;
        file.commit()
    };
    write().map_err(failed_to("write", path))
}
