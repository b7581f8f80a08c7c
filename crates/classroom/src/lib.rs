//! The search strategies of the textbook, on sliding puzzles: one graph search with
//! interchangeable policies, its trace, an audit of the heuristics, and drawings.
//!
//! ```
//! use fifteen_classroom::{Algorithm, Classroom, Heuristic, Strategy};
//! use fifteen_puzzle::{Goal, Problem};
//! use fifteen_solver::{Limits, Options};
//!
//! let problem = Problem::new("2 8 3/1 6 4/7 0 5".parse()?, &Goal::Spiral)?;
//! let strategy = Strategy::new(Algorithm::AStar, Heuristic::Misplaced);
//! let report = Classroom::new(Options::default()).search(strategy, &problem, &Limits::default())?;
//! assert!(report.is_optimal());
//! assert_eq!(report.moves?.len(), 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod choice;
mod classroom;
pub mod draw;
mod graph;
mod heuristic;
mod inadmissible;
mod recorder;
mod report;
mod search;
mod strategy;
mod trace;

pub use audit::{Audit, AuditError, Finding, Jump, Overestimate};
pub use choice::AlgorithmChoice;
pub use classroom::Classroom;
pub use heuristic::Heuristic;
pub use report::{DeadEnd, Failure, SearchReport};
pub use strategy::{Algorithm, Strategy};
pub use trace::Trace;
