//! A table of one bit an entry, and what an entry means.
//!
//! A move changes a distance by exactly 1. So a table keeps only bit 1 of each distance: with the
//! parent's distance, that tells whether the child's is one more or one less. A distance with no
//! parent to go by is found by walking downhill to the goal, and counting the steps.

use bytes::Bytes;

use crate::cell_set::{CellSet, Grid};
use crate::directory::{RECORD_BYTES, SetRanks};
use crate::pattern::Pattern;
use crate::placement::{Placement, order_rank};
use crate::reader::{Address, Reader};
use crate::word::Word;

/// What a move did to `distance`, given the entry that it led to: +1, or -1 as all ones.
/// Only the two low bits of `distance` matter, and only the lowest of `entry`.
#[inline(always)]
pub fn distance_change<W: Word>(distance: W, entry: W) -> W {
    let one = entry.constant(1);
    let entry_if_further = (distance + one) >> one;
    let went_closer = (entry_if_further ^ entry) & one;
    went_closer.negated() | one
}

/// The bytes of one order's line: a bit for each row and 32 more, so that four bytes can be read
/// from any entry on, rounded up to whole 64-bit words.
pub(crate) fn line_bytes(rows: usize) -> usize {
    (rows + 32).div_ceil(64) * 8
}

/// The length of a table with that many rows: its directory, then a line for each order.
pub(crate) fn table_bytes(pattern: &Pattern, rows: usize) -> u64 {
    (pattern.sets() * RECORD_BYTES) as u64 + pattern.orders() as u64 * line_bytes(rows) as u64
}

/// What a table knows of a state.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Distances {
    /// The fewest moves of the pattern's own tiles that bring them home.
    pub additive: u32,
    /// The fewest moves of all tiles that bring them and the blank home, if the table has that.
    pub all_moves: Option<u32>,
}

/// A pattern database. A clone shares its memory.
#[derive(Clone)]
pub struct Table {
    pattern: Pattern,
    grid: Grid,
    set_ranks: SetRanks,
    first_line_bit: u64,
    line_bits: u64,
    all_moves_rows: u32,
    /// Starts with the directory, which is this table's or an equal one.
    directory: Bytes,
    bytes: Bytes,
}

impl Table {
    /// Wraps what the builder made of a pattern with that many rows.
    pub fn new(pattern: &Pattern, rows: usize, bytes: Bytes) -> Table {
        Table {
            pattern: *pattern,
            grid: Grid::new(pattern.size),
            set_ranks: SetRanks::new(pattern),
            first_line_bit: 8 * (pattern.sets() * RECORD_BYTES) as u64,
            line_bits: 8 * line_bytes(rows) as u64,
            all_moves_rows: pattern.all_moves_rows() as u32,
            directory: bytes.clone(),
            bytes,
        }
    }

    /// The same table, but if `other` has an equal directory it reads that one. Then many tables
    /// take up the cache with only one. A directory depends on the number of tiles, not on which.
    pub fn sharing_directory(&self, other: &Table) -> Option<Table> {
        let layout = |it: &Pattern| (it.size, it.tile_count(), it.all_moves);
        let (directory, set_ranks) = (other.directory.clone(), other.set_ranks.clone());
        (layout(&self.pattern) == layout(&other.pattern)).then(|| Table {
            directory,
            set_ranks,
            ..self.clone()
        })
    }

    /// Which table it is.
    #[inline(always)]
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The table as it is stored after its header.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What a loop of lookups needs.
    #[inline(always)]
    pub fn reader(&self) -> Reader<'_> {
        Reader {
            directory: &self.directory,
            bytes: &self.bytes,
            set_ranks: self.set_ranks.borrowed(),
            first_line_bit: self.first_line_bit,
            line_bits: self.line_bits,
            all_moves_rows: self.all_moves_rows,
        }
    }

    /// [`Reader::locate`], for a placement whose order has not been ranked.
    #[inline(always)]
    pub fn address(&self, placement: Placement, blank: usize) -> Address {
        // Most orders fit a narrower word, which is ranked in half the time.
        let rank = match self.pattern.tile_count() <= u32::MAX_TILES {
            true => order_rank(placement.order as u32),
            false => order_rank(placement.order) as u32,
        };
        self.reader().locate(placement.cells as CellSet, rank, blank as u32)
    }

    #[inline(always)]
    pub(crate) fn grid(&self) -> Grid {
        self.grid
    }
}
