//! Runs the kernel's search on rayon's current thread pool.

use memmap2::MmapMut;
use rayon::prelude::*;

use crate::error::Error;
use crate::kernel::{self, Pattern, Rows, SetRanks, Workers, table_bytes};
use crate::resources::require_memory;
use crate::{Table, mapping};

/// Hears how much of a table is built, from 0 to 1, and says whether to go on.
pub type Progress<'a> = &'a (dyn Fn(&Pattern, f64) -> bool + Sync);

struct Pool<'a>(&'a Pattern, Progress<'a>);

impl Workers for Pool<'_> {
    fn for_each<T: Send>(&self, jobs: Vec<T>, work: impl Fn(T) + Sync) {
        jobs.into_par_iter().for_each(&work)
    }

    fn proceed(&self, done: f64) -> bool {
        self.1(self.0, done)
    }
}

impl Pattern {
    /// The number of ways to place the tiles, which the table's size and cost go with.
    pub fn placements(&self) -> u64 {
        let cells = self.size.cells() as u64;
        (0..self.tile_count() as u64).map(|placed| cells - placed).product()
    }
}

/// A table that there is memory to build.
pub(crate) struct Job(pub Rows);

impl Job {
    pub fn new(pattern: &Pattern) -> Result<Job, Error> {
        // Listing the rows of a hopeless pattern would itself take long.
        require_room(&[*pattern], 1)?;
        let rows = Rows::new(pattern);
        let orders = pattern.placements() / SetRanks::new(pattern).count as u64;
        let bookkeeping = 48 * orders + 256 * rows.count() as u64;
        require_memory(2 * rows.buffer_bytes() as u64 + bookkeeping)?;
        Ok(Job(rows))
    }

    pub fn table_bytes(&self) -> usize {
        table_bytes(&self.0.pattern, self.0.count())
    }

    /// Memory that starts with the table.
    pub fn run(&self, progress: Progress) -> Result<MmapMut, Error> {
        let mut table = mapping::zeroed(self.0.buffer_bytes())?;
        let mut spare = mapping::zeroed(self.0.buffer_bytes())?;
        let finished =
            kernel::build(&self.0, &mut table, &mut spare, &Pool(&self.0.pattern, progress));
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
    let bytes = job.run(progress)?.make_read_only();
    let bytes = bytes.map_err(|cause| Error::Allocation { needed: job.table_bytes(), cause })?;
    Ok(Table::new(pattern, job.0.count(), bytes))
}
