//! One problem's search, whatever the algorithm: its proof, its counts, its limits and its tables.

mod current_iteration;
mod saving;
mod tables;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use fifteen_puzzle::{Move, Position, Problem};
use fifteen_search::heuristic::Max;
use fifteen_search::{Direction, Job, NodeCounts, Proof, Root};

use crate::best::Best;
use crate::error::Error;
use crate::heuristics::Heuristics;
use crate::iteration::Iteration;
use crate::limits::{Cancel, Limits, Progress, Stop, Timer};
use crate::resources::Resources;
use crate::solution::{Solution, Statistics};
use crate::weight::Weight;

pub(crate) use saving::{SavedSearch, Saver};

/// The nodes that a thread generates between two calls of [`Search::check_and_upgrade`].
pub(crate) const NODES_BETWEEN_CHECKS: u64 = 16_384;

/// About as many nodes as take the time of walking downhill in the tables.
const NODES_WITHOUT_TABLES: u64 = 200;

/// A search of fewer nodes is over long before a report of its progress is due.
const NODES_BEFORE_REPORTS: u64 = 200;

/// How often a search that waits for tables looks at its limits.
pub(crate) const WAIT_BETWEEN_CHECKS: Duration = Duration::from_millis(5);

/// Why an algorithm returns early.
#[derive(Debug)]
pub(crate) enum Halt {
    Stopped(Stop),
    /// It is to start again, from the bound that it has proven, with better tables.
    NewTables,
    Failed(Error),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Halt {
        Halt::Stopped(stop)
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Failed(error)
    }
}

/// What the threads that work on one problem share.
pub(crate) struct Search<'a> {
    pub resources: &'a Resources,
    pub timer: Timer<'a>,
    start: Position,
    proof: Mutex<Proof>,
    /// The latest of IDA*'s iterations.
    iteration: Mutex<Option<Iteration>>,
    best: Best,
    /// How far above the lower bound a solution may be.
    weight: Weight,
    /// The time at which it is to give the best solution that it has, if there is one.
    deadline: Option<Duration>,
    generated: AtomicU64,
    expanded: AtomicU64,
    forwards: Arc<Heuristics>,
    /// The count of nodes at which those are given up for the best that there are.
    switches_at: u64,
    /// Those for the reverse problem, once it has been tried.
    backwards: OnceLock<Arc<Heuristics>>,
    /// Set by an algorithm that has come too far to start again.
    keeps_its_tables: AtomicBool,
    saver: Option<&'a Saver<'a>>,
    /// The work of earlier runs, if it was restored.
    earlier: Statistics,
}

