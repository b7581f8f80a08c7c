//! A placement of up to eight tiles in a form that compiles to vector code: 32-bit words, no
//! branches, and arithmetic in place of small tables. The tests hold it to the kernel's.

use crate::Table;
use crate::kernel::{ENTRY_BYTES, Index, Orders, Placement, prefetch};

/// Where up to eight tiles stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Compact {
    /// The occupied cells.
    pub cells: u32,
    /// Eight labels, a nibble each, the last cell's highest. With fewer tiles, the first places
    /// hold the smallest labels in order, which leaves the rank as it is.
    pub order: u32,
}

impl Compact {
    /// The most tiles that fit.
    pub const MAX_TILES: usize = 8;

    fn new(orders: &Orders, Placement { cells, order }: Placement) -> Compact {
        let spare = Compact::MAX_TILES - orders.tiles;
        let label = |place: usize| {
            place
                .checked_sub(spare)
                .map_or(place, |tile| spare + orders.label(order, tile) as usize)
        };
        Compact {
            cells,
            order: (0..Compact::MAX_TILES).map(|place| (label(place) as u32) << (4 * place)).sum(),
        }
    }

    /// The placement after the tile on cell `from` slides to cell `to`.
    #[inline(always)]
    pub fn slide(self, from: u32, to: u32) -> Compact {
        let cells = self.cells ^ 1 << (from % 32) ^ 1 << (to % 32);
        let nibble =
            |cells: u32, cell: u32| (4 * (cells >> (cell % 32)).count_ones()).wrapping_neg() % 32;
        let (out, into) = (nibble(self.cells, from), nibble(cells, to));
        let rest = self.order & !(!0 << out) | self.order >> 4 & !0 << out;
        let order =
            rest & !(!0 << into) | (self.order >> out & 15) << into | (rest & !0 << into) << 4;
        Compact { cells, order }
    }

    /// The order's lexicographic rank.
    #[inline(always)]
    pub fn rank(self) -> u32 {
        const TOPS: u32 = 0x8888_8888;
        // Each nibble counts the smaller labels after it: a subtraction leaves its top bit set for each.
        let mut smaller = 0;
        for gap in 1..8 {
            smaller += ((self.order | TOPS).wrapping_sub(self.order >> (4 * gap))
                & TOPS >> (4 * gap))
                >> 3;
        }
        (0..7).fold(0, |rank, place| rank * (8 - place) + (smaller >> (4 * place) & 15))
    }
}

impl Table {
    /// One of this table's placements in compact form.
    pub fn compact(&self, placement: Placement) -> Compact {
        Compact::new(&self.orders, placement)
    }

    /// Starts loading a set's entry in the directory, and returns the set's rank.
    #[inline(always)]
    pub fn fetch_set(&self, cells: u32) -> u32 {
        let rank = self.sets.rank(cells);
        prefetch(self.bytes.as_ptr().wrapping_add(rank * ENTRY_BYTES));
        rank as u32
    }
}

impl Index {
    /// The index of a set and an order with those ranks.
    #[inline(always)]
    pub fn new(set: u32, order: u32) -> Index {
        Index { set, order }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::members;

    #[test]
    fn ranks_and_moves_are_those_of_the_kernel() {
        for orders in (1..=Compact::MAX_TILES).map(Orders::new) {
            let cells =
                [24, 0, 9, 10, 3, 17, 15, 22][..orders.tiles].iter().map(|cell| 1 << cell).sum();
            for rank in 0..orders.count {
                let at = Placement { cells, order: orders.unrank(rank) };
                let compact = Compact::new(&orders, at);
                assert_eq!(compact.rank() as usize, rank);
                for (from, to) in
                    members(cells).flat_map(|from| [1, 4, 11, 16, 23].map(|to| (from, to)))
                {
                    assert_eq!(
                        compact.slide(from as u32, to as u32),
                        Compact::new(&orders, orders.slide(at, from, to))
                    );
                }
            }
        }
    }
}
