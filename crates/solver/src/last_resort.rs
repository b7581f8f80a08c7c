//! A solution for a search that has stopped without one.

use std::time::Duration;

use fifteen_puzzle::{Move, Position, Problem};
use fifteen_search::beam::BeamState;

use crate::error::Error;
use crate::timed_beam::{Allowance, TimedBeam};

/// The limit has been reached, so a beam gets only what nobody will notice: the time that the
/// search took divided by this, and never much.
const SEARCH_TIME_DIVISOR: u32 = 30;
const MOST: Allowance = Allowance { time: Duration::from_millis(50), bytes: 8 << 20 };

pub(crate) fn with_last_resort<T>(
    problem: &Problem,
    mut result: Result<T, Error>,
) -> Result<T, Error> {
    if let Err(Error::Stopped { best: best @ None, statistics, .. }) = &mut result {
        let time = MOST.time.min(statistics.elapsed / SEARCH_TIME_DIVISOR);
        *best = Some(quick_or_beam(&problem.position(), Allowance { time, ..MOST }));
    }
    result
}

fn quick_or_beam(start: &Position, allowance: Allowance) -> Vec<Move> {
    let quick = start.quick_solution();
    if !allowance.is_enough_for(start.size(), quick.len()) {
        return quick;
    }
    let mut beam = TimedBeam::new(start, 0, quick.len(), allowance);
    loop {
        match beam.advance(quick.len()).0 {
            BeamState::Searching => {}
            BeamState::Solved(moves) if moves.len() < quick.len() && start.is_solved_by(&moves) => {
                return moves;
            }
            BeamState::Solved(_) | BeamState::DiedOut => return quick,
        }
    }
}
