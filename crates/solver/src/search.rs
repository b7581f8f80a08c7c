//! One problem's search, whatever the algorithm: its proof, its counts, its limits and its tables.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};
use std::time::Duration;

use fifteen_puzzle::{Move, Position, Problem, Size};
use fifteen_search::heuristic::Max;
use fifteen_search::{Direction, Job, NodeCounts, Proof, Root};

use crate::best::Best;
use crate::build_budget::Upgrade;
use crate::error::Error;
use crate::heuristics::Heuristics;
use crate::limits::{Cancel, Limits, Progress, Stop, Timer};
use crate::resources::Resources;
use crate::solution::{Solution, Statistics};
use crate::weight::Weight;

/// The nodes that a thread generates between two calls of [`Search::check_and_upgrade`].
pub(crate) const NODES_BETWEEN_CHECKS: u64 = 16_384;

/// About the nodes that take as long as a start with tables.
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
            best: Best::none(),
            weight: Weight::ONE,
            deadline: None,
            start,
            // The start itself.
            generated: AtomicU64::new(1),
            expanded: AtomicU64::new(0),
            keeps_its_tables: AtomicBool::new(false),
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

    pub fn open_reverse_tables(&self) -> Result<(), Error> {
        let backwards = self.resources.heuristics.get(self.start.size(), self.start.blank())?;
        self.backwards.get_or_init(|| backwards);
        Ok(())
    }

    /// The reverse problem counts only once its tables are open, and if they are of the same set.
    pub fn heuristics_for(&self, direction: Direction) -> Option<&Arc<Heuristics>> {
        match direction {
            Direction::Forwards => Some(&self.forwards),
            Direction::Backwards => self.backwards.get().filter(|it| it.set == self.forwards.set),
        }
    }

    pub fn heuristics(&self) -> &Arc<Heuristics> {
        &self.forwards
    }

    /// Takes the best heuristics that there are now. The proof carries over, so the tables that it
    /// rests on are checked first.
    pub fn switch_tables(&mut self) -> Result<(), Error> {
        self.check_files()?;
        self.forwards =
            self.resources.heuristics.get(self.start.size(), self.start.blank_home())?;
        self.backwards = OnceLock::new();
        self.switches_at = u64::MAX;
        Ok(())
    }

    /// From now on, [`check_and_upgrade`](Self::check_and_upgrade) never halts for better tables.
    pub fn keep_tables(&self) {
        self.keeps_its_tables.store(true, Relaxed);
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
        Statistics { generated, expanded, elapsed: self.timer.elapsed() }
    }

    /// Halts once it is proven that the solution is longer than the limits allow.
    pub fn check_bound(&self) -> Result<(), Halt> {
        match self.lower_bound() {
            bound if bound > Job::MAX_BOUND => Err(Error::Inconsistent.into()),
            bound if !self.timer.limits().allow(bound) => Err(Stop::Length.into()),
            _ => Ok(()),
        }
    }

    /// Halts at a limit, or for better tables. It has those built once they are demanded or paid for.
    pub fn check_and_upgrade(&self) -> Result<(), Halt> {
        if self.needs_the_time() {
            self.check_limits()?;
        }
        if self.keeps_its_tables.load(Relaxed) {
            return Ok(());
        }
        let is_due = |upgrade: &&Upgrade| self.forwards.is_stand_in || upgrade.is_paid_for();
        if let Some(upgrade) = self.forwards.upgrade.as_ref().filter(is_due) {
            // Waiting leaves the cores to the build. But a search with little time makes better use
            // of it by going on with what is at hand.
            let reserve = 4 * upgrade.expected_time();
            let is_enough = |left: Option<Duration>| left.is_none_or(|left| left > reserve);
            let to_deadline = || self.deadline.map(|end| end.saturating_sub(self.timer.elapsed()));
            // On a large board, a build that ends after the deadline would only take the beams' cores.
            let is_small = self.start.size().cells() <= Size::FIFTEEN.cells();
            if is_enough(to_deadline()) || is_small || self.forwards.is_stand_in {
                self.build_tables(|| {
                    is_enough(self.timer.time_left()) && is_enough(to_deadline())
                })?;
            }
        }
        let is_outgrown = self.generated.load(Relaxed) >= self.switches_at;
        if is_outgrown || self.forwards.is_outdated() { Err(Halt::NewTables) } else { Ok(()) }
    }

    /// Has better tables built, and waits for them for as long as `can_wait`.
    pub fn build_tables(&self, can_wait: impl Fn() -> bool) -> Result<(), Halt> {
        let (cache, threads) = (&self.resources.heuristics, self.resources.threads.limit());
        let Heuristics { size, is_stand_in, .. } = *self.forwards;
        loop {
            cache.start_build(&self.forwards, can_wait(), threads)?;
            // Optional tables are not worth waiting for another size's build first.
            let is_coming = is_stand_in || cache.is_building_for(size);
            if !is_coming || !can_wait() || self.forwards.is_outdated() {
                return Ok(());
            }
            cache.wait_for_build(WAIT_BETWEEN_CHECKS);
            self.check_limits()?;
            // After a build that failed, the next is not yet paid for.
            if !is_stand_in && !cache.is_building_for(size) {
                return Ok(());
            }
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
            let progress = Progress { size, lower_bound, best_length, statistics };
            self.check_files()?;
            self.timer.report(&progress);
        }
        Ok(())
    }

    pub fn check_files(&self) -> Result<(), Error> {
        let mut used = [&self.forwards].into_iter().chain(self.backwards.get());
        used.try_for_each(|heuristics| self.resources.heuristics.check_files(heuristics))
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
