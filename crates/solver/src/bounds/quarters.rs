//! The kernel's sum of tables in a form that compiles to vector code, for the usual case: up to
//! four tables of up to eight tiles. As in `halves`, the whole state is written at once.

use std::hint::select_unpredictable as choose;

use fifteen_pdb::kernel::{Index, MAX_CELLS, neighbour_distances};
use fifteen_pdb::{Bytes, Compact, Placed};
use fifteen_puzzle::{Position, Size};

use super::BatchBound;
use crate::cpu::{Cpu, Work};
use crate::kernel::{Bound, Part};

const PARTS: usize = 4;
/// Above a set of cells, a word has room for a distance or a few small numbers.
const ABOVE_CELLS: u32 = MAX_CELLS as u32;
const CELLS: u32 = (1 << ABOVE_CELLS) - 1;

pub(crate) struct Quarters {
    parts: Vec<Part<Bytes>>,
    /// Each part's view as arithmetic: the image of cell 0, and what a cell and a row add to it.
    views: [[u32; 3]; PARTS],
    /// 2^16 over the width, rounded up.
    rows_a_cell: u32,
    cpu: Cpu,
}

/// Each part's tiles, with its distance above their cells.
type State = [Compact; PARTS];

/// `settle` reads the first and the last word, so that vector loads need not stop short of the end.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub(crate) struct Query {
    /// The cells of the tiles that moved, and above them the blank's cell and then the part.
    cells: u32,
    /// The ranks of the order and the set; once fetched, the two halves of the entry's bit.
    entry: u32,
    entry_high: u32,
    order: u32,
}

impl Query {
    #[inline(always)]
    fn part(&self) -> u32 {
        self.cells >> 30
    }
}

impl Quarters {
    /// On a longer board, a distance might not fit in seven bits.
    pub fn suit(size: Size, parts: &[Placed]) -> bool {
        let fits = |part: &Placed| part.pattern.tile_count() <= Compact::MAX_TILES;
        parts.len() <= PARTS && parts.iter().all(fits) && size.width().max(size.height()) <= 8
    }

    pub fn new(size: Size, parts: Vec<Part<Bytes>>, cpu: Cpu) -> Quarters {
        let (mut views, width) = ([[0; 3]; PARTS], size.width() as u32);
        for (view, part) in views.iter_mut().zip(&parts) {
            let [origin, right, below] =
                [0, 1, size.width()].map(|cell| u32::from(part.view[cell]));
            let (a_cell, down) = (right.wrapping_sub(origin), below.wrapping_sub(origin));
            *view = [origin, a_cell, down.wrapping_sub(width.wrapping_mul(a_cell))];
        }
        Quarters { parts, views, rows_a_cell: (1u32 << 16).div_ceil(width), cpu }
    }

    #[inline(always)]
    fn seen_at(&self, part: usize, cell: u32) -> u32 {
        let ([origin, a_cell, a_row], row) =
            (self.views[part], cell.wrapping_mul(self.rows_a_cell) >> 16);
        origin.wrapping_add(cell.wrapping_mul(a_cell)).wrapping_add(row.wrapping_mul(a_row)) % 32
    }
}

impl Bound for Quarters {
    type State = State;
    type Query = Query;

    #[inline(always)]
    fn start(&self, position: &Position) -> Option<(State, u32)> {
        let mut state = State::default();
        for (tiles, part) in state.iter_mut().zip(&self.parts) {
            let (placement, distance) = part.start(position)?;
            *tiles = part.table.compact(placement);
            tiles.cells |= u32::from(distance) << ABOVE_CELLS;
        }
        Some((state, self.remoteness(&state)))
    }

    #[inline(always)]
    fn slide(&self, state: &mut State, from: usize, to: usize, query: &mut Query) {
        let (mut tiles, mut owner, mut blank, mut target) = (Compact::default(), 0, 0, 0);
        for (part, &Compact { cells, order }) in state.iter().enumerate() {
            let (from, to) = (self.seen_at(part, from as u32), self.seen_at(part, to as u32));
            // All ones for the one part that has the tile.
            let owns = (cells >> from & 1).wrapping_neg();
            tiles = Compact {
                cells: tiles.cells | cells & CELLS & owns,
                order: tiles.order | order & owns,
            };
            (owner, blank, target) =
                (owner | part as u32 & owns, blank | from & owns, target | to & owns);
        }
        let moved = tiles.slide(blank, target);
        query.cells = moved.cells | blank << ABOVE_CELLS | owner << 30;
        query.order = moved.order;
        (query.entry, query.entry_high) = (moved.rank(), 0);
    }

    #[inline(always)]
    fn fetch(&self, query: &mut Query) {
        self.begin_fetch(query);
        self.finish_fetch(query);
    }

    #[inline(always)]
    fn read(&self, query: &Query) -> u32 {
        let bit = u64::from(query.entry) | u64::from(query.entry_high) << 32;
        self.parts[query.part() as usize].table.read(bit as usize).into()
    }

    #[inline(always)]
    fn settle(&self, state: &mut State, query: &Query, bit: u32) -> u32 {
        for (part, tiles) in state.iter_mut().enumerate() {
            let distance = neighbour_distances(tiles.cells >> ABOVE_CELLS, 1, bit);
            let moved = query.part() == part as u32;
            tiles.cells = choose(moved, query.cells & CELLS | distance << ABOVE_CELLS, tiles.cells);
            tiles.order = choose(moved, query.order, tiles.order);
        }
        self.remoteness(state)
    }
}

impl BatchBound for Quarters {
    const LANES: usize = 16;

    #[inline(always)]
    fn remoteness(&self, state: &State) -> u32 {
        state.iter().map(|tiles| tiles.cells >> ABOVE_CELLS).sum()
    }

    /// On large boards, even a table's directory is far from fitting the cache.
    #[inline(always)]
    fn begin_fetch(&self, query: &mut Query) {
        query.entry_high = self.parts[query.part() as usize].table.fetch_set(query.cells & CELLS);
    }

    #[inline(always)]
    fn finish_fetch(&self, query: &mut Query) {
        let (index, blank) =
            (Index::new(query.entry_high, query.entry), (query.cells >> ABOVE_CELLS) as usize % 32);
        let bit = self.parts[query.part() as usize].table.fetch(index, blank) as u64;
        (query.entry, query.entry_high) = (bit as u32, (bit >> 32) as u32);
    }

    #[inline(always)]
    fn each<A, B, C>(&self, a: &mut [A], b: &[B], c: &mut [C], work: impl Work<A, B, C>) {
        self.cpu.each(a, b, c, work);
    }
}
