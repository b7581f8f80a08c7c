//! Reads both distances of a table that has all-moves entries.

use crate::Table;
use crate::kernel::{Index, Placement, members};

/// All the entries of one placement, which lie side by side: not yet read, so as to be prefetched.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    bytes: &'a [u8; 4],
    first_bit: u8,
    additive_bit: u8,
}

impl Default for Record<'_> {
    fn default() -> Self {
        Record { bytes: &[0; 4], first_bit: 0, additive_bit: 0 }
    }
}

impl<'a> Record<'a> {
    /// Where the entries start.
    #[inline(always)]
    pub fn first_byte(self) -> &'a u8 {
        &self.bytes[0]
    }

    /// The all-moves entry for each free cell that the blank could be on, first cell lowest.
    #[inline(always)]
    pub fn all_moves_bits(self) -> u32 {
        u32::from_le_bytes(*self.bytes) >> self.first_bit
    }

    /// The additive entry.
    #[inline(always)]
    pub fn additive_bit(self) -> u8 {
        self.all_moves_bits().wrapping_shr(self.additive_bit.into()) as u8 & 1
    }
}

impl Table {
    /// The entries of a placement on a board of up to 16 cells.
    #[inline(always)]
    pub fn record(&self, index: Index, blank: usize) -> Record<'_> {
        let (start, additive_bit) = self.locate(index, blank % 16);
        let bytes = self.bytes.get(start / 8..).and_then(<[u8]>::first_chunk).unwrap_or(&[0; 4]);
        Record { bytes, first_bit: start as u8 % 8, additive_bit: additive_bit as u8 }
    }

    /// The additive and the all-moves distance; `None` in a damaged table. The walk downhill on
    /// the second passes the entries of the first, and so counts that too.
    #[inline(always)]
    pub fn both_distances(&self, mut at: Placement, mut blank: usize) -> Option<(u8, u8)> {
        let (size, goal) = (self.pattern.size, self.pattern);
        let all_moves_bit = |record: Record, at: Placement, blank: usize| {
            record.all_moves_bits() >> (!at.cells & ((1 << blank) - 1)).count_ones() & 1
        };
        let mut record = self.record(self.index(at), blank);
        // Both distances are followed modulo 4.
        let mut all_moves =
            2 * all_moves_bit(record, at, blank) + size.distance(blank, goal.blank) as u32 % 2;
        let mut additive = 2 * record.additive_bit() + self.parity(at) + 128;
        let (first_additive, mut came_from) = (additive, 0);
        'walk: for steps in 0..u8::MAX {
            if at.cells == goal.tiles && blank == goal.blank && self.orders.rank(at.order) == 0 {
                return Some((first_additive.wrapping_sub(additive), steps));
            }
            all_moves = (all_moves + 3) % 4;
            let around = self.flood.around(1 << blank) & !came_from;
            came_from = 1 << blank;
            // Steps that leave the pattern's tiles alone need no new read.
            if let Some(next) = members(around & !at.cells)
                .find(|&next| all_moves_bit(record, at, next) == all_moves / 2)
            {
                blank = next;
                continue;
            }
            for next in members(around & at.cells) {
                let moved = self.slide(at, next, blank);
                let found = self.record(self.index(moved), next);
                if all_moves_bit(found, moved, next) == all_moves / 2 {
                    additive = crate::kernel::neighbour_distances(
                        additive.into(),
                        1,
                        found.additive_bit().into(),
                    ) as u8;
                    (at, blank, record) = (moved, next, found);
                    continue 'walk;
                }
            }
            break;
        }
        None
    }
}
