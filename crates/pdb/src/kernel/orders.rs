//! The order of a pattern's tiles, and its rank.

use super::pattern::CellSet;

/// Where a pattern's tiles stand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Placement {
    /// The occupied cells.
    pub cells: CellSet,
    /// The tiles on them, first cell lowest. A tile's label is its place in the goal's order.
    pub order: u64,
}

/// How many of `cells` come before `cell`.
#[inline(always)]
pub fn place_of(cells: CellSet, cell: usize) -> usize {
    (cells & ((1 << cell) - 1)).count_ones() as usize
}

/// All the orders of some number of tiles.
pub struct Orders {
    pub tiles: usize,
    pub count: usize,
    pub label_bits: usize,
    /// What the first four and the last four places add to the rank, for up to eight tiles.
    halves: [[u16; 4096]; 2],
}

impl Orders {
    pub fn new(tiles: usize) -> Orders {
        let label_bits = if tiles <= 8 { 3 } else { 4 };
        let weight = |place| (1..tiles - place).product::<usize>() as u16;
        let weights: [u16; 8] =
            std::array::from_fn(
                |place| if place < tiles && tiles <= 8 { weight(place) } else { 0 },
            );
        let mut halves = [[0; 4096]; 2];
        for (four, index) in (0..4096u16).zip(0..) {
            let label = |place: usize| four >> (3 * place) & 7;
            let (mut head, mut tail) = (0u16, 0);
            for (i, j) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
                // A label adds its weight for each smaller one that does not come before it.
                head = head.wrapping_sub(weights[j] * (label(i) < label(j)) as u16);
                tail += weights[4 + i] * ((label(j) < label(i)) & (4 + j < tiles)) as u16;
            }
            halves[0][index] =
                (0..4).fold(head, |head, i| head.wrapping_add(weights[i] * label(i)));
            halves[1][index] = tail;
        }
        Orders { tiles, count: (1..=tiles).product(), label_bits, halves }
    }

    /// The label at `place`.
    #[inline(always)]
    pub fn label(&self, order: u64, place: usize) -> u64 {
        order >> (self.label_bits * place) & ((1 << self.label_bits) - 1)
    }

    /// The order's lexicographic rank.
    #[inline(always)]
    pub fn rank(&self, order: u64) -> usize {
        if self.tiles > 8 {
            return self.long_rank(order);
        }
        let half = |half: usize| self.halves[half][order as usize >> (12 * half) & 4095] as usize;
        half(0) + half(1)
    }

    #[cold]
    fn long_rank(&self, order: u64) -> usize {
        let mut unused = !0;
        (0..self.tiles).fold(0, |rank, place| {
            let label = self.label(order, place) as usize;
            unused ^= 1 << label;
            rank * (self.tiles - place) + place_of(unused, label)
        })
    }

    /// The order of a rank.
    pub fn unrank(&self, mut rank: usize) -> u64 {
        // Each of the rank's digits, last place first, goes in front of the labels after it.
        (1..=self.tiles).fold(0, |rest, placed| {
            let first = (rank % placed) as u64;
            rank /= placed;
            (0..placed - 1).fold(first, |order, place| {
                let label = self.label(rest, place);
                order | (label + (label >= first) as u64) << (self.label_bits * (place + 1))
            })
        })
    }

    /// The order with the tile at place `from` taken out and put back at place `to`.
    #[inline(always)]
    pub fn moved(&self, order: u64, from: usize, to: usize) -> u64 {
        let bits = self.label_bits;
        let (from_on, to_on) = (!0 << (bits * from), !0 << (bits * to));
        let rest = order & !from_on | order >> bits & from_on;
        rest & !to_on | self.label(order, from) << (bits * to) | (rest & to_on) << bits
    }

    /// The placement after the tile on cell `from` slides to cell `to`.
    #[inline(always)]
    pub fn slide(&self, before: Placement, from: usize, to: usize) -> Placement {
        let cells = before.cells ^ 1 << from ^ 1 << to;
        let order = self.moved(before.order, place_of(before.cells, from), place_of(cells, to));
        Placement { cells, order }
    }
}
