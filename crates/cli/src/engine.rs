//! Which search answers a request to solve a board.

use std::time::Duration;

use anyhow::{Result, bail, ensure};
use fifteen_classroom::{Classroom, Strategy};
use fifteen_puzzle::{Board, Move, Problem};
use fifteen_solver::{Algorithm, Limits, Solver, Weight};

use crate::answer::{Answer, Status};
use crate::args::{SearchArgs, Tuning, duration};
use crate::checkpoint::Saving;

const OWN_SEARCH: &str =
    "--all, --count, --lexicographic, --best-within, --weight and --quick choose their own search";

#[derive(clap::Args)]
pub struct Request {
    /// List every optimal solution
    #[arg(long, conflicts_with_all = ["inexact", "steps", "show", "animate", "svg"])]
    all: bool,
    /// Count the optimal solutions
    #[arg(long, conflicts_with = "inexact")]
    count: bool,
    /// Give the first optimal solution in the order D, L, R, U
    #[arg(long, conflicts_with = "inexact")]
    lexicographic: bool,
    /// Settle for the shortest solution that can be found in this time, on a board of any size
    #[arg(long, value_name = "TIME", value_parser = duration, group = "inexact")]
    pub best_within: Option<Duration>,
    /// Settle for the first solution that is proven to be within W times the optimum
    #[arg(long, value_name = "W", group = "inexact")]
    weight: Option<Weight>,
    /// Settle for any solution, at once, on a board of any size
    #[arg(long, group = "inexact")]
    quick: bool,
    #[command(flatten)]
    pub search: SearchArgs,
    #[command(flatten)]
    tuning: Tuning,
}

pub enum Engine {
    Tuned(Box<Solver>),
    Textbook(Box<Classroom>, Strategy),
}

impl Request {
    fn chooses_its_search(&self) -> bool {
        self.all || self.count || self.lexicographic || self.inexact().is_some()
    }

    pub fn is_default_search(&self) -> bool {
        self.search.is_tuned_ida() && !self.chooses_its_search()
    }

    /// The search that settles for less than the optimum, if one is asked for.
    fn inexact(&self) -> Option<Algorithm> {
        let timed = self.best_within.map(Algorithm::BestWithin);
        timed.or(self.weight.map(Algorithm::Weighted)).or(self.quick.then_some(Algorithm::Quick))
    }

    /// `goal` gives the size and the tiles that a choice of tables refers to.
    pub fn engine(&self, goal: &Board) -> Result<Engine> {
        let (algorithm, heuristic) = self.search.textbook();
        self.tuning.check(&[algorithm])?;
        let Some(mut options) = self.search.tuned_options(goal)? else {
            ensure!(
                !self.chooses_its_search(),
                "{OWN_SEARCH}; leave out --algorithm and --heuristic"
            );
            let classroom = Classroom::new(self.search.resources.options(goal)?);
            return Ok(Engine::Textbook(
                classroom.into(),
                self.tuning.strategy(algorithm, heuristic)?,
            ));
        };
        options.algorithm = match (options.algorithm, self.inexact()) {
            (Algorithm::Ida, inexact) => inexact.unwrap_or(Algorithm::Ida),
            // A weight is known as a setting of A*, and promises the same with any search.
            (Algorithm::AStar, Some(weighted @ Algorithm::Weighted(_))) => weighted,
            _ if self.chooses_its_search() => bail!("{OWN_SEARCH}; leave out --algorithm"),
            (algorithm, _) => algorithm,
        };
        Ok(Engine::Tuned(Solver::new(options).into()))
    }

    /// Gives `report` the answer to each problem, or the fault of the tables that prevents one.
    pub fn answer_each<T>(
        &self,
        engine: &Engine,
        saving: &Saving,
        problems: impl Iterator<Item = ((usize, T), Problem)>,
        limits: &Limits,
        mut report: impl FnMut((usize, T), Result<Answer>),
    ) {
        match engine {
            Engine::Tuned(solver) if !(self.all || self.count || self.lexicographic) => saving
                .solve_each(solver, problems, limits, |tag, problem, result| {
                    let mut answer = Answer::searched(&problem, result).map_err(Into::into);
                    if let (Ok(answer), Some(_)) = (&mut answer, self.best_within) {
                        answer.advice = None;
                    }
                    report(tag, answer)
                }),
            _ => problems
                .for_each(|(tag, problem)| report(tag, self.answer(engine, &problem, limits))),
        }
    }

    fn answer(&self, engine: &Engine, problem: &Problem, limits: &Limits) -> Result<Answer> {
        Ok(match engine {
            Engine::Tuned(solver) if self.all || self.count => {
                self.every_optimum(solver, problem, limits)?
            }
            Engine::Tuned(solver) => {
                Answer::searched(problem, solver.first_optimum(problem, limits))?
            }
            Engine::Textbook(classroom, strategy) => {
                Answer::explored(problem, classroom.search(*strategy, problem, limits))?
            }
        })
    }

    fn every_optimum(&self, solver: &Solver, problem: &Problem, limits: &Limits) -> Result<Answer> {
        let (mut count, mut optima) = (0, Vec::new());
        let result = solver.visit_optima(problem, limits, |moves: &[Move]| {
            count += 1;
            optima.extend(self.all.then(|| moves.to_vec()));
        });
        let mut answer = Answer::searched(problem, result)?;
        if answer.status == Status::Solved {
            optima.sort();
            answer.count = Some(count);
            answer.optima = self.all.then_some(optima);
        }
        Ok(answer)
    }
}
