//! Turns the search's bits, grouped by row, into the table's, grouped by order.

use rayon::prelude::*;

use super::reorder::CACHE_LINE;
use crate::table::line_bytes;

/// The 64-bit words in a cache line.
const WORDS: usize = CACHE_LINE / 8;

/// A cache line of each of 64 rows: eight squares of 64 by 64 bits, side by side.
type Squares = [[u64; WORDS]; 64];

/// Makes bit `b` of row `r` bit `r` of the line that the `b`th of `ranks` names.
pub(super) fn transpose(
    rows: &[u8],
    row_bytes: usize,
    lines: &mut [u8],
    ranks: impl Iterator<Item = usize>,
) {
    let mut line_of_rank = Vec::from_iter(lines.chunks_mut(line_bytes(rows.len() / row_bytes)));
    let mut line_of_bit = Vec::from_iter(ranks.map(|rank| std::mem::take(&mut line_of_rank[rank])));

    // Each task takes one cache line of every row, and so has its lines to itself.
    line_of_bit.par_chunks_mut(8 * CACHE_LINE).enumerate().for_each(|(task, lines)| {
        for word in 0..lines[0].len() / 8 {
            let mut squares: Squares = [[0; WORDS]; 64];
            for (words, row) in squares.iter_mut().zip(rows.chunks(row_bytes).skip(64 * word)) {
                let bytes = row[task * CACHE_LINE..][..CACHE_LINE].as_chunks().0;
                *words = std::array::from_fn(|index| u64::from_le_bytes(bytes[index]));
            }
            transpose_squares(&mut squares);
            for (bit, line) in lines.iter_mut().enumerate() {
                line[8 * word..][..8].copy_from_slice(&squares[bit % 64][bit / 64].to_le_bytes());
            }
        }
    });
}

/// Swaps each square's top right quarter with its bottom left one, then does the same within each
/// quarter, and so on down to single bits.
#[inline(always)]
fn transpose_squares(squares: &mut Squares) {
    for span in [32, 16, 8, 4, 2, 1] {
        let left_halves = !0 / ((1 << span) + 1);
        for band in squares.chunks_mut(2 * span) {
            let (upper, lower) = band.split_at_mut(span);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                for square in 0..WORDS {
                    let difference = (upper[square] >> span ^ lower[square]) & left_halves;
                    upper[square] ^= difference << span;
                    lower[square] ^= difference;
                }
            }
        }
    }
}
