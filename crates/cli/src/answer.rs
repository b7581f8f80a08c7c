//! What became of one board.

use fifteen_classroom::{Failure, SearchReport};
use fifteen_puzzle::{Board, Move, Problem, Size};
use fifteen_solver::{Error, Solution, Statistics, Stop};

use crate::exit::Exit;
use crate::exit::Unsolvable;
use crate::wording::counted;

pub const SETTLE_FOR_LESS: &str =
    "--best-within 10s, with no other choice of search, gives a short solution in that time";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Solved,
    Unsolvable,
    Limit,
    Invalid,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Status::Solved => "solved",
            Status::Unsolvable => "unsolvable",
            Status::Limit => "limit",
            Status::Invalid => "invalid",
        }
    }

    pub fn exit(self) -> Exit {
        match self {
            Status::Solved => Exit::Success,
            Status::Unsolvable | Status::Limit => Exit::Unsolved,
            Status::Invalid => Exit::Fault,
        }
    }
}

pub struct Answer {
    pub status: Status,
    /// The start, and the moves that solve it.
    pub solution: Option<(Board, Vec<Move>)>,
    /// The same for the shortest solution known, if the search stopped short of its aim.
    pub best: Option<(Board, Vec<Move>)>,
    pub lower_bound: Option<u32>,
    pub statistics: Statistics,
    /// The number of optimal solutions, if they were counted.
    pub count: Option<u64>,
    /// The optimal solutions, if they were listed.
    pub optima: Option<Vec<Vec<Move>>>,
    /// Why there is no solution.
    cause: Option<String>,
    /// What to try instead.
    pub advice: Option<&'static str>,
}

impl Answer {
    fn new(status: Status) -> Answer {
        let statistics = Statistics::default();
        Answer {
            status,
            solution: None,
            best: None,
            lower_bound: None,
            statistics,
            count: None,
            optima: None,
            cause: None,
            advice: None,
        }
    }

    /// The answer for a board that never reached the solver.
    pub fn refused(cause: &anyhow::Error) -> Answer {
        let status = if cause.is::<Unsolvable>() { Status::Unsolvable } else { Status::Invalid };
        Answer { cause: Some(cause.to_string()), ..Answer::new(status) }
    }

    /// The answer that a search gave. Faults of the tables are passed on, to end the run.
    pub fn searched(problem: &Problem, result: Result<Solution, Error>) -> Result<Answer, Error> {
        let (answer, lower_bound, statistics) = match result {
            Ok(Solution { moves, lower_bound, statistics, .. }) => {
                (Answer::solved(problem, moves), lower_bound, statistics)
            }
            Err(Error::Stopped { stop, lower_bound, best, statistics }) => {
                (Answer::failed(problem, stop.into(), lower_bound, best), lower_bound, statistics)
            }
            Err(Error::NoTables(cause)) => return Ok(Answer::refused(&cause.into())),
            Err(error) => return Err(error),
        };
        Ok(Answer { lower_bound: Some(lower_bound), statistics, ..answer })
    }

    /// The same, for one of the textbook's searches.
    pub fn explored(
        problem: &Problem,
        result: Result<SearchReport, Error>,
    ) -> Result<Answer, Error> {
        let SearchReport { moves, lower_bound, statistics, .. } = match result {
            Ok(report) => report,
            Err(error) => return Answer::searched(problem, Err(error)),
        };
        let answer = match moves {
            Ok(moves) => Answer::solved(problem, moves),
            Err(failure) => Answer::failed(problem, failure, lower_bound, None),
        };
        Ok(Answer { lower_bound: Some(lower_bound), statistics, ..answer })
    }

    fn solved(problem: &Problem, moves: Vec<Move>) -> Answer {
        Answer { solution: Some((problem.start().clone(), moves)), ..Answer::new(Status::Solved) }
    }

    fn failed(problem: &Problem, failure: Failure, least: u32, best: Option<Vec<Move>>) -> Answer {
        let fewest = counted(least.into(), "move");
        let cause = Some(format!("{failure}; every solution has at least {fewest}"));
        let advice = remedy(failure, problem.start().size());
        let best = (problem.start().clone(), best.unwrap_or_else(|| problem.quick_solution()));
        Answer { cause, advice, best: Some(best), ..Answer::new(Status::Limit) }
    }

    /// Why there is no solution, with any advice.
    pub fn message(&self) -> Option<String> {
        let cause = self.cause.as_ref()?;
        Some(self.advice.map_or_else(|| cause.clone(), |advice| format!("{cause}; {advice}")))
    }

    /// The solution, or else the best that is known.
    pub fn to_follow(&self) -> Option<&(Board, Vec<Move>)> {
        self.solution.as_ref().or(self.best.as_ref())
    }

    pub fn length(&self) -> Option<usize> {
        self.solution.as_ref().map(|(_, moves)| moves.len())
    }

    pub fn is_optimal(&self) -> bool {
        self.length().is_some_and(|length| Some(length as u32) == self.lower_bound)
    }
}

fn remedy(failure: Failure, size: Size) -> Option<&'static str> {
    let is_small = size.cells() <= Size::FIFTEEN.cells();
    match failure {
        Failure::Stopped(Stop::Memory) if is_small => {
            Some("IDA* (--algorithm ida) needs next to no memory")
        }
        Failure::Stopped(Stop::Time | Stop::Memory) => Some(SETTLE_FOR_LESS),
        Failure::Stopped(_) => None,
        Failure::Stuck(_) => Some("try another --seed, or --algorithm greedy"),
        Failure::DepthLimit(_) => Some("try a larger --depth-limit"),
    }
}
