//! The checker, the generator, and the emitted programs compiled as the judges would.

mod catalog;
mod checker;
mod programs;
mod reference;
mod sources;
mod toolchain;

use std::sync::LazyLock;

use fifteen_judge::Judge;
use fifteen_solver::{Options, Solver};

/// Shared, so that its tables are built once.
static SOLVER: LazyLock<Solver> = LazyLock::new(|| Solver::new(Options::default()));

fn judge(id: &str) -> &'static Judge {
    Judge::find(id).unwrap()
}

fn generate(judge: &Judge, seed: u64) -> String {
    judge.generate(seed, &SOLVER).unwrap()
}

fn run(judge: &Judge, input: &str) -> String {
    judge.run(input, &SOLVER).unwrap()
}
