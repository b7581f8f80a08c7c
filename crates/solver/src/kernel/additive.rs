//! The sum of disjoint pattern databases.

use std::{ops::Deref, sync::Arc};

use fifteen_pdb::kernel::{Index, MAX_CELLS, Placement, Table, neighbour_distances};
use fifteen_puzzle::Position;

use super::bound::Bound;

/// A table, and the table's cell for each of the board's.
pub struct Part<B> {
    /// The table.
    pub table: Arc<Table<B>>,
    /// A symmetry of the board.
    pub view: [u8; 32],
}

impl<B: Deref<Target = [u8]>> Part<B> {
    /// The part's tiles in a position, and their distance; `None` if the table is damaged.
    #[inline(always)]
    pub fn start(&self, position: &Position) -> Option<(Placement, u8)> {
        let at = self.table.place(position, &self.view[..position.size().cells()]);
        Some((at, self.table.distance(at, self.view[position.blank()] as usize)?))
    }
}

/// At most `PARTS` tables that together cover each tile once.
pub struct Additive<B, const PARTS: usize>(pub Vec<Part<B>>);

#[derive(Clone, Copy)]
pub struct Placements<const PARTS: usize> {
    orders: [u64; PARTS],
    cells: [u32; PARTS],
    distances: [u8; PARTS],
    pub(crate) sum: u16,
    /// The part of the tile on each cell.
    owners: [u8; MAX_CELLS],
}

#[derive(Clone, Copy, Default)]
pub struct Query {
    index: Index,
    /// The entry's bit in its table, once it has been fetched.
    bit: usize,
    blank: u8,
    part: u8,
}

impl<B: Deref<Target = [u8]>, const PARTS: usize> Bound for Additive<B, PARTS> {
    type State = Placements<PARTS>;
    type Query = Query;

    #[inline(always)]
    fn start(&self, position: &Position) -> Option<(Self::State, u32)> {
        let mut state = Placements {
            orders: [0; PARTS],
            cells: [0; PARTS],
            distances: [0; PARTS],
            sum: 0,
            owners: [0; MAX_CELLS],
        };
        for (index, part) in self.0.iter().enumerate() {
            let (at, distance) = part.start(position)?;
            (state.orders[index], state.cells[index]) = (at.order, at.cells);
            state.distances[index] = distance;
            state.sum += distance as u16;
            for (owner, cell) in
                state.owners.iter_mut().zip(part.view).take(position.size().cells())
            {
                *owner += index as u8 * (at.cells >> cell & 1) as u8;
            }
        }
        Some((state, state.sum as u32))
    }

    #[inline(always)]
    fn slide(&self, state: &mut Self::State, from: usize, to: usize, query: &mut Query) {
        let part = state.owners[from] as usize % PARTS;
        state.owners[to] = part as u8;
        let Part { table, view } = &self.0[part];
        let before = Placement { cells: state.cells[part], order: state.orders[part] };
        let after = table.slide(before, view[from] as usize, view[to] as usize);
        (state.orders[part], state.cells[part]) = (after.order, after.cells);
        (query.index, query.blank, query.part) = (table.index(after), view[from], part as u8);
    }

    #[inline(always)]
    fn fetch(&self, query: &mut Query) {
        query.bit = self.0[query.part as usize].table.fetch(query.index, query.blank as usize);
    }

    #[inline(always)]
    fn read(&self, query: &Query) -> u32 {
        self.0[query.part as usize].table.read(query.bit) as u32
    }

    #[inline(always)]
    fn settle(&self, state: &mut Self::State, query: &Query, bit: u32) -> u32 {
        let distance = &mut state.distances[query.part as usize % PARTS];
        let after = neighbour_distances(*distance as u32, 1, bit) as u8;
        state.sum = state.sum - *distance as u16 + after as u16;
        *distance = after;
        state.sum as u32
    }
}
