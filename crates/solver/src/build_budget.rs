//! When searching has cost enough to justify building better tables in memory.
//!
//! Tables are built once the searches that they would have shortened have taken about as long as
//! the build will. So neither the set-up nor the wasted search can grow far beyond the other.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use fifteen_pdb::Pattern;

/// About what a node takes.
pub(crate) const NODE_TIME: Duration = Duration::from_nanos(20);

/// The nodes that take about as long as building these tables.
pub(crate) fn price(patterns: &[Pattern]) -> u64 {
    let price = |pattern: &Pattern| {
        let placements_a_node = if pattern.all_moves { 2 } else { 12 };
        20_000 + pattern.placements() / placements_a_node
    };
    patterns.iter().map(price).sum()
}

/// What the boards of one size have spent since tables were last built for them.
#[derive(Default)]
pub(crate) struct Spending {
    nodes: AtomicU64,
    /// Each build that failed makes the next one wait twice as long.
    failures: AtomicU64,
}

impl Spending {
    pub fn has_failed(&self) -> bool {
        self.failures.load(Relaxed) > 0
    }

    pub fn record_build(&self, succeeded: bool) {
        self.nodes.store(0, Relaxed);
        self.failures.fetch_add(u64::from(!succeeded), Relaxed);
    }
}

/// The step up to a better set of tables.
pub(crate) struct Upgrade {
    /// Those of its tables that are not at hand, in the order in which to build them.
    pub missing: Vec<Pattern>,
    pub spending: Arc<Spending>,
    /// In nodes.
    pub price: u64,
}

impl Upgrade {
    pub fn new(missing: Vec<Pattern>, spending: Arc<Spending>) -> Upgrade {
        Upgrade { price: price(&missing), missing, spending }
    }

    /// Charges for a search that has gone from `before` nodes to `after`. Its first few are free:
    /// large tables would not save them, however many easy boards there are.
    pub fn charge(&self, before: u64, after: u64) {
        let free = (self.price / 10_000).min(2000);
        if after > free {
            self.spending.nodes.fetch_add(after - before.max(free), Relaxed);
        }
    }

    pub fn is_paid_for(&self) -> bool {
        let failures = self.spending.failures.load(Relaxed).min(63);
        self.spending.nodes.load(Relaxed) >> failures >= self.price
    }

    /// About how long the build takes on one thread.
    pub fn expected_time(&self) -> Duration {
        NODE_TIME.mul_f64(self.price as f64)
    }
}
