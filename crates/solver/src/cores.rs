//! Shares the threads between whole boards and parts of hard ones.

use std::num::NonZeroUsize;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// Counts the threads that are searching, so that a search splits only onto idle cores.
pub(crate) struct Cores {
    limit: OnceLock<usize>,
    busy: AtomicUsize,
    pool: OnceLock<ThreadPool>,
}

/// One thread's place among the busy.
pub(crate) struct Seat<'a>(&'a Cores);

impl Cores {
    pub fn new(threads: Option<NonZeroUsize>) -> Cores {
        let limit = threads.map_or_else(OnceLock::new, |threads| threads.get().into());
        Cores { limit, busy: 0.into(), pool: OnceLock::new() }
    }

    fn limit(&self) -> usize {
        *self.limit.get_or_init(|| std::thread::available_parallelism().map_or(1, usize::from))
    }

    /// Runs `work` with the pool. Most runs never need it, so its threads start on demand.
    pub fn with_pool<T: Send>(&self, work: impl FnOnce(&ThreadPool) -> T + Send) -> T {
        let start = || ThreadPoolBuilder::new().num_threads(self.limit()).build();
        let pool = self
            .pool
            .get_or_init(|| start().expect("the system lets the solver start its threads"));
        if rayon::current_thread_index().is_none() {
            return work(pool);
        }
        // A worker of the caller's own pool would take up other boards while it waited, and one of
        // those could wait in turn for the tables that it is building.
        let joined = std::thread::scope(|scope| scope.spawn(|| work(pool)).join());
        joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// A seat for a caller's own thread, which runs whether or not a core is idle.
    pub fn seat(&self) -> Seat<'_> {
        self.busy.fetch_add(1, Relaxed);
        Seat(self)
    }

    pub fn idle_seat(&self) -> Option<Seat<'_>> {
        let take = |busy| (busy < self.limit()).then_some(busy + 1);
        self.busy.fetch_update(Relaxed, Relaxed, take).ok().map(|_| Seat(self))
    }

    pub fn is_crowded(&self) -> bool {
        self.busy.load(Relaxed) > self.limit()
    }

    /// Frees the seat of a caller that is about to wait, until the result is dropped.
    pub fn lend(&self) -> impl Drop + Send + '_ {
        struct Lent<'a>(&'a Cores);
        impl Drop for Lent<'_> {
            fn drop(&mut self) {
                self.0.busy.fetch_add(1, Relaxed);
            }
        }
        self.busy.fetch_sub(1, Relaxed);
        Lent(self)
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.0.busy.fetch_sub(1, Relaxed);
    }
}
