//! Numbered tiles on a rectangle.

use std::fmt;

use crate::{Move, Position, Random, Size};

/// An arrangement of the tiles 1, 2, .. and one blank, which is numbered 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    size: Size,
    tiles: Vec<u8>,
    blank: usize,
}

/// Why a list of tiles is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum BoardError {
    #[error("a {size} board has {} cells, but {found} were given", size.cells())]
    WrongCount { size: Size, found: usize },
    #[error("{tile} is too large: the tiles of a {size} board go up to {}", size.cells() - 1)]
    TooLarge { size: Size, tile: usize },
    #[error("{} is repeated and {} is missing", name(*repeated), name(*missing))]
    Repeated { repeated: u8, missing: u8 },
}

fn name(tile: u8) -> String {
    if tile == 0 { "the blank".to_owned() } else { tile.to_string() }
}

/// A move that would take the blank off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the blank is at the edge and cannot move {}", .0.letter())]
pub struct IllegalMove(pub Move);

impl Board {
    /// A board from its tiles, row by row, with 0 for the blank.
    pub fn new(size: Size, tiles: impl Into<Vec<u8>>) -> Result<Board, BoardError> {
        let tiles = tiles.into();
        if tiles.len() != size.cells() {
            return Err(BoardError::WrongCount { size, found: tiles.len() });
        }
        let mut seen = [false; 256];
        for &tile in &tiles {
            if tile as usize >= size.cells() {
                return Err(BoardError::TooLarge { size, tile: tile.into() });
            }
            if std::mem::replace(&mut seen[tile as usize], true) {
                let missing = (0..=u8::MAX).find(|tile| !tiles.contains(tile));
                let missing = missing.expect("a repeat leaves some tile out");
                return Err(BoardError::Repeated { repeated: tile, missing });
            }
        }
        let blank = tiles.iter().take_while(|&&tile| tile != 0).count();
        Ok(Board { size, tiles, blank })
    }

    /// A board drawn uniformly from those that can reach `goal`.
    pub fn random(goal: &Board, rng: &mut impl Random) -> Board {
        let mut tiles = goal.tiles.clone();
        // Half of all shuffles are solvable, so this takes two tries on average.
        loop {
            rng.shuffle(&mut tiles);
            if Position::between(goal.size, &tiles, &goal.tiles).is_solvable() {
                return Board::new(goal.size, tiles).expect("a shuffle keeps each tile");
            }
        }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The tiles, row by row, with 0 for the blank.
    pub fn tiles(&self) -> &[u8] {
        &self.tiles
    }

    /// The blank's cell, counted row by row from 0.
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// Moves the blank, and returns the tile that it changed places with.
    #[inline]
    pub fn slide(&mut self, step: Move) -> Result<u8, IllegalMove> {
        let target = self.size.step(self.blank, step).ok_or(IllegalMove(step))?;
        let tile = std::mem::take(&mut self.tiles[target]);
        self.tiles[self.blank] = tile;
        self.blank = target;
        Ok(tile)
    }

    /// The board that `moves` lead to.
    pub fn after(&self, moves: &[Move]) -> Result<Board, IllegalMove> {
        let mut board = self.clone();
        for &step in moves {
            board.slide(step)?;
        }
        Ok(board)
    }
}

/// One line, with `/` between the rows.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (cell, tile) in self.tiles.iter().enumerate() {
            match cell {
                0 => write!(f, "{tile}")?,
                _ if cell % self.size.width() == 0 => write!(f, "/{tile}")?,
                _ => write!(f, " {tile}")?,
            }
        }
        Ok(())
    }
}
