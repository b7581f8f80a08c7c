//! The algorithms, put together from the search core's parts.

use std::sync::Mutex;

use fifteen_puzzle::{Move, Problem};
use fifteen_search::{
    AStar, AStarError, Beam, Direction, Job, NodeCounts, Pruning, Root, Schedule, Subtree, Task,
    Weight, first_solution,
};

use crate::error::Error;
use crate::limits::{Limits, Stop};
use crate::listing::Listing;
use crate::options::Algorithm;
use crate::resources::Resources;
use crate::roots;
use crate::search::{Halt, NODES_BETWEEN_CHECKS, Search};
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
    search.run(problem, |search, root| match algorithm {
        Algorithm::Ida => ida(search, &mut schedule(search, root)),
        Algorithm::AStar => a_star(search, &root),
        Algorithm::PlainIda => plain_ida(search, &root),
        Algorithm::Quick => within_max_length(search, root, problem.quick_solution()),
        Algorithm::Weighted(weight) => {
            let moves = weighted(search, &root, weight, problem.quick_solution())?;
            within_max_length(search, root, moves)
        }
    })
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

pub(crate) fn schedule(search: &Search, root: Root) -> Schedule {
    Schedule::new(root, Pruning::Duplicates, &mut search.proof())
}

/// The schedule's next task, once the limits allow it.
pub(crate) fn next_task<'a>(search: &Search, schedule: &'a mut Schedule) -> Result<Task<'a>, Halt> {
    if schedule.wants_rivals() {
        schedule.add_rivals(roots::rivals(search)?, &mut search.proof());
    }
    if schedule.wants_portfolios()
        && let Some(portfolios) = roots::portfolios(search)?
    {
        schedule.add_portfolios(portfolios, &mut search.proof());
    }
    search.check_bound()?;
    search.add_counts(schedule.sample_if_due(search.lower_bound()));
    Ok(schedule.next_task(&mut search.proof()))
}

/// IDA* with every speed-up.
pub(crate) fn ida(search: &Search, schedule: &mut Schedule) -> Result<Vec<Move>, Halt> {
    loop {
        let task = next_task(search, schedule)?;
        let beam = beam_before(search, &task)?;
        match find_one(search, task, beam)? {
            Subtree::Solved(moves) => return Ok(moves),
            Subtree::NoSolution(counts) => schedule.record(counts.generated),
        }
        search.check_and_upgrade()?;
    }
}

/// On the largest boards with tables, the last iteration is most of the work, and a beam search
/// often cuts it short. Its breadth makes it cost a small share of the iteration.
fn beam_before(search: &Search, task: &Task) -> Result<Option<Beam>, Error> {
    const BREADTHS: (u64, u64) = (32, 200_000);
    let (bound, cells) = (task.job.bound(), task.job.start().size().cells());
    let breadth = (task.expected_nodes / 100 / u64::from(bound.max(1))).min(BREADTHS.1);
    let is_worthwhile =
        task.most_nodes.is_none() && (17..=25).contains(&cells) && breadth >= BREADTHS.0;
    if !is_worthwhile {
        return Ok(None);
    }
    let combined = roots::combined(search, task.root.direction())?;
    Ok(Some(Beam::new(combined.as_ref().unwrap_or(task.root), bound, breadth as usize)))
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

/// On a large board, the `quick` solution may be the only one within reach.
fn weighted(
    search: &Search,
    root: &Root,
    weight: Weight,
    quick: Vec<Move>,
) -> Result<Vec<Move>, Halt> {
    if weight.allows(quick.len(), search.lower_bound()) {
        return Ok(quick);
    }
    let moves = a_star(search, root)?;
    Ok(if quick.len() < moves.len() { quick } else { moves })
}

/// That `moves` are too many says nothing about the board, so then the optimal search decides.
fn within_max_length(search: &Search, root: Root, moves: Vec<Move>) -> Result<Vec<Move>, Halt> {
    match search.timer.limits().allow(moves.len() as u32) {
        true => Ok(moves),
        false => ida(search, &mut schedule(search, root)),
    }
}
