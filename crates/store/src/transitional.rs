//! The three calls that the solver makes until it uses [`Store::open_file`], [`memory_available`]
//! and [`memory_to_build`]. Delete this file when it does.

use fifteen_pdb::{Pattern, Table};

use crate::memory::require_memory;
use crate::{Error, Store, memory_available, memory_to_build};

/// [`memory_available`], with no limit where that is unknown.
pub fn available_memory() -> u64 {
    memory_available().unwrap_or(u64::MAX)
}

/// Checks that [`memory_to_build`] is available `times` over.
pub fn require_room(patterns: &[Pattern], times: u64) -> Result<(), Error> {
    require_memory(times * memory_to_build(patterns))
}

impl Store {
    /// [`Store::open_file`], without the means to notice that the file changes.
    pub fn open(&self, pattern: &Pattern) -> Result<Table, Error> {
        let file = self.open_file(pattern)?;
        Ok(Table::new(pattern, file.header().rows, file.body().clone()))
    }
}
