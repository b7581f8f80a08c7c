//! The all-moves distance of one table of a sum.
//!
//! It counts the moves of every tile, so it cannot be added to the others. But where a few tiles are
//! far from home it is larger than the whole sum. It costs no read of its own: its entries for all
//! the cells that the blank can be on lie beside the additive one, and a node keeps them until one
//! of the table's tiles moves again.

use fearless_simd::prelude::*;
use fifteen_pdb::{Word, distance_change};
use fifteen_puzzle::Size;

use super::part::Part;
use crate::simd::{Mask, Vector};

/// The word of a node's state that holds whole distances. From the low end: the sum of the additive
/// ones in 10 bits, the all-moves distance in 8, and the all-moves entry for each free cell.
#[derive(Clone, Copy)]
pub(super) struct Totals<W>(pub W);

impl<W: Word> Totals<W> {
    #[inline(always)]
    pub fn new(sum: W, all_moves: W, entries: W) -> Totals<W> {
        Totals(sum | (all_moves << sum.constant(10)) | (entries << sum.constant(18)))
    }

    #[inline(always)]
    pub fn sum(self) -> W {
        self.0 & self.0.constant(0x3ff)
    }

    #[inline(always)]
    pub fn all_moves(self) -> W {
        (self.0 >> self.0.constant(10)) & self.0.constant(0xff)
    }

    #[inline(always)]
    fn entries(self) -> W {
        self.0 >> self.0.constant(18)
    }

    #[inline(always)]
    pub fn with_sum_changed(self, change: W) -> Totals<W> {
        Totals(self.0 + change)
    }
}

/// The most free cells that [`Totals`] has room for.
const MOST_ENTRIES: usize = 14;

/// Which part of a sum has all-moves distances.
pub(super) struct AllMoves {
    pub part: usize,
    /// The table leads the blank to a cell of its own choice, this many moves from the blank's home. So its
    /// distances may be too high by as much.
    pub detour: u32,
}

impl AllMoves {
    /// The first of `parts` whose all-moves distances count, if there is one.
    pub fn among(parts: &[Part], blank_home: usize) -> Option<AllMoves> {
        let part = parts.iter().position(|part| part.uses_all_moves)?;
        let (view, pattern) = (parts[part].view, parts[part].table.pattern());
        let size: Size = pattern.size;
        assert!(size.cells() - pattern.tile_count() <= MOST_ENTRIES, "too many free cells");
        let detour =
            pattern.blank_distance(view.table_cell(blank_home)).expect("the view suits the goal");
        Some(AllMoves { part, detour })
    }

    /// The totals after a move. `cells` and `blank` are the table's, and `read` is what was read in
    /// it, where `own_tile_moved`.
    #[inline(always)]
    pub fn after_move<S: Simd>(
        totals: Totals<Vector<S>>,
        own_tile_moved: Mask<S>,
        read: Vector<S>,
        cells: Vector<S>,
        blank: Vector<S>,
    ) -> Totals<Vector<S>> {
        let entries = own_tile_moved.select(read, totals.entries());
        let free_cells_before = (!cells & ((blank.constant(1) << blank) - 1)).bit_count();
        let change = distance_change(totals.all_moves(), entries >> free_cells_before);
        Totals::new(totals.sum(), totals.all_moves() + change, entries)
    }
}
