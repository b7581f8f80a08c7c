//! The moves that a vector of nodes can make.

use fearless_simd::prelude::*;
use fifteen_pdb::Word;
use fifteen_puzzle::{Move, Size};

use crate::simd::{Mask, Selection, Vector};
use crate::slide::Slide;

/// For each of a vector of parents, a bit for each move that it has yet to make.
pub(crate) struct UntriedMoves<S: Simd>(Vector<S>);

impl<S: Simd> UntriedMoves<S> {
    /// Those of the `allowed` moves that keep the blank on the board. Only `parents` have any.
    #[inline(always)]
    pub fn new(size: Size, slide: Slide<Vector<S>>, allowed: Vector<S>, parents: Mask<S>) -> Self {
        let (row, column) = (slide.from_row(), slide.from_column());
        let (last_row, last_column) = (size.height() as u32 - 1, size.width() as u32 - 1);
        let mut legal = row.constant(0);
        for (step, is_legal) in [
            (Move::Down, row.simd_ne(last_row)),
            (Move::Left, column.simd_ne(0)),
            (Move::Right, column.simd_ne(last_column)),
            (Move::Up, row.simd_ne(0)),
        ] {
            legal = is_legal.select(legal | 1 << step as u32, legal);
        }
        UntriedMoves(parents.select(allowed & legal, row.constant(0)))
    }

    /// The parents that have a move left, and the number of the next [`Move`] of each.
    #[inline(always)]
    pub fn next_round(&mut self) -> Option<(Selection<S>, Vector<S>)> {
        let parents = Selection::new(self.0.simd_ne(0));
        if parents.count() == 0 {
            return None;
        }
        let bit = self.0.lowest_bit();
        self.0 ^= bit;
        // This turns the bits 1, 2, 4 and 8 into 0, 1, 2 and 3.
        Some((parents, (bit >> 1) - (bit >> 3)))
    }
}
