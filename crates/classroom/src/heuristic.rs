//! The estimates that may guide a search. All are admissible.

use fifteen_puzzle::{Board, Goal, Position, Problem};
use fifteen_solver::{Error, Estimator};

/// A lower bound on the moves left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heuristic {
    /// Always 0.
    Zero,
    /// The number of tiles that are not on their goal cells.
    Misplaced,
    /// The sum of the tiles' distances from their goal cells.
    Manhattan,
    /// Manhattan distance, plus 2 for each tile that must leave its goal line to let others by.
    LinearConflict,
    /// Pattern databases.
    Pdb,
    /// The largest of the others.
    Max,
}

impl Heuristic {
    /// Every heuristic.
    pub const ALL: [Heuristic; 6] =
        [Self::Zero, Self::Misplaced, Self::Manhattan, Self::LinearConflict, Self::Pdb, Self::Max];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Zero => "zero",
            Self::Misplaced => "misplaced",
            Self::Manhattan => "manhattan",
            Self::LinearConflict => "linear-conflict",
            Self::Pdb => "pdb",
            Self::Max => "max",
        }
    }
}

/// A heuristic that is ready for one goal.
pub(crate) enum Evaluator {
    Zero,
    Misplaced,
    Solver(Estimator),
}

impl Evaluator {
    pub fn estimate(&self, position: &Position) -> Result<u32, Error> {
        match self {
            Evaluator::Zero => Ok(0),
            Evaluator::Misplaced => {
                Ok(tile_cells(position).filter(|&cell| position.home(cell) != cell).count() as u32)
            }
            Evaluator::Solver(estimator) => estimator.estimate(position),
        }
    }
}

/// Every cell but the blank's.
pub(crate) fn tile_cells(position: &Position) -> impl Iterator<Item = usize> {
    (0..position.size().cells()).filter(|&cell| cell != position.blank())
}

/// The problem of a board that is known to be connected to `goal`.
pub(crate) fn connected(board: Board, goal: &Board) -> Problem {
    Problem::new(board, &Goal::Board(goal.clone())).expect("moves keep a board solvable")
}
