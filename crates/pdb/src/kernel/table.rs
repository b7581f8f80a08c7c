//! Reads a table of one bit an entry.

use std::ops::Deref;

use fifteen_puzzle::Position;

use super::orders::{Orders, Placement, place_of};
use super::pattern::{Flood, Pattern, members};
use super::prefetch::prefetch;
use super::rows::{ENTRY_BYTES, FIRST_ROW_SHIFT, SetRanks};
use super::transpose::line_bytes;

/// The length of a table with that many rows: its directory, then a line for each order.
pub fn table_bytes(pattern: &Pattern, rows: usize) -> usize {
    let orders: usize = (1..=pattern.tile_count()).product();
    SetRanks::new(pattern).count * ENTRY_BYTES + orders * line_bytes(rows)
}

/// A move changes a distance by exactly 1, so bit 1 of the new distance tells which way.
/// This serves several distances at once, a byte each: `changed` has a 1 for those that moved.
#[inline(always)]
pub fn neighbour_distances(distances: u32, changed: u32, bits: u32) -> u32 {
    let further = distances.wrapping_add(changed);
    further.wrapping_sub((further ^ bits << 1) & changed << 1)
}

/// Which placement a lookup is for.
#[derive(Clone, Copy, Default)]
pub struct Index {
    pub(crate) set: u32,
    pub(crate) order: u32,
}

/// A pattern database in the bytes `B`.
pub struct Table<B> {
    pub(crate) pattern: Pattern,
    pub(crate) orders: Orders,
    pub(crate) flood: Flood,
    pub(crate) sets: SetRanks,
    first_line: usize,
    pub(crate) line_bits: usize,
    all_moves_rows: usize,
    pub(crate) bytes: B,
}

impl<B: Deref<Target = [u8]>> Table<B> {
    /// Wraps what the builder made of a pattern with that many rows.
    pub fn new(pattern: &Pattern, rows: usize, bytes: B) -> Table<B> {
        let (size, tiles, sets) = (pattern.size, pattern.tile_count(), SetRanks::new(pattern));
        Table {
            pattern: *pattern,
            orders: Orders::new(tiles),
            flood: Flood::new(size),
            first_line: 8 * ENTRY_BYTES * sets.count,
            sets,
            line_bits: 8 * line_bytes(rows),
            all_moves_rows: if pattern.all_moves { size.cells() - tiles } else { 0 },
            bytes,
        }
    }

    /// The pattern's tiles in `position`, whose cell `c` is the table's cell `view[c]`.
    #[inline(always)]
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

    /// The ranks of a placement's cells and order.
    #[inline(always)]
    pub fn index(&self, at: Placement) -> Index {
        Index { set: self.sets.rank(at.cells) as u32, order: self.orders.rank(at.order) as u32 }
    }

    /// The bit where a placement's entries start, and how far on its additive one is.
    #[inline(always)]
    pub fn locate(&self, index: Index, blank: usize) -> (usize, usize) {
        let at = index.set as usize * ENTRY_BYTES;
        let entry = &self.bytes[at..at + ENTRY_BYTES];
        let word = |word: usize| u64::from_le_bytes(std::array::from_fn(|i| entry[8 * word + i]));
        let first_row = (word(1) >> (FIRST_ROW_SHIFT - 64)) as usize;
        let region = word(blank / 16 % 2) >> (blank % 16 * 4) & 15;
        (
            self.first_line + index.order as usize * self.line_bits + first_row,
            self.all_moves_rows + region as usize,
        )
    }

    /// Starts loading an additive entry, and returns its bit.
    #[inline(always)]
    pub fn fetch(&self, index: Index, blank: usize) -> usize {
        let (start, offset) = self.locate(index, blank);
        prefetch(self.bytes.as_ptr().wrapping_add((start + offset) / 8));
        start + offset
    }

    /// The entry at that bit.
    #[inline(always)]
    pub fn read(&self, bit: usize) -> u8 {
        self.bytes.get(bit / 8).map_or(0, |byte| byte >> (bit % 8) & 1)
    }

    /// The parity of the additive distance: each move changes one tile's colour on a chessboard.
    pub fn parity(&self, at: Placement) -> u8 {
        ((at.cells ^ self.pattern.tiles) & self.flood.dark).count_ones() as u8 % 2
    }

    /// The additive distance, found by walking downhill to the goal; `None` in a damaged table.
    #[inline(always)]
    pub fn distance(&self, mut at: Placement, mut blank: usize) -> Option<u8> {
        let mut modulo_four = 2 * self.read(self.fetch(self.index(at), blank)) + self.parity(at);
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
                    if self.read(self.fetch(self.index(next), from)) == modulo_four / 2 {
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
