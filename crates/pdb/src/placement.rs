//! Where a pattern's tiles stand, how a move changes that, and its rank.

use crate::word::Word;

/// Where a pattern's tiles stand. With a vector for `W`, it is one placement in each lane.
///
/// The tiles are labelled 0, 1, .. in the order of their goal cells. On this 3x3 board, `cells` is
/// `0b001_010_110` (cells 1, 2, 4 and 6) and `order` is `0x2031`:
///
/// ```text
/// . 2 0
/// . 3 .
/// 1 . .
/// ```
///
/// A sideways move leaves the order as it is. A vertical one takes a tile past those in between:
/// sliding the 0 down gives `0x2301`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement<W = u64> {
    /// The occupied cells, as a [`CellSet`](crate::CellSet).
    pub cells: W,
    /// The labels on those cells, as the digits of a hexadecimal number. A digit's *place* is the
    /// number of tiles that come after it.
    pub order: W,
}

impl<W: Word> Placement<W> {
    /// The placement after the tile on cell `from` slides to the free cell `to`.
    #[inline(always)]
    pub fn slide(self, from: W, to: W) -> Placement<W> {
        let one = from.constant(1);
        let others = self.cells ^ (one << from);
        let order =
            move_digit(self.order, (others >> from).bit_count(), (others >> to).bit_count());
        Placement { cells: others | (one << to), order }
    }
}

/// `order` with the digit at place `from` taken out and put back at place `to`.
#[inline(always)]
pub(crate) fn move_digit<W: Word>(order: W, from: W, to: W) -> W {
    let (two, four) = (order.constant(2), order.constant(4));
    let (from_bit, to_bit) = (from << two, to << two);
    let (from_upwards, to_upwards) = (order.constant(!0) << from_bit, order.constant(!0) << to_bit);

    let digit = (order >> from_bit) & order.constant(15);
    let rest = (order & !from_upwards) | ((order >> four) & from_upwards);
    (rest & !to_upwards) | (digit << to_bit) | ((rest & to_upwards) << four)
}

/// An order's index among all orders of its tiles, sorted as numbers. The goal's is 0.
///
/// It is the Lehmer code: the digit at place `p` adds `p!` for each smaller digit after it. The zeros in
/// front of a short order add nothing, so the number of tiles need not be known.
#[inline(always)]
pub fn order_rank<W: Word>(order: W) -> W {
    // Place 0 has nothing after it, so digit `p - 1` of these words stands for place `p`.
    let places = order >> order.constant(4);
    let mut counts_times_8 = order.constant(0);
    for gap in 0..W::MAX_TILES as u64 - 1 {
        let later_complements = !order << order.constant(4 * gap);
        counts_times_8 = counts_times_8 + exceeds(places, later_complements);
    }

    let (mut rank, mut factorial) = (order.constant(0), 1);
    for place in 1..W::MAX_TILES as u64 {
        factorial *= place;
        let count = (counts_times_8 >> order.constant(4 * place - 1)) & order.constant(15);
        rank = rank + count * order.constant(factorial);
    }
    rank
}

/// Compares two words digit by digit: 8 where the first is the larger, and otherwise 0. The second
/// is given by its complement, because `a > b` exactly when `a + !b` carries out of its digit.
#[inline(always)]
fn exceeds<W: Word>(first: W, complement: W) -> W {
    let (sevens, eights) = (first.constant(0x777_7777_7777), first.constant(0x888_8888_8888));
    let low_carries = (first & sevens) + (complement & sevens);
    if W::MAX_TILES <= 8 {
        // No label reaches a digit's top bit.
        low_carries & eights
    } else {
        ((first & complement) | ((first | complement) & low_carries)) & eights
    }
}

/// The order of `tiles` tiles that has that rank.
pub(crate) fn order_of_rank(mut rank: usize, tiles: usize) -> u64 {
    let mut unused: u64 = (0..tiles as u64).fold(0, |order, label| order << 4 | label);
    // Each digit of the Lehmer code picks one of the labels that are left, which stay sorted.
    let mut factorial: usize = (1..=tiles).product();
    for place in (0..tiles).rev() {
        factorial /= place + 1;
        unused = move_digit(unused, (place - rank / factorial) as u64, place as u64);
        rank %= factorial;
    }
    unused
}

/// The label at `place`.
pub(crate) fn label(order: u64, place: usize) -> u64 {
    order >> (4 * place) & 15
}

#[cfg(test)]
mod tests {
    use fearless_simd::prelude::*;
    use fearless_simd::{Level, dispatch, u32x16};

    use super::*;

    #[test]
    fn the_documented_move() {
        let before = Placement { cells: 0b001_010_110u32, order: 0x2031 };
        assert_eq!(before.slide(2, 5), Placement { cells: 0b001_110_010, order: 0x2301 });
    }

    #[test]
    fn ranks_count_the_orders_in_sorted_order() {
        for tiles in 1..=12 {
            let count: usize = (1..=tiles).product();
            let ranks = (0..count).step_by(count / 5040 + 1).chain([count - 1]);
            let orders = Vec::from_iter(ranks.clone().map(|rank| order_of_rank(rank, tiles)));
            assert!(orders.is_sorted());
            for (rank, order) in ranks.zip(orders) {
                let labels = (0..tiles).fold(0, |labels, place| labels | 1 << label(order, place));
                assert_eq!((labels, order_rank(order)), ((1 << tiles) - 1, rank as u64));
                assert!(tiles > 8 || order_rank(order as u32) == rank as u32);
            }
        }
    }

    #[test]
    fn every_lane_of_a_vector_agrees_with_an_integer() {
        let cells = 0b1_0100_0010_1000_0110_0000_1001;
        for (first, from, to) in [(0, 0, 23), (1234, 24, 1), (20_000, 9, 14), (40_304, 10, 11)] {
            let order = |lane| order_of_rank(first + lane, 8);
            let ranks: [u32; 16] = dispatch!(Level::new(), simd => {
                let order = u32x16::from_fn(simd, |lane| order(lane) as u32);
                let before = Placement { cells: order.constant(cells), order };
                order_rank(before.slide(order.constant(from), order.constant(to)).order).into()
            });
            let expected = |lane| Placement { cells, order: order(lane) }.slide(from, to);
            assert_eq!(ranks, std::array::from_fn(|lane| order_rank(expected(lane).order) as u32));
        }
    }
}
