//! The options that several commands share.

mod search;
mod shared;

pub use search::{ResourceArgs, SearchArgs, Tuning};
pub use shared::{Machine, MoveStyle, Shape, TableChoice, duration, one_of};
