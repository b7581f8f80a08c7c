//! Saves a search, so that another run can go on with it.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use fifteen_puzzle::Move;
use fifteen_search::{NodeCounts, Proof};

use super::Search;
use crate::error::Error;
use crate::iteration::Iteration;
use crate::solution::{Solution, Statistics};

const UNPOISONED: &str = "no thread panics while it holds the time";

/// All that a search needs to go on. It holds nothing that depends on the tables or the threads.
pub(crate) struct SavedSearch {
    pub lower_bound: u32,
    pub best: Option<Vec<Move>>,
    pub statistics: Statistics,
    /// The one at the lower bound.
    pub iteration: Option<Iteration>,
}

impl SavedSearch {
    /// That of a search that has ended.
    pub fn of(solution: &Solution) -> SavedSearch {
        let Solution { moves, lower_bound, statistics } = solution.clone();
        SavedSearch { lower_bound, best: Some(moves), statistics, iteration: None }
    }

    /// The best solution, if it is proven optimal.
    pub fn optimum(&self) -> Option<Solution> {
        let SavedSearch { lower_bound, statistics, .. } = *self;
        Some(Solution { moves: self.best.clone()?, lower_bound, statistics })
            .filter(Solution::is_optimal)
    }
}

/// Where and how often a search is saved.
pub(crate) struct Saver<'a> {
    save: &'a (dyn Fn(SavedSearch) -> Result<(), Error> + Sync),
    interval: Duration,
    last_time: Mutex<Instant>,
}

impl<'a> Saver<'a> {
    pub fn new(
        save: &'a (dyn Fn(SavedSearch) -> Result<(), Error> + Sync),
        interval: Duration,
    ) -> Saver<'a> {
        Saver { save, interval, last_time: Mutex::new(Instant::now()) }
    }
}

impl<'a> Search<'a> {
    /// Goes on from `saved`, which must be of the same problem.
    pub fn restore(&mut self, saved: SavedSearch) -> Result<(), Error> {
        let SavedSearch { lower_bound, best, statistics, iteration } = saved;
        let Statistics { generated, expanded, .. } = statistics;
        *self.proof() = Proof::restored(self.start.clone(), lower_bound);
        *self.iteration() = iteration;
        self.set_counts(NodeCounts { generated, expanded });
        self.earlier = statistics;
        best.map_or(Ok(()), |moves| self.offer(moves))
    }

    /// From now on it is saved every so often, and when it stops at a limit.
    pub fn save_with(&mut self, saver: &'a Saver<'a>) {
        self.saver = Some(saver);
    }

    pub fn time_between_saves(&self) -> Option<Duration> {
        self.saver.map(|saver| saver.interval)
    }

    pub fn is_save_due(&self) -> bool {
        self.saver.is_some_and(|it| it.last_time.lock().expect(UNPOISONED).elapsed() >= it.interval)
    }

    /// Like any bound that leaves the solver, a saved one rests on tables that were seen unchanged.
    pub fn save(&self) -> Result<(), Error> {
        let Some(saver) = self.saver else { return Ok(()) };
        let lower_bound = self.lower_bound();
        let iteration = self.iteration().clone().filter(|it| it.bound == lower_bound);
        self.check_files()?;
        (saver.save)(SavedSearch {
            lower_bound,
            best: self.best(),
            statistics: self.statistics(),
            iteration,
        })?;
        *saver.last_time.lock().expect(UNPOISONED) = Instant::now();
        Ok(())
    }
}
