//! Sliding-puzzle boards, goals, moves, solvability and notation.

mod board;
mod goal;
mod moves;
mod notation;
mod position;
mod problem;
mod push;
mod quick;
mod random;
mod size;
mod symmetry;

pub use board::{Board, BoardError, IllegalMove};
pub use goal::Goal;
pub use moves::Move;
pub use notation::{BoardReader, Entry, InputFormat, MovesError, Notation, ParseError};
pub use position::Position;
pub use problem::{Problem, ProblemError};
pub use push::{Push, TileDirection};
pub use random::{Random, Rng};
pub use size::{Size, SizeError};
pub use symmetry::Symmetry;
