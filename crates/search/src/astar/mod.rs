//! A* (Hart, Nilsson and Raphael, 1968).

mod closed;
mod open;
mod packed_board;
mod pages;
mod search;

pub use pages::{OutOfMemory, PAGE_WORDS, Page, PagePool};
pub use search::{AStar, AStarError};
