//! Applies a vertical move to a whole row of bits, one bit for each order.
//!
//! The 24 orders that differ only in how the first four tiles are arranged among themselves share
//! a three-byte word, and the words that differ only in how the others are share a block. A move
//! changes places, not labels, so it sends blocks to blocks. If one of the four moves, it shuffles
//! the bits of each word alike; if another does, it only shuffles the words.

use super::orders::Orders;

const WORD_BITS: usize = 24;

/// For one move: the bit that each word's first bit comes from.
pub type Plan = Vec<u32>;

pub struct Reorder {
    /// The order that each bit of a row stands for.
    pub by_bit: Vec<u64>,
    /// Plans by the tile's place before and after. Moves that keep the order have none.
    pub plans: Vec<Vec<Plan>>,
    block_words: usize,
    /// By where in its word the first bit comes from, by source byte and by value: the bits set.
    shuffles: Vec<[[u32; 256]; 3]>,
}

impl Reorder {
    pub fn new(orders: &Orders, width: usize) -> Reorder {
        let mut by_bit: Vec<u64> = (0..orders.count).map(|rank| orders.unrank(rank)).collect();
        by_bit.sort_by_cached_key(|&order| {
            let labels = (0..orders.tiles).map(|place| orders.label(order, place));
            labels.fold((0, 0), |(block, word), label| {
                (2 * block + (label > 3) as u16, 16 * word + label.max(3))
            })
        });
        let mut bit_of_rank = vec![0; orders.count];
        for (bit, &order) in by_bit.iter().enumerate() {
            bit_of_rank[orders.rank(order)] = bit as u32;
        }
        let mut shuffles = vec![[[0; 256]; 3]; WORD_BITS];
        let mut plans = vec![vec![Plan::new(); orders.tiles]; orders.tiles];
        for (from, to) in (0..orders.tiles.pow(2)).map(|i| (i / orders.tiles, i % orders.tiles)) {
            let source = |order| bit_of_rank[orders.rank(orders.moved(order, from, to))];
            for word in by_bit.chunks(WORD_BITS).filter(|_| (1..width).contains(&from.abs_diff(to)))
            {
                plans[from][to].push(source(word[0]));
                let shuffle = &mut shuffles[source(word[0]) as usize % WORD_BITS];
                if shuffle[0][255] == 0 {
                    for (bit, &order) in word.iter().enumerate() {
                        let at = source(order) as usize % WORD_BITS;
                        for (byte, bits) in shuffle[at / 8].iter_mut().enumerate() {
                            *bits |= (byte as u32 >> (at % 8) & 1) << bit;
                        }
                    }
                }
            }
        }
        Reorder { by_bit, plans, block_words: (1..orders.tiles.max(4) - 3).product(), shuffles }
    }

    /// Writes the image of `source` to `target`.
    #[inline(always)]
    pub fn apply(&self, plan: &Plan, source: &[u8], target: &mut [u8]) {
        let words = self.block_words;
        for (plan, target) in plan.chunks_exact(words).zip(target.chunks_exact_mut(3 * words)) {
            let (first, shuffle) = (plan[0] as usize / WORD_BITS, plan[0] as usize % WORD_BITS);
            if shuffle != 0 {
                let by = &self.shuffles[shuffle];
                for (to, word) in
                    target.chunks_exact_mut(3).zip(source[3 * first..].chunks_exact(3))
                {
                    let bits =
                        by[0][word[0] as usize] | by[1][word[1] as usize] | by[2][word[2] as usize];
                    to.copy_from_slice(&bits.to_le_bytes()[..3]);
                }
            } else if words > 2
                && plan[words - 1].wrapping_sub(plan[0]) as usize == (words - 1) * WORD_BITS
            {
                target.copy_from_slice(&source[3 * first..][..3 * words]);
            } else {
                for (to, &bit) in target.chunks_exact_mut(3).zip(plan) {
                    to.copy_from_slice(&source[bit as usize / 8..][..3]);
                }
            }
        }
    }
}
