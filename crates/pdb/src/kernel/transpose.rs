//! Turns the builder's bits, grouped by row, into the table's, grouped by order.

use super::bfs::Workers;

/// A cache line: how much of each row is turned at once.
pub const BLOCK_BYTES: usize = 64;

/// The bytes that one order takes: a bit for each row, in whole words, and room to read ahead.
pub fn line_bytes(rows: usize) -> usize {
    (rows + 95) / 64 * 8
}

/// Moves bit `b` of each row to the line named by the `b`th of `ranks`.
pub fn transpose(
    rows: &[u8],
    row_bytes: usize,
    lines: &mut [u8],
    ranks: impl Iterator<Item = usize>,
    workers: &impl Workers,
) {
    let mut by_rank: Vec<_> = lines.chunks_mut(line_bytes(rows.len() / row_bytes)).collect();
    let mut by_bit: Vec<_> = ranks.map(|rank| std::mem::take(&mut by_rank[rank])).collect();
    workers.for_each(by_bit.chunks_mut(8 * BLOCK_BYTES).enumerate().collect(), |(block, lines)| {
        for word in 0..lines[0].len() / 8 {
            // Eight 64 by 64 squares side by side, which the compiler turns into vector code.
            let mut squares = [[0u64; 8]; 64];
            for (words, row) in squares.iter_mut().zip(rows.chunks(row_bytes).skip(64 * word)) {
                let bytes = &row[block * BLOCK_BYTES..][..BLOCK_BYTES];
                *words = std::array::from_fn(|i| {
                    u64::from_le_bytes(std::array::from_fn(|j| bytes[8 * i + j]))
                });
            }
            for span in [32, 16, 8, 4, 2, 1] {
                let mask = !0 / ((1 << span) + 1);
                for pair in squares.chunks_mut(2 * span) {
                    let (upper, lower) = pair.split_at_mut(span);
                    for (upper, lower) in upper.iter_mut().zip(lower) {
                        for i in 0..8 {
                            let swapped = (upper[i] >> span ^ lower[i]) & mask;
                            upper[i] ^= swapped << span;
                            lower[i] ^= swapped;
                        }
                    }
                }
            }
            for (bit, line) in lines.iter_mut().enumerate() {
                line[8 * word..][..8].copy_from_slice(&squares[bit % 64][bit / 64].to_le_bytes());
            }
        }
    });
}
