//! Random boards at a given distance from the goal.
//!
//! The board must depend on the generator alone. Which optimal solution a search finds depends on
//! the tables and the threads, so only its length is used here, or else the first in a fixed order.

use fifteen_puzzle::{Board, Goal, Move, Problem, Random, Size};

use crate::algorithms::{first_optimum, solve};
use crate::error::Error;
use crate::limits::{Limits, Timer};
use crate::options::Algorithm;
use crate::resources::Resources;

/// The longest run of tries that may bring the board no further from the goal.
const MOST_IDLE_TRIES: usize = 20_000;

/// No 15-puzzle needs more moves (Korf and Schultze, 2005) for a goal with the blank in a corner.
/// A climb would take hours to find that out.
const FIFTEEN_DIAMETER: usize = 80;

/// A longer walk would leap far past what a search can check.
const LONGEST_WALK: usize = 64;

/// Climbs away from the goal by random changes, keeping those that lead no closer.
pub(crate) fn scramble(
    resources: &Resources,
    goal: &Board,
    length: usize,
    rng: &mut impl Random,
    limits: &Limits,
) -> Result<Option<Board>, Error> {
    if goal.size() == Size::FIFTEEN && length > FIFTEEN_DIAMETER + to_corner(goal) {
        return Ok(None);
    }
    let timer = Timer::start(limits);
    let limits_left = || Limits { time: timer.time_left(), ..*limits };
    let (mut board, mut distance) = (goal.clone(), 0);
    let (mut furthest, mut idle_tries) = (0, 0);
    while distance < length {
        // Tiles trade places only on boards where any arrangement is quick to solve.
        let tried = if idle_tries > 8 && goal.size().cells() <= 16 && rng.below(2) == 0 {
            with_three_rotated(&board, rng)
        } else {
            let steps = length - distance + rng.below(idle_tries.min(8) + 1);
            after_walk(&board, steps.min(LONGEST_WALK), rng)
        };
        let problem = Problem::new(tried, &Goal::Board(goal.clone()))
            .expect("moves and even swaps keep a board solvable");
        let tried_distance =
            solve(resources, Algorithm::Ida, &problem, &limits_left())?.moves.len();
        if tried_distance > length {
            let moves = first_optimum(resources, &problem, &limits_left())?.moves;
            return Ok(problem.start().after(&moves[..tried_distance - length]).ok());
        }

        idle_tries = if tried_distance > furthest { 0 } else { idle_tries + 1 };
        furthest = furthest.max(tried_distance);
        if idle_tries > MOST_IDLE_TRIES {
            return Ok(None);
        }
        // Now and then a step back gets the climb off a local summit.
        if tried_distance >= distance || tried_distance + 2 >= distance && rng.below(32) == 0 {
            (board, distance) = (problem.start().clone(), tried_distance);
        }
    }
    Ok(Some(board))
}

/// The moves that take the blank to the nearest corner.
fn to_corner(board: &Board) -> usize {
    let size = board.size();
    let (row, column) = size.coordinates(board.blank());
    row.min(size.height() - 1 - row) + column.min(size.width() - 1 - column)
}

/// The board after random moves, none of which undoes the one before.
fn after_walk(board: &Board, steps: usize, rng: &mut impl Random) -> Board {
    let (mut board, mut last) = (board.clone(), None);
    for _ in 0..steps {
        last = loop {
            let step = Move::ALL[rng.below(4)];
            if Some(step.opposite()) != last && board.slide(step).is_ok() {
                break Some(step);
            }
        };
    }
    board
}

fn with_three_rotated(board: &Board, rng: &mut impl Random) -> Board {
    let mut cells = Vec::from_iter((0..board.size().cells()).filter(|&cell| cell != board.blank()));
    rng.shuffle(&mut cells);
    let mut tiles = board.tiles().to_vec();
    tiles.swap(cells[0], cells[1]);
    tiles.swap(cells[1], cells[2]);
    Board::new(board.size(), tiles).expect("swaps keep each tile")
}
