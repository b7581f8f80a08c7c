//! One board's line in a checkpoint. `docs/checkpoints.md` describes it, and later versions must
//! still read it.

use std::time::Duration;

use fifteen_puzzle::{Move, Problem};
use fifteen_search::{Direction, Forecast, Job, Remainder};
use serde::{Deserialize, Serialize};

use crate::iteration::Iteration;
use crate::search::SavedSearch;
use crate::solution::Statistics;

#[derive(Serialize, Deserialize)]
pub(super) struct Record {
    pub index: usize,
    width: usize,
    board: Vec<u8>,
    goal: Vec<u8>,
    lower_bound: u32,
    best: Option<String>,
    generated: u64,
    expanded: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    iteration: Option<IterationRecord>,
}

#[derive(Serialize, Deserialize)]
struct IterationRecord {
    backwards: bool,
    nodes: u64,
    expected_nodes: f64,
    growth: f64,
    prefixes: Vec<String>,
}

fn letters(moves: &[Move]) -> String {
    moves.iter().map(|step| step.letter()).collect()
}

fn moves(letters: &str) -> Option<Vec<Move>> {
    letters
        .chars()
        .map(|letter| Move::ALL.into_iter().find(|step| step.letter() == letter))
        .collect()
}

impl Record {
    pub fn new(index: usize, problem: &Problem, saved: SavedSearch) -> Record {
        let SavedSearch { lower_bound, best, statistics, iteration } = saved;
        Record {
            index,
            width: problem.start().size().width(),
            board: problem.start().tiles().to_vec(),
            goal: problem.goal().tiles().to_vec(),
            lower_bound,
            best: best.as_deref().map(letters),
            generated: statistics.generated,
            expanded: statistics.expanded,
            seconds: statistics.elapsed.as_secs_f64(),
            iteration: iteration.and_then(IterationRecord::new),
        }
    }

    pub fn is_of(&self, problem: &Problem) -> bool {
        let (start, goal) = (problem.start(), problem.goal());
        self.width == start.size().width()
            && self.board == start.tiles()
            && self.goal == goal.tiles()
    }

    /// `None` if it makes no sense for `problem`.
    pub fn into_search(self, problem: &Problem) -> Option<SavedSearch> {
        let Record { lower_bound, generated, expanded, .. } = self;
        if lower_bound > Job::MAX_BOUND
            || problem.position().next_possible_length(lower_bound) != lower_bound
        {
            return None;
        }
        let is_sound =
            |best: &Vec<Move>| best.len() >= lower_bound as usize && problem.is_solved_by(best);
        let best = match self.best {
            Some(letters) => Some(moves(&letters).filter(is_sound)?),
            None => None,
        };
        let iteration = match self.iteration {
            Some(record) => Some(record.into_iteration(problem, lower_bound)?),
            None => None,
        };
        let elapsed = Duration::try_from_secs_f64(self.seconds).ok()?;
        Some(SavedSearch {
            lower_bound,
            best,
            statistics: Statistics { generated, expanded, elapsed },
            iteration,
        })
    }
}

impl IterationRecord {
    fn new(iteration: Iteration) -> Option<IterationRecord> {
        let (remainder, nodes) = iteration.paused_at?;
        Some(IterationRecord {
            backwards: remainder.direction() == Direction::Backwards,
            nodes,
            // JSON has no infinity.
            expected_nodes: iteration.forecast.nodes.min(f64::MAX),
            growth: iteration.forecast.growth,
            prefixes: remainder.prefixes().iter().map(|prefix| letters(prefix)).collect(),
        })
    }

    fn into_iteration(self, problem: &Problem, bound: u32) -> Option<Iteration> {
        let direction = if self.backwards { Direction::Backwards } else { Direction::Forwards };
        let prefixes = self.prefixes.iter().map(|prefix| moves(prefix)).collect::<Option<_>>()?;
        let remainder =
            Remainder::restored(&problem.position(), bound, direction, prefixes).ok()?;
        let forecast = Forecast { nodes: self.expected_nodes, growth: self.growth };
        let mut iteration = Iteration::new(bound, forecast, Duration::ZERO);
        iteration.paused_at = Some((remainder, self.nodes));
        Some(iteration)
    }
}
