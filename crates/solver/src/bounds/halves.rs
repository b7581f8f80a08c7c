//! The 4x4's best bound: the sum of the tables of its upper and lower half, or the lower half's
//! all-moves distance if that is more. One read a move serves both.
//!
//! `slide` and `settle` use only 32-bit words and no branches, so that they compile to vector code.
//! For the same reason the whole state is written at once, in `settle`.

use std::hint::select_unpredictable as choose;

use fifteen_pdb::kernel::neighbour_distances;
use fifteen_pdb::{Address, Compact, HalfTables};
use fifteen_puzzle::{Position, Size};

use super::BatchBound;
use crate::cpu::{Cpu, Work};
use crate::kernel::Bound;

pub(crate) struct Halves {
    tables: HalfTables,
    view: [u8; 16],
    /// The view, as arithmetic: a transposition turns a cell's four bits by two, and flips invert some.
    turn: u32,
    flips: u32,
    /// The all-moves distances lead the blank to the corner, this far beyond its goal cell.
    detour: i32,
    cpu: Cpu,
}

/// `slide` reads the first and the last word, so that vector loads need not stop short of the end.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct State {
    upper_order: u32,
    /// A byte each, from the lowest: the upper and the lower additive distance, the all-moves
    /// distance, and the all-moves bit for each cell that the lower half's tiles leave free.
    bytes: u32,
    lower: Compact,
}

impl Halves {
    pub fn new(tables: HalfTables, view: &[u8], blank_home: usize, cpu: Cpu) -> Halves {
        Halves {
            cpu,
            tables,
            view: std::array::from_fn(|cell| view[cell]),
            turn: if view[0] ^ view[1] == 1 { 0 } else { 2 },
            flips: view[0].into(),
            detour: Size::FIFTEEN.distance(0, view[blank_home].into()) as i32,
        }
    }

    #[inline(always)]
    fn estimate(&self, bytes: u32) -> u32 {
        let byte = |index: u32| (bytes >> (8 * index) & 0xff) as i32;
        (byte(0) + byte(1)).max(byte(2) - self.detour) as u32
    }
}

impl Bound for Halves {
    type State = State;
    type Query = Address;

    #[inline(always)]
    fn start(&self, position: &Position) -> Option<(State, u32)> {
        let ([upper, lower], bytes) = self.tables.start(position, &self.view)?;
        let bytes = u32::from_le_bytes(bytes);
        Some((State { upper_order: upper.order, lower, bytes }, self.estimate(bytes)))
    }

    #[inline(always)]
    fn slide(&self, state: &mut State, from: usize, to: usize, address: &mut Address) {
        let seen_at = |cell: usize| ((cell as u32 * 0x11) >> (self.turn % 4) ^ self.flips) % 16;
        let (from, to, lower) = (seen_at(from), seen_at(to), state.lower);
        let is_lower = lower.cells >> from & 1 == 1;
        let cells = choose(is_lower, lower.cells, lower.cells ^ 0xffff ^ 1 << to);
        let half = Compact { cells, order: choose(is_lower, lower.order, state.upper_order) };
        self.tables.aim(address, half.slide(from, to), is_lower, from);
    }

    #[inline(always)]
    fn fetch(&self, address: &mut Address) {
        self.tables.fetch(address);
    }

    #[inline(always)]
    fn read(&self, address: &Address) -> u32 {
        self.tables.read(address)
    }

    #[inline(always)]
    fn settle(&self, state: &mut State, address: &Address, reading: u32) -> u32 {
        let (moved, is_lower) = (address.half(), address.is_lower());
        let lower = Compact {
            cells: choose(is_lower, moved.cells, state.lower.cells),
            order: choose(is_lower, moved.order, state.lower.order),
        };
        let all_moves_bits = choose(is_lower, address.all_moves_bits(reading), state.bytes >> 24);
        let all_moves_bit = all_moves_bits >> address.blank_place(lower.cells) & 1;
        let bits = (address.additive_bit(reading) * 0x01_01) | all_moves_bit << 16;
        let distances =
            neighbour_distances(state.bytes, choose(is_lower, 0x01_01_00, 0x01_00_01), bits);
        state.upper_order = choose(is_lower, state.upper_order, moved.order);
        (state.lower.cells, state.lower.order) = (lower.cells, lower.order);
        state.bytes = distances & 0xff_ff_ff | all_moves_bits << 24;
        self.estimate(state.bytes)
    }
}

impl BatchBound for Halves {
    const LANES: usize = 16;

    #[inline(always)]
    fn each<A, B, C>(&self, a: &mut [A], b: &[B], c: &mut [C], work: impl Work<A, B, C>) {
        self.cpu.each(a, b, c, work);
    }

    #[inline(always)]
    fn remoteness(&self, state: &State) -> u32 {
        // The sum of the three distances.
        state.bytes.wrapping_mul(0x01_01_01) >> 16 & 0xff
    }
}
