//! Validates a judge's input. Submitted programs trust theirs; `run` and `check` do not.

use fifteen_puzzle::{Board, BoardError, Goal, Problem};

use crate::Judge;
use crate::runtime::tile;

/// Why a text is not an input of a problem. Cases count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum InputError {
    #[error("the input is empty")]
    Empty,
    #[error("the input must start with the number of cases, not {0:?}")]
    NoCount(String),
    #[error("the number of cases should be {expected}, but is {found}")]
    CaseCount { expected: usize, found: usize },
    #[error("case {case}: {symbol:?} is not a tile")]
    NotATile { case: usize, symbol: String },
    #[error("case {case}: {cause}")]
    Board { case: usize, cause: BoardError },
    #[error("case {case}: the board is unsolvable, and this problem has no answer for that")]
    Unsolvable { case: usize },
}

impl Judge {
    /// Each case's problem, or `None` where the board is unsolvable.
    pub(crate) fn read_cases(&self, input: &str) -> Result<Vec<Option<Problem>>, InputError> {
        if input.trim().is_empty() {
            return Err(InputError::Empty);
        }
        let (count, boards) = self.format.split(input);
        let expected = match self.format.counted {
            true => Some(count.parse().map_err(|_| InputError::NoCount(count.to_owned()))?),
            false => (self.max_cases == 1).then_some(1),
        };
        let boards_per_case = if self.format.goal.is_some() { 1 } else { 2 };
        let symbols = self.format.symbols(boards);
        let cases = (1..)
            .zip(symbols.chunks(boards_per_case * self.size().cells()))
            .map(|(case, symbols)| self.read_case(case, symbols))
            .collect::<Result<Vec<_>, _>>()?;
        match expected.filter(|&expected| expected != cases.len()) {
            Some(expected) => Err(InputError::CaseCount { expected, found: cases.len() }),
            None => Ok(cases),
        }
    }

    /// The goal of every case, unless each gives its own.
    pub(crate) fn goal(&self) -> Option<Board> {
        let tiles = self.format.tiles(self.format.goal?);
        Some(Board::new(self.size(), tiles).expect("the catalog's goals are boards"))
    }

    fn read_case(&self, case: usize, symbols: &[&str]) -> Result<Option<Problem>, InputError> {
        let board = |symbols: &[&str]| {
            let tiles = symbols.iter().map(|&symbol| {
                tile(symbol).ok_or_else(|| InputError::NotATile { case, symbol: symbol.into() })
            });
            Board::new(self.size(), tiles.collect::<Result<Vec<_>, _>>()?)
                .map_err(|cause| InputError::Board { case, cause })
        };
        let (start, goal) = symbols.split_at(self.size().cells().min(symbols.len()));
        let (start, goal) = (board(start)?, self.goal().map_or_else(|| board(goal), Ok)?);
        match Problem::new(start, &Goal::Board(goal)) {
            Err(_) if self.format.unsolvable.is_none() => Err(InputError::Unsolvable { case }),
            problem => Ok(problem.ok()),
        }
    }
}
