//! One problem of one online judge.

use std::fmt;

use fifteen_puzzle::Size;

use crate::format::{Format, Punctuation};

/// A problem: its input, its output, and which answers it accepts.
#[derive(Clone, Debug)]
pub struct Judge {
    /// The name that selects it, such as `uva-10181`.
    pub id: &'static str,
    /// What it asks for, in a few words.
    pub summary: &'static str,
    /// Rust if the judge takes that, and otherwise C.
    pub language: Language,
    /// What the public statements leave open, and this crate assumes.
    pub unconfirmed: &'static [&'static str],
    /// The most cases in one input. Where the statement gives no limit, a generous guess.
    pub max_cases: usize,
    pub(crate) format: Format,
    pub(crate) punctuation: Punctuation,
    /// The fewest moves that a board is promised to need.
    pub(crate) fewest_moves: u32,
    /// The most moves that a solvable board is promised to need.
    pub(crate) promised_moves: Option<u32>,
    /// Solutions of up to this many moves are accepted even if they are not optimal.
    pub(crate) tolerated_moves: usize,
}

impl Judge {
    /// The size of its boards.
    pub fn size(&self) -> Size {
        self.format.size
    }
}

/// The language of a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Rust 1.70 or later, in any edition.
    Rust,
    /// Valid as both C99 and C++98.
    C,
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Language::Rust => "rust",
            Language::C => "c",
        })
    }
}
