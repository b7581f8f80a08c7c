//! Reads a table of one bit an entry.
//!
//! A move changes a distance by exactly 1. So a table keeps only bit 1 of each distance: with the
//! parent's distance, that tells whether the child's is one more or one less. A distance with no
//! parent to go by is found by walking downhill to the goal, and counting the steps.

use bytes::Bytes;

use crate::cell_set::{CellSet, Grid, contains, count_before, members};
use crate::directory::{RECORD_BYTES, SetRanks};
use crate::pattern::Pattern;
use crate::placement::{Placement, order_rank};
use crate::reader::{Address, Reader};
use crate::word::Word;

/// No distance in a table comes near this, so a walk that does is going round in circles.
pub(crate) const LONGEST_WALK: u32 = 255;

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

/// A pattern database.
pub struct Table {
    pattern: Pattern,
    grid: Grid,
    set_ranks: SetRanks,
    first_line_bit: u64,
    line_bits: u64,
    all_moves_rows: u32,
    bytes: Bytes,
}

/// A placement, with the entries that were read for it.
#[derive(Clone, Copy)]
struct Visited {
    placement: Placement,
    entries: u32,
    additive_entry: u32,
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
            bytes,
        }
    }

    /// Which table it is.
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
    fn visit(&self, placement: Placement, blank: usize) -> Visited {
        let address = self.address(placement, blank);
        let entries = self.reader().read(address.first_bit);
        let additive_entry = entries.wrapping_shr(address.additive_offset) & 1;
        Visited { placement, entries, additive_entry }
    }

    /// The distances of a state, found by walking downhill; `None` if the table contradicts itself.
    ///
    /// The walk *follows* the all-moves distance if the table has one, and otherwise the additive
    /// one. Each step lowers that by 1, so the number of steps is that distance. The additive
    /// distance is the total of its changes on the way, which end at 0.
    #[inline(always)]
    pub fn distances(&self, placement: Placement, mut blank: usize) -> Option<Distances> {
        let (goal, grid) = (self.pattern, self.grid);
        let mut here = self.visit(placement, blank);
        // An entry is bit 1 of a distance and the parity is bit 0, which is all that a step needs.
        let tiles_parity = grid.parity(placement.cells as CellSet, goal.tiles);
        let blanks_parity = grid.parity(1 << blank, 1 << goal.blank);
        let mut additive_mod_4 = 2 * here.additive_entry + tiles_parity;
        let mut followed_mod_4 = match goal.all_moves {
            true => 2 * self.followed_entry(here, blank) + blanks_parity,
            false => additive_mod_4,
        };

        let mut additive: u32 = 0;
        for steps in 0..LONGEST_WALK {
            let cells = here.placement.cells as CellSet;
            let blanks = if goal.all_moves { 1 << blank } else { grid.region(cells, blank) };
            let is_goal = cells == goal.tiles
                && contains(blanks, goal.blank)
                && order_rank(here.placement.order) == 0;
            if is_goal {
                let all_moves = goal.all_moves.then_some(steps);
                return (additive <= steps).then_some(Distances { additive, all_moves });
            }

            followed_mod_4 = (followed_mod_4 + 3) % 4;
            let (next, next_blank) = self.step_down(here, blanks, followed_mod_4 / 2)?;
            if next.placement != here.placement {
                let change = distance_change(additive_mod_4, next.additive_entry);
                additive_mod_4 = additive_mod_4.wrapping_add(change) % 4;
                additive = additive.wrapping_sub(change);
            }
            (here, blank) = (next, next_blank);
        }
        None
    }

    /// The entry for the kind of distance that a walk follows.
    #[inline(always)]
    fn followed_entry(&self, at: Visited, blank: usize) -> u32 {
        match self.pattern.all_moves {
            true => at.entries >> count_before(!at.placement.cells as CellSet, blank) & 1,
            false => at.additive_entry,
        }
    }

    /// A neighbour whose entry is `wanted`, with its blank. Here the blank is on any of `blanks`.
    #[inline(always)]
    fn step_down(&self, here: Visited, blanks: CellSet, wanted: u32) -> Option<(Visited, usize)> {
        let (cells, around) = (here.placement.cells as CellSet, self.grid.around(blanks));
        // A move of another tile needs no new read. It is a step only where all moves count.
        for blank in members(around & !cells & !blanks) {
            if self.followed_entry(here, blank) == wanted {
                return Some((here, blank));
            }
        }
        for from in members(around & cells) {
            for to in members(self.grid.around(1 << from) & blanks) {
                let next = self.visit(here.placement.slide(from as u64, to as u64), from);
                if self.followed_entry(next, from) == wanted {
                    return Some((next, from));
                }
            }
        }
        None
    }
}
