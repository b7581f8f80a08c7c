//! The boards that A* has expanded.

use std::hash::{BuildHasher, Hasher};

use fifteen_pdb::prefetch;
use fifteen_puzzle::Move;
use foldhash::fast::FixedState;

use super::pages::{OutOfMemory, PAGE_WORDS, Page, PagePool};

/// A hash table with linear probing, from a packed board to the move that led to it. It is not a
/// library's because it must live in pages. A slot is a tag, and then the board.
pub(super) struct Closed<'a> {
    pool: &'a dyn PagePool,
    pages: Vec<Page>,
    slot_words: usize,
    slots_per_page: usize,
    used: usize,
}

/// The tags: a [`Move`]'s number is added to the last.
const EMPTY: u32 = 0;
const START: u32 = 1;
const AFTER_MOVE: u32 = 2;

/// Where a slot starts.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    page: usize,
    word: usize,
}

impl<'a> Closed<'a> {
    pub fn new(pool: &'a dyn PagePool, board_words: usize) -> Closed<'a> {
        let slot_words = 1 + board_words;
        let slots_per_page = PAGE_WORDS / slot_words;
        Closed { pool, pages: Vec::new(), slot_words, slots_per_page, used: 0 }
    }

    /// Makes room for `more` boards.
    pub fn reserve(&mut self, more: usize) -> Result<(), OutOfMemory> {
        let needed = (self.used + more) * 4 / 3 + 1;
        if needed <= self.pages.len() * self.slots_per_page {
            return Ok(());
        }
        // While the table is small, time matters more than memory.
        let growth = if self.used < 50_000 { 4 } else { 2 };
        let mut larger = Closed { pages: Vec::new(), ..*self };
        for _ in 0..needed.div_ceil(self.slots_per_page).max(growth * self.pages.len()) {
            let mut page = self.pool.take()?;
            page.fill(EMPTY);
            larger.pages.push(page);
        }
        let slots = self.pages.iter().flat_map(|page| page.chunks_exact(self.slot_words));
        for words in slots.filter(|words| words[0] != EMPTY) {
            let board = &words[1..];
            larger.fill(larger.find(board, larger.first_probe(board)), words[0], board);
        }
        *self = larger;
        Ok(())
    }

    /// Starts loading the first slot to probe for `board`, and returns it.
    #[inline(always)]
    pub fn prefetch(&self, board: &[u32]) -> Slot {
        let slot = self.first_probe(board);
        prefetch(self.words(slot).as_ptr().addr());
        slot
    }

    /// Adds a board for which there is room, and tells whether it is new. `first_probe` is what
    /// [`prefetch`](Self::prefetch) has returned since the room was made.
    #[inline(always)]
    pub fn insert(&mut self, board: &[u32], first_probe: Slot, last: Option<Move>) -> bool {
        let slot = self.find(board, first_probe);
        let is_new = self.words(slot)[0] == EMPTY;
        if is_new {
            self.fill(slot, last.map_or(START, |step| AFTER_MOVE + step as u32), board);
            self.used += 1;
        }
        is_new
    }

    /// The move that led to a board that is here; `None` for the start.
    pub fn last_move(&self, board: &[u32]) -> Option<Move> {
        let tag = self.words(self.find(board, self.first_probe(board)))[0];
        tag.checked_sub(AFTER_MOVE).map(|step| Move::ALL[step as usize])
    }

    /// The slot that has `board`, or else the empty one where it would go.
    #[inline(always)]
    fn find(&self, board: &[u32], mut slot: Slot) -> Slot {
        loop {
            let words = self.words(slot);
            if words[0] == EMPTY || words[1..].iter().zip(board).all(|(word, other)| word == other)
            {
                return slot;
            }
            slot.word += self.slot_words;
            if slot.word + self.slot_words > PAGE_WORDS {
                slot = Slot { page: (slot.page + 1) % self.pages.len(), word: 0 };
            }
        }
    }

    /// The hash is taken as a fraction of the table, so that growing keeps the boards in order.
    #[inline(always)]
    fn first_probe(&self, board: &[u32]) -> Slot {
        let mut hasher = FixedState::default().build_hasher();
        board.iter().for_each(|&word| hasher.write_u32(word));
        let pages = u128::from(hasher.finish()) * self.pages.len() as u128;
        let slots = u128::from(pages as u64) * self.slots_per_page as u128;
        Slot { page: (pages >> 64) as usize, word: (slots >> 64) as usize * self.slot_words }
    }

    #[inline(always)]
    fn words(&self, slot: Slot) -> &[u32] {
        &self.pages[slot.page][slot.word..][..self.slot_words]
    }

    #[inline(always)]
    fn fill(&mut self, slot: Slot, tag: u32, board: &[u32]) {
        let words = &mut self.pages[slot.page][slot.word..];
        words[0] = tag;
        words[1..=board.len()].copy_from_slice(board);
    }
}

impl Drop for Closed<'_> {
    fn drop(&mut self) {
        self.pool.give_back(std::mem::take(&mut self.pages));
    }
}
