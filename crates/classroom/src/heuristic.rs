//! The estimates that may guide a search. All are admissible.

use fifteen_puzzle::{Board, Goal, Position, Problem};
use fifteen_solver::{self as solver, Error, Estimator};

/// A lower bound on the moves left: one of the solver's, or one that is too weak for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heuristic {
    /// Always 0.
    Zero,
    /// The number of tiles that are not on their goal cells.
    Misplaced,
    /// One of the solver's.
    Solver(solver::Heuristic),
}

impl Heuristic {
    /// Leaves the choice to the solver.
    pub const AUTO: Heuristic = Self::Solver(solver::Heuristic::Auto);

    /// Manhattan distance, the textbook's usual choice.
    pub const MANHATTAN: Heuristic = Self::Solver(solver::Heuristic::Manhattan);

    /// Every heuristic but [`AUTO`](Self::AUTO), which only stands for one of the others.
    pub const ALL: [Heuristic; 6] = {
        let [_auto, manhattan, linear_conflict, pdb, max] = solver::Heuristic::ALL;
        [
            Self::Zero,
            Self::Misplaced,
            Self::Solver(manhattan),
            Self::Solver(linear_conflict),
            Self::Solver(pdb),
            Self::Solver(max),
        ]
    };

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Zero => "zero",
            Self::Misplaced => "misplaced",
            Self::Solver(heuristic) => heuristic.name(),
        }
    }

    /// Its line in the command's help.
    pub fn summary(self) -> &'static str {
        use solver::Heuristic::{Auto, LinearConflict, Manhattan, Max, Pdb};
        match self {
            Self::Zero => "Always 0",
            Self::Misplaced => "The number of misplaced tiles",
            Self::Solver(Auto) => {
                "The maximum, less the parts that cost more than they save; \
                 manhattan for greedy and hill-climbing"
            }
            Self::Solver(Manhattan) => "Manhattan distance",
            Self::Solver(LinearConflict) => "Manhattan distance with linear conflicts",
            Self::Solver(Pdb) => "Pattern databases",
            Self::Solver(Max) => "The largest of the others at every node",
            Self::Solver(other) => other.name(),
        }
    }
}

/// A heuristic that is ready for one goal, with any tables that it needs.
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

/// The problem of a board that is known to be solvable, since moves lead to it from one that is.
pub(crate) fn connected(board: Board, goal: &Board) -> Problem {
    Problem::new(board, &Goal::Board(goal.clone())).expect("moves keep a board solvable")
}
