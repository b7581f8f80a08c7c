//! Moves as a person makes them: by pushing tiles, and not by moving the blank.

use std::fmt;

use serde::Serialize;

use crate::{Board, IllegalMove, Move};

/// The way that a tile slides. The blank's [`Move`] goes the opposite way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum TileDirection {
    Down,
    Left,
    Right,
    Up,
}

impl fmt::Display for TileDirection {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            TileDirection::Down => "down",
            TileDirection::Left => "left",
            TileDirection::Right => "right",
            TileDirection::Up => "up",
        })
    }
}

/// One or more tiles of a row or a column, which slide together by one cell towards the blank.
///
/// ```
/// use fifteen_puzzle::{Board, Move, Push};
///
/// let board: Board = "1 2 0/4 5 3/7 8 6".parse()?;
/// let pushes = Push::grouped(&board, &[Move::Down, Move::Down, Move::Left])?;
/// assert_eq!(pushes[0].instruction(), "slide 3 and 6 up");
/// assert_eq!(pushes[1].instruction(), "slide 8 right");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Push {
    tiles: Vec<u8>,
    blank_move: Move,
}

impl Push {
    /// A push for each run of `moves` in one direction. Their number is the length in the
    /// multi-tile metric.
    pub fn grouped(start: &Board, moves: &[Move]) -> Result<Vec<Push>, IllegalMove> {
        Push::of_runs(start, moves.chunk_by(Move::eq))
    }

    /// A push of one tile for each of `moves`.
    pub fn singly(start: &Board, moves: &[Move]) -> Result<Vec<Push>, IllegalMove> {
        Push::of_runs(start, moves.chunks(1))
    }

    fn of_runs<'a>(
        start: &Board,
        runs: impl Iterator<Item = &'a [Move]>,
    ) -> Result<Vec<Push>, IllegalMove> {
        let mut board = start.clone();
        let mut pushes = Vec::new();
        for run in runs {
            let tiles = run.iter().map(|&step| board.slide(step)).collect::<Result<_, _>>()?;
            pushes.push(Push { tiles, blank_move: run[0] });
        }
        Ok(pushes)
    }

    /// The tiles, starting next to the blank. So they can slide one at a time in this order, or
    /// all at once by a push on the last.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// The way that the tiles slide.
    pub fn direction(&self) -> TileDirection {
        match self.blank_move {
            Move::Down => TileDirection::Up,
            Move::Left => TileDirection::Right,
            Move::Right => TileDirection::Left,
            Move::Up => TileDirection::Down,
        }
    }

    /// The blank's moves, one for each tile.
    pub fn moves(&self) -> Vec<Move> {
        vec![self.blank_move; self.tiles.len()]
    }

    /// What to tell a person: `slide 4, 3 and 2 right`.
    pub fn instruction(&self) -> String {
        format!("slide {self}")
    }
}

/// The tiles and their direction: `4, 3 and 2 right`.
impl fmt::Display for Push {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, tile) in self.tiles.iter().enumerate() {
            match index {
                0 => write!(f, "{tile}")?,
                _ if index + 1 == self.tiles.len() => write!(f, " and {tile}")?,
                _ => write!(f, ", {tile}")?,
            }
        }
        write!(f, " {}", self.direction())
    }
}
