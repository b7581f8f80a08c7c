//! One search's counts, on top of the solver's watch over limits and lower bounds.

use std::mem::take;

use fifteen_puzzle::{Move, Problem};
use fifteen_solver::{Limits, Stop};

use crate::{Failure, Outcome};

const EXPANSIONS_BETWEEN_CHECKS: u64 = 256;

pub(crate) struct Watch<'a> {
    shared: fifteen_solver::Watch<'a>,
    max_length: u32,
    /// The counts since the last check.
    expanded: u64,
    pub generated: u64,
    pub peak_open: usize,
}

impl<'a> Watch<'a> {
    pub fn new(problem: &Problem, limits: &'a Limits<'a>) -> Watch<'a> {
        let shared = fifteen_solver::Watch::new(limits, &problem.position());
        let max_length = limits.max_length.unwrap_or(u32::MAX);
        Watch { shared, max_length, expanded: 0, generated: 0, peak_open: 0 }
    }

    pub fn max_length(&self) -> u32 {
        self.max_length
    }

    /// Records that no solution is shorter than `length`.
    pub fn prove(&mut self, length: u32) -> Result<(), Stop> {
        self.shared.prove(length).map(drop)
    }

    /// Counts an expansion, unless it is time to stop.
    pub fn count_expansion(&mut self) -> Result<(), Stop> {
        if self.expanded.is_multiple_of(EXPANSIONS_BETWEEN_CHECKS) {
            self.shared.count(take(&mut self.generated), take(&mut self.expanded));
            self.shared.check()?;
        }
        self.expanded += 1;
        Ok(())
    }

    pub fn outcome(&self, moves: Result<Vec<Move>, Failure>) -> Outcome {
        let mut statistics = self.shared.statistics();
        statistics.generated += self.generated;
        statistics.expanded += self.expanded;
        Outcome {
            moves,
            lower_bound: self.shared.lower_bound(),
            statistics,
            peak_open: self.peak_open,
        }
    }
}
