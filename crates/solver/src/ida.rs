//! IDA* with every speed-up.

use fifteen_puzzle::Move;
use fifteen_search::{Pruning, Root, Schedule, Subtree, Task};

use crate::beams::Interludes;
use crate::roots;
use crate::search::{Halt, Search};
use crate::work_sharing::find_one;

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

/// Runs iterations until one finds a solution, or one that was found otherwise is proven good
/// enough. The last iteration is most of the work, so a long search stops for a beam now and then.
pub(crate) fn ida(search: &Search, schedule: &mut Schedule) -> Result<Vec<Move>, Halt> {
    let interludes = Interludes::new(search);
    let shortcut = || interludes.run_if_due(search).map(|()| search.settled_solution());
    loop {
        if let Some(moves) = search.settled_solution() {
            return Ok(moves);
        }
        match find_one(search, next_task(search, schedule)?, Some(&shortcut))? {
            Subtree::Solved(moves) => return Ok(moves),
            Subtree::NoSolution(counts) => schedule.record(counts.generated),
        }
        search.check_and_upgrade()?;
    }
}
