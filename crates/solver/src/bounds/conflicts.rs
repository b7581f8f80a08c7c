//! Linear conflict (Hansson, Mayer and Yung, 1992), alone or beside another bound.

use fifteen_puzzle::{Position, Size};

use super::{BatchBound, Cells, Manhattan};
use crate::kernel::Bound;

/// Manhattan distance, plus two moves for each tile that must step out of its goal row or column:
/// all those in the line but the most that are already in order.
pub(crate) struct Conflicts<C> {
    manhattan: Manhattan<C>,
    /// The rows, then the columns.
    axes: [Axis; 2],
}

struct Axis {
    /// For each cell: its line, and its place along the line as a single bit.
    places: [(u8, u16); 256],
    line_stride: usize,
    cell_stride: usize,
    length: usize,
}

/// Patience sorting in a word: bit `p` is set where a best increasing run of some length ends on
/// place `p`. A `place` of 0 stands for a tile of another line, and changes nothing.
#[inline(always)]
fn extend_runs(runs: u16, place: u16) -> u16 {
    let above = runs & place.wrapping_neg();
    runs ^ (above & above.wrapping_neg()) | place
}

impl Axis {
    fn new(size: Size, line_stride: usize, cell_stride: usize, length: usize) -> Axis {
        let mut places = [(0, 0); 256];
        for (line, along) in (0..size.cells()).map(|index| (index / length, index % length)) {
            places[line * line_stride + along * cell_stride] = (line as u8, 1 << along);
        }
        Axis { places, line_stride, cell_stride, length }
    }

    /// The tiles that must leave `line`, with the blank on cell `blank`.
    #[inline(always)]
    fn conflicts(&self, cells: &impl Cells, line: u8, blank: usize) -> u32 {
        let (mut present, mut runs) = (0, 0);
        for along in 0..self.length {
            let cell = line as usize * self.line_stride + along * self.cell_stride;
            let (home_line, place) = self.places[cells.get(cell)];
            let counts = (home_line == line) & (cell != blank);
            let place = place * u16::from(counts);
            (present, runs) = (present | place, extend_runs(runs, place));
        }
        present.count_ones() - runs.count_ones()
    }
}

impl<C> Conflicts<C> {
    pub fn new(size: Size) -> Conflicts<C> {
        let (width, height) = (size.width(), size.height());
        let axes = [Axis::new(size, width, 1, width), Axis::new(size, 1, width, height)];
        Conflicts { manhattan: Manhattan::new(size), axes }
    }
}

impl<C: Cells> Bound for Conflicts<C> {
    type State = (C, u32);
    type Query = ();

    fn start(&self, position: &Position) -> Option<(Self::State, u32)> {
        let ((cells, mut sum), _) = self.manhattan.start(position)?;
        for axis in &self.axes {
            for line in 0..position.size().cells() / axis.length {
                sum += 2 * axis.conflicts(&cells, line as u8, position.blank());
            }
        }
        Some(((cells, sum), sum))
    }

    #[inline(always)]
    fn slide(&self, state: &mut Self::State, from: usize, to: usize, (): &mut ()) {
        // A move keeps the order along it, and changes only the tile's goal line across it.
        let axis = &self.axes[usize::from(from.abs_diff(to) == 1)];
        let line = axis.places[state.0.get(from)].0;
        let crosses = axis.places[from % 256].0 == line || axis.places[to % 256].0 == line;
        let before = if crosses { axis.conflicts(&state.0, line, to) } else { 0 };
        self.manhattan.slide(state, from, to, &mut ());
        if crosses {
            state.1 = state.1 + 2 * axis.conflicts(&state.0, line, from) - 2 * before;
        }
    }

    #[inline(always)]
    fn settle(&self, state: &mut Self::State, (): &(), _: u32) -> u32 {
        state.1
    }
}

impl<C: Cells> BatchBound for Conflicts<C> {
    #[inline(always)]
    fn remoteness(&self, state: &Self::State) -> u32 {
        state.1
    }
}

/// The larger of two bounds, of which the second reads no table.
pub(crate) struct Larger<A, B>(pub A, pub B);

impl<A: Bound, B: Bound<Query = ()>> Bound for Larger<A, B> {
    type State = (A::State, B::State);
    type Query = A::Query;

    fn start(&self, position: &Position) -> Option<(Self::State, u32)> {
        let (a, b) = (self.0.start(position)?, self.1.start(position)?);
        Some(((a.0, b.0), a.1.max(b.1)))
    }

    #[inline(always)]
    fn slide(&self, (a, b): &mut Self::State, from: usize, to: usize, query: &mut Self::Query) {
        self.1.slide(b, from, to, &mut ());
        self.0.slide(a, from, to, query);
    }

    #[inline(always)]
    fn fetch(&self, query: &mut Self::Query) {
        self.0.fetch(query);
    }

    #[inline(always)]
    fn read(&self, query: &Self::Query) -> u32 {
        self.0.read(query)
    }

    #[inline(always)]
    fn settle(&self, (a, b): &mut Self::State, query: &Self::Query, reading: u32) -> u32 {
        self.0.settle(a, query, reading).max(self.1.settle(b, &(), 0))
    }
}

impl<A: BatchBound, B: BatchBound<Query = ()>> BatchBound for Larger<A, B> {
    #[inline(always)]
    fn remoteness(&self, state: &Self::State) -> u32 {
        self.0.remoteness(&state.0)
    }
}
