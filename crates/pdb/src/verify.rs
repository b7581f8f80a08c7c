//! Checks that a table holds true distances, one state at a time, sharing no search with the builder.

use bitvec::bitvec;
use fifteen_puzzle::{Random, Rng};
use rayon::prelude::*;

use crate::cell_set::{CellSet, Grid, contains, count_before, members};
use crate::error::Damage;
use crate::placement::{Placement, order_of_rank};
use crate::rows::Rows;
use crate::table::Table;
use crate::walk::LONGEST_WALK;

/// Larger tables are sampled.
const MOST_PLACEMENTS_IN_FULL: u64 = 6_000_000;
const SAMPLE_WALKS: u64 = 64;
const SAMPLES_A_WALK: u64 = 160;

/// How much of a table was checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verified {
    /// All these entries equal those of a plain breadth-first search.
    All(u64),
    /// These random entries lead downhill to the goal, and their neighbours in one move more or less.
    Sample(u64),
}

#[derive(Clone, Copy)]
struct PatternState {
    tiles: Placement,
    blank: usize,
}

impl PatternState {
    fn after(self, (from, to): (usize, usize)) -> PatternState {
        match contains(self.tiles.cells as CellSet, from) {
            true => PatternState { tiles: self.tiles.slide(from as u64, to as u64), blank: from },
            false => PatternState { blank: from, ..self },
        }
    }
}

/// The states of one of a table's two distances.
struct Graph<'a> {
    table: &'a Table,
    grid: Grid,
    all_moves: bool,
}

/// Checks that a table holds true distances. `seed` picks the sample of a large one.
pub fn verify(table: &Table, seed: u64) -> Result<Verified, Damage> {
    let pattern = table.pattern();
    if !table.bytes().starts_with(Rows::new(pattern).directory()) {
        return Err(Damage::Distances);
    }
    let kinds: &[bool] = if pattern.all_moves { &[false, true] } else { &[false] };
    let graphs =
        kinds.iter().map(|&all_moves| Graph { table, grid: Grid::new(pattern.size), all_moves });
    let verified = if pattern.placements() <= MOST_PLACEMENTS_IN_FULL {
        graphs.map(|graph| graph.check_all()).sum::<Option<_>>().map(Verified::All)
    } else {
        graphs.map(|graph| graph.check_sample(seed)).sum::<Option<_>>().map(Verified::Sample)
    };
    verified.ok_or(Damage::Distances)
}

impl Graph<'_> {
    fn goal(&self) -> PatternState {
        let pattern = self.table.pattern();
        let order = order_of_rank(0, pattern.tile_count());
        PatternState {
            tiles: Placement { cells: pattern.tiles.into(), order },
            blank: pattern.blank,
        }
    }

    /// The bit of the table that is a state's entry.
    fn address(&self, PatternState { tiles, blank }: PatternState) -> u64 {
        let address = self.table.address(tiles, blank);
        let free_before = count_before(!tiles.cells as CellSet, blank);
        address.first_bit
            + u64::from(if self.all_moves { free_before } else { address.additive_offset })
    }

    /// Whether the entry at `address` agrees with `distance`.
    fn holds(&self, address: u64, distance: usize) -> bool {
        (self.table.reader().read(address) & 1) as usize == distance / 2 % 2
    }

    /// Each move that counts, as the cell that a tile comes from and the one that it goes to.
    fn moves(&self, state: PatternState) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (grid, cells) = (self.grid, state.tiles.cells as CellSet);
        let (blanks, movable) = match self.all_moves {
            true => (1 << state.blank, grid.all),
            false => (grid.region(cells, state.blank), cells),
        };
        members(blanks & grid.around(movable))
            .flat_map(move |to| members(grid.around(1 << to) & movable).map(move |from| (from, to)))
    }

    fn neighbours(&self, state: PatternState) -> impl Iterator<Item = PatternState> {
        self.moves(state).map(move |step| state.after(step))
    }

    /// Compares every entry with a plain breadth-first search, and counts them.
    fn check_all(&self) -> Option<u64> {
        let mut seen = bitvec![0; 8 * self.table.bytes().len()];
        let (mut layer, mut distance) = (Vec::new(), 0);
        let mut reach = |state, distance, layer: &mut Vec<PatternState>| {
            let address = self.address(state);
            if !seen.get_mut(address as usize)?.replace(true) {
                layer.push(state);
                return self.holds(address, distance).then_some(());
            }
            Some(())
        };
        reach(self.goal(), 0, &mut layer)?;
        while !layer.is_empty() {
            distance += 1;
            for state in std::mem::take(&mut layer) {
                self.neighbours(state).try_for_each(|next| reach(next, distance, &mut layer))?;
            }
        }
        Some(seen.count_ones() as u64)
    }

    /// Samples along random walks, because a pattern of nearly all the tiles has unreachable entries.
    fn check_sample(&self, seed: u64) -> Option<u64> {
        let walks = (0..SAMPLE_WALKS).into_par_iter().map(|walk| {
            let (mut rng, mut state) = (Rng::with_seed(seed.wrapping_add(walk)), self.goal());
            for _ in 0..SAMPLES_A_WALK {
                for _ in 0..100 + rng.below(100) {
                    state = state.after(self.moves(state).min_by_key(|_| rng.next_bits())?);
                }
                let distance = self.downhill(state)?;
                let one_apart =
                    |next| self.downhill(next).is_some_and(|d| d.abs_diff(distance) == 1);
                self.neighbours(state).all(one_apart).then_some(())?;
            }
            Some(SAMPLES_A_WALK)
        });
        walks.sum()
    }

    /// The length of a path to the goal whose entries count down to 0.
    fn downhill(&self, start: PatternState) -> Option<usize> {
        let goal = self.address(self.goal());
        let with_address = |state| (state, self.address(state));
        let start = with_address(start);
        // One bit leaves two candidates for the distance modulo 4.
        (4..8).filter(|&guess| self.holds(start.1, guess)).find_map(|guess| {
            let (mut state, mut address) = start;
            for steps in 0..LONGEST_WALK as usize {
                if address == goal {
                    return (steps % 4 == guess % 4).then_some(steps);
                }
                // Modulo 4, adding 3 is subtracting 1.
                let closer = guess + 3 * (steps + 1);
                let mut neighbours = self.neighbours(state).map(with_address);
                (state, address) = neighbours.find(|&(_, address)| self.holds(address, closer))?;
            }
            None
        })
    }
}
