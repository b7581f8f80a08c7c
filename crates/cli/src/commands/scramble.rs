//! `fifteen scramble`

use std::io::{self, BufWriter, Write};
use std::time::Duration;

use anyhow::{Result, bail};
use fifteen_puzzle::{Board, Rng};
use fifteen_solver::{Error, Limits, Solver, Stop};

use crate::args::{Machine, Shape, duration};
use crate::exit::{Exit, tell};

const EXAMPLES: &str = "\
Examples:
  fifteen scramble --count 1000 --seed 7
  fifteen scramble --size 3x3 --length 20";

/// Print random solvable boards, each as likely as any other
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many boards
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,
    /// Give the same boards each time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Give boards whose optimal solution has exactly N moves; these are not uniform
    #[arg(long, value_name = "N")]
    length: Option<usize>,
    /// Give up on a board of that length after this long
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "60s", requires = "length")]
    time_limit: Duration,
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    machine: Machine,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let goal = self.shape.goal_board()?;
        let mut rng = Rng::with_seed(self.seed.unwrap_or_else(|| fastrand::u64(..)));
        let size = goal.size();
        let solver = Solver::new(self.machine.options());
        let limits = Limits { time: Some(self.time_limit), ..Limits::default() };
        let mut out = BufWriter::new(io::stdout().lock());
        for _ in 0..self.count {
            let Some(length) = self.length else {
                writeln!(out, "{}", Board::random(&goal, &mut rng))?;
                continue;
            };
            match solver.scramble(&goal, length, &mut rng, &limits) {
                Ok(Some(board)) => writeln!(out, "{board}").and_then(|()| out.flush())?,
                Ok(None) => {
                    bail!("found no {size} board that needs {length} moves: there are few or none")
                }
                Err(Error::Stopped { stop: Stop::Time, .. }) => {
                    tell(format_args!(
                        "ran out of time before finding a {size} board that needs {length} moves; \
                         --time-limit allows more"
                    ));
                    return Ok(Exit::Unsolved);
                }
                Err(error) => bail!(error),
            }
        }
        out.flush()?;
        Ok(Exit::Success)
    }
}
