//! The ends of a problem and the heuristics that a search can choose from, beyond its first.

use std::sync::Arc;

use fifteen_search::heuristic::Max;
use fifteen_search::{Direction, Portfolio, Root};

use crate::error::Error;
use crate::extras::Extras;
use crate::search::{Halt, Search, WAIT_BETWEEN_CHECKS};

/// The start under the other partitions, and the goal under all of them.
pub(crate) fn rivals(search: &Search) -> Result<Vec<Root>, Error> {
    search.open_reverse_tables()?;
    let mut roots = Vec::new();
    for (direction, first) in [(Direction::Forwards, 1), (Direction::Backwards, 0)] {
        let Some(heuristics) = search.heuristics_for(direction) else { continue };
        for heuristic in &heuristics.alternatives[first..] {
            roots.push(search.root(heuristic.clone(), direction)?);
        }
    }
    Ok(roots)
}

/// Each end of the problem under the set's extra tables, if it has any. `None` if they are not open
/// yet, and the search has no time to wait.
pub(crate) fn portfolios(search: &Search) -> Result<Option<Vec<Portfolio>>, Halt> {
    let mut portfolios = Vec::new();
    for direction in [Direction::Forwards, Direction::Backwards] {
        let heuristics = search.heuristics_for(direction);
        let Some(extras) = heuristics.and_then(|it| it.extras.as_ref()) else { continue };
        let Some(every_term) = wait_for(extras, search)? else { return Ok(None) };
        portfolios.push(Portfolio::new(search.root(every_term, direction)?, extras.usual_terms()));
    }
    Ok(Some(portfolios))
}

/// A search with a time limit waits only during the first quarter of that.
fn wait_for(extras: &Arc<Extras>, search: &Search) -> Result<Option<Arc<Max>>, Halt> {
    let timer = &search.timer;
    loop {
        let to_spare = timer.limits().time.map(|limit| (limit / 4).saturating_sub(timer.elapsed()));
        let time = to_spare.unwrap_or(WAIT_BETWEEN_CHECKS).min(WAIT_BETWEEN_CHECKS);
        let every_term = extras.wait(time)?;
        if every_term.is_some() || time.is_zero() {
            return Ok(every_term);
        }
        search.check_limits()?;
    }
}
