//! Sliding-puzzle problems of online judges: programs to submit, a checker and test inputs.
//!
//! ```
//! use fifteen_judge::{Judge, Language};
//!
//! let judge = Judge::find("boj-1525")?;
//! assert_eq!(judge.run("1 0 3\n4 2 5\n7 8 6\n")?, "3\n");
//!
//! let input = judge.generate(7);
//! assert!(judge.check(&input, &judge.run(&input)?).is_ok());
//! assert!(judge.emit(Language::Rust).contains("fn main()"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod catalog;
mod check;
mod emit;
mod generate;
mod input;
mod judge;
mod runtime;

pub use check::{CheckError, Fault};
pub use emit::{Language, MAX_SOURCE_BYTES};
pub use input::InputError;
pub use judge::{Judge, UnknownJudge};
