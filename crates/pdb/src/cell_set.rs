//! Sets of cells, as bit masks.

use fifteen_puzzle::{Size, Symmetry};

/// The most cells that a board with tables can have.
pub const MAX_CELLS: usize = 25;

/// A set of cells: bit `c` stands for cell `c`.
pub type CellSet = u32;

#[inline]
pub(crate) fn contains(cells: CellSet, cell: usize) -> bool {
    cells >> cell & 1 == 1
}

/// How many of `cells` come before `cell`.
#[inline]
pub(crate) fn count_before(cells: CellSet, cell: usize) -> u32 {
    (cells & ((1 << cell) - 1)).count_ones()
}

/// The cells of a set, in increasing order.
#[inline]
pub(crate) fn members(mut cells: CellSet) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let cell = cells.trailing_zeros() as usize;
        cells &= cells.checked_sub(1)?;
        Some(cell)
    })
}

/// Where a symmetry takes a set of cells.
pub(crate) fn image(cells: CellSet, size: Size, symmetry: Symmetry) -> CellSet {
    members(cells).map(|cell| 1 << symmetry.cell(size, cell)).sum()
}

/// The masks with which whole sets of cells are moved about a board at once.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    width: usize,
    pub all: CellSet,
    /// The cells an odd number of steps from the first: one colour of a chessboard.
    dark: CellSet,
    first_column: CellSet,
}

impl Grid {
    pub fn new(size: Size) -> Grid {
        let all = (1 << size.cells()) - 1;
        let cells_where = |test: &dyn Fn(usize) -> bool| -> CellSet {
            members(all).filter(|&cell| test(cell)).map(|cell| 1 << cell).sum()
        };
        Grid {
            width: size.width(),
            all,
            dark: cells_where(&|cell| size.distance(0, cell) % 2 == 1),
            first_column: cells_where(&|cell| cell % size.width() == 0),
        }
    }

    /// The cells one step from any of `cells`.
    #[inline]
    pub fn around(self, cells: CellSet) -> CellSet {
        let sideways = (cells << 1 & !self.first_column) | (cells & !self.first_column) >> 1;
        (sideways | cells << self.width | cells >> self.width) & self.all
    }

    /// How many pairs of `cells` are one step apart.
    pub fn neighbouring_pairs(self, cells: CellSet) -> u32 {
        let (side_by_side, stacked) = (cells << 1 & !self.first_column, cells << self.width);
        (cells & side_by_side).count_ones() + (cells & stacked).count_ones()
    }

    /// The blank's *region*: the cells that it reaches without moving a tile of `occupied`.
    #[inline]
    pub fn region(self, occupied: CellSet, blank: usize) -> CellSet {
        let mut region = 1 << blank;
        loop {
            let fresh = self.around(region) & !occupied & !region;
            if fresh == 0 {
                return region;
            }
            region |= fresh;
        }
    }

    /// Every region that `occupied` leaves, in the order of their first cells.
    pub fn regions(self, occupied: CellSet) -> impl Iterator<Item = CellSet> {
        let mut free = self.all & !occupied;
        std::iter::from_fn(move || {
            let region = self.region(occupied, members(free).next()?);
            free &= !region;
            Some(region)
        })
    }

    /// The parity of any number of steps that turns one set into the other. Each step takes one
    /// member to the other colour of a chessboard.
    #[inline]
    pub fn parity(self, from: CellSet, to: CellSet) -> u32 {
        ((from ^ to) & self.dark).count_ones() % 2
    }
}
