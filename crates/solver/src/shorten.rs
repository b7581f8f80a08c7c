//! Shortens a given solution, by solving stretches of it afresh.
//!
//! Any two boards on its way are a problem of their own, and a shorter way between them can be
//! spliced in. Each pass takes stretches twice as long as the last, and the last takes the whole.

use std::time::{Duration, Instant};

use fifteen_puzzle::{Board, Goal, Move, Problem};
use foldhash::HashMap;

use crate::error::Error;
use crate::limits::{Cancel, Limits};
use crate::near_optimal::best_within;
use crate::resources::Resources;
use crate::search::Search;
use crate::solution::{Solution, Statistics};

/// The moves in a stretch of the first pass. So few are solved optimally in microseconds.
const FIRST_STRETCH: usize = 16;

pub(crate) fn shorten(
    resources: &Resources,
    problem: &Problem,
    moves: &[Move],
    time: Duration,
    limits: &Limits,
) -> Result<Solution, Error> {
    if !problem.is_solved_by(moves) {
        return Err(Error::NotASolution);
    }
    let _busy = resources.threads.enter();
    let start_time = Instant::now();
    let time = limits.time.map_or(time, |limit| limit.min(time));
    let mut shortener = Shortener { resources, cancel: limits.cancel, work: Statistics::default() };
    let given = without_loops(problem.start(), moves);
    let mut moves = std::cmp::min_by_key(given, problem.quick_solution(), Vec::len);

    // Half of the time is kept for the whole.
    let mut stretch = FIRST_STRETCH;
    while stretch < moves.len() {
        let passes_left = (moves.len() / stretch).ilog2() + 1;
        let pass_time = (time / 2).saturating_sub(start_time.elapsed()) / passes_left;
        shortener.pass(problem.start(), &mut moves, stretch, pass_time)?;
        stretch *= 2;
    }
    let limits = Limits { time: None, max_length: None, ..*limits };
    let time_left = time.saturating_sub(start_time.elapsed());
    let solution = shortener.improve(problem, moves, time_left, &limits)?;
    let statistics = Statistics { elapsed: start_time.elapsed(), ..shortener.work };
    Ok(Solution { statistics, ..solution })
}

struct Shortener<'a> {
    resources: &'a Resources,
    cancel: Option<&'a Cancel>,
    work: Statistics,
}

impl Shortener<'_> {
    /// Improves each stretch of `length` moves. They overlap by half.
    fn pass(
        &mut self,
        start: &Board,
        moves: &mut Vec<Move>,
        length: usize,
        time: Duration,
    ) -> Result<(), Error> {
        let limits = Limits { cancel: self.cancel, ..Limits::default() };
        let start_time = Instant::now();
        let (mut first, mut board) = (0, start.clone());
        while first + length / 2 < moves.len() && !self.cancel.is_some_and(Cancel::is_cancelled) {
            let Some(time_left) = time.checked_sub(start_time.elapsed()) else { break };
            let stretches_left = (moves.len() - first) / (length / 2);
            let stretch = first..moves.len().min(first + length);
            let old = moves[stretch.clone()].to_vec();
            let end = Goal::Board(board.after(&old).expect("the moves are legal"));
            let problem = Problem::new(board.clone(), &end).expect("the moves lead there");
            let new =
                self.improve(&problem, old, time_left / stretches_left as u32, &limits)?.moves;
            moves.splice(stretch, new);

            let next = moves.len().min(first + length / 2);
            board = board.after(&moves[first..next]).expect("the moves are legal");
            first = next;
        }
        Ok(())
    }

    /// The best solution within `time`, which is no longer than `known`.
    fn improve(
        &mut self,
        problem: &Problem,
        known: Vec<Move>,
        time: Duration,
        limits: &Limits,
    ) -> Result<Solution, Error> {
        let search = Search::new(self.resources, problem, limits)?;
        search.offer(known)?;
        let solution = match best_within(search, problem, time) {
            Err(Error::Stopped { best: Some(moves), lower_bound, statistics, .. }) => {
                Solution { moves, lower_bound, statistics }
            }
            result => result?,
        };
        self.work.generated += solution.statistics.generated;
        self.work.expanded += solution.statistics.expanded;
        Ok(solution)
    }
}

/// The same moves, less those that come back to a board that they have already been on.
fn without_loops(start: &Board, moves: &[Move]) -> Vec<Move> {
    let mut board = start.clone();
    let mut last_visits = HashMap::default();
    for (index, &step) in moves.iter().enumerate() {
        last_visits.insert(board.clone(), index);
        board.slide(step).expect("the moves are legal");
    }
    last_visits.insert(board, moves.len());

    let (mut board, mut kept) = (start.clone(), Vec::new());
    while let Some(&step) = moves.get(last_visits[&board]) {
        board.slide(step).expect("the moves are legal");
        kept.push(step);
    }
    kept
}

#[cfg(test)]
mod tests {
    use fifteen_puzzle::{Rng, Size};

    use super::*;

    #[test]
    fn one_pass_of_short_stretches_saves_moves_on_a_large_board() {
        let goal = Goal::Last.board(Size::new(8, 8).unwrap()).unwrap();
        let problem =
            Problem::new(Board::random(&goal, &mut Rng::with_seed(1)), &Goal::Last).unwrap();
        let resources = Resources::new(Default::default());
        let mut shortener =
            Shortener { resources: &resources, cancel: None, work: Default::default() };
        let before = without_loops(problem.start(), &problem.quick_solution());
        let mut moves = before.clone();
        shortener.pass(problem.start(), &mut moves, FIRST_STRETCH, Duration::MAX).unwrap();
        assert!(problem.is_solved_by(&moves) && moves.len() < before.len());
    }
}
