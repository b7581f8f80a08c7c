//! Sliding-puzzle problems of online judges: programs to submit, a checker and test inputs.
//!
//! ```
//! use fifteen_judge::{Judge, Language, Style};
//! use fifteen_solver::{Options, Solver};
//!
//! let judge = Judge::find("boj-1525")?;
//! assert!(judge.emit(Language::Rust, Style::Fast)?.contains("fn main()"));
//!
//! let solver = Solver::new(Options::default());
//! assert_eq!(judge.run("1 0 3\n4 2 5\n7 8 6\n", &solver)?, "3\n");
//! let input = judge.generate(7, &solver)?;
//! judge.check(&input, &judge.run(&input, &solver)?, &solver)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answer;
mod catalog;
mod check;
mod emit;
mod format;
mod generate;
mod input;
mod judge;

pub use answer::RunError;
pub use catalog::{Answer, UnknownJudge};
pub use check::{CheckError, Fault};
pub use emit::{BoardTooLarge, Style};
pub use input::InputError;
pub use judge::{Judge, Language};
