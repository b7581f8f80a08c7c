//! What a build will take, known before it starts.

use fifteen_puzzle::{Random, Rng};

use super::reorder::row_bytes;
use crate::cell_set::{CellSet, Grid};
use crate::pattern::Pattern;
use crate::table::table_bytes;

/// About what the builder's lists take: the arrangement of a row's bits, and each row's edges.
const LIST_BYTES_PER_ORDER: u64 = 48;
const LIST_BYTES_PER_ROW: u64 = 256;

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
        let rows_per_set = pattern.all_moves_rows() as f64 + mean_regions(pattern);
        let rows = (pattern.sets() as f64 * rows_per_set).ceil() as usize;
        let table = table_bytes(pattern, rows);
        let buffer = table.max(rows as u64 * row_bytes(pattern) as u64);
        let lists =
            LIST_BYTES_PER_ORDER * pattern.orders() as u64 + LIST_BYTES_PER_ROW * rows as u64;
        BuildMemory { table, peak: 2 * buffer + lists }
    }
}

/// The number of regions that the pattern's tiles cut the other cells into, on average.
fn mean_regions(pattern: &Pattern) -> f64 {
    const SAMPLES: usize = 1024;
    let (grid, mut rng) = (Grid::new(pattern.size), Rng::with_seed(0));
    let mut regions = 0;
    for _ in 0..SAMPLES {
        let mut occupied: CellSet = 0;
        while (occupied.count_ones() as usize) < pattern.tile_count() {
            occupied |= 1 << rng.below(pattern.size.cells());
        }
        regions += grid.regions(occupied).count();
    }
    regions as f64 / SAMPLES as f64
}
