//! Optimal sliding-puzzle search.
//!
//! ```
//! use fifteen_solver::puzzle::{Board, Goal, Problem};
//! use fifteen_solver::{Options, Solver};
//!
//! let board: Board = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2".parse()?;
//! let problem = Problem::new(board, &Goal::Last)?;
//!
//! // With no table directory, the solver builds what it needs in memory.
//! let solver = Solver::new(Options::default());
//! let solution = solver.solve(&problem)?;
//! assert_eq!(solution.moves.len(), 52);
//! assert!(solution.is_optimal());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod analysis;
mod bounds;
mod cores;
mod cpu;
mod guide;
#[doc(hidden)]
#[clippy::msrv = "1.70"]
pub mod kernel;
pub mod korf100;
mod limits;
mod memory;
mod options;
mod search;
mod shelf;
mod solution;
mod solver;
mod stock;
mod watch;

/// Pattern databases, and the directory that keeps them.
pub mod pdb {
    pub use fifteen_pdb::*;
    pub use fifteen_store::*;
}

pub use fifteen_puzzle as puzzle;

pub use analysis::Hint;
pub use cpu::Instructions;
pub use limits::{Cancel, Limits, Progress};
pub use options::{Algorithm, Heuristic, Options, Weight, WeightError};
pub use solution::{Error, Solution, Statistics, Stop};
pub use solver::{Estimator, Solver};
#[doc(hidden)]
pub use watch::Watch;
