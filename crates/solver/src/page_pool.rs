//! The memory that a solver's A* searches share.

use std::cell::Cell;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, RwLock};

use fifteen_search::{OutOfMemory, PAGE_WORDS, Page, PagePool};

use crate::options::Options;

const PAGE_BYTES: u64 = 4 * PAGE_WORDS as u64;

/// Below this, the default limit is not worth looking up.
const SURELY_AVAILABLE: u64 = 8 << 20;

/// Pages are allocated up to the limit, and then only reused.
pub(crate) struct SharedPages {
    limit: OnceLock<u64>,
    pages: Mutex<Pages>,
    /// Held for writing by a search that needs all of the memory.
    turn: RwLock<()>,
}

#[derive(Default)]
struct Pages {
    free: Vec<Page>,
    allocated: u64,
}

/// One search's access to the pages.
struct Share<'a> {
    shared: &'a SharedPages,
    held: Cell<u64>,
    /// Whether it was refused a page while other searches held some.
    was_crowded_out: Cell<bool>,
}

impl SharedPages {
    pub fn new(limit: Option<u64>) -> SharedPages {
        let limit = limit.map_or_else(OnceLock::new, OnceLock::from);
        SharedPages { limit, pages: Mutex::default(), turn: RwLock::new(()) }
    }

    /// Runs `search`, and again alone if others took memory that it needed, so that whether a
    /// board is solved does not depend on its neighbours.
    pub fn run<T>(&self, search: impl Fn(&dyn PagePool) -> T) -> T {
        let share = Share { shared: self, held: Cell::new(0), was_crowded_out: Cell::new(false) };
        let together = self.turn.read().unwrap_or_else(PoisonError::into_inner);
        let result = search(&share);
        drop(together);
        if !share.was_crowded_out.get() {
            return result;
        }
        let _alone = self.turn.write().unwrap_or_else(PoisonError::into_inner);
        search(&share)
    }

    /// The bytes that all searches together may keep nodes in.
    pub fn limit(&self) -> u64 {
        *self.limit.get_or_init(Options::default_memory_limit)
    }

    fn lock(&self) -> MutexGuard<'_, Pages> {
        self.pages.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn allows(&self, bytes: u64) -> bool {
        self.limit.get().is_none() && bytes <= SURELY_AVAILABLE || bytes <= self.limit()
    }
}

impl PagePool for Share<'_> {
    fn take(&self) -> Result<Page, OutOfMemory> {
        let mut pages = self.shared.lock();
        let mut page = pages.free.pop();
        if page.is_none() && self.shared.allows((pages.allocated + 1) * PAGE_BYTES) {
            page = allocate();
            pages.allocated += u64::from(page.is_some());
        }
        match page {
            Some(_) => self.held.set(self.held.get() + 1),
            None => self.was_crowded_out.set(self.held.get() < pages.allocated),
        }
        page.ok_or(OutOfMemory)
    }

    fn give_back(&self, pages: Vec<Page>) {
        self.held.set(self.held.get() - pages.len() as u64);
        self.shared.lock().free.extend(pages);
    }
}

/// A page, unless the system has no more.
fn allocate() -> Option<Page> {
    let mut words = Vec::new();
    words.try_reserve_exact(PAGE_WORDS).ok()?;
    words.resize(PAGE_WORDS, 0);
    words.try_into().ok()
}
