//! How a solver searches.

use std::{num::NonZeroUsize, path::PathBuf, str::FromStr};

use fifteen_pdb::TableSet;

use crate::Instructions;

/// A [`Solver`](crate::Solver)'s settings.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The search.
    pub algorithm: Algorithm,
    /// The lower bound that guides it.
    pub heuristic: Heuristic,
    /// Where to look for tables. Nothing but a record of their checks is written there.
    pub table_directory: Option<PathBuf>,
    /// The tables to use, which suit one size of board; built in memory if they are not on disk.
    /// By default: the best on disk, and better ones in memory once the work justifies them.
    pub tables: Option<TableSet>,
    /// The most threads that one search spreads over, less those busy with other boards.
    /// By default, one for each core.
    pub threads: Option<NonZeroUsize>,
    /// The bytes that A* may keep nodes in. By default, half of the memory that is available.
    pub memory_limit: Option<u64>,
    /// The processor's instructions that may be used.
    pub instructions: Instructions,
}

impl Options {
    /// What [`memory_limit`](Self::memory_limit) is by default: half of the memory that is available.
    pub fn default_memory_limit() -> u64 {
        fifteen_store::available_memory() / 2
    }
}

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// IDA* with every speed-up. It needs next to no memory.
    #[default]
    Ida,
    /// A*, which expands no board twice but keeps them all.
    AStar,
    /// IDA* as Korf described it in 1985, with his order of moves and his count of nodes.
    PlainIda,
    /// A* on `g + weight * h`, whose solutions are at most `weight` times as long as the shortest.
    Weighted(Weight),
    /// No search: tiles are put in place a few at a time. Fast on any board, and rarely optimal.
    Quick,
}

/// A lower bound on the moves left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Heuristic {
    /// [`Max`](Self::Max) without the parts that cost more than they save: linear conflict while
    /// there are no tables, and the tables alone once there are.
    #[default]
    Auto,
    /// The sum of the tiles' distances from their goal cells.
    Manhattan,
    /// Manhattan distance, plus 2 for each tile that must leave its goal line to let others by.
    LinearConflict,
    /// Pattern databases.
    Pdb,
    /// The largest of Manhattan distance, linear conflict and the pattern databases, at every node.
    Max,
}

/// A factor from 1 to 1000, kept in thousandths and rounded down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weight(pub(crate) u64);

/// A weight that is not a number from 1 to 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a weight is a number from 1 to 1000, such as 1.5")]
pub struct WeightError;

impl Weight {
    pub(crate) const ONE: Weight = Weight(1000);

    /// The weight `factor`.
    pub fn new(factor: f64) -> Result<Weight, WeightError> {
        // The small addition keeps 1.001, which is stored as 1.000999.., from rounding down to 1.
        let thousandths = (factor * 1000.0 + 1e-6) as u64;
        (1.0..=1000.0).contains(&factor).then_some(Weight(thousandths)).ok_or(WeightError)
    }

    /// The least that the optimum can be, if a solution of `length` is within this weight of it.
    pub(crate) fn least_optimum(self, length: usize) -> u32 {
        (length as u64 * Weight::ONE.0).div_ceil(self.0) as u32
    }
}

impl FromStr for Weight {
    type Err = WeightError;

    fn from_str(text: &str) -> Result<Weight, WeightError> {
        Weight::new(text.trim().parse().map_err(|_| WeightError)?)
    }
}
