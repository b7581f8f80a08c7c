//! The 4x4's best bound: the sum of the tables of its upper and lower half, or the lower half's
//! all-moves distance if that is more. One read a move serves both.

use std::hint::select_unpredictable;
use std::sync::Arc;

use fifteen_pdb::kernel::{Index, Placement, neighbour_distances, prefetch};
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
    detour: i32,
    blank_home: usize,
    cpu: C,
}

/// Twelve bytes, so that a node is copied in few steps.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
pub(crate) struct State {
    board: u64,
    /// A byte each, from the lowest: the upper and the lower additive distance, the all-moves
    /// distance, and the all-moves bit for each cell that the lower half's tiles leave free.
    lanes: u32,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Query {
    index: Index,
    is_lower: bool,
    blank: u8,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Probe<'a> {
    record: Record<'a>,
    is_lower: bool,
    blank: u8,
}

impl<C: Cpu> Halves<C> {
    pub fn new(tables: [Arc<Table>; 2], view: &[u8], blank_home: usize, cpu: C) -> Halves<C> {
        let blank_home = view[blank_home] as usize;
        let detour = Size::FIFTEEN.distance(0, blank_home) as i32;
        Halves { tables, view: std::array::from_fn(|cell| view[cell]), detour, blank_home, cpu }
    }

    #[inline(always)]
    fn estimate(&self, state: &State) -> u32 {
        let [upper, lower, all_moves, _] = state.lanes.to_le_bytes().map(i32::from);
        (upper + lower).max(all_moves - self.detour) as u32
    }
}

impl<C: Cpu> Bound for Halves<C> {
    type State = State;
    type Query = Query;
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
        let upper_distance = upper.distance(upper.place(position, &self.view), blank)?;
        let all_moves_bits = lower.record(lower.index(lower_tiles), blank).all_moves_bits() as u8;
        let lanes = u32::from_le_bytes([upper_distance, lower_distance, all_moves, all_moves_bits]);
        let state = State { board, lanes };
        Some((state, self.estimate(&state)))
    }

    #[inline(always)]
    fn slide(&self, state: &mut State, from: usize, to: usize) -> Query {
        let (blank, to) = (self.view[from % 16] as usize % 16, self.view[to % 16] as usize);
        let tile = state.board >> (4 * blank) & 15;
        state.board ^= (tile ^ BLANK) << (4 * blank) | (tile ^ BLANK) << (4 * to);
        let is_lower = tile >= 8;
        let (lower, free) = (state.board & NIBBLE_TOPS, !state.board & NIBBLE_TOPS);
        let marks = select_unpredictable(is_lower, lower, free ^ 8 << (4 * blank));
        let (cells, order) = self.cpu.gather(state.board, marks);
        let index = self.tables[usize::from(is_lower)].index(Placement { cells, order });
        Query { index, is_lower, blank: blank as u8 }
    }

    #[inline(always)]
    fn fetch(&self, Query { index, is_lower, blank }: Query) -> Probe<'_> {
        let record = self.tables[usize::from(is_lower)].record(index, blank.into());
        prefetch(record.first_byte());
        Probe { record, is_lower, blank }
    }

    #[inline(always)]
    fn settle<'a>(&'a self, state: &mut State, probe: Probe<'a>) -> u32 {
        let Probe { record, is_lower, blank } = probe;
        let blank_place = (!state.board & NIBBLE_TOPS & ((1 << (4 * blank)) - 1)).count_ones();
        let changed = select_unpredictable(is_lower, 0x01_01_00, 0x01_00_01);
        let all_moves_bits =
            select_unpredictable(is_lower, record.all_moves_bits(), state.lanes >> 24);
        let bits = u32::from(record.additive_bit()) * 0x01_01
            | (all_moves_bits.wrapping_shr(blank_place) & 1) << 16;
        state.lanes =
            neighbour_distances(state.lanes, changed, bits) & 0xff_ff_ff | all_moves_bits << 24;
        self.estimate(state)
    }

    #[inline(always)]
    fn remoteness(&self, state: &State) -> u32 {
        state.lanes.wrapping_mul(0x01_01_01) >> 16 & 0xff
    }
}
