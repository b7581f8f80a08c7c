//! Keeps the placements of a sum's parts up to date, a vector of children at a time.

use fearless_simd::prelude::*;
use fifteen_pdb::{Placement, distance_change};

use super::column::Column;
use super::lookups::{Cells, Entries, Lookups, NO_OWNER};
use super::part::{CellPair, Occupancy};
use crate::simd::{Vector, load, store};

/// For each part: its [`Occupancy`], and its order.
pub(super) struct Placements<'a>(pub &'a mut [[Column; 2]]);

impl Placements<'_> {
    /// Makes each child's move in the part that has the tile, and notes what to look up there.
    /// `cells_in` gives the move as each part's table sees it. Returns the parts.
    #[inline(always)]
    pub fn slide_tiles<S: Simd>(
        &mut self,
        simd: S,
        first: usize,
        cells_in: impl Fn(usize) -> CellPair<S>,
        lookups: &mut Lookups,
    ) -> Vector<S> {
        // Each lane picks its own part, so that the move itself is worked out only once.
        let zero = Vector::splat(simd, 0);
        let mut owner = Vector::splat(simd, NO_OWNER);
        let (mut pair, mut occupancy, mut order) = (zero, zero, zero);
        for (index, [occupancies, orders]) in self.0.iter().enumerate() {
            let (its_pair, its_occupancy) = (cells_in(index), load(simd, occupancies, first));
            let has_tile = Occupancy(its_occupancy).holds(its_pair.from()).simd_eq(1);
            owner = has_tile.select(Vector::splat(simd, index as u32), owner);
            pair = has_tile.select(its_pair.0, pair);
            occupancy = has_tile.select(its_occupancy, occupancy);
            order = has_tile.select(load(simd, orders, first), order);
        }
        let (pair, occupancy) = (CellPair(pair), Occupancy(occupancy));
        let moved = Placement { cells: occupancy.cells(), order }.slide(pair.from(), pair.to());

        let occupancy = occupancy.with_cells(moved.cells).0;
        for (index, [occupancies, orders]) in self.0.iter_mut().enumerate() {
            let is_owner = owner.simd_eq(index as u32);
            store(is_owner.select(occupancy, load(simd, occupancies, first)), occupancies, first);
            store(is_owner.select(moved.order, load(simd, orders, first)), orders, first);
        }
        store(owner, &mut lookups.owners, first);
        store(Cells::new(moved.cells, pair.from()).0, &mut lookups.cells, first);
        store(moved.order, &mut lookups.orders, first);
        owner
    }

    /// Turns what was read into those parts' distances. Returns the change in each child's sum.
    #[inline(always)]
    pub fn update_distances<S: Simd>(
        &mut self,
        simd: S,
        first: usize,
        lookups: &Lookups,
    ) -> Vector<S> {
        let owner = load(simd, &lookups.owners, first);
        let entries = Entries(load(simd, &lookups.entries, first));
        let zero = Vector::splat(simd, 0);
        let mut change_in_sum = zero;
        for (index, [occupancies, _]) in self.0.iter_mut().enumerate() {
            let occupancy = Occupancy(load(simd, occupancies, first));
            let change = distance_change(occupancy.distance(), entries.additive());
            let change = owner.simd_eq(index as u32).select(change, zero);
            store(occupancy.with_distance_changed(change).0, occupancies, first);
            change_in_sum += change;
        }
        change_in_sum
    }
}
