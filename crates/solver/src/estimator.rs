//! A solver's heuristic by itself.

use std::sync::Arc;

use fifteen_puzzle::{Position, Problem};

use crate::error::Error;
use crate::heuristics::Heuristics;
use crate::limits::Limits;
use crate::resources::Resources;
use crate::search::{Halt, Search};

/// A solver's heuristic for one goal, as it stood when this was made.
pub struct Estimator(Arc<Heuristics>);

impl Estimator {
    /// Waits, within the limits, for any tables that the options demand.
    pub(crate) fn new(
        resources: &Resources,
        problem: &Problem,
        limits: &Limits,
    ) -> Result<Estimator, Error> {
        let mut search = Search::new(resources, problem, limits)?;
        while search.heuristics().is_stand_in {
            match search.build_tables(|| true) {
                Ok(()) | Err(Halt::NewTables) => search.switch_tables()?,
                Err(halt) => drop(search.conclude(problem, Err(halt))?),
            }
        }
        Ok(Estimator(search.heuristics().clone()))
    }

    /// A lower bound on the moves from `position`, which has the size and the goal that this was
    /// made for.
    pub fn estimate(&self, position: &Position) -> Result<u32, Error> {
        let mut alternatives = self.0.alternatives.iter();
        let largest = alternatives
            .try_fold(0, |largest, heuristic| heuristic.estimate(position).map(|h| h.max(largest)));
        self.0.check_files()?;
        Ok(largest?)
    }
}
