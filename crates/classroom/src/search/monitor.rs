//! One search's counts and lower bound, and the limits on them.

use fifteen_puzzle::{Move, Position, Problem};
use fifteen_solver::{Limits, Progress, Statistics, Stop, Timer};

use crate::report::{Failure, SearchReport};

const EXPANSIONS_BETWEEN_CHECKS: u64 = 256;

pub(crate) struct SearchMonitor<'a> {
    timer: Timer<'a>,
    start: Position,
    lower_bound: u32,
    expanded: u64,
    pub generated: u64,
    pub peak_open: usize,
}

impl<'a> SearchMonitor<'a> {
    pub fn new(problem: &Problem, limits: &Limits<'a>) -> SearchMonitor<'a> {
        let (timer, start) = (Timer::start(limits), problem.position());
        let lower_bound = start.next_possible_length(0);
        SearchMonitor { timer, start, lower_bound, expanded: 0, generated: 0, peak_open: 0 }
    }

    pub fn max_length(&self) -> Option<u32> {
        self.timer.limits().max_length
    }

    /// Records that no solution is shorter than `length`, and stops the search if that rules out
    /// every solution within the maximum length.
    pub fn prove(&mut self, length: u32) -> Result<(), Stop> {
        if length > self.lower_bound {
            self.lower_bound = self.start.next_possible_length(length);
        }
        if self.timer.limits().allow(self.lower_bound) { Ok(()) } else { Err(Stop::Length) }
    }

    /// Counts an expansion, unless it is time to stop.
    pub fn count_expansion(&mut self) -> Result<(), Stop> {
        if self.expanded.is_multiple_of(EXPANSIONS_BETWEEN_CHECKS) {
            self.timer.check()?;
            if self.timer.is_report_due() {
                let (lower_bound, statistics) = (self.lower_bound, self.statistics());
                let size = self.start.size();
                self.timer.report(&Progress {
                    size,
                    lower_bound,
                    best_length: None,
                    outlook: None,
                    statistics,
                });
            }
        }
        self.expanded += 1;
        Ok(())
    }

    fn statistics(&self) -> Statistics {
        let (generated, expanded) = (self.generated, self.expanded);
        Statistics { generated, expanded, elapsed: self.timer.elapsed() }
    }

    pub fn report(&self, moves: Result<Vec<Move>, Failure>) -> SearchReport {
        let (lower_bound, peak_open) = (self.lower_bound, self.peak_open);
        SearchReport { moves, lower_bound, statistics: self.statistics(), peak_open }
    }
}
