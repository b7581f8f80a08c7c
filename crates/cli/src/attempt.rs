//! A board, and the moves with which someone has tried to solve it.

use anyhow::Result;
use fifteen_puzzle::{Move, MovesError, Notation, Problem};

use crate::args::{MoveStyle, Shape};
use crate::exit::tell;
use crate::format::Origin;
use crate::input;

#[derive(clap::Args)]
pub struct Attempt {
    /// The board, unless it comes from a file or standard input, and then the moves
    #[arg(value_name = "MOVES", required = true)]
    words: Vec<String>,
    #[command(flatten)]
    source: input::Source,
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    pub style: MoveStyle,
}

impl Attempt {
    /// If the moves would solve the board only in another notation, it says so.
    pub fn read(&self) -> Result<(Origin, Problem, Result<Vec<Move>, MovesError>)> {
        let has_board = self.source.input.is_none() && self.words.len() > 1;
        let (board, moves) = self.words.split_at(has_board.into());
        let (origin, problem) =
            input::only_problem(self.source.reader(board, &self.shape)?, &self.shape)?;
        let moves = moves.join(" ");
        let read = |notation: Notation| notation.read(problem.start(), &moves);
        let solves =
            |&notation: &Notation| read(notation).is_ok_and(|it| problem.is_solved_by(&it));
        if !solves(&self.style.notation)
            && let Some(other) = Notation::ALL.into_iter().find(solves)
        {
            tell(format_args!("these moves solve the board if read with --moves {other}"));
        }
        let moves = read(self.style.notation);
        Ok((origin, problem, moves))
    }
}
