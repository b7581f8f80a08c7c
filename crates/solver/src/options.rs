//! How a solver searches.

use std::{num::NonZeroUsize, path::PathBuf, time::Duration};

use fifteen_pdb::TableSet;
use fifteen_search::Instructions;

use crate::weight::Weight;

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
    /// The bytes that A* and beams may keep nodes in. By default, half of the memory that is available.
    /// What A* has taken is kept for later searches, until the solver is dropped.
    pub memory_limit: Option<u64>,
    /// The processor's instructions that may be used.
    pub instructions: Instructions,
}

impl Options {
    /// What [`memory_limit`](Self::memory_limit) is by default: half of the memory that is
    /// available, and no limit where the system does not say how much that is.
    pub fn default_memory_limit() -> u64 {
        fifteen_store::available_memory().map_or(u64::MAX, |available| available / 2)
    }
}

/// A way to search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// IDA* with every speed-up. It needs next to no memory, but for the beams with which a long
    /// search of over 16 cells looks ahead, which take up to 512 MiB a thread.
    #[default]
    Ida,
    /// A*, which expands no board twice but keeps them all.
    AStar,
    /// IDA* on the tree that Korf searched in 1985. It gives the solution that his order of moves
    /// finds first, and his count of nodes.
    PlainIda,
    /// The shortest solution that can be found in this time, on a board of any size. It returns
    /// sooner if it proves one optimal.
    BestWithin(Duration),
    /// The first solution that is proven to be at most this many times as long as the shortest.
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

impl Heuristic {
    /// Every heuristic.
    pub const ALL: [Heuristic; 5] =
        [Self::Auto, Self::Manhattan, Self::LinearConflict, Self::Pdb, Self::Max];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Manhattan => "manhattan",
            Self::LinearConflict => "linear-conflict",
            Self::Pdb => "pdb",
            Self::Max => "max",
        }
    }

    pub(crate) fn uses_tables(self) -> bool {
        !matches!(self, Self::Manhattan | Self::LinearConflict)
    }
}
