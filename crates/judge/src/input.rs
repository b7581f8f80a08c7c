//! Validates a judge's input. It names each fault, which a submitted program has no room to do.

use fifteen_puzzle::{Board, BoardError, Goal, Problem};

use crate::judge::Judge;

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
        let (count, boards) = self.split_count(input);
        let expected = match self.format.counted {
            true => Some(count.parse().map_err(|_| InputError::NoCount(count.to_owned()))?),
            false => (self.max_cases == 1).then_some(1),
        };
        let boards_per_case = if self.format.goal.is_some() { 1 } else { 2 };
        let symbols = self.symbols(boards);
        let cases = (1..)
            .zip(symbols.chunks(boards_per_case * self.size().cells()))
            .map(|(case, symbols)| self.read_case(case, symbols))
            .collect::<Result<Vec<_>, _>>()?;
        match expected.filter(|&expected| expected != cases.len()) {
            Some(expected) => Err(InputError::CaseCount { expected, found: cases.len() }),
            None => Ok(cases),
        }
    }

    /// The count, if the format has one, and the rest of the input.
    fn split_count<'a>(&self, input: &'a str) -> (&'a str, &'a str) {
        let input = input.trim_start();
        let count = input.split_whitespace().next().filter(|_| self.format.counted);
        input.split_at(count.map_or(0, str::len))
    }

    /// A symbol for each cell. On small boards that is one character, spaced or not.
    fn symbols<'a>(&self, text: &'a str) -> Vec<&'a str> {
        if self.size().cells() > 10 {
            return text.split_whitespace().collect();
        }
        text.matches(|symbol: char| !symbol.is_whitespace()).collect()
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
        let start = board(start)?;
        let goal = self.format.goal.clone().map_or_else(|| board(goal), Ok)?;
        match Problem::new(start, &Goal::Board(goal)) {
            Err(_) if self.format.unsolvable.is_none() => Err(InputError::Unsolvable { case }),
            problem => Ok(problem.ok()),
        }
    }
}

/// The tile that a symbol names, with 0 for the blank.
fn tile(symbol: &str) -> Option<u8> {
    if symbol.eq_ignore_ascii_case("x") { Some(0) } else { symbol.parse().ok() }
}
