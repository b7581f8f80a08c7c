//! Reads a table of one bit an entry.
//!
//! A move changes a distance by exactly 1. So a table keeps only bit 1 of each distance: with the
//! parent's distance, that tells whether the child's is one more or one less. A distance with no
//! parent to go by is found by walking downhill to the goal, and counting the steps.

use bytes::Bytes;

use crate::cell_set::{CellSet, Grid, contains, count_before, members};
use crate::directory::{RECORD_BYTES, Record, SetRanks};
use crate::pattern::Pattern;
use crate::placement::Placement;
use crate::prefetch::prefetch;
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

/// Where the entries of a placement are. They lie side by side: the all-moves entry for each free
/// cell, if the table has those, then the additive entry for each region.
#[derive(Clone, Copy, Debug)]
pub struct Address {
    /// The bit of the table where they start.
    pub first_bit: u64,
    /// How far on from there the additive entry for the blank's region is.
    pub additive_offset: u32,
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

    /// A set's index in the directory. It starts loading the set's record, so that a search can find
    /// many sets before it [`locate`](Self::locate)s the first.
    #[inline(always)]
    pub fn find_set(&self, cells: CellSet) -> u32 {
        let set = self.set_ranks.rank(cells);
        prefetch(self.bytes.as_ptr().addr() + set as usize * RECORD_BYTES);
        set
    }

    /// Where a state's entries are.
    #[inline(always)]
    pub fn locate(&self, set: u32, order_rank: u32, blank: u32) -> Address {
        let record = Record(&self.bytes.as_chunks().0[set as usize]);
        let line = self.first_line_bit + u64::from(order_rank) * self.line_bits;
        Address {
            first_bit: line + u64::from(record.first_row()),
            additive_offset: self.all_moves_rows + record.region(blank),
        }
    }

    /// The memory that [`read`](Self::read) will read first, for [`prefetch`] to ask for.
    #[inline(always)]
    pub fn memory_of(&self, first_bit: u64) -> usize {
        self.bytes.as_ptr().addr().wrapping_add((first_bit / 8) as usize)
    }

    /// At least 25 entries from that bit on, the first lowest. Where a damaged
    /// directory leads beyond the table, they are 0.
    #[inline(always)]
    pub fn read(&self, first_bit: u64) -> u32 {
        let byte = (first_bit / 8) as usize;
        let word = self.bytes.get(byte..byte.wrapping_add(4)).and_then(|bytes| bytes.first_chunk());
        word.map_or(0, |word| u32::from_le_bytes(*word)) >> (first_bit % 8)
    }

    /// [`locate`](Self::locate), for a placement whose order has not been ranked.
    #[inline(always)]
    pub fn address(&self, placement: Placement, blank: usize) -> Address {
        // Most orders fit a narrower word, which is ranked in half the time.
        let order_rank = match self.pattern.tile_count() <= u32::MAX_TILES {
            true => Placement { cells: 0, order: placement.order as u32 }.order_rank(),
            false => placement.order_rank() as u32,
        };
        self.locate(self.set_ranks.rank(placement.cells as CellSet), order_rank, blank as u32)
    }

    #[inline(always)]
    fn visit(&self, placement: Placement, blank: usize) -> Visited {
        let address = self.address(placement, blank);
        let entries = self.read(address.first_bit);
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
                && here.placement.order_rank() == 0;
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
