//! Shares a solver's threads between whole boards and parts of hard ones.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicIsize, Ordering::Relaxed};

/// Counts the threads that are searching, so that a search spreads only onto idle cores.
pub(crate) struct ThreadBudget {
    wanted: Option<NonZeroUsize>,
    /// Worked out on demand, because most runs never need a second thread.
    limit: OnceLock<usize>,
    busy: AtomicIsize,
}

/// A change to the count of busy threads, which is undone when this is dropped.
pub(crate) struct Counted<'a>(&'a ThreadBudget, isize);

impl ThreadBudget {
    pub fn new(wanted: Option<NonZeroUsize>) -> ThreadBudget {
        ThreadBudget { wanted, limit: OnceLock::new(), busy: AtomicIsize::new(0) }
    }

    /// The most threads to use.
    pub fn limit(&self) -> usize {
        *self.limit.get_or_init(|| {
            let wanted = self.wanted.or_else(|| std::thread::available_parallelism().ok());
            fifteen_store::affordable_threads(wanted.map_or(1, usize::from))
        })
    }

    /// Counts a caller's own thread, which runs whether or not a core is idle.
    pub fn enter(&self) -> Counted<'_> {
        self.busy.fetch_add(1, Relaxed);
        Counted(self, 1)
    }

    /// Counts one more thread, if a core is idle.
    pub fn claim_idle(&self) -> Option<Counted<'_>> {
        let claim = |busy| (busy < self.limit() as isize).then_some(busy + 1);
        self.busy.fetch_update(Relaxed, Relaxed, claim).ok().map(|_| Counted(self, 1))
    }

    /// Stops counting a thread that is about to wait.
    pub fn pause(&self) -> Counted<'_> {
        self.busy.fetch_sub(1, Relaxed);
        Counted(self, -1)
    }

    /// Whether callers have come with more boards than there were idle cores for.
    pub fn is_exceeded(&self) -> bool {
        self.busy.load(Relaxed) > self.limit() as isize
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(self.1, Relaxed);
    }
}
