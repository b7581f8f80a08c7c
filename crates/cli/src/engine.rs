//! Which search answers a request to solve a board.

use anyhow::{Result, bail, ensure};
use fifteen_classroom::{Classroom, Strategy};
use fifteen_puzzle::{Board, Move, Problem};
use fifteen_solver::{Algorithm, Limits, Solver, Weight};

use crate::answer::{Answer, Status};
use crate::args::{SearchArgs, Tuning};

const OWN_SEARCH: &str =
    "--all, --count, --lexicographic, --weight and --quick choose their own search";

#[derive(clap::Args)]
pub struct Request {
    /// List every optimal solution
    #[arg(long, conflicts_with = "inexact")]
    all: bool,
    /// Count the optimal solutions
    #[arg(long, conflicts_with = "inexact")]
    count: bool,
    /// Give the first optimal solution in the order D, L, R, U
    #[arg(long, conflicts_with = "inexact")]
    lexicographic: bool,
    /// Settle for a solution within W times the optimum, found by weighted A*
    #[arg(long, value_name = "W", group = "inexact")]
    pub weight: Option<Weight>,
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
        self.all || self.count || self.lexicographic || self.quick || self.weight.is_some()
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
        options.algorithm = match (options.algorithm, self.weight) {
            (Algorithm::Ida | Algorithm::AStar, Some(weight)) => Algorithm::Weighted(weight),
            (Algorithm::Ida, _) if self.quick => Algorithm::Quick,
            (Algorithm::Ida, _) => Algorithm::Ida,
            _ if self.chooses_its_search() => bail!("{OWN_SEARCH}; leave out --algorithm"),
            (algorithm, _) => algorithm,
        };
        Ok(Engine::Tuned(Solver::new(options).into()))
    }

    /// Gives `report` the answer to each problem, or the fault of the tables that prevents one.
    pub fn answer_each<T>(
        &self,
        engine: &Engine,
        problems: impl Iterator<Item = (T, Problem)>,
        limits: &Limits,
        mut report: impl FnMut(T, Result<Answer>),
    ) {
        match engine {
            Engine::Tuned(solver) if !(self.all || self.count || self.lexicographic) => solver
                .solve_each(problems, limits, |tag, problem, result| {
                    report(tag, Answer::searched(problem.start(), result).map_err(Into::into))
                }),
            _ => problems
                .for_each(|(tag, problem)| report(tag, self.answer(engine, &problem, limits))),
        }
    }

    fn answer(&self, engine: &Engine, problem: &Problem, limits: &Limits) -> Result<Answer> {
        let start = problem.start();
        Ok(match engine {
            Engine::Tuned(solver) if self.all || self.count => {
                self.every_optimum(solver, problem, limits)?
            }
            Engine::Tuned(solver) => {
                Answer::searched(start, solver.first_optimum(problem, limits))?
            }
            Engine::Textbook(classroom, strategy) => {
                Answer::explored(start, classroom.search(*strategy, problem, limits))?
            }
        })
    }

    fn every_optimum(&self, solver: &Solver, problem: &Problem, limits: &Limits) -> Result<Answer> {
        let (mut count, mut optima) = (0, Vec::new());
        let result = solver.visit_optima(problem, limits, |moves: &[Move]| {
            count += 1;
            optima.extend(self.all.then(|| moves.to_vec()));
        });
        let mut answer = Answer::searched(problem.start(), result)?;
        if answer.status == Status::Solved {
            optima.sort();
            answer.count = Some(count);
            answer.optima = self.all.then_some(optima);
        }
        Ok(answer)
    }
}
