//! The three ways to write a solution.

use std::{fmt, str::FromStr};

use super::error::excerpt;
use crate::{Board, IllegalMove, Move, Size};

/// What the symbols of a move sequence stand for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Notation {
    /// The blank's directions, as judges write them: `LLLDRDRDR`.
    #[default]
    Blank,
    /// The tiles' directions with counts, as speed-solvers write them: `R3ULULUL`.
    Tile,
    /// The numbers of the tiles moved: `4 3 2 1 5 6 10 11 15`.
    Numbers,
}

/// Why some text is not a legal sequence of moves. Positions count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum MovesError {
    #[error("`{found}` at character {at} is not a move: write {}", notation.symbols())]
    NotAMove { at: usize, found: String, notation: Notation },
    #[error("`{found}` at character {at} has an impossible count: it must be from 1 to 15")]
    BadCount { at: usize, found: String },
    #[error("move {number} (`{found}` at character {at}) would take the blank off the board")]
    OffBoard { number: usize, at: usize, found: String },
    #[error("move {number} (`{found}` at character {at}) names no tile next to the blank")]
    NotAdjacent { number: usize, at: usize, found: String },
    #[error("`{0}` is not a notation: write blank, tile or numbers")]
    UnknownNotation(String),
}

impl Notation {
    /// Every notation.
    pub const ALL: [Notation; 3] = [Notation::Blank, Notation::Tile, Notation::Numbers];

    /// Writes `moves`. Only [`Notation::Numbers`] plays them from `start`, and so can fail.
    pub fn write(self, start: &Board, moves: &[Move]) -> Result<String, IllegalMove> {
        Ok(match self {
            Notation::Blank => moves.iter().map(|step| step.letter()).collect(),
            Notation::Tile => {
                let mut text = String::new();
                for run in moves.chunk_by(Move::eq) {
                    text.push(run[0].opposite().letter());
                    if run.len() > 1 {
                        text += &run.len().to_string();
                    }
                }
                text
            }
            Notation::Numbers => {
                let mut board = start.clone();
                let tiles = moves.iter().map(|&step| Ok(board.slide(step)?.to_string()));
                tiles.collect::<Result<Vec<String>, _>>()?.join(" ")
            }
        })
    }

    /// Reads moves that are legal from `start`. A direction is a letter or a word (`U`, `up`) in
    /// either case, perhaps with a count after it. Spaces, commas, quotes and brackets between
    /// moves are ignored.
    pub fn read(self, start: &Board, text: &str) -> Result<Vec<Move>, MovesError> {
        let (mut board, mut moves) = (start.clone(), Vec::new());
        for (at, symbol) in symbols(text) {
            let found = || excerpt(symbol);
            let not_a_move = || MovesError::NotAMove { at, found: found(), notation: self };
            let (step, count) = if self == Notation::Numbers {
                let tile: usize = symbol.parse().map_err(|_| not_a_move())?;
                let mut steps = board.size().steps(board.blank());
                let step = steps.find(|&(_, cell)| usize::from(board.tiles()[cell]) == tile);
                let number = moves.len() + 1;
                (step.ok_or_else(|| MovesError::NotAdjacent { number, at, found: found() })?.0, 1)
            } else {
                let (step, count) = direction(symbol).ok_or_else(not_a_move)?;
                let count = if count.is_empty() { Some(1) } else { count.parse().ok() };
                let count = count.filter(|count| (1..Size::MAX_SIDE).contains(count));
                let count = count.ok_or_else(|| MovesError::BadCount { at, found: found() })?;
                (if self == Notation::Tile { step.opposite() } else { step }, count)
            };
            for _ in 0..count {
                moves.push(step);
                let number = moves.len();
                board.slide(step).map_err(|_| MovesError::OffBoard {
                    number,
                    at,
                    found: found(),
                })?;
            }
        }
        Ok(moves)
    }

    fn symbols(self) -> &'static str {
        match self {
            Notation::Numbers => "tile numbers, or choose a notation with letters",
            _ => {
                "U, D, L or R (or up, down, left or right), each with an optional count after it, or choose the numbers notation"
            }
        }
    }
}

/// The direction that `text` starts with, and the text after it.
fn direction(text: &str) -> Option<(Move, &str)> {
    let words =
        [(Move::Up, "up"), (Move::Down, "down"), (Move::Left, "left"), (Move::Right, "right")];
    let after = |name: &str| {
        text.split_at_checked(name.len()).filter(|(start, _)| start.eq_ignore_ascii_case(name))
    };
    words.into_iter().find_map(|(step, word)| Some((step, after(word).or(after(&word[..1]))?.1)))
}

/// Each direction, or other character that is no separator, with the digits after it and its position.
fn symbols(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut characters = text.char_indices().zip(1..);
    let mut end = 0;
    std::iter::from_fn(move || {
        let is_separator = |c: char| c.is_whitespace() || ",;\"'[]\u{feff}".contains(c);
        let ((start, first), at) =
            characters.find(|&((start, c), _)| start >= end && !is_separator(c))?;
        let after =
            direction(&text[start..]).map_or(&text[start + first.len_utf8()..], |(_, after)| after);
        end = text.len() - after.trim_start_matches(|c: char| c.is_ascii_digit()).len();
        Some((at, &text[start..end]))
    })
}

/// Whether `text` is directions and nothing else.
pub(super) fn are_moves(text: &str) -> bool {
    symbols(text).all(|(_, symbol)| direction(symbol).is_some())
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Notation::Blank => "blank",
            Notation::Tile => "tile",
            Notation::Numbers => "numbers",
        })
    }
}

impl FromStr for Notation {
    type Err = MovesError;

    fn from_str(text: &str) -> Result<Notation, MovesError> {
        let named = Notation::ALL.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(text));
        named.ok_or_else(|| MovesError::UnknownNotation(excerpt(text)))
    }
}
