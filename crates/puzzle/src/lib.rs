//! Sliding-puzzle boards, goals, moves, solvability and notation.

mod board;
mod goal;
#[doc(hidden)]
#[clippy::msrv = "1.70"]
pub mod kernel;
mod notation;
mod problem;
mod quick;
mod size;
mod symmetry;

pub use board::{Board, BoardError, IllegalMove};
pub use goal::Goal;
pub use kernel::{Move, Position, Size};
pub use notation::{BoardReader, Entry, InputFormat, MovesError, Notation, ParseError};
pub use problem::{Problem, ProblemError};
pub use size::SizeError;
pub use symmetry::Symmetry;
