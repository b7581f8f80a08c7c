//! The library's front door.

use fifteen_puzzle::{Board, Problem};
use fifteen_solver::{self as solver, Error, Limits, Options, Solver};

use crate::heuristic::{Evaluator, connected};
use crate::search::{Search, Watch};
use crate::trace::Recorder;
use crate::{Heuristic, Outcome, Strategy, Trace};

/// Runs the textbook's searches. It keeps the tables that it opens or builds, so make one and
/// share it.
pub struct Classroom {
    manhattan: Solver,
    linear_conflict: Solver,
    pdb: Solver,
    max: Solver,
    memory_limit: u64,
}

impl Classroom {
    /// Takes the tables and the memory limit from `options`. The limit applies to each search.
    pub fn new(options: Options) -> Classroom {
        let with = |heuristic| Solver::new(Options { heuristic, ..options.clone() });
        Classroom {
            manhattan: with(solver::Heuristic::Manhattan),
            linear_conflict: with(solver::Heuristic::LinearConflict),
            pdb: with(solver::Heuristic::Pdb),
            max: with(solver::Heuristic::Max),
            memory_limit: options.memory_limit.unwrap_or_else(Options::default_memory_limit),
        }
    }

    /// A heuristic's value at the start. `None` if it needs tables that this size of board does
    /// not have, or that cannot be built within the limits and the memory.
    pub fn estimate(
        &self,
        heuristic: Heuristic,
        problem: &Problem,
        limits: &Limits,
    ) -> Result<Option<u32>, Error> {
        match self.evaluator(heuristic, problem.goal(), limits) {
            Err(
                Error::NoTables(_)
                | Error::Stopped { .. }
                | Error::Tables(solver::pdb::Error::NoMemory { .. }),
            ) => Ok(None),
            evaluator => evaluator?.estimate(&problem.position()).map(Some),
        }
    }

    /// Runs a search. Reaching a limit is an [`Outcome`]; only a fault of the tables is an error.
    pub fn search(
        &self,
        strategy: Strategy,
        problem: &Problem,
        limits: &Limits,
    ) -> Result<Outcome, Error> {
        self.run(strategy, problem, limits, None)
    }

    /// Runs a search to its end, and records the steps that generate its first `most_nodes` nodes.
    /// Each step keeps a copy of OPEN, so the record grows with the square of that number.
    pub fn trace(
        &self,
        strategy: Strategy,
        problem: &Problem,
        limits: &Limits,
        most_nodes: usize,
    ) -> Result<Trace, Error> {
        let mut recorder = Recorder::new(problem.start(), most_nodes);
        let outcome = self.run(strategy, problem, limits, Some(&mut recorder))?;
        Ok(recorder.finish(strategy, problem, outcome))
    }

    fn run(
        &self,
        strategy: Strategy,
        problem: &Problem,
        limits: &Limits,
        recorder: Option<&mut Recorder>,
    ) -> Result<Outcome, Error> {
        let watch = Watch::new(problem, limits);
        let heuristic =
            if strategy.algorithm.is_informed() { strategy.heuristic } else { Heuristic::Zero };
        let evaluator = match self.evaluator(heuristic, problem.goal(), limits) {
            Err(Error::Stopped { stop, .. }) => return Ok(watch.outcome(Err(stop.into()))),
            evaluator => evaluator?,
        };
        Search::new(strategy, problem, evaluator, watch, self.memory_limit, recorder).run()
    }

    pub(crate) fn evaluator(
        &self,
        heuristic: Heuristic,
        goal: &Board,
        limits: &Limits,
    ) -> Result<Evaluator, Error> {
        let solver = match heuristic {
            Heuristic::Zero => return Ok(Evaluator::Zero),
            Heuristic::Misplaced => return Ok(Evaluator::Misplaced),
            Heuristic::Manhattan => &self.manhattan,
            Heuristic::LinearConflict => &self.linear_conflict,
            Heuristic::Pdb => &self.pdb,
            Heuristic::Max => &self.max,
        };
        solver.estimator(&connected(goal.clone(), goal), limits).map(Evaluator::Solver)
    }
}
