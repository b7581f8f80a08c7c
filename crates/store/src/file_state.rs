//! What the file system says of a file. As in git's index, it shows whether the file was written.

use std::fmt;
use std::fs::{self, File, Metadata};
use std::io;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

/// One `fstat`. Times count from 1970.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileState {
    pub bytes: u64,
    pub inode: u64,
    device: u64,
    links: u64,
    /// The mode, the owner and the group.
    access: [u32; 3],
    modified: Duration,
    /// Unlike `modified`, no program can set this back.
    changed: Duration,
}

pub(crate) fn since_1970(time: SystemTime) -> Duration {
    time.duration_since(UNIX_EPOCH).unwrap_or_default()
}

impl FileState {
    pub fn of(file: &File) -> io::Result<FileState> {
        file.metadata().map(|metadata| FileState::new(&metadata))
    }

    #[cfg(unix)]
    pub fn new(file: &Metadata) -> FileState {
        use std::os::unix::fs::MetadataExt;
        FileState {
            bytes: file.len(),
            inode: file.ino(),
            device: file.dev(),
            links: file.nlink(),
            access: [file.mode(), file.uid(), file.gid()],
            modified: file.modified().map(since_1970).unwrap_or_default(),
            changed: Duration::new(file.ctime() as u64, file.ctime_nsec() as u32),
        }
    }

    /// The time of creation stands in for the inode.
    #[cfg(not(unix))]
    pub fn new(file: &Metadata) -> FileState {
        let modified = file.modified().map(since_1970).unwrap_or_default();
        let inode = file.created().map(since_1970).unwrap_or_default().as_nanos() as u64;
        let (links, access) = (1, [0; 3]);
        FileState {
            bytes: file.len(),
            inode,
            device: 0,
            links,
            access,
            modified,
            changed: modified,
        }
    }

    /// Whether `path` leads to this file.
    pub fn is_at(&self, path: &Path) -> bool {
        let found = fs::metadata(path).map(|metadata| FileState::new(&metadata));
        found.is_ok_and(|found| (found.device, found.inode) == (self.device, self.inode))
    }

    /// Whether the file shows a write since `earlier`, by more than its change time.
    pub fn is_written_since(&self, earlier: &FileState) -> bool {
        self.bytes != earlier.bytes || self.modified != earlier.modified
    }

    /// Whether the file has another number of names, mode or owner than `earlier`. Each of those
    /// moves the change time without a write.
    pub fn has_other_attributes_than(&self, earlier: &FileState) -> bool {
        self.links != earlier.links || self.access != earlier.access
    }

    /// The longest that the file system's clock may stand still.
    pub fn clock_tick(&self) -> Duration {
        let keeps_whole_seconds = self.changed.subsec_nanos() == 0;
        if keeps_whole_seconds { Duration::from_secs(2) } else { Duration::from_millis(20) }
    }

    /// A write in the same tick of the clock as the last one would leave the state as it is. This
    /// waits for a later tick, from which on any write to the file in `directory` shows.
    pub fn wait_for_next_tick(&self, directory: &Path) {
        let start = Instant::now();
        while start.elapsed() < self.clock_tick() && !self.is_in_the_past(directory) {
            thread::sleep(Duration::from_millis(1));
        }
    }

    /// A file server has a clock of its own, which a new file shows if one can be made.
    fn is_in_the_past(&self, directory: &Path) -> bool {
        match tempfile::tempfile_in(directory).and_then(|probe| FileState::of(&probe)) {
            Ok(probe) if probe.device == self.device => probe.changed > self.changed,
            _ => since_1970(SystemTime::now()).saturating_sub(self.clock_tick()) > self.changed,
        }
    }
}

/// One word, without the device's number, which can differ from mount to mount.
impl fmt::Display for FileState {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (modified, changed) = (self.modified.as_nanos(), self.changed.as_nanos());
        write!(f, "{}:{}:{modified}:{changed}", self.bytes, self.inode)
    }
}
