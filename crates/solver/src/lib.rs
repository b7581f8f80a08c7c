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

mod algorithms;
mod analysis;
mod beams;
mod best;
mod board_pool;
mod build_budget;
mod checkpoint;
mod checkpoint_error;
mod error;
mod estimator;
mod extras;
mod heuristic_cache;
mod heuristics;
mod ida;
mod instance;
mod interludes;
mod iteration;
pub mod korf100;
pub mod korf_felner;
mod last_resort;
mod limits;
mod listing;
mod near_optimal;
mod options;
mod page_pool;
mod resources;
mod roots;
mod scramble;
mod search;
mod shorten;
mod solution;
mod solver;
mod table_inventory;
mod thread_budget;
mod timed_beam;
mod weight;
mod work_sharing;

/// Pattern databases, and the directory that keeps them.
pub mod pdb {
    pub use fifteen_pdb::*;
    pub use fifteen_store::*;
}

pub use fifteen_puzzle as puzzle;
pub use fifteen_search::Instructions;

pub use analysis::Hint;
pub use checkpoint::Checkpoint;
pub use checkpoint_error::CheckpointError;
pub use error::Error;
pub use estimator::Estimator;
pub use iteration::Outlook;
pub use limits::{Cancel, Limits, Progress, Stop, Timer};
pub use options::{Algorithm, Heuristic, Options};
pub use solution::{Solution, Statistics};
pub use solver::Solver;
pub use weight::{Weight, WeightError};
