//! The boards that A* has expanded.

use std::hash::{BuildHasher, Hasher};

use fifteen_pdb::prefetch;
use fifteen_puzzle::Move;
use foldhash::fast::FixedState;

use super::records::{OutOfMemory, PagePool, Records};

/// A hash table with linear probing, from a packed board to the move that led to it. It is not a
/// library's because it must live in pages. A slot is a tag, and then the board.
pub(super) struct Closed<'a> {
    slots: Records<'a>,
    used: usize,
}

/// The tags: a [`Move`]'s number is added to the last.
const EMPTY: u32 = 0;
const START: u32 = 1;
const AFTER_MOVE: u32 = 2;

impl<'a> Closed<'a> {
    pub fn new(pool: &'a dyn PagePool, board_words: usize) -> Closed<'a> {
        Closed { slots: Records::new(pool, 1 + board_words), used: 0 }
    }

    /// Makes room for `more` boards.
    pub fn reserve(&mut self, more: usize) -> Result<(), OutOfMemory> {
        let needed = (self.used + more) * 4 / 3 + 1;
        if needed <= self.slots.len() as usize {
            return Ok(());
        }
        // While the table is small, time matters more than memory.
        let growth = if self.used < 50_000 { 4 } else { 2 };
        let larger = self.slots.zeroed(needed.max(growth * self.slots.len() as usize))?;
        let old = std::mem::replace(&mut self.slots, larger);
        for slot in (0..old.len()).map(|index| old.get(index)).filter(|slot| slot[0] != EMPTY) {
            let index = self.find(&slot[1..]);
            self.slots.get_mut(index).copy_from_slice(slot);
        }
        Ok(())
    }

    /// Starts loading the slot where `board` belongs.
    #[inline(always)]
    pub fn prefetch(&self, board: &[u32]) {
        prefetch(self.slots.get(self.first_probe(board)).as_ptr().addr());
    }

    /// Adds a board for which there is room, and tells whether it is new.
    #[inline(always)]
    pub fn insert(&mut self, board: &[u32], last: Option<Move>) -> bool {
        let slot = self.slots.get_mut(self.find(board));
        let is_new = slot[0] == EMPTY;
        if is_new {
            slot[0] = last.map_or(START, |step| AFTER_MOVE + step as u32);
            slot[1..].iter_mut().zip(board).for_each(|(word, &new)| *word = new);
            self.used += 1;
        }
        is_new
    }

    /// The move that led to a board that is here; `None` for the start.
    pub fn last_move(&self, board: &[u32]) -> Option<Move> {
        let tag = self.slots.get(self.find(board))[0];
        tag.checked_sub(AFTER_MOVE).map(|step| Move::ALL[step as usize])
    }

    /// The slot that has `board`, or else the empty one where it would go.
    #[inline(always)]
    fn find(&self, board: &[u32]) -> u32 {
        let mut index = self.first_probe(board);
        loop {
            let slot = self.slots.get(index);
            if slot[0] == EMPTY || slot[1..].iter().zip(board).all(|(word, other)| word == other) {
                return index;
            }
            index = if index + 1 == self.slots.len() { 0 } else { index + 1 };
        }
    }

    #[inline(always)]
    fn first_probe(&self, board: &[u32]) -> u32 {
        let mut hasher = FixedState::default().build_hasher();
        board.iter().for_each(|&word| hasher.write_u32(word));
        (((hasher.finish() >> 32) * u64::from(self.slots.len())) >> 32) as u32
    }
}
