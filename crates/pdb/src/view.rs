//! How a stored table is laid over a board.

use fifteen_puzzle::{Position, Size, Symmetry};

use crate::cell_set::{MAX_CELLS, contains, count_before, image};
use crate::pattern::Pattern;
use crate::placement::Placement;

/// A table's pattern, and the reflection or rotation that takes the board's cells to the table's.
/// One table serves several goals, several parts of a board and the mirrored lookup in this way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct View {
    pattern: Pattern,
    table_cells: [u8; MAX_CELLS],
}

impl View {
    /// The view of a board of `size` that applies `first`, and then `second`.
    pub(crate) fn new(pattern: Pattern, size: Size, first: Symmetry, second: Symmetry) -> View {
        let mut table_cells = [0; MAX_CELLS];
        for (cell, table_cell) in table_cells.iter_mut().enumerate().take(size.cells()) {
            *table_cell = second.cell(pattern.size, first.cell(size, cell)) as u8;
        }
        View { pattern, table_cells }
    }

    /// The view of a board that is the table's own.
    pub fn identity(pattern: Pattern) -> View {
        View::new(pattern, pattern.size, Symmetry::default(), Symmetry::default())
    }

    /// The table's pattern.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The table's cell for one of the board's.
    #[inline]
    pub fn table_cell(&self, cell: usize) -> usize {
        self.table_cells[cell].into()
    }

    /// Whether the tile whose goal is `home` is one of the pattern's.
    pub fn covers(&self, home: usize) -> bool {
        contains(self.pattern.tiles, self.table_cell(home))
    }

    /// Whether the table's distances are 0 at a goal that has the blank on `blank_home`.
    pub fn suits(&self, blank_home: usize) -> bool {
        contains(self.pattern.goal_region(), self.table_cell(blank_home))
    }

    /// Where the pattern's tiles stand in `position`, as the table sees it.
    #[inline(always)]
    pub fn placement(&self, position: &Position) -> Placement {
        let mut homes = [0; MAX_CELLS];
        for cell in 0..position.size().cells() {
            homes[self.table_cell(cell)] = self.table_cell(position.home(cell));
        }
        let mut placement = Placement { cells: 0, order: 0 };
        for (cell, &home) in homes.iter().enumerate().take(position.size().cells()) {
            let is_member = u64::from(contains(self.pattern.tiles, home));
            let label = u64::from(count_before(self.pattern.tiles, home));
            placement.cells |= is_member << cell;
            placement.order = (placement.order << (4 * is_member)) | (label * is_member);
        }
        placement
    }

    /// The same additive distances, read from the table of `other` if that holds them too.
    pub fn onto(&self, other: &Pattern) -> Option<View> {
        let Pattern { size, tiles, .. } = self.pattern;
        let matches = |symmetry: &Symmetry| {
            other.size == size
                && symmetry.size(size) == size
                && image(tiles, size, *symmetry) == other.tiles
                && image(self.pattern.goal_region(), size, *symmetry) == other.goal_region()
        };
        let symmetry = Symmetry::all().find(matches)?;
        let table_cells = self.table_cells.map(|cell| symmetry.cell(size, cell.into()) as u8);
        Some(View { pattern: *other, table_cells })
    }
}
