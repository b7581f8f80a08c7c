//! Judges an output. Moves are replayed, so any answer that the problem allows passes.

use std::str::Lines;

use fifteen_puzzle::{IllegalMove, Move, Problem};
use fifteen_solver::Solver;

use crate::answer::Expected;
use crate::format::{Cap, spell};
use crate::input::InputError;
use crate::judge::Judge;

/// Why an output is not accepted. Cases count from 1.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum CheckError {
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    Solver(#[from] fifteen_solver::Error),
    #[error("case {case}: {fault}")]
    Wrong { case: usize, fault: Fault },
    #[error("the output goes on after the last case, with {0:?}")]
    Surplus(String),
}

/// What is wrong with one answer. Moves count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum Fault {
    #[error("the output ends before the answer")]
    Missing,
    #[error("expected an empty line before the answer, found {0:?}")]
    NotSpaced(String),
    #[error("expected a line that starts with {label:?}, found {found:?}")]
    NotLabelled { label: String, found: String },
    #[error("the board is unsolvable: expected {expected:?}, found {found:?}")]
    Unsolvable { expected: &'static str, found: String },
    #[error("the board needs more than {cap} moves: expected {expected:?}, found {found:?}")]
    OverCap { cap: u32, expected: &'static str, found: String },
    #[error("the board can be solved in {optimum} moves, but the answer is {found:?}")]
    Solvable { optimum: usize, found: String },
    #[error("the optimal length is {optimum}, but the answer is {found:?}")]
    WrongLength { optimum: usize, found: String },
    #[error("move {number} is {found:?}, which is not one of {letters}")]
    NotAMove { number: usize, found: char, letters: &'static str },
    #[error("move {number}: {cause}")]
    Illegal { number: usize, cause: IllegalMove },
    #[error("the moves lead to {reached}, which is not the goal")]
    Unsolved { reached: String },
    #[error("the solution has {found} moves, but at most {limit} are allowed")]
    TooLong { found: usize, limit: usize },
    #[error("the solution has {found} moves, but the optimum is {optimum}")]
    NotOptimal { found: usize, optimum: usize },
    #[error("the solution is optimal, but {first} comes first alphabetically")]
    NotFirst { first: String },
}

impl Judge {
    /// Accepts `output` and counts the cases, or says what its first mistake is.
    /// White space at the end of a line or of the output is ignored.
    pub fn check(&self, input: &str, output: &str, solver: &Solver) -> Result<usize, CheckError> {
        let cases = self.read_cases(input)?;
        let mut checker = Checker { judge: self, lines: output.lines(), ran_out: false };
        for (case, problem) in (1..).zip(&cases) {
            checker.case(case, self.expected(problem.as_ref(), solver)?).map_err(|fault| {
                let fault = if checker.ran_out { Fault::Missing } else { fault };
                CheckError::Wrong { case, fault }
            })?;
        }
        match checker.lines.find(|line| !line.trim().is_empty()) {
            Some(line) => Err(CheckError::Surplus(line.to_owned())),
            None => Ok(cases.len()),
        }
    }
}

struct Checker<'a> {
    judge: &'a Judge,
    lines: Lines<'a>,
    ran_out: bool,
}

impl<'a> Checker<'a> {
    /// Lines past the end are empty, because an empty solution may be the last answer.
    fn line(&mut self) -> &'a str {
        let line = self.lines.next();
        self.ran_out |= line.is_none();
        line.unwrap_or_default().trim_end()
    }

    /// The first line of an answer, without what introduces it.
    fn opening(&mut self, case: usize) -> Result<&'a str, Fault> {
        if self.judge.format.spaced && case > 1 {
            let gap = self.line();
            require(gap.is_empty(), || Fault::NotSpaced(gap.into()))?;
        }
        let line = self.line();
        if !self.judge.format.numbered {
            return Ok(line);
        }
        let label = format!("Case {case}: ");
        let rest = line.strip_prefix(&label).or((line == label.trim_end()).then_some(""));
        rest.ok_or_else(|| Fault::NotLabelled { label, found: line.into() })
    }

    fn case(&mut self, case: usize, expected: Expected) -> Result<(), Fault> {
        let format = &self.judge.format;
        let mut line = self.opening(case)?;
        let found = line.to_owned();
        let (problem, best) = match expected {
            Expected::Optimum(problem, best) => (problem, best),
            Expected::Unsolvable(expected) => {
                return require(line == expected, || Fault::Unsolvable { expected, found });
            }
            Expected::OverCap(Cap { moves: cap, answer: expected }) => {
                return require(line == expected, || Fault::OverCap { cap, expected, found });
            }
        };
        let optimum = best.len();
        if [format.unsolvable, format.cap.map(|cap| cap.answer)].contains(&Some(line)) {
            return Err(Fault::Solvable { optimum, found });
        }
        if format.prints_length {
            require(line == optimum.to_string(), || Fault::WrongLength { optimum, found })?;
        }
        let Some(letters) = format.letters else { return Ok(()) };
        if format.prints_length {
            line = self.line();
        }
        let moves = replay(problem, line, letters)?;
        let (found, tolerated) = (moves.len(), self.judge.tolerated_moves);
        require(found <= optimum.max(tolerated), || match tolerated > optimum {
            true => Fault::TooLong { found, limit: tolerated },
            false => Fault::NotOptimal { found, optimum },
        })?;
        let first = spell(&best, letters);
        require(!format.first_optimum || moves == best, || Fault::NotFirst { first })
    }
}

fn require(holds: bool, fault: impl FnOnce() -> Fault) -> Result<(), Fault> {
    if holds { Ok(()) } else { Err(fault()) }
}

/// The moves that `line` spells, if they solve the problem.
fn replay(problem: &Problem, line: &str, letters: &'static str) -> Result<Vec<Move>, Fault> {
    let (mut board, mut moves) = (problem.start().clone(), Vec::new());
    for (number, found) in (1..).zip(line.chars()) {
        let step = letters.find(found).ok_or(Fault::NotAMove { number, found, letters })?;
        board.slide(Move::ALL[step]).map_err(|cause| Fault::Illegal { number, cause })?;
        moves.push(Move::ALL[step]);
    }
    require(&board == problem.goal(), || Fault::Unsolved { reached: board.to_string() })?;
    Ok(moves)
}
