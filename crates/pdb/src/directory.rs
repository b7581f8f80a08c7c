//! The start of a table, which tells where the rows of each set of cells are.

use std::sync::Arc;

use crate::cell_set::{CellSet, members};
use crate::pattern::Pattern;
use crate::word::Word;

pub(crate) const RECORD_BYTES: usize = 16;

/// What the directory holds for one set: four bits for each cell, with the number of the region
/// that the cell is in, and from bit 100 up the number of the set's first row.
#[derive(Clone, Copy)]
pub struct Record<'a>(pub(crate) &'a [u8; RECORD_BYTES]);

impl Record<'_> {
    pub(crate) fn encode(first_row: usize, regions: &[CellSet]) -> [u8; RECORD_BYTES] {
        let mut bits = (first_row as u128) << 100;
        for (number, &region) in (0u128..).zip(regions) {
            members(region).for_each(|cell| bits |= number << (4 * cell));
        }
        bits.to_le_bytes()
    }

    /// The number of the set's first row.
    #[inline(always)]
    pub fn first_row(self) -> u32 {
        self.word(3) >> 4
    }

    /// The regions of eight cells, one of which is `cell`.
    #[inline(always)]
    pub fn regions_around(self, cell: u32) -> u32 {
        self.word(cell as usize / 8 % 4)
    }

    #[inline(always)]
    fn word(self, index: usize) -> u32 {
        u32::from_le_bytes(self.0.as_chunks().0[index])
    }
}

/// The number of the region that `cell` is in, given [`Record::regions_around`] it.
#[inline(always)]
pub(crate) fn region<W: Word>(regions: W, cell: W) -> W {
    let shift = (cell & cell.constant(7)) << cell.constant(2);
    (regions >> shift) & cell.constant(15)
}

/// The cells that [`LOW_RANKS`] covers.
const LOW_CELLS: usize = 12;

/// For each set of the low cells: how many smaller ones have as many members.
static LOW_RANKS: [u16; 1 << LOW_CELLS] = low_ranks().0;

/// For each number of members: how many sets of the low cells have it.
const LOW_SETS: [u16; LOW_CELLS + 1] = low_ranks().1;

const fn low_ranks() -> ([u16; 1 << LOW_CELLS], [u16; LOW_CELLS + 1]) {
    let (mut ranks, mut counts) = ([0; 1 << LOW_CELLS], [0; LOW_CELLS + 1]);
    let mut set = 0;
    while set < ranks.len() {
        let size = set.count_ones() as usize;
        ranks[set] = counts[size];
        counts[size] += 1;
        set += 1;
    }
    (ranks, counts)
}

/// Numbers the sets of a pattern's size in increasing order, which is the directory's. A rank is
/// the sum of two small lookups, one for the low cells and one for the others.
#[derive(Clone, Copy)]
pub(crate) struct SetRanks<List = Arc<[u32]>> {
    /// For each set of the high cells: how many sets have a smaller one.
    high: List,
}

impl SetRanks {
    pub fn new(pattern: &Pattern) -> SetRanks {
        let high_sets = 0..1u32 << pattern.size.cells().saturating_sub(LOW_CELLS);
        let mut smaller = 0;
        let high = high_sets.map(|high| {
            let low_members = pattern.tile_count().checked_sub(high.count_ones() as usize);
            let rank = smaller;
            smaller += low_members.map_or(0, |members| u32::from(LOW_SETS[members]));
            rank
        });
        SetRanks { high: high.collect() }
    }

    #[inline(always)]
    pub fn borrowed(&self) -> SetRanks<&[u32]> {
        SetRanks { high: &self.high }
    }
}

impl<List: AsRef<[u32]>> SetRanks<List> {
    #[inline(always)]
    pub fn rank(&self, cells: CellSet) -> u32 {
        let low = LOW_RANKS[cells as usize % LOW_RANKS.len()];
        u32::from(low) + self.high.as_ref()[cells as usize >> LOW_CELLS]
    }
}
