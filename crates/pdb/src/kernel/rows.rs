//! The numbering of a table's rows.

use super::pattern::{CellSet, Flood, Pattern, members};

/// A set's directory entry: four bits a cell for its region's number, then the set's first row.
pub const ENTRY_BYTES: usize = 16;
pub const FIRST_ROW_SHIFT: usize = 100;

/// Ranks the sets of one size in increasing order, from their low and their high cells.
pub struct SetRanks {
    pub count: usize,
    low_cells: usize,
    low: [u16; 4096],
    high: [u32; 8192],
}

impl SetRanks {
    pub fn new(pattern: &Pattern) -> SetRanks {
        let (cells, tiles) = (pattern.size.cells(), pattern.tile_count());
        let mut sets = SetRanks { count: 0, low_cells: cells / 2, low: [0; 4096], high: [0; 8192] };
        let mut of_size = [0; 32];
        for low in 0..1usize << sets.low_cells {
            sets.low[low] = of_size[low.count_ones() as usize];
            of_size[low.count_ones() as usize] += 1;
        }
        for high in 0..1usize << (cells - sets.low_cells) {
            sets.high[high] = sets.count as u32;
            let rest = tiles.checked_sub(high.count_ones() as usize);
            sets.count += rest.map_or(0, |rest| of_size[rest] as usize);
        }
        sets
    }

    #[inline(always)]
    pub fn rank(&self, cells: CellSet) -> usize {
        let (low, high) = (cells & ((1 << self.low_cells) - 1), cells >> self.low_cells);
        self.low[low as usize % 4096] as usize + self.high[high as usize % 8192] as usize
    }
}

/// The occupied cells, and the cells where the blank may be.
#[derive(Clone, Copy)]
pub struct Row {
    pub cells: CellSet,
    pub blanks: CellSet,
    pub all_moves: bool,
}

/// Every row of a pattern's table. The rows of one set are adjacent, so that one read gets them
/// all: an all-moves row for each free cell, if the table has those, then a row for each region.
pub struct Rows {
    pub(crate) pattern: Pattern,
    pub(crate) list: Vec<Row>,
    pub(crate) sets: SetRanks,
    pub(crate) directory: Vec<u128>,
}

impl Rows {
    /// Lists the rows.
    pub fn new(pattern: &Pattern) -> Rows {
        let (size, flood, sets) = (pattern.size, Flood::new(pattern.size), SetRanks::new(pattern));
        let mut all: Vec<CellSet> =
            (0..flood.board).filter(|set| set.count_ones() == pattern.tiles.count_ones()).collect();
        // A sideways move keeps the order and this key, so it stays near in memory.
        let per_line =
            |set: &CellSet| members(*set).map(|c| 1u64 << (4 * (c / size.width()))).sum::<u64>();
        all.sort_by_cached_key(per_line);
        let (mut list, mut directory) = (Vec::new(), vec![0; sets.count]);
        for cells in all {
            let entry = &mut directory[sets.rank(cells)];
            *entry = (list.len() as u128) << FIRST_ROW_SHIFT;
            let (mut free, mut number) = (flood.board & !cells, 0);
            if pattern.all_moves {
                list.extend(members(free).map(|c| Row { cells, blanks: 1 << c, all_moves: true }));
            }
            while free != 0 {
                let blanks = flood.region(cells, free.trailing_zeros() as usize);
                list.push(Row { cells, blanks, all_moves: false });
                members(blanks).for_each(|cell| *entry |= number << (4 * cell));
                (free, number) = (free & !blanks, number + 1);
            }
        }
        Rows { pattern: *pattern, list, sets, directory }
    }

    /// The number of rows.
    pub fn count(&self) -> usize {
        self.list.len()
    }

    pub(crate) fn number(&self, cells: CellSet, blank: usize, all_moves: bool) -> usize {
        let mut row = (self.directory[self.sets.rank(cells)] >> FIRST_ROW_SHIFT) as usize;
        while self.list[row].all_moves != all_moves || self.list[row].blanks >> blank & 1 == 0 {
            row += 1;
        }
        row
    }
}
