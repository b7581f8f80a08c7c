//! A directory of table files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use atomic_write_file::AtomicWriteFile;
use bytes::Bytes;
use fifteen_pdb::{Damage, Header, Pattern, Progress, Table, TableSet, Verified, verify};
use fifteen_puzzle::Board;

use crate::build::Job;
use crate::error::Error;
use crate::mapping;
use crate::resources::require_disk;
use crate::stamp::Stamp;

/// A directory of table files. Any number of processes can read and build in it at once.
#[derive(Clone, Debug)]
pub struct Store {
    directory: PathBuf,
}

/// A table that is in the store.
#[derive(Clone, Debug)]
pub struct Built {
    /// Which table.
    pub pattern: Pattern,
    /// The length of its file.
    pub bytes: u64,
    /// How long it took to build and write; `None` if it was there already.
    pub elapsed: Option<Duration>,
}

/// The right to write to a store, which one process has at a time.
pub(crate) struct Writer<'a> {
    store: &'a Store,
    _lock: File,
}

impl Store {
    /// The store in `directory`, which need not exist yet.
    pub fn new(directory: impl Into<PathBuf>) -> Store {
        Store { directory: directory.into() }
    }

    /// The store's directory.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// Where a pattern's table is kept.
    pub fn path(&self, pattern: &Pattern) -> PathBuf {
        self.directory.join(pattern.file_name())
    }