impl<'a> Search<'a> {
    pub fn new(
        resources: &'a Resources,
        problem: &Problem,
        limits: &Limits<'a>,
    ) -> Result<Search<'a>, Error> {
        let start = problem.position();
        // Opening the tables is the solver's work, and is not counted against the first board.
        let heuristics = resources.heuristics.get(start.size(), start.blank_home())?;
        Ok(Search::with(heuristics, resources, start, limits))
    }

    /// The same, but a board that looks near its goal tries a few nodes without tables first. That
    /// often solves it in less time than it takes to walk downhill in them.
    pub fn without_tables_if_easy(
        resources: &'a Resources,
        problem: &Problem,
        limits: &Limits<'a>,
    ) -> Result<Search<'a>, Error> {
        let start = problem.position();
        let (size, blank_home) = (start.size(), start.blank_home());
        let looks_easy = start.manhattan_distance() as usize <= size.cells();
        match looks_easy.then(|| resources.heuristics.without_tables(size, blank_home)).flatten() {
            Some(heuristics) => {
                let search = Search::with(heuristics, resources, start, limits);
                Ok(Search { switches_at: NODES_WITHOUT_TABLES, ..search })
            }
            None => Search::new(resources, problem, limits),
        }
    }

    fn with(
        heuristics: Arc<Heuristics>,
        resources: &'a Resources,
        start: Position,
        limits: &Limits<'a>,
    ) -> Search<'a> {
        Search {
            resources,
            timer: Timer::start(limits),
            forwards: heuristics,
            switches_at: u64::MAX,
            backwards: OnceLock::new(),
            proof: Mutex::new(Proof::new(start.clone())),
            iteration: Mutex::new(None),
            best: Best::none(),
            weight: Weight::ONE,
            deadline: None,
            start,
            // The start itself.
            generated: AtomicU64::new(1),
            expanded: AtomicU64::new(0),
            keeps_its_tables: AtomicBool::new(false),
            saver: None,
            earlier: Statistics::default(),
        }
    }

    /// Runs `algorithm` on ever better tables until it ends, and checks what it finds.
    pub fn run(
        self,
        problem: &Problem,
        algorithm: impl Fn(&Search, Root) -> Result<Vec<Move>, Halt>,
    ) -> Result<Solution, Error> {
        let first = self.begin().and_then(|root| algorithm(&self, root));
        self.run_after(first, problem, algorithm)
    }

    /// The same, after a first run that has ended with `result`.
    pub fn run_after(
        mut self,
        mut result: Result<Vec<Move>, Halt>,
        problem: &Problem,
        algorithm: impl Fn(&Search, Root) -> Result<Vec<Move>, Halt>,
    ) -> Result<Solution, Error> {
        while let Err(Halt::NewTables) = result {
            self.switch_tables()?;
            result = self.begin().and_then(|root| algorithm(&self, root));
        }
        self.conclude(problem, result)
    }

    /// The start under the first of the heuristics, once the search may begin with those.
    pub fn begin(&self) -> Result<Root, Halt> {
        let root = self.first_root()?;
        self.proof().raise_to_estimate(&root);
        self.check_bound()?;
        self.check_and_upgrade()?;
        Ok(root)
    }

    pub fn first_root(&self) -> Result<Root, Error> {
        self.root(self.forwards.alternatives[0].clone(), Direction::Forwards)
    }

    /// `heuristic` must come from [`heuristics_for`](Self::heuristics_for), so that its files are checked.
    pub fn root(&self, heuristic: Arc<Max>, direction: Direction) -> Result<Root, Error> {
        Ok(Root::new(heuristic, &self.start, direction)?)
    }

    pub fn proof(&self) -> MutexGuard<'_, Proof> {
        self.proof.lock().expect("no thread panics while it holds the proof")
    }

    pub fn lower_bound(&self) -> u32 {
        self.proof().lower_bound()
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The shortest solution so far.
    pub fn best(&self) -> Option<Vec<Move>> {
        self.best.moves()
    }

    /// Its length, once there is at least the quick solution.
    pub fn best_length(&self) -> Result<usize, Error> {
        self.offer_quick_if_none()?;
        Ok(self.best.length().expect("a solution has been offered"))
    }

    pub fn offer_quick_if_none(&self) -> Result<(), Error> {
        match self.best.length() {
            None => self.offer(self.start.quick_solution()),
            Some(_) => Ok(()),
        }
    }

    /// Takes a solution if it is the shortest so far, and tells whoever asked to hear of that.
    pub fn offer(&self, moves: Vec<Move>) -> Result<(), Error> {
        self.best.offer(moves, |moves| {
            if !self.start.is_solved_by(moves) {
                return Err(Error::Inconsistent);
            }
            if let Some(listener) = self.timer.limits().improvement {
                listener(&self.solution(moves.to_vec())?);
            }
            Ok(())
        })
    }

    /// From now on a solution within `weight` of the lower bound will do.
    pub fn settle_for(&mut self, weight: Weight) {
        self.weight = weight;
    }

    /// Unlike a time limit this stops nothing, but no wait for tables goes beyond it.
    pub fn set_deadline(&mut self, deadline: Duration) {
        self.deadline = Some(deadline);
    }

    /// Whether the best solution so far is proven to be good enough.
    pub fn is_settled(&self) -> bool {
        self.best.length().is_some_and(|length| {
            self.timer.limits().allow(length as u32)
                && self.weight.allows(length, self.lower_bound())
        })
    }

    /// That solution, if it is.
    pub fn settled_solution(&self) -> Option<Vec<Move>> {
        self.is_settled().then(|| self.best()).flatten()
    }

    /// A beam's nodes do not pay for better tables, since it uses none.
    pub fn add_beam_counts(&self, more: NodeCounts) {
        self.generated.fetch_add(more.generated, Relaxed);
        self.expanded.fetch_add(more.expanded, Relaxed);
    }

    pub fn counts(&self) -> NodeCounts {
        NodeCounts {
            generated: self.generated.load(Relaxed),
            expanded: self.expanded.load(Relaxed),
        }
    }

    pub fn add_counts(&self, more: NodeCounts) {
        let before = self.generated.fetch_add(more.generated, Relaxed);
        self.expanded.fetch_add(more.expanded, Relaxed);
        if let Some(upgrade) = &self.forwards.upgrade {
            upgrade.charge(before, before + more.generated);
        }
    }

    pub fn set_counts(&self, counts: NodeCounts) {
        self.generated.store(counts.generated, Relaxed);
        self.expanded.store(counts.expanded, Relaxed);
    }

    fn statistics(&self) -> Statistics {
        let NodeCounts { generated, expanded } = self.counts();
        Statistics {
            generated,
            expanded,
            elapsed: self.earlier.elapsed.saturating_add(self.timer.elapsed()),
        }
    }

    /// Halts once it is proven that the solution is longer than the limits allow.
    pub fn check_bound(&self) -> Result<(), Halt> {
        match self.lower_bound() {
            bound if bound > Job::MAX_BOUND => Err(Error::Inconsistent.into()),
            bound if !self.timer.limits().allow(bound) => Err(Stop::Length.into()),
            _ => Ok(()),
        }
    }

    /// Whether [`check_and_upgrade`](Self::check_and_upgrade) will look at the timer. Reading the
    /// clock is a good part of what an easy board costs.
    pub fn needs_the_time(&self) -> bool {
        let limits = self.timer.limits();
        limits.time.is_some()
            || limits.cancel.is_some_and(Cancel::is_cancelled)
            || self.generated.load(Relaxed) >= NODES_BEFORE_REPORTS
    }

    /// Halts at a limit, and reports the progress if that is due.
    pub fn check_limits(&self) -> Result<(), Halt> {
        self.timer.check()?;
        if self.timer.is_report_due() {
            let (lower_bound, statistics) = (self.lower_bound(), self.statistics());
            let (size, best_length) = (self.start.size(), self.best.length());
            let outlook = self.outlook(lower_bound);
            let progress = Progress { size, lower_bound, best_length, outlook, statistics };
            self.check_files()?;
            self.timer.report(&progress);
        }
        Ok(())
    }

    /// The bound is read before the tables are checked, so that it rests on tables that were sound.
    fn solution(&self, moves: Vec<Move>) -> Result<Solution, Error> {
        let (lower_bound, statistics) = (self.lower_bound(), self.statistics());
        self.check_files()?;
        if moves.len() < lower_bound as usize {
            return Err(Error::Inconsistent);
        }
        Ok(Solution { moves, lower_bound, statistics })
    }

    /// No bound leaves the solver unless the tables are seen unchanged after it was proven, and no
    /// moves unless they have been replayed.
    pub fn conclude(
        &self,
        problem: &Problem,
        result: Result<Vec<Move>, Halt>,
    ) -> Result<Solution, Error> {
        let error = match result {
            Ok(moves) if problem.is_solved_by(&moves) => {
                if self.timer.limits().improvement.is_some() {
                    self.offer(moves.clone())?;
                }
                return self.solution(moves);
            }
            Ok(_) => Error::Inconsistent,
            Err(Halt::Stopped(stop)) => {
                self.save()?;
                let (lower_bound, statistics) = (self.lower_bound(), self.statistics());
                Error::Stopped { stop, lower_bound, best: self.best(), statistics }
            }
            Err(Halt::Failed(error)) => error,
            Err(Halt::NewTables) => unreachable!("the search goes on with those"),
        };
        self.check_files()?;
        Err(error)
    }
}
