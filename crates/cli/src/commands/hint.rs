//! `fifteen hint`

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use fifteen_solver::{Error, Limits, Solver};

use crate::args::{Machine, MoveStyle, duration};
use crate::exit::Exit;
use crate::input::Boards;
use crate::interruption;
use crate::progress::StatusLine;
use crate::wording::{counted, meaning};

/// Give a board's distance from the goal, and every optimal first move
#[derive(clap::Args)]
#[command(after_help = "Example:\n  fifteen hint '8 6 7/2 5 4/3 0 1' --moves numbers")]
pub struct Args {
    #[command(flatten)]
    board: Boards,
    #[command(flatten)]
    style: MoveStyle,
    /// Give up when one search takes this long
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    #[command(flatten)]
    machine: Machine,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let (problem, notation, status) =
            (self.board.problem()?, self.style.notation, StatusLine::new());
        let cancel = Some(interruption::finish_on_interruption());
        let limits = Limits {
            time: self.time_limit,
            cancel,
            progress: Some(&|progress| status.show(progress)),
            ..Limits::default()
        };
        let hint = Solver::new(self.machine.options()).hint(&problem, &limits);
        status.clear();
        let mut out = io::stdout().lock();
        if let Err(Error::Stopped { best: Some(best), .. }) = &hint
            && let Some(first) = best.get(..1)
        {
            let (length, first) =
                (counted(best.len() as u64, "move"), notation.write(problem.start(), first)?);
            writeln!(out, "best known, {length}, starts with ({}): {first}", meaning(notation))?;
        }
        let hint = hint?;
        writeln!(out, "distance: {}", counted(hint.distance.into(), "move"))?;
        let moves = hint.best_moves.iter().map(|&step| notation.write(problem.start(), &[step]));
        let moves: Vec<_> = moves.collect::<Result<_, _>>()?;
        if !moves.is_empty() {
            writeln!(out, "optimal first move ({}): {}", meaning(notation), moves.join(" or "))?;
        }
        Ok(Exit::Success)
    }
}
