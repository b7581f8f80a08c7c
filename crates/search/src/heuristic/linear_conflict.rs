//! Linear conflict (Hansson, Mayer and Yung, 1992).

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fifteen_pdb::Word;
use fifteen_puzzle::{Position, Size};

use super::column::Column;
use super::interface::{Children, Heuristic, Inconsistent, Walks};
use super::manhattan::{Boards, Manhattan};
use crate::simd::{Mask, Processor, Vector};
use crate::slide::{Slide, row_and_column};

/// Manhattan distance, plus two moves for each tile that must step out of its goal row or column to
/// let others by. Of the tiles that are in their goal line, only an increasing subsequence can stay.
///
/// The state is that of [`Manhattan`].
pub struct LinearConflict {
    manhattan: Manhattan,
    size: Size,
    processor: Processor,
}

/// The longest increasing subsequence of the goal places along a line, found by patience sorting:
/// bit `p` is set if `p` is the least place on which a subsequence of some length can end.
#[derive(Clone, Copy)]
struct Subsequences<W>(W);

impl<W: Word> Subsequences<W> {
    /// Takes in the line's next tile, whose goal place is given as a bit. 0 changes nothing.
    #[inline(always)]
    fn push(&mut self, place: W) {
        let next_higher_end = (self.0 & place.negated()).lowest_bit();
        self.0 = (self.0 ^ next_higher_end) | place;
    }

    #[inline(always)]
    fn longest(self) -> W {
        self.0.bit_count()
    }
}

impl LinearConflict {
    /// For boards of `size`, with any goal.
    pub fn new(size: Size, processor: Processor) -> LinearConflict {
        LinearConflict { manhattan: Manhattan::new(size, processor), size, processor }
    }

    /// What a move adds to the estimate through conflicts. It keeps the order of the tiles along
    /// its own line, so it matters only if the tile enters or leaves its goal line across the move.
    #[inline(always)]
    fn change<S: Simd>(
        &self,
        boards: &Boards<S>,
        slide: Slide<Vector<S>>,
        home: Vector<S>,
    ) -> Vector<S> {
        let (width, height) = (self.size.width() as u32, self.size.height() as u32);
        let (zero, one) = (home.constant(0), home.constant(1));
        // A vertical move crosses rows, and a sideways one crosses columns.
        let is_row = slide.from_column().simd_eq(slide.to_column());
        let (line, _) = line_and_place(is_row, home);
        let enters = is_row.select(slide.to_row(), slide.to_column()).simd_eq(line);
        let leaves = is_row.select(slide.from_row(), slide.from_column()).simd_eq(line);
        let own_place = is_row.select(slide.from_column(), slide.from_row());
        let length = is_row.select(one * width, one * height);

        let (mut with_tile, mut without_tile) = (Subsequences(zero), Subsequences(zero));
        for place in 0..width.max(height) {
            let is_own = own_place.simd_eq(place);
            let cell = is_row.select(line * width + place, line + place * width);
            let (goal_line, goal_place) =
                line_and_place(is_row, is_own.select(home, boards.home(cell)));
            let belongs = goal_line.simd_eq(line) & length.simd_gt(place);
            let goal_place = belongs.select(one << goal_place, zero);
            with_tile.push(goal_place);
            without_tile.push(is_own.select(zero, goal_place));
        }
        // The tile is in conflict unless it lets one more stay.
        let cost = (one + without_tile.longest() - with_tile.longest()) << 1;
        enters.select(cost, zero) - leaves.select(cost, zero)
    }

    /// The tiles that must leave their goal rows, and those that must leave their goal columns.
    #[inline(always)]
    fn conflicts(&self, position: &Position) -> u32 {
        let mut rows = [Subsequences(0u32); Size::MAX_SIDE];
        let mut columns = rows;
        let mut in_goal_lines = 0;
        for cell in (0..self.size.cells()).filter(|&cell| cell != position.blank()) {
            let (row, column) = self.size.coordinates(cell);
            let (home_row, home_column) = self.size.coordinates(position.home(cell));
            let (in_row, in_column) =
                (u32::from(row == home_row), u32::from(column == home_column));
            rows[row].push(in_row << home_column);
            columns[column].push(in_column << home_row);
            in_goal_lines += in_row + in_column;
        }
        in_goal_lines - rows.iter().chain(&columns).map(|line| line.longest()).sum::<u32>()
    }
}

/// A cell's row and its place along that where `is_row`, and elsewhere its column and its place.
#[inline(always)]
fn line_and_place<S: Simd>(is_row: Mask<S>, coordinates: Vector<S>) -> (Vector<S>, Vector<S>) {
    let (row, column) = row_and_column(coordinates);
    (is_row.select(row, column), is_row.select(column, row))
}

impl Heuristic for LinearConflict {
    fn words(&self) -> usize {
        self.manhattan.words()
    }

    fn start(
        &self,
        position: &Position,
        walks: &mut Walks,
        state: &mut [u32],
    ) -> Result<u32, Inconsistent> {
        self.manhattan.start(position, walks, state)?;
        state[0] += 2 * dispatch!(self.processor.0, _ => self.conflicts(position));
        Ok(state[0])
    }

    fn evaluate(&self, children: &mut Children) {
        dispatch!(self.processor.0, simd => self.manhattan.slide_tiles(
            simd,
            children,
            #[inline(always)]
            |boards, slide, home| self.change(boards, slide, home),
        ));
    }

    fn add_scores(&self, len: usize, states: &[Column], scores: &mut Column) {
        self.manhattan.add_scores(len, states, scores);
    }
}
