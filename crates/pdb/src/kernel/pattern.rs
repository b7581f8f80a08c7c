//! The tiles that one table follows.

use fifteen_puzzle::Size;

/// The most cells that a board with tables can have.
pub const MAX_CELLS: usize = 25;

/// A set of cells, one bit each.
pub type CellSet = u32;

/// The cells of a set, in increasing order.
pub fn members(mut cells: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = cells.trailing_zeros() as usize;
        cells &= cells.checked_sub(1)?;
        Some(cell)
    })
}

/// What a table describes. Tiles outside the pattern are not told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern {
    /// The board's size.
    pub size: Size,
    /// The goal cells of the pattern's tiles.
    pub tiles: CellSet,
    /// The blank's goal cell.
    pub blank: usize,
    /// Whether a distance that counts every move is kept beside the additive one.
    pub all_moves: bool,
}

impl Pattern {
    /// The number of tiles.
    pub fn tile_count(&self) -> usize {
        self.tiles.count_ones() as usize
    }
}

/// Moves whole sets of cells at once.
#[derive(Clone, Copy)]
pub struct Flood {
    width: usize,
    pub(crate) board: CellSet,
    /// Every other cell, as on a chessboard.
    pub(crate) dark: CellSet,
    first_column: CellSet,
}

impl Flood {
    /// The masks for a board of `size`.
    pub fn new(size: Size) -> Flood {
        let board = (1 << size.cells()) - 1;
        let dark = members(board).map(|cell| (size.distance(0, cell) as u32 % 2) << cell).sum();
        Flood { width: size.width(), board, dark, first_column: board / ((1 << size.width()) - 1) }
    }

    /// The cells one step from any of `cells`.
    #[inline]
    pub fn around(self, cells: CellSet) -> CellSet {
        let sideways = (cells << 1 & !self.first_column) | (cells & !self.first_column) >> 1;
        (sideways | cells << self.width | cells >> self.width) & self.board
    }

    /// The cells that the blank reaches without moving a tile of `occupied`.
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
}
