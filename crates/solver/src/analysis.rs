//! Questions that take several optimal searches.

use std::time::Instant;

use fifteen_puzzle::{Board, Goal, Move, Problem};

use crate::{Algorithm, Error, Limits, Solver, Stop};

/// How far a board is from its goal, and which moves bring it closer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The optimal length.
    pub distance: u32,
    /// The first move of each optimal solution, in sorted order.
    pub best_moves: Vec<Move>,
}

/// The longest run of tries that may bring a scramble no further from the goal.
const MOST_IDLE_TRIES: u32 = 20_000;

fn with_start(start: Board, goal: &Board) -> Problem {
    Problem::new(start, &Goal::Board(goal.clone())).expect("the start came by moves or even swaps")
}

impl Solver {
    fn shortest(&self, start: &Board, goal: &Board, limits: &Limits) -> Result<Vec<Move>, Error> {
        Ok(self.solve_with(Algorithm::Ida, &with_start(start.clone(), goal), limits)?.moves)
    }

    /// The distance of a board that is next to one at `distance`, and so one more or one less.
    fn next_distance(
        &self,
        next: &Board,
        goal: &Board,
        distance: u32,
        limits: &Limits,
    ) -> Result<u32, Error> {
        let Some(closer) = distance.checked_sub(1) else { return Ok(1) };
        match self.shortest(next, goal, &Limits { max_length: Some(closer), ..*limits }) {
            Ok(_) => Ok(closer),
            Err(Error::Stopped { stop: Stop::Length, .. }) => Ok(distance + 1),
            Err(error) => Err(error),
        }
    }

    /// The distance of a problem, and every optimal first move. The limits apply to each search.
    pub fn hint(&self, problem: &Problem, limits: &Limits) -> Result<Hint, Error> {
        let (start, goal) = (problem.start(), problem.goal());
        let known = self.shortest(start, goal, limits)?;
        let (distance, mut best_moves) = (known.len() as u32, Vec::new());
        for (step, next) in
            Move::ALL.into_iter().filter_map(|step| Some((step, start.after(&[step]).ok()?)))
        {
            if known.first() == Some(&step)
                || self.next_distance(&next, goal, distance, limits)? < distance
            {
                best_moves.push(step);
            }
        }
        Ok(Hint { distance, best_moves })
    }

    /// The distance to the goal at the start and after each of `moves`, up to the first illegal one.
    /// The limits apply to each search.
    pub fn distances_along(
        &self,
        problem: &Problem,
        moves: &[Move],
        limits: &Limits,
    ) -> Result<Vec<u32>, Error> {
        let (mut board, goal) = (problem.start().clone(), problem.goal());
        let mut distance = self.shortest(&board, goal, limits)?.len() as u32;
        let mut distances = vec![distance];
        for &step in moves {
            if board.slide(step).is_err() {
                break;
            }
            distance = self.next_distance(&board, goal, distance, limits)?;
            distances.push(distance);
        }
        Ok(distances)
    }

    /// A random board that is exactly `length` moves from `goal`, found by climbing away from it.
    /// It is not uniform among those. `None` if the climb stalls, as it does where there are none.
    pub fn scramble(
        &self,
        goal: &Board,
        length: usize,
        rng: &mut fastrand::Rng,
        limits: &Limits,
    ) -> Result<Option<Board>, Error> {
        let (mut board, mut distance, mut furthest, mut idle_tries) = (goal.clone(), 0, 0, 0);
        let start = Instant::now();
        while distance < length {
            let time = limits.time.map(|time| time.saturating_sub(start.elapsed()));
            // Tiles trade places only on boards where any arrangement is quick to solve.
            let trades = idle_tries > 8 && goal.size().cells() <= 16 && rng.bool();
            let tried = match trades {
                true => with_three_rotated(&board, rng),
                false => after_walk(
                    &board,
                    length - distance + rng.usize(..=idle_tries.min(8) as usize),
                    rng,
                ),
            };
            let moves = self.shortest(&tried, goal, &Limits { time, ..*limits })?;
            idle_tries = if moves.len() > furthest { 0 } else { idle_tries + 1 };
            furthest = furthest.max(moves.len());
            if idle_tries > MOST_IDLE_TRIES {
                return Ok(None);
            }
            // Now and then a step back gets the climb off a local summit.
            if moves.len() >= distance || moves.len() + 2 >= distance && rng.u8(..32) == 0 {
                let surplus = moves.len().saturating_sub(length);
                board = tried.after(&moves[..surplus]).expect("a solution is legal");
                distance = moves.len() - surplus;
            }
        }
        Ok(Some(board))
    }
}

fn after_walk(board: &Board, steps: usize, rng: &mut fastrand::Rng) -> Board {
    // A longer walk would leap far past what a search can check.
    const LONGEST: usize = 64;
    let (mut board, mut last) = (board.clone(), None);
    for _ in 0..steps.min(LONGEST) {
        last = loop {
            let step = Move::ALL[rng.usize(..4)];
            if Some(step.opposite()) != last && board.slide(step).is_ok() {
                break Some(step);
            }
        };
    }
    board
}

fn with_three_rotated(board: &Board, rng: &mut fastrand::Rng) -> Board {
    let mut cells: Vec<_> =
        (0..board.size().cells()).filter(|&cell| cell != board.blank()).collect();
    rng.shuffle(&mut cells);
    let mut tiles = board.tiles().to_vec();
    tiles.swap(cells[0], cells[1]);
    tiles.swap(cells[1], cells[2]);
    Board::new(board.size(), tiles).expect("swaps keep each tile")
}
