//! Runs the kernel's search on rayon's current thread pool.

use rayon::prelude::*;

use crate::kernel::{
    self, ENTRY_BYTES, Flood, Pattern, Rows, SetRanks, Workers, line_bytes, row_bytes, table_bytes,
};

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

/// Builds one table, in buffers that the caller allocates.
pub struct Builder(Rows);

impl Builder {
    /// Lists the table's rows, which is slow for a huge pattern: ask [`BuildMemory`] first.
    pub fn new(pattern: &Pattern) -> Builder {
        Builder(Rows::new(pattern))
    }

    /// The table's number of rows.
    pub fn rows(&self) -> usize {
        self.0.count()
    }

    /// The length of the finished table.
    pub fn table_bytes(&self) -> usize {
        table_bytes(&self.0.pattern, self.0.count())
    }

    /// The length of each of the two buffers that [`Builder::run`] works in.
    pub fn buffer_bytes(&self) -> usize {
        self.0.buffer_bytes()
    }

    /// Builds the table at the start of `table`. Both buffers must start zeroed.
    /// Returns false if `progress` called the build off.
    #[must_use]
    pub fn run(&self, table: &mut [u8], spare: &mut [u8], progress: Progress) -> bool {
        kernel::build(&self.0, table, spare, &Pool(&self.0.pattern, progress))
    }
}

/// The bytes that building a table takes.
#[derive(Clone, Copy, Debug)]
pub struct BuildMemory {
    /// The finished table.
    pub table: u64,
    /// The most in use at once: both buffers, and the builder's own lists.
    pub peak: u64,
}

impl BuildMemory {
    /// A quick estimate, from a sample of the rows. It is right to within a few percent.
    pub fn estimate(pattern: &Pattern) -> BuildMemory {
        let sets = SetRanks::new(pattern).count;
        let rows = (sets as f64 * mean_rows_per_set(pattern)).ceil() as usize;
        let orders = pattern.placements() / sets as u64;
        let table = (sets * ENTRY_BYTES) as u64 + orders * line_bytes(rows) as u64;
        let buffer = table.max(rows as u64 * row_bytes(pattern) as u64);
        let lists = 48 * orders + 256 * rows as u64;
        BuildMemory { table, peak: 2 * buffer + lists }
    }
}

/// A set has a row for each region of its free cells, and one for each free cell if all moves count.
fn mean_rows_per_set(pattern: &Pattern) -> f64 {
    const SAMPLES: usize = 1024;
    let (cells, tiles) = (pattern.size.cells(), pattern.tile_count());
    let flood = Flood::new(pattern.size);
    let mut rng = fastrand::Rng::with_seed(0);
    let mut regions = 0;
    for _ in 0..SAMPLES {
        let mut occupied = 0u32;
        while (occupied.count_ones() as usize) < tiles {
            occupied |= 1 << rng.usize(..cells);
        }
        let mut free = flood.board & !occupied;
        while free != 0 {
            free &= !flood.region(occupied, free.trailing_zeros() as usize);
            regions += 1;
        }
    }
    let all_moves_rows = if pattern.all_moves { cells - tiles } else { 0 };
    all_moves_rows as f64 + f64::from(regions) / SAMPLES as f64
}
