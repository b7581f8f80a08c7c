//! Runs one job of IDA* on as many threads as fall idle.
//!
//! Between two stretches of search, a thread that sees an idle core starts a helper there with half
//! of its work. A helper whose core is wanted for another board hands its work back, and ends.
//! All threads do so when the search halts or is to be saved, which shows what is left of the job.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock};
use std::thread::{self, Scope};

use fifteen_puzzle::Move;
use fifteen_search::{BatchedDfs, Buffers, Job, NodeCounts, Outcome, Root, Subtree, Task};

use crate::search::{Halt, NODES_BETWEEN_CHECKS, Search};

thread_local! {
    /// Allocating a search's memory takes longer than solving an easy board.
    static BUFFERS: Cell<Option<Buffers>> = const { Cell::new(None) };
}

/// Hears a solution, and says whether to look for more.
pub(crate) type Listener<'a> = &'a (dyn Fn(Vec<Move>) -> ControlFlow<()> + Sync);

/// Is asked between two stretches of search, and may know a solution that makes the rest needless.
pub(crate) type Shortcut<'a> = &'a (dyn Fn() -> Result<Option<Vec<Move>>, Halt> + Sync);

/// Runs a task until it is exhausted, or has reached its most nodes, or `listener` has heard enough.
/// Returns the task's own nodes.
pub(crate) fn run(
    search: &Search,
    task: Task,
    shortcut: Option<Shortcut>,
    listener: Listener,
) -> Result<NodeCounts, Halt> {
    let Task { job, root, expected_nodes, most_nodes } = task;
    let shared = SharedTask {
        search,
        root,
        expected_nodes,
        most_nodes: most_nodes.unwrap_or(u64::MAX),
        listener,
        shortcut,
        is_part_of_proof: job.is_part_of_proof(),
        is_pausing: AtomicBool::new(false),
        unassigned: Mutex::new(vec![job]),
        counts: Mutex::default(),
        end: OnceLock::new(),
    };
    // A helper may hand work back while the calling thread is waiting for it.
    while shared.end.get().is_none() && !lock(&shared.unassigned).is_empty() {
        let _resumed_on_drop = thread::scope(|scope| {
            shared.work(scope, Role::Caller);
            search.resources.threads.pause()
        });
        let is_saving = shared.is_pausing.swap(false, Relaxed);
        if is_saving || shared.end.get().is_some_and(Result::is_err) {
            search.note_pause(&lock(&shared.unassigned));
        }
        if is_saving && shared.end.get().is_none() {
            search.save()?;
        }
    }
    let counts = *lock(&shared.counts);
    shared.end.into_inner().unwrap_or(Ok(())).map(|()| counts)
}

/// Runs a task until its first solution.
pub(crate) fn find_one(
    search: &Search,
    task: Task,
    shortcut: Option<Shortcut>,
) -> Result<Subtree, Halt> {
    let first = OnceLock::new();
    let counts = run(search, task, shortcut, &|moves| {
        first.get_or_init(|| moves);
        ControlFlow::Break(())
    })?;
    Ok(first.into_inner().map_or(Subtree::NoSolution(counts), Subtree::Solved))
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Caller,
    Helper,
}

/// What the threads of one task share.
struct SharedTask<'a> {
    search: &'a Search<'a>,
    root: &'a Root,
    expected_nodes: u64,
    most_nodes: u64,
    listener: Listener<'a>,
    shortcut: Option<Shortcut<'a>>,
    is_part_of_proof: bool,
    /// Set while the threads are leaving so that the search can be saved.
    is_pausing: AtomicBool,
    /// The jobs that no thread is running.
    unassigned: Mutex<Vec<Job>>,
    counts: Mutex<NodeCounts>,
    /// Set by the first thread that has a reason for all to stop.
    end: OnceLock<Result<(), Halt>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread panics while it shares work")
}

impl SharedTask<'_> {
    /// Runs unassigned jobs until there are none.
    fn work<'s>(&'s self, scope: &'s Scope<'s, '_>, role: Role) {
        while !self.must_leave(role) {
            let Some(job) = lock(&self.unassigned).pop() else { return };
            let buffers = BUFFERS.take().unwrap_or_default();
            let mut dfs = BatchedDfs::new(job, self.root, buffers).expecting(self.expected_nodes);
            self.run_job(&mut dfs, scope, role);
            BUFFERS.set(Some(dfs.into_buffers()));
        }
    }

    fn must_leave(&self, role: Role) -> bool {
        self.end.get().is_some()
            || self.is_pausing.load(Relaxed)
            || role == Role::Helper && self.search.resources.threads.is_exceeded()
    }

    fn run_job<'s>(&'s self, dfs: &mut BatchedDfs, scope: &'s Scope<'s, '_>, role: Role) {
        loop {
            let outcome = dfs.run(NODES_BETWEEN_CHECKS.min(self.most_nodes));
            self.add_counts(dfs.take_counts());
            match outcome {
                Outcome::Exhausted(exhausted) => return self.search.proof().record(exhausted),
                Outcome::Found(moves) => self.report(moves),
                Outcome::Paused => {}
            }
            self.check();
            if self.end.get().is_some_and(Result::is_ok) {
                return;
            }
            if self.must_leave(role) {
                return lock(&self.unassigned).push(dfs.remaining_job());
            }
            self.start_helper(scope, dfs);
        }
    }

    /// If a core is idle, starts a helper with half of the work. If the system will not start a
    /// thread, the work stays unassigned, and one of those that are running takes it.
    fn start_helper<'s>(&'s self, scope: &'s Scope<'s, '_>, dfs: &mut BatchedDfs) {
        let Some(claim) = self.search.resources.threads.claim_idle() else { return };
        if lock(&self.unassigned).is_empty() {
            let half = dfs.split(&mut self.search.proof());
            lock(&self.unassigned).extend(half);
        }
        let _may_fail = thread::Builder::new().spawn_scoped(scope, move || {
            self.work(scope, Role::Helper);
            drop(claim);
        });
    }

    fn add_counts(&self, more: NodeCounts) {
        self.search.add_counts(more);
        if self.is_part_of_proof {
            self.search.add_to_iteration(more.generated);
        }
        let mut counts = lock(&self.counts);
        *counts += more;
        if counts.generated >= self.most_nodes {
            self.end.get_or_init(|| Ok(()));
        }
    }

    fn report(&self, solution: Vec<Move>) {
        // Another thread may be running a beam, which this calls off.
        if let Err(error) = self.search.offer(solution.clone()) {
            self.end.get_or_init(|| Err(error.into()));
        } else if (self.listener)(solution).is_break() {
            self.end.get_or_init(|| Ok(()));
        }
    }

    fn check(&self) {
        if self.end.get().is_some() {
            return;
        }
        if self.search.is_save_due() {
            self.is_pausing.store(true, Relaxed);
        }
        let shortcut = || self.shortcut.map_or(Ok(None), |shortcut| shortcut());
        match self.search.check_and_upgrade().and_then(|()| shortcut()) {
            Ok(None) => {}
            Ok(Some(solution)) => self.report(solution),
            Err(halt) => drop(self.end.set(Err(halt))),
        }
    }
}
