//! A* (Hart, Nilsson and Raphael, 1968), plain or weighted.

mod closed;
mod open;
mod packed_board;
mod pages;
mod search;
mod weight;

pub use pages::{OutOfMemory, PAGE_WORDS, Page, PagePool};
pub use search::{AStar, AStarError};
pub use weight::{Weight, WeightError};
