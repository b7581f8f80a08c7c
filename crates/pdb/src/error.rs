//! What can be wrong with a table, or with a choice of tables.

use fifteen_puzzle::Size;

/// What is wrong with a table file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum Damage {
    #[error("is not a table file")]
    Foreign,
    #[error("has format version {0}, which this version of fifteen cannot read")]
    Version(u32),
    #[error("holds another table than its name says")]
    Misnamed,
    #[error("has {found} bytes instead of {expected}")]
    Length { found: u64, expected: u64 },
    #[error("does not match its checksum")]
    Checksum,
    #[error("holds wrong distances")]
    Distances,
}

/// Why a preset or a partition is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum SetError {
    #[error("tables exist for boards of up to 25 cells, and {0} has more")]
    TooManyCells(Size),
    #[error("{size} has no preset `{name}`; it has {}", known.join(", "))]
    UnknownPreset { size: Size, name: String, known: Vec<String> },
    #[error(
        "the tables chosen are for {tables} boards, and this one is {board}; add --size {board}"
    )]
    OtherSize { tables: Size, board: Size },
    #[error("`{word}` is not a tile of a {size} board; write a partition like 1,2,3/4,5,6")]
    NotATile { size: Size, word: String },
    #[error("tile {0} is in the partition twice: the patterns must not overlap")]
    Overlap(u8),
    #[error("the partition has an empty pattern; write it like 1,2,3/4,5,6")]
    EmptyPattern,
    #[error("a pattern of {0} tiles would not fit in memory: the most is 12")]
    TooManyTiles(usize),
}
