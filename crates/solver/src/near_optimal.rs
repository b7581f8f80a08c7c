//! Solutions that need not be optimal: beams shorten them, while IDA* raises the lower bound.
//!
//! The two take turns, in rounds that grow geometrically. So an easy board is done early, a good
//! solution is known early, and most of the time still goes to the last and widest beams.

use std::time::Duration;

use fifteen_puzzle::{Move, Problem};
use fifteen_search::Schedule;

use crate::beams;
use crate::build_budget::NODE_TIME;
use crate::error::Error;
use crate::ida::{ida, schedule};
use crate::limits::Stop;
use crate::search::{Halt, Search};
use crate::solution::Solution;
use crate::timed_beam::Allowance;
use crate::weight::Weight;

/// Enough for IDA* to solve most 15-puzzles, before anything is spent on beams.
const FIRST_TURN: Duration = Duration::from_micros(500);
/// Each round of [`best_within`] ends this many times as late as the one before.
const ROUND_GROWTH: u32 = 10;
/// Short of a proof, a higher bound is only nice to have. IDA* then gets the beams' time
/// divided by this.
const BOUND_TIME_DIVISOR: u32 = 4;
/// When only the whole time divided by this is left, another round would gain nothing.
const UNUSED_TIME_DIVISOR: u32 = 50;
/// A wider beam would mostly wait for memory. Spare time goes on more beams instead.
const MOST_BYTES: u64 = 1 << 30;

/// The shortest solution that can be found in `time`.
pub(crate) fn best_within(
    mut search: Search,
    problem: &Problem,
    time: Duration,
) -> Result<Solution, Error> {
    let deadline = before_the_limit(&search, time);
    search.set_deadline(deadline);
    search.run(problem, |search, root| take_turns(search, schedule(search, root), deadline))
}

fn take_turns(
    search: &Search,
    mut schedule: Schedule,
    deadline: Duration,
) -> Result<Vec<Move>, Halt> {
    let time_left = || deadline.saturating_sub(search.timer.elapsed());
    let mut proof_turn = FIRST_TURN.min(time_left() / BOUND_TIME_DIVISOR);
    // A beam that stalls ends with the quick solution from there, so it must leave time for that.
    let mut quick_time = Duration::ZERO;
    loop {
        prove_for(search, &mut schedule, proof_turn)?;
        let before = search.timer.elapsed();
        search.offer_quick_if_none()?;
        quick_time = quick_time.max(search.timer.elapsed() - before);
        if search.is_settled() || time_left() <= quick_time.max(deadline / UNUSED_TIME_DIVISOR) {
            let moves = search.best().expect("there is the quick solution");
            let is_allowed = search.timer.limits().allow(moves.len() as u32);
            return if is_allowed { Ok(moves) } else { Err(Stop::Time.into()) };
        }
        let round = next_round(search, deadline).min(time_left().saturating_sub(quick_time));
        beams::improve(search, Allowance { time: round, bytes: MOST_BYTES }, 0)?;

        // If a proof looks possible it may take half of the time, which leaves enough if it is not.
        let nodes = schedule.forecast((search.best_length()? as u32).saturating_sub(2)).nodes;
        let seconds = nodes * NODE_TIME.as_secs_f64() / search.resources.threads.limit() as f64;
        proof_turn = match time_left() / 2 {
            half if seconds < half.as_secs_f64() => half,
            _ => time_left().min(round / BOUND_TIME_DIVISOR),
        };
    }
}

/// The time for the next round of beams. The rounds' ends are counted back from the deadline.
fn next_round(search: &Search, deadline: Duration) -> Duration {
    let elapsed = search.timer.elapsed();
    let mut end = deadline;
    while end / ROUND_GROWTH > 2 * elapsed.max(FIRST_TURN) {
        end /= ROUND_GROWTH;
    }
    end.saturating_sub(elapsed)
}

/// The first solution that is proven to be at most `weight` times as long as the shortest.
pub(crate) fn within_weight(
    mut search: Search,
    problem: &Problem,
    weight: Weight,
) -> Result<Solution, Error> {
    search.settle_for(weight);
    search.run(problem, |search, root| {
        let mut schedule = schedule(search, root);
        // Nothing tells which of the two will close the gap, so each turn is as long as all before.
        let so_far = || search.timer.elapsed().max(FIRST_TURN);
        loop {
            search.offer_quick_if_none()?;
            if let Some(moves) = search.settled_solution() {
                return Ok(moves);
            }
            let time =
                before_the_limit(search, 2 * so_far()).saturating_sub(search.timer.elapsed());
            beams::improve(search, Allowance { time, bytes: MOST_BYTES }, 0)?;
            prove_for(search, &mut schedule, so_far())?;
        }
    })
}

/// A beam that the time limit cuts off has found nothing, so it must end a little sooner.
fn before_the_limit(search: &Search, end: Duration) -> Duration {
    search.timer.limits().time.map_or(end, |limit| end.min(limit - limit / 20))
}

/// Goes on with IDA* for at most `time`.
fn prove_for(search: &Search, schedule: &mut Schedule, time: Duration) -> Result<(), Halt> {
    match search.timer.limited_to(time, || ida(search, schedule)) {
        Ok(moves) => Ok(search.offer(moves)?),
        // That may have been the search's own time limit.
        Err(Halt::Stopped(Stop::Time)) => search.check_limits(),
        Err(halt) => Err(halt),
    }
}
