//! The algorithms, put together from the search core's parts.

use std::sync::Mutex;

use fifteen_puzzle::{Move, Problem};
use fifteen_search::{
    AStar, AStarError, Direction, Job, NodeCounts, Pruning, Root, Subtree, Task, first_solution,
};

use crate::checkpoint::Checkpoint;
use crate::error::Error;
use crate::ida::{ida, schedule};
use crate::limits::{Limits, Stop};
use crate::listing::Listing;
use crate::near_optimal::{best_within, within_weight};
use crate::options::Algorithm;
use crate::resources::Resources;
use crate::search::{Halt, NODES_BETWEEN_CHECKS, SavedSearch, Saver, Search};
use crate::solution::Solution;
use crate::work_sharing::{self, find_one};

/// Korf's order of the moves, which his node counts depend on.
const KORFS_ORDER: [Move; 4] = [Move::Up, Move::Left, Move::Right, Move::Down];

pub(crate) fn solve(
    resources: &Resources,
    algorithm: Algorithm,
    problem: &Problem,
    limits: &Limits,
) -> Result<Solution, Error> {
    let _busy = resources.threads.enter();
    let search = match algorithm {
        Algorithm::Ida => Search::without_tables_if_easy(resources, problem, limits)?,
        _ => Search::new(resources, problem, limits)?,
    };
    match algorithm {
        Algorithm::Ida => {
            search.run(problem, |search, root| ida(search, &mut schedule(search, root)))
        }
        Algorithm::AStar => search.run(problem, |search, root| a_star(search, &root)),
        Algorithm::PlainIda => search.run(problem, |search, root| plain_ida(search, &root)),
        Algorithm::Quick => search.run(problem, quick),
        Algorithm::BestWithin(time) => best_within(search, problem, time),
        Algorithm::Weighted(weight) => within_weight(search, problem, weight),
    }
}

/// IDA* that goes on from what the checkpoint has at `index`, and keeps that up to date.
pub(crate) fn solve_with_checkpoint(
    resources: &Resources,
    problem: &Problem,
    limits: &Limits,
    checkpoint: &Checkpoint,
    index: usize,
) -> Result<Solution, Error> {
    let saved = checkpoint.get(index, problem)?;
    let finished = saved.as_ref().and_then(SavedSearch::optimum);
    if let Some(solution) = finished.filter(|it| limits.allow(it.lower_bound)) {
        return Ok(solution);
    }
    let _busy = resources.threads.enter();
    let save = |state| Ok(checkpoint.put(index, problem, state)?);
    let saver = Saver::new(&save, checkpoint.interval());
    let mut search = Search::without_tables_if_easy(resources, problem, limits)?;
    search.save_with(&saver);
    match saved {
        Some(saved) => search.restore(saved)?,
        // Saving at once records the board, so that a run with other boards is refused.
        None => search.save()?,
    }
    let solution = search.run(problem, |search, root| ida(search, &mut schedule(search, root)))?;
    save(SavedSearch::of(&solution))?;
    Ok(solution)
}

/// The first optimal solution in the order D, L, R, U.
pub(crate) fn first_optimum(
    resources: &Resources,
    problem: &Problem,
    limits: &Limits,
) -> Result<Solution, Error> {
    let _busy = resources.threads.enter();
    Search::new(resources, problem, limits)?.run(problem, |search, root| {
        let mut schedule = schedule(search, root);
        let any = ida(search, &mut schedule)?;
        let root = match schedule.leader().direction() {
            Direction::Forwards => schedule.leader(),
            Direction::Backwards => &search.first_root()?,
        };
        Ok(first_in_order(search, root, any, Move::ALL, Pruning::Duplicates)?.0)
    })
}

/// Shows `visit` each optimal solution, and returns the first in the order D, L, R, U.
pub(crate) fn visit_optima(
    resources: &Resources,
    problem: &Problem,
    limits: &Limits,
    visit: impl FnMut(&[Move]) + Send,
) -> Result<Solution, Error> {
    let _busy = resources.threads.enter();
    let listing = Mutex::new(Listing::new(problem, visit));
    Search::new(resources, problem, limits)?.run(problem, |search, root| {
        let mut schedule = schedule(search, root);
        ida(search, &mut schedule)?;
        // Starting again would show some solutions twice.
        search.keep_tables();
        search.check_files()?;

        let root = schedule.leader();
        let job = Job::new(root, search.lower_bound(), Pruning::Undoing);
        let lock = || listing.lock().expect("the visitor did not panic");
        work_sharing::run(search, task(search, job, root), None, &|moves| lock().add(moves))?;
        Ok(lock().first()?)
    })
}

/// A task that is expected to take about as many nodes as the search has so far.
fn task<'a>(search: &Search, job: Job, root: &'a Root) -> Task<'a> {
    Task { job, root, expected_nodes: search.counts().generated, most_nodes: None }
}

/// IDA* as in Korf, "Depth-first iterative-deepening", 1985. His search takes one node at a time.
/// This one covers the same tree in batches, and counts only the nodes that his would generate.
fn plain_ida(search: &Search, root: &Root) -> Result<Vec<Move>, Halt> {
    loop {
        let mut counts = search.counts();
        let job = search.proof().open_iteration(Direction::Forwards, Pruning::Undoing);
        if let Subtree::Solved(any) = find_one(search, task(search, job, root), None)? {
            let (moves, last_iteration) =
                first_in_order(search, root, any, KORFS_ORDER, Pruning::Undoing)?;
            counts += last_iteration;
            search.set_counts(counts);
            return Ok(moves);
        }
        search.check_bound()?;
        search.check_and_upgrade()?;
    }
}

fn first_in_order(
    search: &Search,
    root: &Root,
    any: Vec<Move>,
    order: [Move; 4],
    pruning: Pruning,
) -> Result<(Vec<Move>, NodeCounts), Halt> {
    first_solution(root, any, order, pruning, |job| find_one(search, task(search, job, root), None))
}

fn a_star(search: &Search, root: &Root) -> Result<Vec<Move>, Halt> {
    let halt = |error| match error {
        AStarError::OutOfMemory(_) => Halt::Stopped(Stop::Memory),
        AStarError::Inconsistent(error) => Halt::Failed(error.into()),
    };
    search.resources.pages.run(|pages| {
        let mut a_star = AStar::new(root, pages).map_err(halt)?;
        loop {
            let result = a_star.run(NODES_BETWEEN_CHECKS, &mut search.proof());
            search.add_counts(a_star.take_counts());
            if let Some(moves) = result.map_err(halt)? {
                return Ok(moves);
            }
            search.check_bound()?;
            search.check_and_upgrade()?;
        }
    })
}

/// If the quick solution is too long, that says nothing about the board, so the optimal search decides.
fn quick(search: &Search, root: Root) -> Result<Vec<Move>, Halt> {
    let moves = search.start().quick_solution();
    if search.timer.limits().allow(moves.len() as u32) {
        return Ok(moves);
    }
    search.offer(moves)?;
    ida(search, &mut schedule(search, root))
}
