//! A table that is read in place from its file.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use bytes::Bytes;
use fifteen_pdb::{Damage, Header, Pattern, Table, Verified, verify};

use crate::error::Error;
use crate::file_state::FileState;
use crate::mapping::MappedFile;
use crate::pins;
use crate::stamp::Verdict;
use crate::unchecked_file::{UncheckedFile, set_aside_path};

/// A checked table, mapped from its file. Clones share the map.
///
/// Another program can write to the file at any time. So trust what was read from the table only
/// if [`check_unchanged`](Self::check_unchanged) passes afterwards.
#[derive(Clone)]
pub struct TableFile(Arc<Shared>);

struct Shared {
    source: UncheckedFile,
    header: Header,
    map: MappedFile,
    table: Arc<Table>,
    /// `None` once the file has changed.
    trusted: Mutex<Option<Trusted>>,
}

/// How the file was when it was last known to hold the table.
#[derive(Clone, Copy)]
struct Trusted {
    state: FileState,
    /// Whether it had the name under which it was opened.
    has_its_name: bool,
}

impl TableFile {
    /// Checks the table's checksum, unless a stamp vouches for it.
    pub(crate) fn open(path: &Path, pattern: &Pattern) -> Result<TableFile, Error> {
        let file = TableFile::map(path, pattern)?;
        match file.0.source.stamps().verdict() {
            Some(Ok(())) => {}
            Some(Err(damage)) => return Err(file.0.source.reject(damage)),
            None => file.check(|_| Ok(()))?,
        }
        Ok(file)
    }

    /// Checks the table's checksum, whatever the stamps say.
    pub(crate) fn open_and_hash(path: &Path, pattern: &Pattern) -> Result<TableFile, Error> {
        let file = TableFile::map(path, pattern)?;
        file.check(|_| Ok(()))?;
        Ok(file)
    }

    /// Checks the table's checksum and its entries.
    pub(crate) fn verify(path: &Path, pattern: &Pattern) -> Result<Verified, Error> {
        TableFile::map(path, pattern)?.check(|table| verify(table, fastrand::u64(..)))
    }

    /// The table. It stays readable whatever happens to the file.
    pub fn table(&self) -> &Arc<Table> {
        &self.0.table
    }

    pub(crate) fn header(&self) -> &Header {
        &self.0.header
    }

    pub(crate) fn body(&self) -> &Bytes {
        self.0.map.bytes()
    }

    /// Fails with [`Error::Changed`], now and from now on, if the file may have been written since
    /// it was checked. Deleting or moving the file, renaming another over it, or giving it another
    /// mode or owner is no change. Setting it aside is one.
    ///
    /// It costs one `fstat`, and a hash of the table after each of those events.
    pub fn check_unchanged(&self) -> Result<(), Error> {
        let Shared { source, map, trusted, .. } = &*self.0;
        let mut trusted = trusted.lock().unwrap_or_else(PoisonError::into_inner);
        while let Some(earlier) = *trusted {
            if source.state()? == earlier.state && map.is_intact() {
                return Ok(());
            }
            *trusted = self.trust_again(&earlier)?;
        }
        Err(Error::Changed { path: source.path.clone() })
    }

    /// The file as it is now, if something other than a write explains its new change time. That
    /// could also hide a write whose modification time was set back, so the bytes must match their
    /// checksum too.
    fn trust_again(&self, earlier: &Trusted) -> Result<Option<Trusted>, Error> {
        let source = &self.0.source;
        // `fstat` can see a deletion half done.
        thread::sleep(earlier.state.clock_tick());
        let state = source.state()?;
        let has_its_name = state.is_at(&source.path);
        let is_explained =
            has_its_name != earlier.has_its_name || state.has_other_attributes_than(&earlier.state);
        let is_written = state.is_written_since(&earlier.state) || !self.0.map.is_intact();
        if !is_explained || is_written || state.is_at(&set_aside_path(&source.path)) {
            return Ok(None);
        }
        state.wait_for_next_tick(source.directory());
        Ok(self.header().check(self.body()).is_ok().then_some(Trusted { state, has_its_name }))
    }

    /// Checks only what the header shows.
    fn map(path: &Path, pattern: &Pattern) -> Result<TableFile, Error> {
        let source = UncheckedFile::open(path).map_err(Error::io("read", path))?;
        let header = source.read_header(pattern)?;
        let map = MappedFile::new(&source.file, Header::BYTES, header.body_bytes())
            .map_err(Error::io("map", path))?;
        let table = Arc::new(Table::new(pattern, header.rows, map.bytes().clone()));
        let state = source.state_when_opened;
        let trusted = Mutex::new(Some(Trusted { state, has_its_name: true }));
        Ok(TableFile(Arc::new(Shared { source, header, map, table, trusted })))
    }

    /// Checks the checksum, then the pin, then `entries`, and acts on the verdict.
    fn check<T>(&self, entries: impl FnOnce(&Table) -> Result<T, Damage>) -> Result<T, Error> {
        let source = &self.0.source;
        source.state_when_opened.wait_for_next_tick(source.directory());
        let stamps = source.stamps();
        // A sample can miss what an earlier one found.
        let earlier: Verdict = stamps.verdict().unwrap_or(Ok(()));
        let result = earlier
            .and_then(|()| self.header().check(self.body()))
            .and_then(|()| pins::check(self.header()))
            .and_then(|()| entries(self.table()));
        self.check_unchanged()?;
        let passed = result.map_err(|damage| source.reject(damage))?;
        stamps.record(&Ok(()));
        Ok(passed)
    }
}
