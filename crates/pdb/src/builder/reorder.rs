//! Makes a vertical move in a whole row of bits, which has one bit for each order.
//!
//! A vertical move takes the tile at one place of the order to another, whichever tile that is. So
//! it permutes the row's bits, in the same way for every row. Moving the bits one by one would be
//! slow, and they are arranged so that it is not needed.
//!
//! Call labels 0 to 3 *small* and the others *large*. Three things fix an order:
//!
//! - which places have the small labels: that is its *block*;
//! - how the large labels are arranged among themselves: its *word* in the block;
//! - how the small ones are: its *bit* in the word, one of 4! = 24.
//!
//! With six tiles, `402513` has the block `LssLss`, the word `45` and the bit `0213`. A move sends a
//! block to a block. If it moves a large tile, the small ones keep their arrangement, so whole words
//! are copied. If it moves a small one, the words stay in sequence and all have their bits shuffled
//! alike, by three lookups each.

use crate::pattern::Pattern;
use crate::placement::{label, move_digit, order_of_rank, order_rank};

const SMALL_LABELS: u64 = 4;
const WORD_BITS: usize = 24;
const WORD_BYTES: usize = WORD_BITS / 8;

/// Rows are padded to whole cache lines.
pub(super) const CACHE_LINE: usize = 64;

/// The length of a row of bits.
pub(super) fn row_bytes(pattern: &Pattern) -> usize {
    (pattern.orders() / 8 / CACHE_LINE + 1) * CACHE_LINE
}

/// A tile's place in the order, before and after a move.
#[derive(Clone, Copy)]
pub(super) struct Shift {
    pub from: u8,
    pub to: u8,
}

/// A permutation of a word's bits: for each of its bytes and each value of that, the bits it gives.
type Shuffle = [[u32; 256]; WORD_BYTES];

/// The arrangement of a row's bits, and how each move permutes them.
pub(super) struct Reorder {
    /// The order that each bit of a row stands for.
    orders: Vec<u64>,
    words_per_block: usize,
    /// By a shift's `from` and `to`: for each word, the bit that its first bit is taken from.
    sources: Vec<Vec<Vec<u32>>>,
    /// A shuffle is known by the bit that it takes the first bit from.
    shuffles: Vec<Shuffle>,
}

impl Reorder {
    pub fn new(pattern: &Pattern) -> Reorder {
        let tiles = pattern.tile_count();
        let mut orders =
            Vec::from_iter((0..pattern.orders()).map(|rank| order_of_rank(rank, tiles)));
        // The sort is stable, so the bits of a word stay in the order of their ranks.
        orders.sort_by_cached_key(|&order| block_and_word(order, tiles));
        let mut bit_of_rank = vec![0; orders.len()];
        for (bit, &order) in orders.iter().enumerate() {
            bit_of_rank[order_rank(order) as usize] = bit as u32;
        }

        let mut sources = vec![vec![Vec::new(); tiles]; tiles];
        let mut shuffles = vec![None; WORD_BITS];
        for from in 0..tiles {
            // A tile passes fewer tiles than the board is wide.
            for to in
                (0..tiles).filter(|to| (1..pattern.size.width()).contains(&from.abs_diff(*to)))
            {
                let source = |&order: &u64| {
                    bit_of_rank[order_rank(move_digit(order, from as u64, to as u64)) as usize]
                };
                for word in orders.chunks(WORD_BITS) {
                    let first = source(&word[0]);
                    sources[from][to].push(first);
                    shuffles[first as usize % WORD_BITS]
                        .get_or_insert_with(|| shuffle(word.iter().map(source)));
                }
            }
        }
        let unused = [[0; 256]; WORD_BYTES];
        Reorder {
            orders,
            words_per_block: (1..=tiles.saturating_sub(SMALL_LABELS as usize)).product(),
            sources,
            shuffles: shuffles.into_iter().map(|shuffle| shuffle.unwrap_or(unused)).collect(),
        }
    }

    /// The bytes of a row that are not padding.
    pub fn used_bytes(&self) -> usize {
        self.orders.len().div_ceil(8)
    }

    /// The rank of the order that each bit of a row stands for.
    pub fn rank_of_each_bit(&self) -> impl Iterator<Item = usize> {
        self.orders.iter().map(|&order| order_rank(order) as usize)
    }

    /// Gives each order in `target` the bit that `source` has for that order after `shift`.
    #[inline(always)]
    pub fn apply(&self, shift: Shift, source: &[u8], target: &mut [u8]) {
        // With the length of a block known to the compiler, its loops are unrolled.
        match self.words_per_block {
            6 => self.apply_to_blocks(6, shift, source, target),
            24 => self.apply_to_blocks(24, shift, source, target),
            words => self.apply_to_blocks(words, shift, source, target),
        }
    }

    #[inline(always)]
    fn apply_to_blocks(&self, words: usize, shift: Shift, source: &[u8], target: &mut [u8]) {
        // Words are read and written with one byte too many, which the next word overwrites.
        let block_bytes = WORD_BYTES * words;
        let blocks = self.sources[shift.from as usize][shift.to as usize].chunks_exact(words);
        for (block, first_bits) in blocks.enumerate() {
            let (first, last) = (first_bits[0] as usize, first_bits[words - 1] as usize);
            let from_first_word = &source[first / WORD_BITS * WORD_BYTES..];
            let target = &mut target[block * block_bytes..][..block_bytes + 1];
            if first % WORD_BITS != 0 {
                // A small tile passed other small ones.
                let [low, middle, high] = &self.shuffles[first % WORD_BITS];
                let source = &from_first_word[..block_bytes].as_chunks::<WORD_BYTES>().0;
                for (index, word) in source.iter().enumerate() {
                    let bits =
                        low[word[0] as usize] | middle[word[1] as usize] | high[word[2] as usize];
                    target[WORD_BYTES * index..][..4].copy_from_slice(&bits.to_le_bytes());
                }
            } else if words > 2 && last.wrapping_sub(first) == (words - 1) * WORD_BITS {
                // The tile passed none of its own kind. Two words are not worth a call to copy.
                target[..block_bytes].copy_from_slice(&from_first_word[..block_bytes]);
            } else {
                // A large tile passed other large ones.
                for (index, &bit) in first_bits.iter().enumerate() {
                    let byte = bit as usize / 8;
                    target[WORD_BYTES * index..][..4].copy_from_slice(&source[byte..byte + 4]);
                }
            }
        }
    }
}

/// A key that is the same for the orders of one word, and sorts the words of a block together.
fn block_and_word(order: u64, tiles: usize) -> (u16, u64) {
    let (mut block, mut word) = (0, 0);
    for label in (0..tiles).rev().map(|place| label(order, place)) {
        block = 2 * block + u16::from(label >= SMALL_LABELS);
        // The small labels all count alike, so that their arrangement makes no difference.
        word = 16 * word + label.max(SMALL_LABELS - 1);
    }
    (block, word)
}

/// The shuffle that takes each bit of a word from the one that `sources` names.
fn shuffle(sources: impl Iterator<Item = u32>) -> Shuffle {
    let mut shuffle = [[0; 256]; WORD_BYTES];
    for (bit, source) in sources.enumerate() {
        let source = source as usize % WORD_BITS;
        for (value, bits) in (0u32..).zip(&mut shuffle[source / 8]) {
            *bits |= (value >> (source % 8) & 1) << bit;
        }
    }
    shuffle
}
