//! Applies a vertical move to a whole row of bits, one bit for each order.
//!
//! The 24 orders that differ only in how the first four tiles are arranged among themselves share
//! a three-byte word. A move changes places, not labels, so it sends whole words to whole words,
//! and shuffles the bits of each in one of a few ways.

use super::orders::Orders;

const WORD_BITS: usize = 24;

/// For one move: each word's source, as its byte offset and the shuffle that it needs.
pub type Plan = Vec<(u32, u8)>;

pub struct Reorder {
    /// The order that each bit of a row stands for.
    pub by_bit: Vec<u64>,
    /// Plans by the tile's place before and after. Moves that keep the order have none.
    pub plans: Vec<Vec<Plan>>,
    /// By shuffle, by source byte and by its value: the bits that it sets.
    shuffles: Vec<[[u32; 256]; 3]>,
}

impl Reorder {
    pub fn new(orders: &Orders, width: usize) -> Reorder {
        let mut by_bit: Vec<u64> = (0..orders.count).map(|rank| orders.unrank(rank)).collect();
        by_bit.sort_by_cached_key(|&order| {
            (0..orders.tiles).fold(0, |word, place| word << 4 | orders.label(order, place).max(3))
        });
        let mut bit_of_rank = vec![0; orders.count];
        for (bit, &order) in by_bit.iter().enumerate() {
            bit_of_rank[orders.rank(order)] = bit as u32;
        }
        let mut shuffles = vec![[[0; 256]; 3]; WORD_BITS];
        let mut plans = vec![vec![Plan::new(); orders.tiles]; orders.tiles];
        for (from, to) in (0..orders.tiles.pow(2)).map(|i| (i / orders.tiles, i % orders.tiles)) {
            let source = |order| bit_of_rank[orders.rank(orders.moved(order, from, to))] as usize;
            for word in by_bit.chunks(WORD_BITS).filter(|_| (1..width).contains(&from.abs_diff(to)))
            {
                // Where a word's first bit comes from settles where the others do.
                let first = source(word[0]);
                plans[from][to].push(((first / WORD_BITS * 3) as u32, (first % WORD_BITS) as u8));
                let shuffle = &mut shuffles[first % WORD_BITS];
                if shuffle[0][255] == 0 {
                    for (bit, &order) in word.iter().enumerate() {
                        let at = source(order) % WORD_BITS;
                        for (byte, bits) in shuffle[at / 8].iter_mut().enumerate() {
                            *bits |= (byte as u32 >> (at % 8) & 1) << bit;
                        }
                    }
                }
            }
        }
        Reorder { by_bit, plans, shuffles }
    }

    /// Writes the image of `source` to `target`, and spills one zero byte past it.
    #[inline(always)]
    pub fn apply(&self, plan: &Plan, source: &[u8], target: &mut [u8]) {
        for (word, &(offset, shuffle)) in plan.iter().enumerate() {
            let (bytes, by) =
                (&source[offset as usize..offset as usize + 3], &self.shuffles[shuffle as usize]);
            let bits =
                by[0][bytes[0] as usize] | by[1][bytes[1] as usize] | by[2][bytes[2] as usize];
            target[3 * word..3 * word + 4].copy_from_slice(&bits.to_le_bytes());
        }
    }
}
