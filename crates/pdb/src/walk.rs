//! Finds the distances of a state that has no parent to go by, by walking downhill to the goal.
//!
//! A walk *follows* the all-moves distance if the table has one, and otherwise the additive one.
//! Each step lowers that by 1, so the number of steps is that distance. The additive distance is the
//! total of its changes on the way, which end at 0.

use crate::cell_set::{CellSet, contains, count_before, members};
use crate::placement::{Placement, order_rank};
use crate::reader::Address;
use crate::table::{Distances, Table, distance_change};

/// No distance in a table comes near this, so a walk that does is going round in circles.
pub(crate) const LONGEST_WALK: u32 = 255;

/// A walk in one table. Each of its reads depends on the last, so it pauses after asking for one,
/// and other walks can use the wait.
pub struct Walk<'a> {
    table: &'a Table,
    stage: Stage,
    first: Visited,
    here: Visited,
    /// The cells that the blank can be on here, with no move that counts.
    blanks: CellSet,
    /// The tiles next to those that have a move left to try. Once the first has tried one, the
    /// targets are the cells that it has yet to try.
    untried_tiles: CellSet,
    untried_targets: CellSet,
    steps: u32,
    additive: u32,
    /// An entry is bit 1 of a distance and the parity is bit 0, which is all that a step needs.
    additive_mod_4: u32,
    followed_mod_4: u32,
}

#[derive(Clone, Copy)]
enum Stage {
    /// The entries of a neighbour have been asked for.
    Trying {
        placement: Placement,
        blank: usize,
        address: Address,
    },
    Arrived,
    /// The table contradicts itself.
    Lost,
}

/// A state, with the entries that were read for its placement.
#[derive(Clone, Copy)]
struct Visited {
    placement: Placement,
    blank: usize,
    entries: u32,
    additive_entry: u32,
}

impl Visited {
    #[inline(always)]
    fn read(table: &Table, placement: Placement, blank: usize, address: Address) -> Visited {
        let entries = table.reader().read(address.first_bit);
        let additive_entry = entries.wrapping_shr(address.additive_offset) & 1;
        Visited { placement, blank, entries, additive_entry }
    }

    /// The entry for the kind of distance that a walk in `table` follows.
    #[inline(always)]
    fn followed_entry(self, table: &Table) -> u32 {
        match table.pattern().all_moves {
            true => self.entries >> count_before(!self.placement.cells as CellSet, self.blank) & 1,
            false => self.additive_entry,
        }
    }
}

impl<'a> Walk<'a> {
    /// A walk from that state.
    #[inline(always)]
    pub fn new(table: &'a Table, placement: Placement, blank: usize) -> Walk<'a> {
        let (goal, grid) = (table.pattern(), table.grid());
        let here = Visited::read(table, placement, blank, table.address(placement, blank));
        let tiles_parity = grid.parity(placement.cells as CellSet, goal.tiles);
        let blanks_parity = grid.parity(1 << blank, 1 << goal.blank);
        let followed_parity = if goal.all_moves { blanks_parity } else { tiles_parity };
        let mut walk = Walk {
            table,
            stage: Stage::Lost,
            first: here,
            here,
            blanks: 0,
            untried_targets: 0,
            untried_tiles: 0,
            steps: 0,
            additive: 0,
            additive_mod_4: 2 * here.additive_entry + tiles_parity,
            followed_mod_4: 2 * here.followed_entry(table) + followed_parity,
        };
        walk.stage = walk.leave();
        walk
    }

    /// The distances of one state; `None` if the table contradicts itself.
    pub fn alone(table: &Table, placement: Placement, blank: usize) -> Option<Distances> {
        let mut walks = [Walk::new(table, placement, blank)];
        Walk::finish_all(&mut walks);
        walks[0].distances()
    }

    /// Takes the walks to their ends, a read at a time in turn.
    #[inline(always)]
    pub fn finish_all(walks: &mut [Walk]) {
        let mut has_read = true;
        while std::mem::take(&mut has_read) {
            for walk in walks.iter_mut() {
                if let Stage::Trying { placement, blank, address } = walk.stage {
                    walk.stage =
                        walk.consider(Visited::read(walk.table, placement, blank, address));
                    has_read = true;
                }
            }
        }
    }

    /// What a finished walk has found; `None` if the table contradicts itself.
    pub fn distances(&self) -> Option<Distances> {
        let is_sound = matches!(self.stage, Stage::Arrived) && self.additive <= self.steps;
        let all_moves = self.table.pattern().all_moves.then_some(self.steps);
        is_sound.then_some(Distances { additive: self.additive, all_moves })
    }

    /// The placement that it started from.
    pub fn first_placement(&self) -> Placement {
        self.first.placement
    }

    /// What was [read](crate::Reader::read) there.
    pub fn first_entries(&self) -> u32 {
        self.first.entries
    }

    /// Steps to a neighbour if it is closer, and asks for the next one to try.
    #[inline(always)]
    fn consider(&mut self, neighbour: Visited) -> Stage {
        if !self.is_closer(neighbour) {
            return self.try_next_move();
        }
        let change = distance_change(self.additive_mod_4, neighbour.additive_entry);
        self.additive_mod_4 = self.additive_mod_4.wrapping_add(change) % 4;
        self.additive = self.additive.wrapping_sub(change);
        self.step_to(neighbour);
        self.leave()
    }

    #[inline(always)]
    fn is_closer(&self, neighbour: Visited) -> bool {
        neighbour.followed_entry(self.table) == (self.followed_mod_4 + 3) % 4 / 2
    }

    #[inline(always)]
    fn step_to(&mut self, neighbour: Visited) {
        self.here = neighbour;
        self.steps += 1;
        self.followed_mod_4 = (self.followed_mod_4 + 3) % 4;
    }

    /// Goes on from a new placement until it needs a read. A move of another tile needs none, and
    /// is a step only where all moves count.
    #[inline(always)]
    fn leave(&mut self) -> Stage {
        let (goal, grid) = (self.table.pattern(), self.table.grid());
        let Placement { cells, order } = self.here.placement;
        let cells = cells as CellSet;
        'steps: while self.steps < LONGEST_WALK {
            let blank = self.here.blank;
            self.blanks = if goal.all_moves { 1 << blank } else { grid.region(cells, blank) };
            if cells == goal.tiles && contains(self.blanks, goal.blank) && order_rank(order) == 0 {
                return Stage::Arrived;
            }
            let around = grid.around(self.blanks);
            for blank in members(around & !cells & !self.blanks) {
                let neighbour = Visited { blank, ..self.here };
                if self.is_closer(neighbour) {
                    self.step_to(neighbour);
                    continue 'steps;
                }
            }
            (self.untried_tiles, self.untried_targets) = (around & cells, 0);
            return self.try_next_move();
        }
        Stage::Lost
    }

    #[inline(always)]
    fn try_next_move(&mut self) -> Stage {
        let Some(from) = members(self.untried_tiles).next() else { return Stage::Lost };
        if self.untried_targets == 0 {
            self.untried_targets = self.table.grid().around(1 << from) & self.blanks;
        }
        let to = self.untried_targets.trailing_zeros();
        self.untried_targets ^= 1 << to;
        if self.untried_targets == 0 {
            self.untried_tiles ^= 1 << from;
        }
        let placement = self.here.placement.slide(from as u64, to.into());
        let address = self.table.address(placement, from);
        self.table.reader().prefetch((address.first_bit / 8) as usize);
        Stage::Trying { placement, blank: from, address }
    }
}
