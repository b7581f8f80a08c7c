//! Cheap routes that take one or two tiles to given cells, by A* over those tiles and the blank.

use std::{cmp::Reverse, collections::BinaryHeap};

use rustc_hash::FxHashMap;

use crate::{Move, Position};

/// The costs of a move by what it does to the tile that it pushes aside. Routes that bring other
/// tiles nearer to their homes on the way save moves later.
const HELPFUL: usize = 1;
const HARMFUL: usize = 5;
/// About what it costs to take a tile one cell further. It overestimates at times, for speed.
const TILE_STEP: usize = 5;

/// The cells that the blank may enter.
pub type Free = [bool; 256];

#[derive(Clone, Copy)]
pub struct Errand {
    pub from: usize,
    pub to: usize,
}

/// The cells of up to two tiles, and then of the blank.
type State = [u8; 3];
const BLANK: usize = 2;

/// Storage that is reused from route to route.
#[derive(Default)]
pub struct Router {
    /// The lowest cost of each state so far, and the move that led to it.
    reached: FxHashMap<u32, (u16, Move)>,
    /// States by their estimated total cost.
    open: BinaryHeap<Reverse<u64>>,
}

fn key([first, second, blank]: State) -> u32 {
    u32::from_le_bytes([first, second, blank, 0])
}

impl Router {
    /// Moves that run all the errands, if there are any that keep the blank close to the tiles.
    pub fn route<const N: usize>(
        &mut self,
        position: &Position,
        free: &Free,
        errands: [Errand; N],
    ) -> Option<Vec<Move>> {
        let size = position.size();
        let width = size.width() as u8;
        let is_close = |a: u8, b: u8| {
            usize::from((a / width).abs_diff(b / width).max((a % width).abs_diff(b % width))) <= N
        };
        let remaining = |state: State| -> usize {
            (0..N).map(|tile| size.distance(state[tile].into(), errands[tile].to)).sum()
        };
        let slide = |mut state: State, cell: usize| {
            if let Some(tile) = (0..N).find(|&tile| usize::from(state[tile]) == cell) {
                state[tile] = state[BLANK];
            }
            state[BLANK] = cell as u8;
            state
        };
        let mut start: State = [0, 0, position.blank() as u8];
        (0..N).for_each(|tile| start[tile] = errands[tile].from as u8);
        self.reached.clear();
        self.open.clear();
        self.reach(start, 0, Move::Up, 0);

        let mut state = loop {
            let Reverse(entry) = self.open.pop()?;
            let [first, second, blank, _, cost_low, cost_high, ..] = entry.to_le_bytes();
            let (state, cost) = ([first, second, blank], u16::from_le_bytes([cost_low, cost_high]));
            if remaining(state) == 0 {
                break state;
            }
            let blank = usize::from(blank);
            for (step, cell) in size.steps(blank).filter(|&(_, cell)| free[cell]) {
                let next = slide(state, cell);
                if next[..N] != start[..N] && !is_close(next[0], next[BLANK]) {
                    continue;
                }
                // Which tile stands there is judged from the start of the route.
                let home = position.home(cell);
                let helps = next[..N] != state[..N]
                    || size.distance(blank, home) < size.distance(cell, home);
                let cost = cost + if helps { HELPFUL } else { HARMFUL } as u16;
                self.reach(next, cost, step, TILE_STEP * remaining(next));
            }
        };

        let mut moves = Vec::new();
        while state != start {
            let (_, step) = self.reached[&key(state)];
            moves.push(step);
            let before = size.step(state[BLANK].into(), step.opposite());
            state = slide(state, before.expect("a move can be undone"));
        }
        moves.reverse();
        Some(moves)
    }

    fn reach(&mut self, state: State, cost: u16, step: Move, estimate: usize) {
        let best = self.reached.entry(key(state)).or_insert((u16::MAX, step));
        if cost < best.0 {
            *best = (cost, step);
            let total = u64::from(cost) + estimate as u64;
            self.open.push(Reverse(total << 48 | u64::from(cost) << 32 | u64::from(key(state))));
        }
    }
}
