//! Keeps one search's counts, and tells it when to stop.

use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use fifteen_puzzle::Position;

use crate::{Error, Limits, Progress, Statistics, Stop};

/// The nodes that a search generates between two looks at its watch.
pub(crate) const SLICE: u64 = 8192;

const REPORT_EVERY_MS: u64 = 100;

/// Why a search returns early.
#[derive(Debug)]
pub(crate) enum Halt {
    Stop(Stop),
    /// The work done would have paid for better tables.
    Upgrade,
    Failed(Error),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Halt {
        Halt::Stop(stop)
    }
}

/// One search's counts and lower bound, and the limits on them.
pub struct Watch<'a> {
    limits: &'a Limits<'a>,
    start: Instant,
    parity: u32,
    lower_bound: AtomicU32,
    generated: AtomicU64,
    expanded: AtomicU64,
    last_report: AtomicU64,
}

impl<'a> Watch<'a> {
    /// Starts the clock.
    pub fn new(limits: &'a Limits<'a>, position: &Position) -> Watch<'a> {
        let parity = position.parity() as u32;
        let is_solved = (0..position.size().cells()).all(|cell| position.home(cell) == cell);
        let lower_bound = AtomicU32::new(if is_solved { 0 } else { 2 - parity });
        let (generated, expanded, last_report) = Default::default();
        Watch {
            limits,
            start: Instant::now(),
            parity,
            lower_bound,
            generated,
            expanded,
            last_report,
        }
    }

    /// No solution is shorter than this.
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound.load(Relaxed)
    }

    /// Records that no solution is shorter than `length`, and returns the best bound known.
    pub fn prove(&self, length: u32) -> Result<u32, Stop> {
        if length > self.lower_bound() {
            self.lower_bound.fetch_max(length + (length + self.parity) % 2, Relaxed);
        }
        if self.allows(self.lower_bound()) { Ok(self.lower_bound()) } else { Err(Stop::Length) }
    }

    /// Whether a solution may have `length` moves.
    pub(crate) fn allows(&self, length: u32) -> bool {
        self.limits.max_length.is_none_or(|most| length <= most)
    }

    /// Adds to the counts.
    pub fn count(&self, generated: u64, expanded: u64) {
        self.generated.fetch_add(generated, Relaxed);
        self.expanded.fetch_add(expanded, Relaxed);
    }

    /// The work so far.
    pub fn statistics(&self) -> Statistics {
        let (generated, expanded) = (self.generated.load(Relaxed), self.expanded.load(Relaxed));
        Statistics { generated, expanded, elapsed: self.start.elapsed() }
    }

    /// Reports progress if that is due, and tells if it is time to stop.
    pub fn check(&self) -> Result<(), Stop> {
        if self.limits.cancel.is_some_and(|cancel| cancel.is_cancelled()) {
            return Err(Stop::Cancelled);
        }
        if self.limits.time.is_some_and(|limit| self.start.elapsed() >= limit) {
            return Err(Stop::Time);
        }
        if let Some(report) = self.limits.progress {
            let tick = self.start.elapsed().as_millis() as u64 / REPORT_EVERY_MS;
            if self.last_report.fetch_max(tick, Relaxed) < tick {
                report(&Progress {
                    lower_bound: self.lower_bound(),
                    statistics: self.statistics(),
                });
            }
        }
        Ok(())
    }

    pub(crate) fn error(&self, stop: Stop) -> Error {
        Error::Stopped { stop, lower_bound: self.lower_bound(), statistics: self.statistics() }
    }
}

/// A watch, and the account in which the work is weighed against the price of better tables.
#[derive(Clone, Copy)]
pub(crate) struct Meter<'a> {
    pub watch: &'a Watch<'a>,
    pub account: Option<(&'a AtomicU64, u64)>,
}

impl<'a> Meter<'a> {
    pub fn count(self, generated: u64, expanded: u64) {
        if let Some((spent, _)) = self.account {
            spent.fetch_add(generated, Relaxed);
        }
        self.watch.count(generated, expanded);
    }

    pub fn check(self) -> Result<(), Halt> {
        self.watch.check()?;
        match self.account {
            Some((spent, price)) if spent.load(Relaxed) >= price => Err(Halt::Upgrade),
            _ => Ok(()),
        }
    }

    pub fn tally(self) -> Tally<'a> {
        Tally { meter: self, generated: 0, expanded: 0 }
    }
}

/// Counts that a search keeps node by node, and that reach the meter a slice at a time.
pub(crate) struct Tally<'a> {
    meter: Meter<'a>,
    pub generated: u64,
    pub expanded: u64,
}

impl Tally<'_> {
    #[inline(always)]
    pub fn check(&mut self) -> Result<(), Halt> {
        if self.generated < SLICE {
            return Ok(());
        }
        *self = self.meter.tally();
        self.meter.check()
    }
}

impl Drop for Tally<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.meter.count(self.generated, self.expanded);
    }
}
