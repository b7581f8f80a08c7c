//! Reads a table of one bit an entry.

use std::ops::Deref;

use fifteen_puzzle::Position;

use super::orders::{Orders, Placement, place_of};
use super::pattern::{Flood, Pattern, members};
use super::rows::{ENTRY_BYTES, FIRST_ROW_SHIFT, SetRanks};
use super::transpose::line_bytes;

/// The length of a table with that many rows: its directory, then a line for each order.
pub fn table_bytes(pattern: &Pattern, rows: usize) -> usize {
    let orders: usize = (1..=pattern.tile_count()).product();
    SetRanks::new(pattern).count * ENTRY_BYTES + orders * line_bytes(rows)
}

/// A move changes a distance by exactly 1, so bit 1 of the new distance tells which way.
#[inline(always)]
pub fn neighbour_distance(distance: u8, bit: u8) -> u8 {
    let further = distance.wrapping_add(1);
    further.wrapping_sub((further ^ bit << 1) & 2)
}

/// A pattern database in the bytes `B`.
pub struct Table<B> {
    pub(crate) pattern: Pattern,
    pub(crate) orders: Orders,
    pub(crate) flood: Flood,
    sets: SetRanks,
    line_bits: usize,
    all_moves_rows: usize,
    pub(crate) bytes: B,
}

impl<B: Deref<Target = [u8]>> Table<B> {
    /// Wraps what the builder made of a pattern with that many rows.
    pub fn new(pattern: &Pattern, rows: usize, bytes: B) -> Table<B> {
        let (size, tiles) = (pattern.size, pattern.tile_count());
        Table {
            pattern: *pattern,
            orders: Orders::new(tiles),
            flood: Flood::new(size),
            sets: SetRanks::new(pattern),
            line_bits: 8 * line_bytes(rows),
            all_moves_rows: if pattern.all_moves { size.cells() - tiles } else { 0 },
            bytes,
        }
    }

    /// The pattern's tiles in `position`, whose cell `c` is the table's cell `view[c]`.
    pub fn place(&self, position: &Position, view: &[u8]) -> Placement {
        let (mut cells, mut labels) = (0, [0; 32]);
        for (cell, &seen_at) in view.iter().enumerate() {
            let home = view[position.home(cell)] as usize;
            cells |= (self.pattern.tiles >> home & 1) << seen_at;
            labels[seen_at as usize] = place_of(self.pattern.tiles, home) as u64;
        }
        let shifted =
            |(place, cell): (usize, usize)| labels[cell] << (self.orders.label_bits * place);
        Placement { cells, order: members(cells).enumerate().map(shifted).sum() }
    }

    /// The placement after the tile on cell `from` slides to cell `to`.
    #[inline(always)]
    pub fn slide(&self, placement: Placement, from: usize, to: usize) -> Placement {
        self.orders.slide(placement, from, to)
    }

    /// The bit where a placement's entries start, and how far on its additive one is.
    #[inline(always)]
    pub fn locate(&self, placement: Placement, blank: usize) -> (usize, usize) {
        let at = self.sets.rank(placement.cells) * ENTRY_BYTES;
        let entry = &self.bytes[at..at + ENTRY_BYTES];
        let last_word = u32::from_le_bytes([entry[12], entry[13], entry[14], entry[15]]);
        let first_row = last_word as usize >> (FIRST_ROW_SHIFT - 96);
        let line =
            8 * ENTRY_BYTES * self.sets.count + self.orders.rank(placement.order) * self.line_bits;
        let region = entry[blank / 2 % ENTRY_BYTES] >> (blank % 2 * 4) & 15;
        (line + first_row, self.all_moves_rows + region as usize)
    }

    /// The byte that holds an additive entry, and its bit in that byte.
    #[inline(always)]
    pub fn entry(&self, placement: Placement, blank: usize) -> (&u8, u8) {
        let (start, offset) = self.locate(placement, blank);
        (self.bytes.get((start + offset) / 8).unwrap_or(&0), (start + offset) as u8 % 8)
    }

    /// The parity of the additive distance: each move changes one tile's colour on a chessboard.
    pub fn parity(&self, at: Placement) -> u8 {
        ((at.cells ^ self.pattern.tiles) & self.flood.dark).count_ones() as u8 % 2
    }

    /// The additive distance, found by walking downhill to the goal; `None` in a damaged table.
    pub fn distance(&self, mut at: Placement, mut blank: usize) -> Option<u8> {
        let read = |at, blank| {
            let (byte, bit) = self.entry(at, blank);
            byte >> bit & 1
        };
        let mut modulo_four = 2 * read(at, blank) + self.parity(at);
        'walk: for distance in 0..u8::MAX {
            let region = self.flood.region(at.cells, blank);
            let arrived = at.cells == self.pattern.tiles && region >> self.pattern.blank & 1 == 1;
            if arrived && self.orders.rank(at.order) == 0 {
                return Some(distance);
            }
            modulo_four = (modulo_four + 3) % 4;
            for from in members(self.flood.around(region) & at.cells) {
                for to in members(self.flood.around(1 << from) & region) {
                    let next = self.slide(at, from, to);
                    if read(next, from) == modulo_four / 2 {
                        (at, blank) = (next, from);
                        continue 'walk;
                    }
                }
            }
            break;
        }
        None
    }
}
