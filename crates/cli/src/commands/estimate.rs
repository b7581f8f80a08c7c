//! `fifteen estimate`

use std::io::{self, Write};

use anyhow::Result;
use fifteen_classroom::{Classroom, Heuristic};
use fifteen_solver::{Error, Solver};

use crate::args::ResourceArgs;
use crate::exit::{Exit, tell};
use crate::input::Boards;
use crate::interruption;

/// Give every heuristic's value for a board, beside its true distance
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fifteen estimate '2 8 3/1 6 4/7 0 5' --goal spiral")]
#[command(mut_arg("time_limit", |limit| limit.default_value("10s")))]
pub struct Args {
    #[command(flatten)]
    board: Boards,
    #[command(flatten)]
    resources: ResourceArgs,
}

fn row(name: &str, value: impl ToString) -> io::Result<()> {
    writeln!(io::stdout(), "{name:<16} {:>3}", value.to_string())
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let problem = self.board.problem()?;
        let (options, limits) = (self.resources.options(problem.goal())?, self.resources.limits());
        interruption::finish_on_interruption();
        let (classroom, mut best) = (Classroom::new(options.clone()), 0);
        for heuristic in Heuristic::ALL {
            let estimate = classroom.estimate(heuristic, &problem, &limits)?;
            row(heuristic.name(), estimate.map_or("no tables".to_owned(), |h| h.to_string()))?;
            best = best.max(estimate.unwrap_or(0));
        }
        match Solver::new(options).solve_within(&problem, &limits) {
            Err(Error::Stopped { stop, lower_bound, .. }) => {
                row("distance", format!("at least {}", lower_bound.max(best)))?;
                tell(format_args!("the search for the distance {stop}"));
                Ok(Exit::Unsolved)
            }
            solution => {
                row("distance", solution?.moves.len())?;
                Ok(Exit::Success)
            }
        }
    }
}
