//! The sum of disjoint pattern databases (Korf and Felner, 2002).

use std::cmp::Reverse;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fifteen_pdb::{Placement, Walk, Word, order_rank};
use fifteen_puzzle::{Position, Size};

use super::all_moves::{AllMoves, Totals};
use super::column::Column;
use super::interface::{Children, Heuristic, Inconsistent, Walks};
use super::lookups::{Cells, Entries, NO_OWNER};
use super::part::{Occupancy, Part};
use super::placements::Placements;
use crate::simd::{Processor, load, store, vectors};
use crate::slide::Slide;

/// The sum of the additive distances of tables that share no tile, or one table's all-moves distance
/// if that is more. A move takes one read, in the table that has the tile, if there is one.
pub struct Additive {
    size: Size,
    parts: Vec<Part>,
    all_moves: Option<AllMoves>,
    /// Whether some part has more tiles than a vector's lane has room for.
    has_long_orders: bool,
    processor: Processor,
}

/// The words of a state: of one node if `T` is a word, and of a batch if it is a column.
struct StateWords<'a, T> {
    totals: &'a mut T,
    /// Each part's [`Occupancy`], and the low half of its order.
    placements: &'a mut [[T; 2]],
    /// The high halves, if there are long orders.
    high_orders: &'a mut [T],
}

impl Additive {
    /// The sum of `parts`, for boards of `size` whose blank belongs on `blank_home`.
    pub fn new(
        size: Size,
        blank_home: usize,
        mut parts: Vec<Part>,
        processor: Processor,
    ) -> Additive {
        // The largest table is the slowest to answer, so it is asked first.
        parts.sort_by_key(|part| Reverse(part.table.bytes().len()));
        for home in 0..size.cells() {
            let owners = parts.iter().filter(|part| part.view.covers(home)).count();
            assert!(owners <= usize::from(home != blank_home), "no tile may be counted twice");
        }
        assert!(parts.iter().all(|part| part.view.suits(blank_home)), "a table has another goal");
        let is_long = |part: &Part| part.table.pattern().tile_count() > u32::MAX_TILES;
        Additive {
            size,
            all_moves: AllMoves::among(&parts, blank_home),
            has_long_orders: parts.iter().any(is_long),
            parts,
            processor,
        }
    }

    #[inline(always)]
    fn state<'a, T>(&self, words: &'a mut [T]) -> StateWords<'a, T> {
        let (totals, rest) = words.split_first_mut().expect("a state has its totals");
        let (placements, high_orders) = rest.split_at_mut(2 * self.parts.len());
        StateWords { totals, placements: placements.as_chunks_mut().0, high_orders }
    }

    #[inline(always)]
    fn slide_tiles<S: Simd>(&self, simd: S, children: &mut Children) {
        let mut placements =
            Placements(&mut self.state(children.states).placements[..self.parts.len()]);
        for first in vectors(children.len) {
            let slide = Slide(load(simd, children.slides, first));
            placements.slide_tiles(
                simd,
                first,
                #[inline(always)]
                |part| self.parts[part].map.cells_of(slide),
                children.lookups,
            );
        }
    }

    /// The same for long orders, a child at a time.
    fn slide_tiles_singly(&self, children: &mut Children) {
        for child in 0..children.len {
            let slide = children.slide(child);
            let (from, to) = (slide.from_cell(self.size), slide.to_cell(self.size));
            let StateWords { placements, high_orders, .. } = self.state(children.states);
            children.lookups.owners[child] = NO_OWNER;
            for (index, Part { view, .. }) in self.parts.iter().enumerate() {
                let (from, to) = (view.table_cell(from) as u32, view.table_cell(to) as u32);
                let [occupancies, orders] = &mut placements[index];
                let occupancy = Occupancy(occupancies[child]);
                if occupancy.holds(from) == 0 {
                    continue;
                }
                let order = u64::from(high_orders[index][child]) << 32 | u64::from(orders[child]);
                let before = Placement { cells: occupancy.cells().into(), order };
                let moved = before.slide(from.into(), to.into());
                occupancies[child] = occupancy.with_cells(moved.cells as u32).0;
                orders[child] = moved.order as u32;
                high_orders[index][child] = (moved.order >> 32) as u32;

                children.lookups.owners[child] = index as u32;
                children.lookups.cells[child] = Cells::new(moved.cells as u32, from).0;
                children.lookups.orders[child] = order_rank(moved.order) as u32;
            }
        }
    }

    /// Turns what was read into each child's distances.
    #[inline(always)]
    fn update_distances<S: Simd>(&self, simd: S, children: &mut Children) {
        for first in vectors(children.len) {
            let slide = children.slides(simd, first);
            let state = self.state(children.states);
            let change =
                Placements(state.placements).update_distances(simd, first, children.lookups);
            let mut totals = Totals(load(simd, state.totals, first)).with_sum_changed(change);

            let mut estimate = totals.sum();
            if let Some(AllMoves { part, detour }) = self.all_moves {
                let cells = Occupancy(load(simd, &state.placements[part][0], first)).cells();
                let blank = self.parts[part].map.cells_of(slide).from();
                totals = AllMoves::after_move(
                    totals,
                    load(simd, &children.lookups.owners, first).simd_eq(part as u32),
                    Entries(load(simd, &children.lookups.entries, first)).all_moves(),
                    cells,
                    blank,
                );
                estimate = estimate.max(totals.all_moves().saturating_sub(detour));
            }
            store(totals.0, state.totals, first);
            children.raise_estimates(first, estimate);
        }
    }
}

