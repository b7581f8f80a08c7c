//! The blank's four steps.

use serde::{Deserialize, Serialize};

/// A step of the blank. Moves sort by their letters: D, L, R, U.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[allow(missing_docs)]
pub enum Move {
    #[serde(rename = "D")]
    Down,
    #[serde(rename = "L")]
    Left,
    #[serde(rename = "R")]
    Right,
    #[serde(rename = "U")]
    Up,
}

impl Move {
    /// Every move, in sorted order.
    pub const ALL: [Move; 4] = [Move::Down, Move::Left, Move::Right, Move::Up];

    /// The move that undoes this one.
    #[inline]
    pub fn opposite(self) -> Move {
        Move::ALL[3 - self as usize]
    }

    /// The move's capital initial.
    pub fn letter(self) -> char {
        b"DLRU"[self as usize] as char
    }
}
