//! When one search gives up, and who hears of it meanwhile.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use crate::Statistics;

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
}

/// Stops the searches that were given it. Clones share one switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// Makes the searches return [`Stop::Cancelled`](crate::Stop::Cancelled).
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
    /// No solution is shorter than this.
    pub lower_bound: u32,
    /// The work so far.
    pub statistics: Statistics,
}
