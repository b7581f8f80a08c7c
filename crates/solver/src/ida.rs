//! IDA* with every speed-up.

use fifteen_puzzle::Move;
use fifteen_search::{Pruning, Root, Schedule, Subtree, Task};

use crate::build_budget::NODE_TIME;
use crate::interludes::Interludes;
use crate::roots;
use crate::search::{Halt, Search};
use crate::work_sharing::find_one;

/// A search that starts again, from a checkpoint or with new tables, repeats its early iterations to
/// find its best root. It spends on them its nodes so far divided by this, within these limits.
const REPEATS_DIVISOR: u64 = 50;
const NODES_FOR_REPEATS: [u64; 2] = [200_000, 50_000_000];

pub(crate) fn schedule(search: &Search, root: Root) -> Schedule {
    let mut schedule = Schedule::new(root, Pruning::Duplicates, &mut search.proof());
    let ([least, most], nodes) = (NODES_FOR_REPEATS, search.counts().generated / REPEATS_DIVISOR);
    if nodes >= least {
        // Repeated iterations are not saved, so they must leave time for new work in a short run.
        let time = search.timer.time_left().into_iter().chain(search.time_between_saves()).min();
        let in_time = time.map_or(most, |time| time.div_duration_f64(4 * NODE_TIME) as u64);
        schedule.repeat_early_iterations(nodes.min(most).min(in_time));
    }
    schedule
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

/// Runs iterations until one finds a solution, or one that was found otherwise is proven good
/// enough. The last iteration is most of the work, so a long search stops for a beam now and then.
/// An iteration that was halted goes on from where it stood.
pub(crate) fn ida(search: &Search, schedule: &mut Schedule) -> Result<Vec<Move>, Halt> {
    if let Some(remainder) = search.remainder() {
        schedule.go_on_with(remainder);
    }
    let interludes = Interludes::new(search);
    let shortcut = || interludes.run_if_due(search).map(|()| search.settled_solution());
    loop {
        if let Some(moves) = search.settled_solution() {
            return Ok(moves);
        }
        let forecast = schedule.forecast(search.lower_bound());
        let task = next_task(search, schedule)?;
        let earlier_nodes = search.note_start_of(&task.job, forecast);
        match find_one(search, task, Some(&shortcut))? {
            Subtree::Solved(moves) => return Ok(moves),
            Subtree::NoSolution(counts) => schedule.record(earlier_nodes + counts.generated),
        }
        search.check_and_upgrade()?;
    }
}
