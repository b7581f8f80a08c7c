//! One table of a sum, as it lies over the board.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fifteen_pdb::{MAX_CELLS, Table, View, Word};
use fifteen_puzzle::Size;

use crate::simd::Vector;
use crate::slide::Slide;

/// A table, and how a board's cells map to its own.
#[derive(Clone)]
pub struct Part {
    pub(super) table: Arc<Table>,
    pub(super) view: View,
    pub(super) uses_all_moves: bool,
    pub(super) map: CellMap,
}

impl Part {
    /// `table` on boards of `size`. Any all-moves distances in it count only if `uses_all_moves`.
    pub fn new(size: Size, table: Arc<Table>, view: View, uses_all_moves: bool) -> Part {
        assert!(table.pattern() == view.pattern(), "the view is of another table");
        let uses_all_moves = uses_all_moves && table.pattern().all_moves;
        Part { table, view, uses_all_moves, map: CellMap::new(size, &view) }
    }
}

/// A reflection or a rotation is linear, so vector code can compute a view and need not look it up.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct CellMap {
    /// The image of the first cell, and what each column and each row adds to that.
    origin: u32,
    per_column: u32,
    per_row: u32,
}

impl CellMap {
    fn new(size: Size, view: &View) -> CellMap {
        let [origin, right, below] = [0, 1, size.width()].map(|cell| view.table_cell(cell) as u32);
        let (per_column, per_row) = (right.wrapping_sub(origin), below.wrapping_sub(origin));
        CellMap { origin, per_column, per_row }
    }

    /// The two cells of each slide, as the table sees them.
    #[inline(always)]
    pub fn cells_of<S: Simd>(self, slide: Slide<Vector<S>>) -> CellPair<S> {
        let offsets = slide.columns() * self.per_column + slide.rows() * self.per_row;
        let origin_in_both_bytes = self.origin * 0x0101;
        CellPair(offsets + origin_in_both_bytes)
    }
}

/// The cell that a tile comes from, in the low byte, and the one that it goes to.
#[derive(Clone, Copy)]
pub(super) struct CellPair<S: Simd>(pub Vector<S>);

impl<S: Simd> CellPair<S> {
    #[inline(always)]
    pub fn from(self) -> Vector<S> {
        self.0 & 31
    }

    #[inline(always)]
    pub fn to(self) -> Vector<S> {
        (self.0 >> 8) & 31
    }
}

/// The cells that a part's tiles occupy, and above them their distance modulo 128.
#[derive(Clone, Copy)]
pub(super) struct Occupancy<W>(pub W);

impl<W: Word> Occupancy<W> {
    const CELLS: u64 = (1 << MAX_CELLS) - 1;
    const DISTANCE_SHIFT: u64 = MAX_CELLS as u64;

    #[inline(always)]
    pub fn new(cells: W, distance: W) -> Occupancy<W> {
        Occupancy(cells).with_distance_changed(distance)
    }

    #[inline(always)]
    pub fn cells(self) -> W {
        self.0 & self.0.constant(Self::CELLS)
    }

    #[inline(always)]
    pub fn distance(self) -> W {
        self.0 >> self.0.constant(Self::DISTANCE_SHIFT)
    }

    /// 1 if `cell` is occupied, and otherwise 0.
    #[inline(always)]
    pub fn holds(self, cell: W) -> W {
        (self.0 >> cell) & cell.constant(1)
    }

    #[inline(always)]
    pub fn with_cells(self, cells: W) -> Occupancy<W> {
        Occupancy((self.0 & cells.constant(!Self::CELLS)) | cells)
    }

    #[inline(always)]
    pub fn with_distance_changed(self, change: W) -> Occupancy<W> {
        Occupancy(self.0 + (change << change.constant(Self::DISTANCE_SHIFT)))
    }
}
