//! The sum of the tiles' distances from their goal cells.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fifteen_puzzle::{Position, Size};

use super::column::Column;
use super::interface::{Children, Heuristic, Inconsistent, Walks};
use crate::simd::{Processor, Vector, load, store, vectors};
use crate::slide::{Slide, coordinates, row_and_column};

/// Manhattan distance.
///
/// The state is the estimate, and then the board: a byte a cell, with the coordinates of the goal
/// cell of the tile there. What the blank's cell holds has no meaning.
pub struct Manhattan {
    size: Size,
    processor: Processor,
}

/// The boards of one vector of children.
pub(super) struct Boards<'a, S: Simd> {
    simd: S,
    words: &'a mut [Column],
    first: usize,
}

impl<S: Simd> Boards<'_, S> {
    /// The coordinates of the home of the tile on `cell`.
    #[inline(always)]
    pub fn home(&self, cell: Vector<S>) -> Vector<S> {
        let mut word = Vector::splat(self.simd, 0);
        for (index, column) in (0..).zip(self.words.iter()) {
            word = (cell >> 2).simd_eq(index).select(load(self.simd, column, self.first), word);
        }
        (word >> ((cell & 3) << 3)) & 0xff
    }

    #[inline(always)]
    fn set_home(&mut self, cell: Vector<S>, home: Vector<S>) {
        let shift = (cell & 3) << 3;
        let (others, byte) = (!(Vector::splat(self.simd, 0xff) << shift), home << shift);
        for (index, column) in (0..).zip(self.words.iter_mut()) {
            let word = load(self.simd, column, self.first);
            let changed = (cell >> 2).simd_eq(index).select((word & others) | byte, word);
            store(changed, column, self.first);
        }
    }
}

impl Manhattan {
    /// For boards of `size`, with any goal.
    pub fn new(size: Size, processor: Processor) -> Manhattan {
        Manhattan { size, processor }
    }

    /// Makes each child's move. `extra_change` gives what the estimate gains besides Manhattan
    /// distance, from the boards, the slides and the homes of the tiles that slide.
    #[inline(always)]
    pub(super) fn slide_tiles<S: Simd>(
        &self,
        simd: S,
        children: &mut Children,
        extra_change: impl Fn(&Boards<S>, Slide<Vector<S>>, Vector<S>) -> Vector<S>,
    ) {
        let width = self.size.width() as u32;
        for first in vectors(children.len) {
            let slide = children.slides(simd, first);
            let [estimates, words @ ..] = children.states else { unreachable!("see `words`") };
            let mut boards = Boards { simd, words, first };
            let home = boards.home(slide.from_row() * width + slide.from_column());

            let before = distance(home, slide.from_row(), slide.from_column());
            let after = distance(home, slide.to_row(), slide.to_column());
            let change = after - before + extra_change(&boards, slide, home);
            boards.set_home(slide.to_row() * width + slide.to_column(), home);

            let estimate = load(simd, estimates, first) + change;
            store(estimate, estimates, first);
            children.raise_estimates(first, estimate);
        }
    }
}

#[inline(always)]
fn distance<S: Simd>(home: Vector<S>, row: Vector<S>, column: Vector<S>) -> Vector<S> {
    let (home_row, home_column) = row_and_column(home);
    (home_row.max(row) - home_row.min(row)) + (home_column.max(column) - home_column.min(column))
}

impl Heuristic for Manhattan {
    fn words(&self) -> usize {
        1 + self.size.cells().div_ceil(4)
    }

    fn start(
        &self,
        position: &Position,
        _: &mut Walks,
        state: &mut [u32],
    ) -> Result<u32, Inconsistent> {
        state.fill(0);
        state[0] = position.manhattan_distance();
        for cell in 0..self.size.cells() {
            state[1 + cell / 4] |= coordinates(self.size, position.home(cell)) << (cell % 4 * 8);
        }
        Ok(state[0])
    }

    fn evaluate(&self, children: &mut Children) {
        dispatch!(self.processor.0, simd => self.slide_tiles(
            simd,
            children,
            #[inline(always)]
            |_, _, _| Vector::splat(simd, 0),
        ));
    }

    fn add_scores(&self, len: usize, states: &[Column], scores: &mut Column) {
        dispatch!(self.processor.0, simd => for first in vectors(len) {
            store(load(simd, scores, first) + load(simd, &states[0], first), scores, first);
        });
    }
}
