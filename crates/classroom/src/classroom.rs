//! The entry point: searches, traces, estimates and the audit.

use fifteen_puzzle::{Board, Problem};
use fifteen_solver::{self as solver, Error, Limits, Options, Solver};

use crate::audit::{Audit, AuditError, audit};
use crate::heuristic::{Evaluator, Heuristic, connected};
use crate::recorder::Recorder;
use crate::report::SearchReport;
use crate::search::GraphSearch;
use crate::search::monitor::SearchMonitor;
use crate::strategy::Strategy;
use crate::trace::Trace;

/// Runs the textbook's searches. It keeps the tables that it opens or builds, so make one and
/// share it.
pub struct Classroom {
    /// A solver for each of its heuristics, to evaluate that heuristic.
    solvers: Vec<(solver::Heuristic, Solver)>,
    memory_limit: u64,
}

impl Classroom {
    /// Takes the tables and the memory limit from `options`. The limit applies to each search.
    pub fn new(options: Options) -> Classroom {
        let with = |heuristic| Solver::new(Options { heuristic, ..options.clone() });
        Classroom {
            solvers: solver::Heuristic::ALL.map(|heuristic| (heuristic, with(heuristic))).into(),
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

    /// Runs a search. The [`SearchReport`] tells of a limit reached; only a fault of the tables is an error.
    pub fn search(
        &self,
        strategy: Strategy,
        problem: &Problem,
        limits: &Limits,
    ) -> Result<SearchReport, Error> {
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
        let report = self.run(strategy, problem, limits, Some(&mut recorder))?;
        Ok(recorder.finish(strategy, problem, report))
    }

    /// Checks each heuristic, and two common mistakes, on every board that can reach `goal`.
    pub fn audit(&self, goal: &Board) -> Result<Audit, AuditError> {
        audit(goal, |heuristic| self.evaluator(heuristic, goal, &Limits::default()))
    }

    fn run(
        &self,
        strategy: Strategy,
        problem: &Problem,
        limits: &Limits,
        recorder: Option<&mut Recorder>,
    ) -> Result<SearchReport, Error> {
        let monitor = SearchMonitor::new(problem, limits);
        let heuristic =
            if strategy.algorithm.is_informed() { strategy.heuristic } else { Heuristic::Zero };
        let evaluator = match self.evaluator(heuristic, problem.goal(), limits) {
            Err(Error::Stopped { stop, .. }) => return Ok(monitor.report(Err(stop.into()))),
            evaluator => evaluator?,
        };
        GraphSearch::new(strategy, problem, evaluator, monitor, self.memory_limit, recorder).run()
    }

    fn evaluator(
        &self,
        heuristic: Heuristic,
        goal: &Board,
        limits: &Limits,
    ) -> Result<Evaluator, Error> {
        let wanted = match heuristic {
            Heuristic::Zero => return Ok(Evaluator::Zero),
            Heuristic::Misplaced => return Ok(Evaluator::Misplaced),
            Heuristic::Solver(wanted) => wanted,
        };
        let found = self.solvers.iter().find(|(heuristic, _)| *heuristic == wanted);
        let (_, solver) = found.expect("every heuristic has a solver");
        solver.estimator(&connected(goal.clone(), goal), limits).map(Evaluator::Solver)
    }
}
