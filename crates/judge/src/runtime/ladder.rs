//! IDA* on 4x4 that builds larger tables once the nodes spent would have paid for them.
#![allow(unsafe_code)]

use std::sync::Arc;

use fifteen_pdb::kernel::{Flood, Pattern, Rows, Table, Workers, build, members};
use fifteen_puzzle::{Move, Position};
use fifteen_solver::kernel::{Additive, Bound, DepthFirst, Outcome, Part};

use super::format::Solve;

/// The nodes generated between looks at the budget.
const STRIDE: u64 = 4096;

type Tables = Additive<Vec<u8>, 4>;

/// One set of tables.
#[derive(Debug)]
pub struct Rung {
    /// A letter from `a` to `d` for each goal cell: tiles with the same one share a table.
    pub partition: &'static str,
    /// 2 if the partition's mirror image differs from it, and is worth looking up too.
    pub views: usize,
    /// The nodes to expand, over all cases, before moving up; 0 on the last rung.
    pub nodes: u64,
}

pub struct Ladder {
    /// The current rung, and those above it.
    rungs: &'static [Rung],
    spent: u64,
    built: Vec<(Pattern, Arc<Table<Vec<u8>>>)>,
    automaton: Vec<[u32; 4]>,
}

impl Workers for Ladder {}

impl Solve for Ladder {
    fn solve(&mut self, position: &Position, cap: u32) -> Option<Vec<Move>> {
        let mut length = 0;
        'rung: loop {
            let views = [0, TRANSPOSE].map(|mirror| self.tables(position, mirror));
            let starts = [0, 1].map(|view| views[view].start(position).expect("sound tables"));
            length = length.max(starts[0].1).max(starts[1].1);
            let views = &views[..self.rungs[0].views];
            while length <= cap {
                let states = starts.map(|start| start.0);
                let mut search =
                    DepthFirst::new(views, &self.automaton, Move::ALL, position, states, length);
                loop {
                    match advance(&mut search) {
                        Outcome::Found(moves) => return Some(moves),
                        Outcome::Exhausted => break,
                        Outcome::Paused => {
                            if (1..self.spent + search.expanded).contains(&self.rungs[0].nodes) {
                                (self.rungs, self.spent) = (&self.rungs[1..], 0);
                                continue 'rung;
                            }
                        }
                    }
                }
                self.spent += search.expanded;
                length += 2;
            }
            return None;
        }
    }
}

impl Ladder {
    pub fn new(rungs: &'static [Rung]) -> Ladder {
        let entry =
            |state| (0..4).fold(16 * state, |sum, step| sum + (follow(state, step).min(1) << step));
        let automaton = (0..2048).map(|state| [0, 1, 2, 3].map(|step| entry(follow(state, step))));
        Ladder { rungs, spent: 0, built: Vec::new(), automaton: automaton.collect() }
    }

    /// The tables of the current rung's partition, reflected by `mirror`.
    fn tables(&mut self, position: &Position, mirror: usize) -> Tables {
        let (size, blank, mut groups) = (position.size(), position.blank_home(), [0; 4]);
        for tile in (0..16).filter(|&tile| tile != blank) {
            let letter = self.rungs[0].partition.as_bytes()[reflect(mirror, tile)];
            groups[(letter - b'a') as usize] |= 1 << tile;
        }
        let parts = groups.iter().filter(|&&group| group != 0).filter_map(|&group| {
            // Reflections share a table, wherever in its region the blank ends.
            let images = (0..8).map(|symmetry| {
                let tiles = members(group).map(|tile| 1 << reflect(symmetry, tile)).sum();
                let region = Flood::new(size).region(tiles, reflect(symmetry, blank));
                let blank = region.trailing_zeros() as usize;
                (Pattern { size, tiles, blank, all_moves: false }, symmetry)
            });
            let (pattern, symmetry) = images.min()?;
            let view = std::array::from_fn(|cell| reflect(symmetry, cell) as u8);
            Some(Part { table: self.table(pattern), view })
        });
        Additive(parts.collect())
    }

    fn table(&mut self, pattern: Pattern) -> Arc<Table<Vec<u8>>> {
        if let Some((_, table)) = self.built.iter().find(|built| built.0 == pattern) {
            return table.clone();
        }
        let rows = Rows::new(&pattern);
        let mut bytes = vec![0; rows.buffer_bytes()];
        build(&rows, &mut bytes, &mut vec![0; rows.buffer_bytes()], self);
        self.built.push((pattern, Arc::new(Table::new(&pattern, rows.count(), bytes))));
        self.table(pattern)
    }
}

const TRANSPOSE: usize = 4;

/// A symmetry's bits flip the columns, flip the rows and transpose.
fn reflect(symmetry: usize, cell: usize) -> usize {
    let cell = cell ^ [0, 3, 12, 15][symmetry % 4];
    if symmetry < TRANSPOSE { cell } else { cell % 4 * 4 + cell / 4 }
}

/// A state is a 1 and then the last five moves, in base 4. Undoing a move is pointless. So is going
/// six moves round a square of four cells when the other way, with the same effect, sorts first.
/// Such moves give 0.
fn follow(state: u32, step: u32) -> u32 {
    let (last, next) = (state % 4, 4 * state.max(1) + step);
    let round = [last, step, 3 - last, 3 - step, last].iter().fold(1, |all, one| 4 * all + one);
    if (state > 1 && step == 3 - last) || (state == round && step < last) {
        return 0;
    }
    next.min(1024 + next % 1024)
}

/// Judges compile for the oldest processors, which count and shift bits slowly.
fn advance(search: &mut DepthFirst<Tables, 2>) -> Outcome {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("popcnt") && is_x86_feature_detected!("bmi2") {
        #[target_feature(enable = "popcnt,bmi2")]
        unsafe fn fast(search: &mut DepthFirst<Tables, 2>) -> Outcome {
            search.advance(STRIDE)
        }
        // SAFETY: the processor has the features.
        return unsafe { fast(search) };
    }
    search.advance(STRIDE)
}