impl Heuristic for Additive {
    fn words(&self) -> usize {
        1 + self.parts.len() * if self.has_long_orders { 3 } else { 2 }
    }

    fn add_walks<'a>(&'a self, position: &Position, walks: &mut Vec<Walk<'a>>) {
        dispatch!(self.processor.0, _ => for Part { table, view, .. } in &self.parts {
            let (placement, blank) = (view.placement(position), view.table_cell(position.blank()));
            walks.push(Walk::new(table, placement, blank));
        });
    }

    fn start(
        &self,
        _: &Position,
        walks: &mut Walks,
        words: &mut [u32],
    ) -> Result<u32, Inconsistent> {
        assert!(walks.len() >= self.parts.len(), "each part has its walk");
        let state = self.state(words);
        let (mut sum, mut all_moves, mut entries) = (0, 0, 0);
        for (index, walk) in walks.take(self.parts.len()).enumerate() {
            let (distances, placement) =
                (walk.distances().ok_or(Inconsistent)?, walk.first_placement());
            sum += distances.additive;
            let occupancy = Occupancy::new(placement.cells as u32, distances.additive);
            state.placements[index] = [occupancy.0, placement.order as u32];
            if self.has_long_orders {
                state.high_orders[index] = (placement.order >> 32) as u32;
            }
            if self.all_moves.as_ref().is_some_and(|all_moves| all_moves.part == index) {
                all_moves = distances.all_moves.ok_or(Inconsistent)?;
                entries = walk.first_entries();
            }
        }
        *state.totals = Totals::new(sum, all_moves, entries).0;
        let detour = self.all_moves.as_ref().map_or(0, |all_moves| all_moves.detour);
        Ok(sum.max(all_moves.saturating_sub(detour)))
    }

    fn request(&self, children: &mut Children) {
        dispatch!(self.processor.0, simd => {
            match self.has_long_orders {
                false => self.slide_tiles(simd, children),
                true => self.slide_tiles_singly(children),
            }
            children.lookups.start(simd, children.len, &self.parts, self.has_long_orders);
        });
    }

    fn evaluate(&self, children: &mut Children) {
        dispatch!(self.processor.0, simd => {
            children.lookups.finish(simd, children.len, &self.parts);
            self.update_distances(simd, children);
        });
    }

    fn add_scores(&self, len: usize, states: &[Column], scores: &mut Column) {
        dispatch!(self.processor.0, simd => for first in vectors(len) {
            let totals = Totals(load(simd, &states[0], first));
            store(load(simd, scores, first) + totals.sum() + totals.all_moves(), scores, first);
        });
    }
}
