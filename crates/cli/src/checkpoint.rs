//! `--checkpoint`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use fifteen_puzzle::Problem;
use fifteen_solver::{Checkpoint, CheckpointError, Error, Limits, Solution, Solver};

use crate::args::duration;
use crate::exit;
use crate::interruption;

#[derive(clap::Args)]
pub struct CheckpointArgs {
    /// Save the work in this file as it goes, and go on from what is there
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// How often to save it [default: 15s]
    #[arg(long, value_name = "TIME", value_parser = duration, requires = "checkpoint")]
    checkpoint_every: Option<Duration>,
}

/// The checkpoint of a run, if it has one.
pub struct Saving(Option<Checkpoint>);

impl CheckpointArgs {
    /// `is_default_search` says that the run is for one optimal solution of each board, by IDA*.
    pub fn open(&self, is_default_search: bool) -> Result<Saving> {
        let Some(path) = &self.checkpoint else { return Ok(Saving(None)) };
        ensure!(
            is_default_search,
            "--checkpoint can save only the default search: IDA* for one optimal solution, with a \
             heuristic no weaker than manhattan"
        );
        let interval = self.checkpoint_every.unwrap_or(Checkpoint::USUAL_INTERVAL);
        Ok(Saving(Some(Checkpoint::open(path)?.every(interval))))
    }
}

impl Saving {
    /// [`Solver::solve_each`], for problems that are tagged with their index in the batch.
    pub fn solve_each<T>(
        &self,
        solver: &Solver,
        problems: impl Iterator<Item = ((usize, T), Problem)>,
        limits: &Limits,
        mut answer: impl FnMut((usize, T), Problem, Result<Solution, Error>),
    ) {
        let Some(checkpoint) = &self.0 else { return solver.solve_each(problems, limits, answer) };
        for (tag, problem) in problems {
            let result = match solver.solve_with_checkpoint(&problem, limits, checkpoint, tag.0) {
                Err(Error::Checkpoint(error)) => fail(error),
                result => result,
            };
            // The process may end as soon as it has reported an interruption or a fault.
            let is_fault = !matches!(result, Ok(_) | Err(Error::Stopped { .. }));
            if is_fault || interruption::is_interrupted() {
                checkpoint.save().unwrap_or_else(|error| fail(error));
            }
            answer(tag, problem, result);
        }
        checkpoint.save().unwrap_or_else(|error| fail(error));
    }
}

/// Going on would risk hours of work, or mix two batches, so a checkpoint's fault ends the run at once.
fn fail(error: CheckpointError) -> ! {
    exit::fail(&error.into())
}
