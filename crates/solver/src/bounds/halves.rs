//! The 4x4's best bound: the sum of the tables of its upper and lower half, or the lower half's
//! all-moves distance if that is more. One read a move serves both.

use std::hint::select_unpredictable;
use std::sync::Arc;

use fifteen_pdb::kernel::{Placement, neighbour_distance, prefetch};
use fifteen_pdb::{Record, Table};
use fifteen_puzzle::{Position, Size};

use crate::cpu::{Cpu, NIBBLE_TOPS};
use crate::kernel::Bound;

/// A nibble is a tile's label, with the top bit set in the lower half. The upper half's seven
/// labels leave this one for the blank.
const BLANK: u64 = 7;

pub(crate) struct Halves<C> {
    /// The upper half's table, then the lower's.
    tables: [Arc<Table>; 2],
    view: [u8; 16],
    /// The all-moves distances lead the blank to the corner, this far beyond its goal cell.
    detour: u8,
    blank_home: usize,
    cpu: C,
}

#[derive(Clone, Copy)]
pub(crate) struct State {
    board: u64,
    additive: [u8; 2],
    all_moves: u8,
    /// The all-moves bit for each cell that the lower half's tiles leave free.
    all_moves_bits: u8,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Probe<'a> {
    record: Record<'a>,
    is_lower: bool,
    /// The blank's place among the cells that the lower half's tiles leave free.
    blank_place: u8,
}

impl<C: Cpu> Halves<C> {
    pub fn new(tables: [Arc<Table>; 2], view: &[u8], blank_home: usize, cpu: C) -> Halves<C> {
        let blank_home = view[blank_home] as usize;
        let detour = Size::FIFTEEN.distance(0, blank_home) as u8;
        Halves { tables, view: std::array::from_fn(|cell| view[cell]), detour, blank_home, cpu }
    }

    #[inline(always)]
    fn estimate(&self, state: &State) -> u32 {
        let sum = u32::from(state.additive[0]) + u32::from(state.additive[1]);
        sum.max(state.all_moves.saturating_sub(self.detour).into())
    }
}

impl<C: Cpu> Bound for Halves<C> {
    type State = State;
    type Probe<'a> = Probe<'a>;

    fn start(&self, position: &Position) -> Option<(State, u32)> {
        let nibble = |cell: usize| match self.view[position.home(cell)] as usize {
            home if home == self.blank_home => BLANK,
            home if home < 8 => (home - usize::from(home > self.blank_home)) as u64,
            home => home as u64,
        };
        let board = (0..16).map(|cell| nibble(cell) << (4 * self.view[cell])).sum();
        let blank = self.view[position.blank()] as usize;
        let [upper, lower] = &self.tables;
        let lower_tiles = lower.place(position, &self.view);
        let (lower_distance, all_moves) = lower.both_distances(lower_tiles, blank)?;
        let additive = [upper.distance(upper.place(position, &self.view), blank)?, lower_distance];
        let all_moves_bits = lower.record(lower_tiles, blank).all_moves_bits() as u8;
        let state = State { board, additive, all_moves, all_moves_bits };
        Some((state, self.estimate(&state)))
    }

    #[inline(always)]
    fn slide(&self, state: &mut State, from: usize, to: usize) -> Probe<'_> {
        let (blank, to) = (self.view[from % 16] as usize, self.view[to % 16] as usize);
        let tile = state.board >> (4 * blank) & 15;
        state.board ^= (tile ^ BLANK) << (4 * blank) | (tile ^ BLANK) << (4 * to);
        let is_lower = tile >= 8;
        let (lower, free) = (state.board & NIBBLE_TOPS, !state.board & NIBBLE_TOPS);
        let marks = select_unpredictable(is_lower, lower, free ^ 8 << (4 * blank));
        let (cells, order) = self.cpu.gather(state.board, marks);
        let record = self.tables[usize::from(is_lower)].record(Placement { cells, order }, blank);
        prefetch(record.first_byte());
        Probe {
            record,
            is_lower,
            blank_place: (free & ((1 << (4 * blank)) - 1)).count_ones() as u8,
        }
    }

    #[inline(always)]
    fn settle<'a>(&'a self, state: &mut State, probe: Probe<'a>) -> u32 {
        let Probe { record, is_lower, blank_place } = probe;
        let additive = &mut state.additive[usize::from(is_lower)];
        *additive = neighbour_distance(*additive, record.additive_bit());
        let bits =
            select_unpredictable(is_lower, record.all_moves_bits() as u8, state.all_moves_bits);
        state.all_moves = neighbour_distance(state.all_moves, bits >> (blank_place % 8) & 1);
        state.all_moves_bits = bits;
        self.estimate(state)
    }
}
