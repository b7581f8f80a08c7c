//! A board together with a goal that it can reach.

use crate::{Board, Goal, Move, Position, Size};

/// A start and a goal of the same size, known to be connected by legal moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    start: Board,
    goal: Board,
}

/// Why a board cannot reach a goal.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum ProblemError {
    #[error("the board is {0} but the goal has another size")]
    SizeMismatch(Size),
    /// `reachable` lists the standard goals that the board could reach instead.
    #[error(
        "check the typing: the tiles have the wrong parity, and swapping any two would mend it"
    )]
    Unsolvable { reachable: Vec<Goal> },
}

impl Problem {
    /// Pairs a board with a goal, if it can reach it.
    pub fn new(start: Board, goal: &Goal) -> Result<Problem, ProblemError> {
        let size = start.size();
        let reaches =
            |goal: &Board| Position::between(size, start.tiles(), goal.tiles()).is_solvable();
        let goal = goal.board(size).ok_or(ProblemError::SizeMismatch(size))?;
        if reaches(&goal) {
            return Ok(Problem { start, goal });
        }
        let mut reachable = vec![Goal::Last, Goal::First, Goal::Spiral];
        reachable.retain(|goal| goal.board(size).is_some_and(|goal| reaches(&goal)));
        Err(ProblemError::Unsolvable { reachable })
    }

    /// The board to solve.
    pub fn start(&self) -> &Board {
        &self.start
    }

    /// The board to reach.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// The start relative to the goal.
    pub fn position(&self) -> Position {
        Position::between(self.start.size(), self.start.tiles(), self.goal.tiles())
    }

    /// A reasonably short solution, found in milliseconds at any size. It need not be optimal.
    pub fn quick_solution(&self) -> Vec<Move> {
        self.position().quick_solution()
    }

    /// Whether `moves` are legal and lead from the start to the goal.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.start.after(moves).is_ok_and(|end| end == self.goal)
    }
}