    pub(crate) fn file_names(&self) -> Result<Vec<String>, Error> {
        let failed = Error::io("list", &self.directory);
        let entries = match fs::read_dir(&self.directory) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(failed)?,
        };
        let names = entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()));
        let mut names: Vec<_> = names.collect::<io::Result<_>>().map_err(failed)?;
        names.sort();
        Ok(names)
    }

    /// The patterns that have a file here, sound or not.
    pub fn patterns(&self) -> Result<Vec<Pattern>, Error> {
        Ok(self.file_names()?.iter().filter_map(|name| Pattern::from_file_name(name)).collect())
    }

    /// The users' own partitions that have been built here.
    pub fn custom_sets(&self) -> Result<Vec<TableSet>, Error> {
        let names = self.file_names()?;
        Ok(names.iter().filter_map(|name| TableSet::from_record_name(name)).collect())
    }

    /// Maps a table. Its checksum is checked unless the file is unchanged since the last check.
    pub fn open(&self, pattern: &Pattern) -> Result<Table, Error> {
        self.open_checked(pattern, true, |_| Ok(()))
    }

    /// Checks a table's checksum, and that its entries are true distances.
    pub fn verify(&self, pattern: &Pattern) -> Result<Verified, Error> {
        let mut verified = None;
        self.open_checked(pattern, false, |table| {
            verify(table, fastrand::u64(..)).map(|how| verified = Some(how))
        })?;
        Ok(verified.expect("without the stamp, the check has run"))
    }

    fn open_checked(
        &self,
        pattern: &Pattern,
        trust_stamp: bool,
        also: impl FnOnce(&Table) -> Result<(), Damage>,
    ) -> Result<Table, Error> {
        let path = self.path(pattern);
        let (failed, damaged) =
            (Error::io("read", &path), |damage| Error::Damaged { path: path.clone(), damage });
        let file = File::open(&path).map_err(failed)?;
        let metadata = file.metadata().map_err(failed)?;
        let mut start = Vec::with_capacity(Header::BYTES);
        (&file).take(Header::BYTES as u64).read_to_end(&mut start).map_err(failed)?;
        let header =
            Header::parse(&start).and_then(|header| header.expect(pattern, metadata.len()));
        let header = header.map_err(damaged)?;
        let body = Bytes::from_owner(mapping::map(&file, Header::BYTES).map_err(failed)?);
        let table = Table::new(pattern, header.rows, body.clone());
        let stamp = Stamp::new(&path, &metadata, &header);
        if !(trust_stamp && stamp.is_recorded()) {
            stamp.renew(|| header.check(&body).and_then(|()| also(&table))).map_err(damaged)?;
        }
        Ok(table)
    }

    /// Builds the tables of `set` for `goal` that are missing or damaged, on rayon's current pool.
    /// What will not fit in memory or on disk is refused before the work starts.
    pub fn build(
        &self,
        set: &TableSet,
        goal: &Board,
        progress: Progress,
    ) -> Result<Vec<Built>, Error> {
        let patterns = set.patterns(goal.size(), goal.blank());
        let built =
            self.build_missing(&patterns, |pattern| self.open(pattern).is_ok(), progress)?;
        if let Some(name) = set.record_name() {
            self.record(&name)?;
        }
        Ok(built)
    }

    /// Verifies every table here, and builds those again that fail.
    pub fn repair(&self, progress: Progress) -> Result<Vec<Built>, Error> {
        self.build_missing(&self.patterns()?, |pattern| self.verify(pattern).is_ok(), progress)
    }

    fn build_missing(
        &self,
        patterns: &[Pattern],
        is_sound: impl Fn(&Pattern) -> bool,
        progress: Progress,
    ) -> Result<Vec<Built>, Error> {
        let mut missing: Vec<_> = patterns.iter().filter(|pattern| !is_sound(pattern)).collect();
        let mut times = Vec::new();
        // A complete store needs no lock, so it can be read-only.
        if !missing.is_empty() {
            let writer = self.writer()?;
            missing.retain(|pattern| !is_sound(pattern));
            let jobs: Vec<_> =
                missing.iter().map(|pattern| Job::new(pattern)).collect::<Result<_, _>>()?;
            require_disk(&self.directory, jobs.iter().map(|job| job.table_bytes() as u64).sum())?;
            for job in jobs {
                let start = Instant::now();
                let body = &job.run(progress)?[..job.table_bytes()];
                writer.install(&Header::of(&job.pattern, job.builder.rows(), body), body)?;
                times.push((job.pattern, start.elapsed()));
            }
        }
        let report = |&pattern| {
            let elapsed = times.iter().find(|built| built.0 == pattern).map(|built| built.1);
            Ok(Built { pattern, bytes: self.file_bytes(&pattern)?, elapsed })
        };
        patterns.iter().map(report).collect()
    }

    /// The length of a table's file.
    pub fn file_bytes(&self, pattern: &Pattern) -> Result<u64, Error> {
        let path = self.path(pattern);
        Ok(fs::metadata(&path).map_err(Error::io("read", &path))?.len())
    }

    pub(crate) fn record(&self, name: &str) -> Result<(), Error> {
        let path = self.directory.join(name);
        if path.exists() { Ok(()) } else { fs::write(&path, "").map_err(Error::io("write", &path)) }
    }

    /// Waits for other writers, then clears away what a killed one left.
    pub(crate) fn writer(&self) -> Result<Writer<'_>, Error> {
        let failed = Error::io("write to", &self.directory);
        fs::create_dir_all(&self.directory).map_err(failed)?;
        let lock = File::create(self.directory.join(".lock")).map_err(failed)?;
        lock.lock().map_err(failed)?;
        for name in self.file_names()?.iter().filter(|name| is_unfinished(name)) {
            fs::remove_file(self.directory.join(name)).map_err(failed)?;
        }
        Ok(Writer { store: self, _lock: lock })
    }
}

impl Writer<'_> {
    /// Puts a table in place, whole or not at all.
    pub fn install(&self, header: &Header, body: &[u8]) -> Result<(), Error> {
        let path = self.store.path(&header.pattern);
        // The kernel caches a file in pages as large as the writes that made it.
        write_atomically(&path, |file| {
            file.write_all(&header.to_bytes()).and_then(|()| file.write_all(body))
        })?;
        let metadata = fs::metadata(&path).map_err(Error::io("read", &path))?;
        Stamp::new(&path, &metadata, header).renew(|| Ok(()))
    }
}

/// On Linux the file has no name until it is whole, so that even a kill leaves nothing behind.
pub(crate) fn write_atomically(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> Result<(), Error> {
    let failed = Error::io("write", path);
    let mut file = AtomicWriteFile::open(path).map_err(failed)?;
    write(file.as_file_mut()).and_then(|()| file.commit()).map_err(failed)
}

/// Elsewhere it is called `.NAME.RANDOM` until then.
fn is_unfinished(name: &str) -> bool {
    let meant = name.strip_prefix('.').and_then(|name| name.rsplit_once('.'));
    meant.is_some_and(|(name, _)| Pattern::from_file_name(name).is_some())
}
