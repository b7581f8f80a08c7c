//! What became of one board.

use fifteen_classroom::{Failure, SearchReport};
use fifteen_puzzle::{Board, Move};
use fifteen_solver::{Error, Solution, Statistics, Stop};

use crate::exit::Exit;
use crate::exit::Unsolvable;
use crate::wording::counted;

pub const SETTLE_FOR_LESS: &str =
    "--weight 1.5 gives a solution within 1.5 times the optimum, and --quick gives one at once";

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
    pub lower_bound: Option<u32>,
    pub statistics: Statistics,
    /// The number of optimal solutions, if they were counted.
    pub count: Option<u64>,
    /// The optimal solutions, if they were listed.
    pub optima: Option<Vec<Vec<Move>>>,
    /// Why there is no solution.
    pub message: Option<String>,
}

impl Answer {
    fn new(status: Status) -> Answer {
        let statistics = Statistics::default();
        Answer {
            status,
            solution: None,
            lower_bound: None,
            statistics,
            count: None,
            optima: None,
            message: None,
        }
    }

    /// The answer for a board that never reached the solver.
    pub fn refused(cause: &anyhow::Error) -> Answer {
        let status = if cause.is::<Unsolvable>() { Status::Unsolvable } else { Status::Invalid };
        Answer { message: Some(cause.to_string()), ..Answer::new(status) }
    }

    /// The answer that a search gave. Faults of the tables are passed on, to end the run.
    pub fn searched(start: &Board, result: Result<Solution, Error>) -> Result<Answer, Error> {
        match result {
            Ok(Solution { moves, lower_bound, statistics, .. }) => {
                Ok(Answer::ended(start, Ok(moves), lower_bound, statistics))
            }
            Err(Error::Stopped { stop, lower_bound, statistics }) => {
                Ok(Answer::ended(start, Err(stop.into()), lower_bound, statistics))
            }
            Err(Error::NoTables(cause)) => Ok(Answer::refused(&cause.into())),
            Err(error) => Err(error),
        }
    }

    /// The same, for one of the textbook's searches.
    pub fn explored(start: &Board, result: Result<SearchReport, Error>) -> Result<Answer, Error> {
        match result {
            Ok(SearchReport { moves, lower_bound, statistics, .. }) => {
                Ok(Answer::ended(start, moves, lower_bound, statistics))
            }
            Err(error) => Answer::searched(start, Err(error)),
        }
    }

    fn ended(
        start: &Board,
        moves: Result<Vec<Move>, Failure>,
        least: u32,
        statistics: Statistics,
    ) -> Answer {
        let answer =
            |status| Answer { lower_bound: Some(least), statistics, ..Answer::new(status) };
        match moves {
            Ok(moves) => {
                Answer { solution: Some((start.clone(), moves)), ..answer(Status::Solved) }
            }
            Err(failure) => {
                let fewest = counted(least.into(), "move");
                let mut message = format!("{failure}; every solution has at least {fewest}");
                message.extend(remedy(failure).map(|remedy| format!("; {remedy}")));
                Answer { message: Some(message), ..answer(Status::Limit) }
            }
        }
    }

    pub fn length(&self) -> Option<usize> {
        self.solution.as_ref().map(|(_, moves)| moves.len())
    }

    pub fn is_optimal(&self) -> bool {
        self.length().is_some_and(|length| Some(length as u32) == self.lower_bound)
    }
}

fn remedy(failure: Failure) -> Option<&'static str> {
    match failure {
        Failure::Stopped(Stop::Memory) => Some("IDA* (--algorithm ida) needs next to no memory"),
        Failure::Stopped(Stop::Time) => Some(SETTLE_FOR_LESS),
        Failure::Stopped(_) => None,
        Failure::Stuck(_) => Some("try another --seed, or --algorithm greedy"),
        Failure::DepthLimit(_) => Some("try a larger --depth-limit"),
    }
}
