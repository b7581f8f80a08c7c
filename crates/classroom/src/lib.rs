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
//! let outcome = Classroom::new(Options::default()).search(strategy, &problem, &Limits::default())?;
//! assert!(outcome.is_optimal());
//! assert_eq!(outcome.moves?.len(), 5);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod audit;
mod classroom;
pub mod draw;
mod exhibits;
mod heuristic;
mod outcome;
mod search;
mod strategy;
mod trace;

pub use audit::{Audit, AuditError, Finding, Jump, Overestimate};
pub use classroom::Classroom;
pub use heuristic::Heuristic;
pub use outcome::{Failure, Outcome};
pub use strategy::{Algorithm, Strategy};
pub use trace::Trace;
