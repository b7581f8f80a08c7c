//! Finds both distances in a table that has all-moves entries.

use crate::Table;
use crate::kernel::{Placement, members, neighbour_distances};

/// A placement with its entries, which lie side by side.
#[derive(Clone, Copy)]
struct Record {
    at: Placement,
    /// The all-moves entry for each free cell, first cell lowest, then the additive ones.
    bits: u32,
    additive_bit: u32,
}

impl Record {
    #[inline(always)]
    fn all_moves_bit(self, blank: usize) -> u32 {
        self.bits >> (!self.at.cells & ((1 << blank) - 1)).count_ones() & 1
    }
}

/// What a table with all-moves entries knows of a placement.
#[derive(Clone, Copy, Debug)]
pub struct BothDistances {
    /// The moves of the pattern's own tiles.
    pub additive: u8,
    /// The moves of all tiles.
    pub all_moves: u8,
    /// The all-moves entry for each free cell that the blank could be on, first cell lowest.
    pub all_moves_bits: u32,
}

impl Table {
    /// The four bytes from `byte` on, or 0 where a damaged directory leads beyond the table.
    #[inline(always)]
    pub(crate) fn word(&self, byte: usize) -> u32 {
        let word = self.bytes.get(byte..byte + 4);
        word.map_or(0, |word| u32::from_le_bytes([word[0], word[1], word[2], word[3]]))
    }

    #[inline(always)]
    fn record(&self, at: Placement, blank: usize) -> Record {
        let (start, additive) = self.locate(self.index(at), blank);
        let bits = self.word(start / 8) >> (start % 8);
        Record { at, bits, additive_bit: bits.wrapping_shr(additive as u32) & 1 }
    }

    /// Walks downhill on the all-moves distance, on a board of up to 16 cells. The walk passes the
    /// additive entries too, and so counts both. `None` in a damaged table.
    #[inline(always)]
    pub fn both_distances(&self, at: Placement, mut blank: usize) -> Option<BothDistances> {
        let (goal, first) = (self.pattern, self.record(at, blank));
        // Only their two low bits are the distances'.
        let mut all_moves =
            2 * first.all_moves_bit(blank) + goal.size.distance(blank, goal.blank) as u32 % 2;
        let first_additive = 2 * first.additive_bit + u32::from(self.parity(at));
        let (mut record, mut additive, mut came_from) = (first, first_additive, 0);
        'walk: for steps in 0..u8::MAX {
            let at = record.at;
            if at.cells == goal.tiles && blank == goal.blank && self.orders.rank(at.order) == 0 {
                let additive = first_additive.wrapping_sub(additive) as u8;
                return Some(BothDistances {
                    additive,
                    all_moves: steps,
                    all_moves_bits: first.bits,
                });
            }
            all_moves = (all_moves + 3) % 4;
            let around = self.flood.around(1 << blank) & !came_from;
            came_from = 1 << blank;
            // Steps that leave the pattern's tiles alone need no new read.
            if let Some(next) = members(around & !at.cells)
                .find(|&next| record.all_moves_bit(next) == all_moves / 2)
            {
                blank = next;
                continue;
            }
            for next in members(around & at.cells) {
                let moved = self.record(self.slide(at, next, blank), next);
                if moved.all_moves_bit(next) == all_moves / 2 {
                    additive = neighbour_distances(additive, 1, moved.additive_bit);
                    (record, blank) = (moved, next);
                    continue 'walk;
                }
            }
            break;
        }
        None
    }
}
