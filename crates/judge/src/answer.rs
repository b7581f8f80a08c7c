//! Answers a judge's input with the solver.

use fifteen_puzzle::{Move, Problem};
use fifteen_solver::{Error, Limits, Solver, Stop};

use crate::format::{Cap, spell};
use crate::input::InputError;
use crate::judge::Judge;

/// Why an input has no output.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum RunError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Solver(#[from] Error),
}

/// The right answer to one case.
pub(crate) enum Expected<'a> {
    /// The problem, and an optimum: the first, if no other will do.
    Optimum(&'a Problem, Vec<Move>),
    Unsolvable(&'static str),
    OverCap(Cap),
}

impl Judge {
    /// An output that the judge accepts for `input`, which is validated first.
    pub fn run(&self, input: &str, solver: &Solver) -> Result<String, RunError> {
        let format = &self.format;
        let mut output = String::new();
        for (number, case) in (1..).zip(self.read_cases(input)?) {
            if format.spaced && number > 1 {
                output += "\n";
            }
            if format.numbered {
                output += &format!("Case {number}: ");
            }
            match self.expected(case.as_ref(), solver)? {
                Expected::Unsolvable(answer) => output += &format!("{answer}\n"),
                Expected::OverCap(cap) => output += &format!("{}\n", cap.answer),
                Expected::Optimum(_, moves) => {
                    if format.prints_length {
                        output += &format!("{}\n", moves.len());
                    }
                    if let Some(letters) = format.letters {
                        output += &format!("{}\n", spell(&moves, letters));
                    }
                }
            }
        }
        Ok(output)
    }

    /// Solves one of the cases that `read_cases` gives.
    pub(crate) fn expected<'a>(
        &self,
        case: Option<&'a Problem>,
        solver: &Solver,
    ) -> Result<Expected<'a>, Error> {
        let format = &self.format;
        let Some(problem) = case else {
            return Ok(Expected::Unsolvable(format.unsolvable.expect("the input is validated")));
        };
        let limits = Limits { max_length: format.cap.map(|cap| cap.moves), ..Limits::default() };
        let result = match format.first_optimum {
            true => solver.first_optimum(problem, &limits),
            false => solver.solve_within(problem, &limits),
        };
        match (result, format.cap) {
            (Err(Error::Stopped { stop: Stop::Length, .. }), Some(cap)) => {
                Ok(Expected::OverCap(cap))
            }
            (result, _) => Ok(Expected::Optimum(problem, result?.moves)),
        }
    }
}
