//! A directory of table files.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use fifteen_pdb::{Pattern, Progress, TableSet, Verified};
use fifteen_puzzle::Board;

use crate::archive::{self, Member};
use crate::archive_location::ArchiveLocation;
use crate::build::build_each;
use crate::error::Error;
use crate::table_file::TableFile;
use crate::unchecked_file::SET_ASIDE_SUFFIX;
use crate::writer::Writer;

/// A directory of table files. Any number of processes and users can read and build in it at once.
///
/// A table that fails any check is set aside under another name, until it is built again.
#[derive(Clone, Debug)]
pub struct Store {
    directory: PathBuf,
    on_wait: fn(&Path),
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

impl Store {
    /// The store in `directory`, which need not exist yet.
    pub fn new(directory: impl Into<PathBuf>) -> Store {
        Store { directory: directory.into(), on_wait: |_| {} }
    }

    /// Has `notify` called with the directory when a write must wait for another process's.
    pub fn on_wait(self, notify: fn(&Path)) -> Store {
        Store { on_wait: notify, ..self }
    }

    /// The store's directory.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// Where a pattern's table is kept.
    pub fn path(&self, pattern: &Pattern) -> PathBuf {
        self.directory.join(pattern.file_name())
    }

    /// The length of a table's file.
    pub fn file_bytes(&self, pattern: &Pattern) -> Result<u64, Error> {
        let path = self.path(pattern);
        Ok(fs::metadata(&path).map_err(Error::io("read", &path))?.len())
    }

    /// The patterns that have a file here, sound or not.
    pub fn patterns(&self) -> Result<Vec<Pattern>, Error> {
        self.list(Pattern::from_file_name)
    }

    /// The patterns whose file failed a check, and has not been replaced yet.
    pub fn set_aside(&self) -> Result<Vec<Pattern>, Error> {
        let mut patterns =
            self.list(|name| Pattern::from_file_name(name.strip_suffix(SET_ASIDE_SUFFIX)?))?;
        patterns.retain(|pattern| !self.path(pattern).exists());
        Ok(patterns)
    }

    /// The users' own partitions that have been built here.
    pub fn custom_sets(&self) -> Result<Vec<TableSet>, Error> {
        self.list(TableSet::from_record_name)
    }

    /// What `parse` makes of the files' names, in their order.
    fn list<T>(&self, parse: impl Fn(&str) -> Option<T>) -> Result<Vec<T>, Error> {
        let failed = Error::io("list", &self.directory);
        let entries = match fs::read_dir(&self.directory) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(failed)?,
        };
        let mut names = Vec::new();
        for entry in entries {
            names.push(entry.map_err(failed)?.file_name());
        }
        names.sort();
        Ok(names.iter().filter_map(|name| parse(name.to_str()?)).collect())
    }

    /// Maps a table. It is hashed first, unless it has passed within a day, since the machine
    /// started, and is unchanged.
    pub fn open(&self, pattern: &Pattern) -> Result<TableFile, Error> {
        TableFile::open(&self.path(pattern), pattern)
    }

    /// Checks a table's checksum, and that its entries are true distances.
    pub fn verify(&self, pattern: &Pattern) -> Result<Verified, Error> {
        TableFile::verify(&self.path(pattern), pattern)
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
        let built = self.build_failing(&patterns, |at| self.open(at).map(drop), progress)?;
        self.record(set)?;
        Ok(built)
    }

    /// Verifies every table here, and builds those again that fail or have been set aside.
    pub fn repair(&self, progress: Progress) -> Result<Vec<Built>, Error> {
        let patterns = [self.patterns()?, self.set_aside()?].concat();
        self.build_failing(&patterns, |pattern| self.verify(pattern).map(drop), progress)
    }

    /// A file of a newer format is left alone, and is the error once the others are built.
    fn build_failing(
        &self,
        patterns: &[Pattern],
        check: impl Fn(&Pattern) -> Result<(), Error>,
        progress: Progress,
    ) -> Result<Vec<Built>, Error> {
        let (mut failing, mut newer_format) = (Vec::new(), None);
        for pattern in patterns {
            match check(pattern) {
                Ok(()) => {}
                Err(error @ Error::NewerFormat { .. }) => newer_format = Some(error),
                Err(_) => failing.push(*pattern),
            }
        }
        let mut times = Vec::new();
        // A complete store needs no lock, so it can be read-only.
        if let Some(&first) = failing.first() {
            let writer = Writer::new(&self.directory, self.on_wait, &|| progress(&first, 0.0))?;
            // Whoever held the lock may have built some.
            failing.retain(|pattern| check(pattern).is_err());
            times = build_each(&failing, &writer, progress)?;
        }
        if let Some(error) = newer_format {
            return Err(error);
        }
        let report = |&pattern| {
            let elapsed = failing.iter().position(|&built| built == pattern).map(|at| times[at]);
            Ok(Built { pattern, bytes: self.file_bytes(&pattern)?, elapsed })
        };
        patterns.iter().map(report).collect()
    }

    /// Makes a user's partition known to solvers. Presets need no record.
    fn record(&self, set: &TableSet) -> Result<(), Error> {
        let Some(name) = set.record_name() else { return Ok(()) };
        let path = self.directory.join(name);
        if path.exists() { Ok(()) } else { fs::write(&path, "").map_err(Error::io("write", &path)) }
    }

    /// Checks every table here and writes it to an archive, for as long as `proceed` allows.
    /// Returns their patterns.
    pub fn pack(
        &self,
        archive: &ArchiveLocation,
        proceed: &dyn Fn() -> bool,
    ) -> Result<Vec<Pattern>, Error> {
        let patterns = self.patterns()?;
        if patterns.is_empty() {
            return Err(Error::NoTables(self.directory.clone()));
        }
        let records: Vec<_> =
            self.custom_sets()?.iter().filter_map(TableSet::record_name).collect();
        // One at a time, since a limit on open files or address space may not allow them all.
        let tables = patterns.iter().map(|at| TableFile::open_and_hash(&self.path(at), at));
        archive.write_with(|output| {
            archive::write(output, archive.name(), tables, &records, proceed)
        })?;
        Ok(patterns)
    }

    /// Adds the tables of an archive, each after checking it, for as long as `proceed` allows.
    /// Returns their patterns.
    pub fn unpack(
        &self,
        archive: &ArchiveLocation,
        proceed: &dyn Fn() -> bool,
    ) -> Result<Vec<Pattern>, Error> {
        let input = archive.reader()?;
        let writer = Writer::new(&self.directory, self.on_wait, proceed)?;
        let mut patterns = Vec::new();
        archive::read(input, archive.name(), proceed, |member| match member {
            Member::Partition(set) => self.record(&set),
            Member::Table(header, body) => {
                patterns.push(header.pattern);
                writer.require_disk(body.len() as u64)?;
                writer.install(&header, body)
            }
        })?;
        if patterns.is_empty() {
            let cause = "it holds no tables".to_owned();
            return Err(Error::Archive { path: archive.name().to_owned(), cause });
        }
        Ok(patterns)
    }
}
