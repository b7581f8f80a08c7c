//! One search's counts and lower bound, and the limits on them.

use std::time::{Duration, Instant};

use fifteen_puzzle::{Move, Problem};
use fifteen_solver::{Limits, Progress, Statistics, Stop};

use crate::{Failure, Outcome};

const EXPANSIONS_BETWEEN_CHECKS: u64 = 256;
const REPORT_EVERY: Duration = Duration::from_millis(100);

pub(crate) struct Watch<'a> {
    limits: &'a Limits<'a>,
    start: Instant,
    next_report: Duration,
    parity: u32,
    lower_bound: u32,
    expanded: u64,
    pub generated: u64,
    pub peak_open: usize,
}

impl<'a> Watch<'a> {
    pub fn new(problem: &Problem, limits: &'a Limits<'a>) -> Watch<'a> {
        let parity = problem.position().parity() as u32;
        Watch {
            limits,
            start: Instant::now(),
            next_report: REPORT_EVERY,
            parity,
            lower_bound: if problem.start() == problem.goal() { 0 } else { 2 - parity },
            expanded: 0,
            generated: 0,
            peak_open: 0,
        }
    }

    pub fn max_length(&self) -> u32 {
        self.limits.max_length.unwrap_or(u32::MAX)
    }

    /// Records that no solution is shorter than `length`.
    pub fn prove(&mut self, length: u32) -> Result<(), Stop> {
        self.lower_bound = self.lower_bound.max(length + (length + self.parity) % 2);
        if self.lower_bound > self.max_length() { Err(Stop::Length) } else { Ok(()) }
    }

    /// Counts an expansion, unless it is time to stop.
    pub fn count_expansion(&mut self) -> Result<(), Stop> {
        if self.expanded.is_multiple_of(EXPANSIONS_BETWEEN_CHECKS) {
            self.check()?;
        }
        self.expanded += 1;
        Ok(())
    }

    fn check(&mut self) -> Result<(), Stop> {
        let statistics = self.statistics();
        if self.limits.cancel.is_some_and(|cancel| cancel.is_cancelled()) {
            return Err(Stop::Cancelled);
        }
        if self.limits.time.is_some_and(|limit| statistics.elapsed >= limit) {
            return Err(Stop::Time);
        }
        if let Some(report) = self.limits.progress
            && statistics.elapsed >= self.next_report
        {
            self.next_report = statistics.elapsed + REPORT_EVERY;
            report(&Progress { lower_bound: self.lower_bound, statistics });
        }
        Ok(())
    }

    fn statistics(&self) -> Statistics {
        let Watch { generated, expanded, .. } = *self;
        Statistics { generated, expanded, elapsed: self.start.elapsed() }
    }

    pub fn outcome(&self, moves: Result<Vec<Move>, Failure>) -> Outcome {
        let Watch { lower_bound, peak_open, .. } = *self;
        Outcome { moves, lower_bound, statistics: self.statistics(), peak_open }
    }
}
