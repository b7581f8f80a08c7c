//! Gives the builder its memory.

use bytes::Bytes;
use fifteen_pdb::{BuildMemory, Builder, Pattern, Progress, Table};
use memmap2::MmapMut;

use crate::error::Error;
use crate::mapping;
use crate::resources::require_memory;

/// A table that there is memory to build.
pub(crate) struct Job {
    pub pattern: Pattern,
    pub builder: Builder,
}

impl Job {
    pub fn new(pattern: &Pattern) -> Result<Job, Error> {
        require_memory(BuildMemory::estimate(pattern).peak)?;
        Ok(Job { pattern: *pattern, builder: Builder::new(pattern) })
    }

    pub fn table_bytes(&self) -> usize {
        self.builder.table_bytes()
    }

    /// Memory that starts with the table.
    pub fn run(&self, progress: Progress) -> Result<MmapMut, Error> {
        let mut table = mapping::zeroed(self.builder.buffer_bytes())?;
        let mut spare = mapping::zeroed(self.builder.buffer_bytes())?;
        let finished = self.builder.run(&mut table, &mut spare, progress);
        if finished { Ok(table) } else { Err(Error::Cancelled) }
    }
}

/// Checks, roughly, that the tables would fit in memory together `times` over.
pub fn require_room(patterns: &[Pattern], times: u64) -> Result<(), Error> {
    require_memory(times * patterns.iter().map(|pattern| pattern.placements() / 4).sum::<u64>())
}

/// Builds a table without writing a file.
pub fn build_in_memory(pattern: &Pattern, progress: Progress) -> Result<Table, Error> {
    let job = Job::new(pattern)?;
    Ok(Table::new(pattern, job.builder.rows(), Bytes::from_owner(job.run(progress)?)))
}
