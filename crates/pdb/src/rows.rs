//! The numbering of a table's rows.

use crate::cell_set::{CellSet, Grid, count_before, members};
use crate::directory::{RECORD_BYTES, Record, SetRanks, region};
use crate::pattern::Pattern;

/// Everything about a state but the order of its tiles.
#[derive(Clone, Copy)]
pub(crate) struct Row {
    /// The cells that the pattern's tiles occupy.
    pub cells: CellSet,
    /// Where the blank may be: one cell in an all-moves row, and a whole region in an additive one,
    /// where moving about the region costs nothing.
    pub blanks: CellSet,
    pub all_moves: bool,
}

/// Every row of a pattern's table. The rows of one set are adjacent, so that one read gets them
/// all: an all-moves row for each free cell, if the table has those, then a row for each region.
pub(crate) struct Rows {
    pub pattern: Pattern,
    pub list: Vec<Row>,
    directory: Vec<[u8; RECORD_BYTES]>,
    set_ranks: SetRanks,
}

impl Rows {
    pub fn new(pattern: &Pattern) -> Rows {
        let (grid, set_ranks) = (Grid::new(pattern.size), SetRanks::new(pattern));
        let has_size = |set: &CellSet| set.count_ones() as usize == pattern.tile_count();
        let mut sets: Vec<CellSet> = (0..grid.all).filter(has_size).collect();
        // A sideways move changes neither the order nor this key, so it stays near in memory.
        let tiles_per_board_row = |&set: &CellSet| -> u64 {
            members(set).map(|cell| 1 << (4 * pattern.size.coordinates(cell).0)).sum()
        };
        sets.sort_by_cached_key(tiles_per_board_row);

        let (mut list, mut regions) = (Vec::new(), Vec::new());
        let mut directory = vec![[0; RECORD_BYTES]; sets.len()];
        for cells in sets {
            regions.clear();
            regions.extend(grid.regions(cells));
            directory[set_ranks.rank(cells) as usize] = Record::encode(list.len(), &regions);
            if pattern.all_moves {
                let free = members(grid.all & !cells);
                list.extend(free.map(|cell| Row { cells, blanks: 1 << cell, all_moves: true }));
            }
            list.extend(regions.iter().map(|&blanks| Row { cells, blanks, all_moves: false }));
        }
        Rows { pattern: *pattern, list, directory, set_ranks }
    }

    pub fn count(&self) -> usize {
        self.list.len()
    }

    /// The directory, as it is stored.
    pub fn directory(&self) -> &[u8] {
        self.directory.as_flattened()
    }

    /// The number of the row of that kind with the tiles on `cells` and the blank on `blank`.
    pub fn number(&self, cells: CellSet, blank: usize, all_moves: bool) -> usize {
        let record = Record(&self.directory[self.set_ranks.rank(cells) as usize]);
        let within_set = match all_moves {
            true => count_before(!cells, blank),
            false => {
                self.pattern.all_moves_rows() as u32
                    + region(record.regions_around(blank as u32), blank as u32)
            }
        };
        (record.first_row() + within_set) as usize
    }
}
