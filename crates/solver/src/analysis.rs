//! Questions that take several optimal searches.

use fifteen_puzzle::{Board, Goal, Move, Problem};

use crate::algorithms::solve;
use crate::error::Error;
use crate::limits::{Limits, Stop};
use crate::options::Algorithm;
use crate::resources::Resources;

/// How far a board is from its goal, and which moves bring it closer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    /// The optimal length.
    pub distance: u32,
    /// The first move of each optimal solution, in sorted order.
    pub best_moves: Vec<Move>,
}

pub(crate) fn hint(
    resources: &Resources,
    problem: &Problem,
    limits: &Limits,
) -> Result<Hint, Error> {
    let known = solve(resources, Algorithm::Ida, problem, limits)?.moves;
    let (distance, mut best_moves) = (known.len() as u32, Vec::new());
    for step in Move::ALL {
        let Ok(next) = problem.start().after(&[step]) else { continue };
        if known.first() == Some(&step)
            || neighbours_distance(resources, next, problem, distance, limits)? < distance
        {
            best_moves.push(step);
        }
    }
    Ok(Hint { distance, best_moves })
}

pub(crate) fn distances_along(
    resources: &Resources,
    problem: &Problem,
    moves: &[Move],
    limits: &Limits,
) -> Result<Vec<u32>, Error> {
    let mut distance = solve(resources, Algorithm::Ida, problem, limits)?.moves.len() as u32;
    let (mut board, mut distances) = (problem.start().clone(), vec![distance]);
    for &step in moves {
        if board.slide(step).is_err() {
            break;
        }
        distance = neighbours_distance(resources, board.clone(), problem, distance, limits)?;
        distances.push(distance);
    }
    Ok(distances)
}

/// The distance of a board that is next to one at `distance`, and so one more or one less.
fn neighbours_distance(
    resources: &Resources,
    neighbour: Board,
    problem: &Problem,
    distance: u32,
    limits: &Limits,
) -> Result<u32, Error> {
    let Some(closer) = distance.checked_sub(1) else { return Ok(1) };
    let goal = Goal::Board(problem.goal().clone());
    let problem = Problem::new(neighbour, &goal).expect("moves keep a board solvable");
    let limits = Limits { max_length: Some(closer), ..*limits };
    match solve(resources, Algorithm::Ida, &problem, &limits) {
        Ok(_) => Ok(closer),
        Err(Error::Stopped { stop: Stop::Length, .. }) => Ok(distance + 1),
        Err(error) => Err(error),
    }
}
