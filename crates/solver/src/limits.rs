//! When one search gives up, and who hears of it meanwhile.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use fifteen_puzzle::Size;

use crate::iteration::Outlook;
use crate::solution::{Solution, Statistics};

const REPORT_INTERVAL: Duration = Duration::from_millis(100);

/// The end of a turn, while none is being taken.
const NO_TURN: u64 = u64::MAX;

/// The limits of one search. The default has none.
///
/// ```
/// use fifteen_solver::puzzle::{Goal, Problem};
/// use fifteen_solver::{Error, Limits, Options, Solver, Stop};
///
/// let problem = Problem::new("8 6 7/2 5 4/3 0 1".parse()?, &Goal::Last)?;
/// let limits = Limits { max_length: Some(30), ..Limits::default() };
/// let result = Solver::new(Options::default()).solve_within(&problem, &limits);
/// assert!(matches!(result, Err(Error::Stopped { stop: Stop::Length, lower_bound: 31, .. })));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Default)]
pub struct Limits<'a> {
    /// The longest that it may take.
    pub time: Option<Duration>,
    /// The most moves that a solution may have.
    pub max_length: Option<u32>,
    /// A switch that stops it from another thread.
    pub cancel: Option<&'a Cancel>,
    /// Called about ten times a second, from any of the search's threads.
    pub progress: Option<&'a (dyn Fn(&Progress) + Sync)>,
    /// Called with each solution that is shorter than all before it, in turn, from any of the
    /// search's threads. Its lower bound is the one that has been proven so far.
    pub improvement: Option<&'a (dyn Fn(&Solution) + Sync)>,
}

impl Limits<'_> {
    /// Whether a solution may have `length` moves.
    pub fn allow(&self, length: u32) -> bool {
        self.max_length.is_none_or(|most| length <= most)
    }
}

/// Which limit ended a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Stop {
    #[error("reached the time limit")]
    Time,
    #[error("found nothing within the maximum length")]
    Length,
    #[error("reached the memory limit")]
    Memory,
    #[error("was interrupted")]
    Cancelled,
}

/// Stops the searches that were given it. Clones share one switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Makes the searches return [`Stop::Cancelled`].
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// How far a search has come.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The size of the board.
    pub size: Size,
    /// No solution is shorter than this.
    pub lower_bound: u32,
    /// The length of the shortest solution so far, if there is one.
    pub best_length: Option<usize>,
    /// How long IDA* expects to take, once it can tell.
    pub outlook: Option<Outlook>,
    /// The work so far.
    pub statistics: Statistics,
}

/// Applies [`Limits`] to one search, whose threads can share it.
pub struct Timer<'a> {
    limits: Limits<'a>,
    start: Instant,
    /// The number of the last interval in which a report was due.
    last_report: AtomicU64,
    /// The microseconds since the start at which a part of the search must end.
    end_of_turn: AtomicU64,
}

impl<'a> Timer<'a> {
    /// Starts the clock.
    pub fn start(limits: &Limits<'a>) -> Timer<'a> {
        let (last_report, end_of_turn) = (AtomicU64::new(0), AtomicU64::new(NO_TURN));
        Timer { limits: *limits, start: Instant::now(), last_report, end_of_turn }
    }

    /// The limits that it applies.
    pub fn limits(&self) -> &Limits<'a> {
        &self.limits
    }

    /// The time since the start.
    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// Sets the clock, for a search that has not had the thread to itself.
    pub(crate) fn set_elapsed(&mut self, elapsed: Duration, now: Instant) {
        self.start = now - elapsed;
    }

    /// The time until the limit, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        let end_of_turn = Some(self.end_of_turn.load(Relaxed)).filter(|&end| end != NO_TURN);
        let limit =
            end_of_turn.map(Duration::from_micros).into_iter().chain(self.limits.time).min();
        limit.map(|limit| limit.saturating_sub(self.elapsed()))
    }

    /// Runs `turn` as if the time limit came no later than `time` from now.
    pub(crate) fn limited_to<T>(&self, time: Duration, turn: impl FnOnce() -> T) -> T {
        let end = self.elapsed().saturating_add(time).as_micros();
        self.end_of_turn.store(end.try_into().unwrap_or(NO_TURN), Relaxed);
        let result = turn();
        self.end_of_turn.store(NO_TURN, Relaxed);
        result
    }

    /// Fails once the time is up or the search is cancelled.
    pub fn check(&self) -> Result<(), Stop> {
        if self.limits.cancel.is_some_and(Cancel::is_cancelled) {
            Err(Stop::Cancelled)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }

    /// True for one caller in each tenth of a second, who should [`report`](Self::report).
    pub fn is_report_due(&self) -> bool {
        let interval = (self.elapsed().as_millis() / REPORT_INTERVAL.as_millis()) as u64;
        self.last_report.load(Relaxed) < interval
            && self.last_report.fetch_max(interval, Relaxed) < interval
    }

    /// Tells whoever asked to hear of progress.
    pub fn report(&self, progress: &Progress) {
        if let Some(listener) = self.limits.progress {
            listener(progress);
        }
    }
}
