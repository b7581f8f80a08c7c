//! A* (Hart, Nilsson and Raphael, 1968), plain or weighted.

mod closed;
mod open;
mod packed_board;
mod records;
mod search;
mod weight;

pub use records::{OutOfMemory, PAGE_WORDS, Page, PagePool};
pub use search::{AStar, AStarError};
pub use weight::{Weight, WeightError};
