//! `fifteen solve`

use std::io::{self, BufWriter, Stdout, Write};

use anyhow::{Context, Result, bail};
use fifteen_puzzle::{Entry, Move, ParseError, Problem};
use fifteen_solver::{Algorithm, Limits, Progress, Solver, Weight};

use crate::answer::{Answer, Status};
use crate::args::{MoveStyle, Search};
use crate::exit::{Exit, tell};
use crate::format::{Format, Origin};
use crate::input::{self, Boards};
use crate::pipeline::{Pipeline, Sink};
use crate::progress::{StatusLine, suggest_keeping_tables};

const EXAMPLES: &str = "\
Examples:
  fifteen solve '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2'
  fifteen solve --input boards.txt --goal first --format json
  fifteen solve '2 8 3/1 6 4/7 0 5' --goal spiral --moves tile
  fifteen solve '8 6 7/2 5 4/3 0 1' --count
  fifteen scramble --size 10x10 | fifteen solve --quick";

/// Solve boards, optimally unless told otherwise
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    boards: Boards,
    /// How answers are written
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    style: MoveStyle,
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
    weight: Option<Weight>,
    /// Settle for any solution, at once, on a board of any size
    #[arg(long, group = "inexact")]
    quick: bool,
    #[command(flatten)]
    search: Search,
}

static STATUS: StatusLine = StatusLine::new();

struct Rendered {
    text: Vec<u8>,
    complaint: Option<String>,
    exit: Exit,
}

struct Printer {
    out: BufWriter<Stdout>,
    /// `None` until there has been a board.
    worst: Option<Exit>,
}

impl Sink for Printer {
    type Result = Rendered;

    fn accept(&mut self, rendered: Rendered) -> Result<()> {
        STATUS.clear();
        self.out.write_all(&rendered.text)?;
        self.worst = self.worst.max(Some(rendered.exit));
        if let Some(complaint) = rendered.complaint {
            self.flush()?;
            tell(complaint);
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let (goal, solver, limits) =
            (self.boards.shape.goal()?, self.solver()?, self.search.limits());
        let (reader, mut out) = (self.boards.reader()?, BufWriter::new(io::stdout()));
        out.write_all(self.format.header().as_bytes())?;
        let pipeline = Pipeline::new(
            reader,
            Printer { out, worst: None },
            self.search.machine.threads().get(),
        );
        pipeline.run(|entry| {
            let Entry { line, label, board } = entry.context("cannot read the input")?;
            let answer = match board
                .map_err(Into::into)
                .and_then(|board| input::problem(board, &goal))
            {
                Err(cause) => Answer::refused(&cause),
                Ok(problem) => {
                    let report = |progress: &Progress| {
                        pipeline.flush();
                        STATUS.show(progress);
                        if self.weight.is_none() {
                            STATUS.advise(progress, problem.start().size());
                        }
                    };
                    self.answer(&solver, &problem, &Limits { progress: Some(&report), ..limits })?
                }
            };
            let text = self.format.render(&Origin { line, label }, &answer, self.style.notation)?;
            let complaint = answer.message.map(|message| format!("line {line}: {message}"));
            Ok(Rendered { text, complaint, exit: answer.status.exit() })
        });
        suggest_keeping_tables(&solver, &self.search, Some(&self.boards.shape));
        let worst = pipeline.into_sink().worst.ok_or(ParseError::NoBoard)?;
        Ok(if crate::exit::is_interrupted() { worst.max(Exit::Unsolved) } else { worst })
    }

    fn wants_every_optimum(&self) -> bool {
        self.all || self.count || self.lexicographic
    }

    fn solver(&self) -> Result<Solver> {
        let mut options = self.search.options(&self.boards.shape.goal_board()?)?;
        options.algorithm = match (options.algorithm, self.weight) {
            (Algorithm::Ida | Algorithm::AStar, Some(weight)) => Algorithm::Weighted(weight),
            (Algorithm::Ida, _) if self.quick => Algorithm::Quick,
            (Algorithm::Ida, _) => Algorithm::Ida,
            (_, weight) if self.wants_every_optimum() || self.quick || weight.is_some() => {
                bail!(
                    "--all, --count, --lexicographic, --weight and --quick choose their own search; leave out --algorithm"
                )
            }
            (algorithm, _) => algorithm,
        };
        Ok(Solver::new(options))
    }

    fn answer(&self, solver: &Solver, problem: &Problem, limits: &Limits) -> Result<Answer> {
        if !self.wants_every_optimum() {
            return Ok(Answer::searched(problem.start(), solver.solve_within(problem, limits))?);
        }
        let (mut count, mut optima) = (0, Vec::new());
        let result = solver.visit_optima(problem, limits, |moves: &[Move]| {
            count += 1;
            optima.extend(self.all.then(|| moves.to_vec()));
        });
        let mut answer = Answer::searched(problem.start(), result)?;
        if answer.status == Status::Solved {
            optima.sort();
            answer.count = (self.all || self.count).then_some(count);
            answer.optima = self.all.then_some(optima);
        }
        Ok(answer)
    }
}
