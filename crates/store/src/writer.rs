//! Puts files into a table directory, whole or not at all.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::Path;
use std::thread;
use std::time::Duration;

use atomic_write_file::AtomicWriteFile;
use bytes::Bytes;
use fifteen_pdb::{Header, Pattern};

use crate::error::Error;
use crate::table_file::TableFile;
use crate::unchecked_file::{UncheckedFile, set_aside_path};

const LOCK_POLL_INTERVAL: Duration = Duration::from_millis(20);

/// A turn at writing to a directory.
///
/// The lock only saves two processes from building the same table: it is the rename that keeps
/// tables whole. So where no lock is to be had, writing goes on without one.
pub(crate) struct Writer<'a> {
    directory: &'a Path,
    _lock: Option<File>,
}

impl<'a> Writer<'a> {
    /// Waits for other writers, for as long as `proceed` allows. Calls `on_wait` once if it must.
    pub fn new(
        directory: &'a Path,
        on_wait: fn(&Path),
        proceed: &dyn Fn() -> bool,
    ) -> Result<Writer<'a>, Error> {
        // To find out before a long build, not after it.
        let probe = fs::create_dir_all(directory).and_then(|()| tempfile::tempfile_in(directory));
        probe.map_err(Error::io("write to", directory))?;
        let lock = lock(directory, on_wait, proceed)?;
        if lock.is_some() {
            remove_unfinished(directory);
        }
        Ok(Writer { directory, _lock: lock })
    }

    pub fn require_disk(&self, needed: u64) -> Result<(), Error> {
        // A file system with no fixed size, such as ramfs, reports 0 for everything.
        let space = fs4::statvfs(self.directory).ok().filter(|space| space.total_space() > 0);
        match space.map(|space| space.available_space()) {
            Some(available) if available < needed => {
                Err(Error::NoDisk { directory: self.directory.to_owned(), needed, available })
            }
            _ => Ok(()),
        }
    }

    /// Writes a table read-only, reads it back, and deletes the damaged file that it replaces.
    pub fn install(&self, header: &Header, body: Bytes) -> Result<(), Error> {
        let path = self.directory.join(header.pattern.file_name());
        if let Ok(present) = UncheckedFile::open(&path)
            && let Err(error @ Error::NewerFormat { .. }) = present.read_header(&header.pattern)
        {
            return Err(error);
        }
        write_table(&path, header, &body).map_err(Error::io("write", &path))?;
        // There may be no address space for the table twice.
        drop(body);
        TableFile::open(&path, &header.pattern)?;
        let _harmless_if_it_stays = fs::remove_file(set_aside_path(&path));
        Ok(())
    }
}

/// On Linux the file has no name until it is whole, so that even a kill leaves nothing behind.
fn write_table(path: &Path, header: &Header, body: &[u8]) -> io::Result<()> {
    let mut options = AtomicWriteFile::options();
    #[cfg(unix)]
    {
        use atomic_write_file::unix::OpenOptionsExt as _;
        use std::os::unix::fs::OpenOptionsExt as _;
        options.mode(0o444).preserve_mode(false).preserve_owner(false);
    }
    let mut file = options.open(path)?;
    file.write_all(&header.to_bytes())?;
    // In one write, because the kernel caches a file in pages as large as the writes that made it.
    file.write_all(body)?;
    file.commit()
}

/// Elsewhere it is called `.NAME.RANDOM` until then, and a killed writer leaves that.
fn remove_unfinished(directory: &Path) {
    for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        let meant = name.strip_prefix('.').and_then(|name| name.rsplit_once('.'));
        if meant.is_some_and(|(name, _)| Pattern::from_file_name(name).is_some()) {
            let _may_be_another_users = fs::remove_file(entry.path());
        }
    }
}

/// Polls, because a signal does not end a blocking wait for a lock.
fn lock(
    directory: &Path,
    on_wait: fn(&Path),
    proceed: &dyn Fn() -> bool,
) -> Result<Option<File>, Error> {
    let path = directory.join(".lock");
    // Another user's file can be locked by whoever can read it.
    let opened = File::options().append(true).create(true).open(&path);
    let Ok(file) = opened.or_else(|_| File::open(&path)) else { return Ok(None) };
    let mut is_waiting = false;
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(Some(file)),
            Err(TryLockError::Error(_)) => return Ok(None),
            Err(TryLockError::WouldBlock) if is_waiting => thread::sleep(LOCK_POLL_INTERVAL),
            Err(TryLockError::WouldBlock) => on_wait(directory),
        }
        is_waiting = true;
        if !proceed() {
            return Err(Error::Cancelled);
        }
    }
}
