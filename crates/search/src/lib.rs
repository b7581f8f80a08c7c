//! The search core: IDA*, A*, a beam search and their heuristics. It has no threads, clock or
//! files. Every search runs for a budget of nodes and then returns, so that its caller decides
//! about limits, and about where the rest of the work runs.
//!
//! An iteration of IDA* is a [`Job`]: plain data that can be split, saved and sent. A
//! [`BatchedDfs`] runs it, and the [`Proof`] rises once every part has been exhausted. Jobs and
//! proofs serialise, to be sent to other processes. To save a search, a [`Remainder`] is enough.
//!
//! ```
//! use std::sync::Arc;
//!
//! use fifteen_puzzle::{Goal, Problem};
//! use fifteen_search::heuristic::{LinearConflict, Max};
//! use fifteen_search::{BatchedDfs, Direction, Outcome, Processor, Proof, Pruning, Root};
//!
//! let start = Problem::new("8 6 7/2 5 4/3 0 1".parse()?, &Goal::Last)?.position();
//! let (size, processor) = (start.size(), Processor::default());
//! let terms = vec![Arc::new(LinearConflict::new(size, processor)) as _];
//! let heuristic = Max::new(size, start.blank_home(), terms, processor);
//! let root = Root::new(heuristic.into(), &start, Direction::Forwards)?;
//!
//! let mut proof = Proof::new(start);
//! proof.raise_to_estimate(&root);
//! let moves = loop {
//!     let job = proof.open_iteration(Direction::Forwards, Pruning::Duplicates);
//!     match BatchedDfs::new(job, &root, Default::default()).run(u64::MAX) {
//!         Outcome::Found(moves) => break moves,
//!         Outcome::Exhausted(exhausted) => proof.record(exhausted),
//!         Outcome::Paused => unreachable!("the budget is endless"),
//!     }
//! };
//! assert_eq!((moves.len(), proof.lower_bound()), (31, 31));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod astar;
mod batch;
pub mod beam;
mod counts;
pub mod heuristic;
mod ida;
mod job;
mod moves;
mod proof;
mod root;
mod simd;
mod slide;
mod ticket;

pub use astar::{AStar, AStarError, OutOfMemory, PAGE_WORDS, Page, PagePool};
pub use counts::NodeCounts;
pub use ida::{
    BatchedDfs, Buffers, Forecast, Outcome, Portfolio, Schedule, Subtree, Task, first_solution,
};
pub use job::{Exhausted, Job, Pruning, Remainder};
pub use proof::Proof;
pub use root::{Direction, Root};
pub use simd::{Instructions, Processor};
pub use slide::Slide;
