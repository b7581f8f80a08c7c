//! Questions that take several optimal searches.

use fifteen_puzzle::{Board, Goal, Move, Problem};

use crate::algorithms::solve;
use crate::error::Error;
use crate::limits::Limits;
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
        let is_closer = known.first() == Some(&step)
            || is_closer(resources, next, problem.goal(), distance, limits)
                .map_err(as_stop_of(&known))?;
        best_moves.extend(is_closer.then_some(step));
    }
    Ok(Hint { distance, best_moves })
}

pub(crate) fn distances_along(
    resources: &Resources,
    problem: &Problem,
    moves: &[Move],
    limits: &Limits,
) -> Result<Vec<u32>, Error> {
    let optimum = solve(resources, Algorithm::Ida, problem, limits)?.moves;
    let mut distance = optimum.len() as u32;
    let (mut board, mut distances) = (problem.start().clone(), vec![distance]);
    for &step in moves {
        if board.slide(step).is_err() {
            break;
        }
        let is_closer = is_closer(resources, board.clone(), problem.goal(), distance, limits)
            .map_err(as_stop_of(&optimum))?;
        distance = if is_closer { distance - 1 } else { distance + 1 };
        distances.push(distance);
    }
    Ok(distances)
}

/// A board that is next to one at `distance` is one move closer to the goal, or one further.
fn is_closer(
    resources: &Resources,
    neighbour: Board,
    goal: &Board,
    distance: u32,
    limits: &Limits,
) -> Result<bool, Error> {
    let Some(closer) = distance.checked_sub(1) else { return Ok(false) };
    let goal = Goal::Board(goal.clone());
    let problem = Problem::new(neighbour, &goal).expect("moves keep a board solvable");
    let limits = Limits { max_length: Some(closer), improvement: None, ..*limits };
    match solve(resources, Algorithm::Ida, &problem, &limits) {
        Ok(_) => Ok(true),
        Err(Error::Stopped { lower_bound, .. }) if lower_bound > closer => Ok(false),
        Err(error) => Err(error),
    }
}

/// What another board's search knew when it stopped says nothing of the caller's board.
fn as_stop_of(optimum: &[Move]) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::Stopped { stop, statistics, .. } => {
            let (lower_bound, best) = (optimum.len() as u32, Some(optimum.to_vec()));
            Error::Stopped { stop, lower_bound, best, statistics }
        }
        error => error,
    }
}
