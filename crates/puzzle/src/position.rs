//! A board as searches see it.

use serde::{Deserialize, Serialize};

use crate::{Move, Size};

/// A board relative to its goal: each tile, and the blank, is named by its goal cell, its *home*.
/// So one search serves every goal, and goals differ only in the blank's home.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Stored", try_from = "Stored")]
pub struct Position {
    size: Size,
    homes: Vec<u8>,
    blank: usize,
}

impl Position {
    /// Both lists hold each number below the cell count once, with 0 for the blank.
    pub(crate) fn between(size: Size, start: &[u8], goal: &[u8]) -> Position {
        let mut home_of = [0; 256];
        for (cell, &tile) in goal.iter().enumerate() {
            home_of[tile as usize] = cell as u8;
        }
        let homes = start.iter().map(|&tile| home_of[tile as usize]).collect();
        Position { size, homes, blank: start.iter().take_while(|&&tile| tile != 0).count() }
    }

    /// The board's size.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// The goal cell of whatever stands on `cell`.
    #[inline]
    pub fn home(&self, cell: usize) -> usize {
        self.homes[cell] as usize
    }

    /// That of each cell.
    pub fn homes(&self) -> &[u8] {
        &self.homes
    }

    /// The blank's cell.
    #[inline]
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// The blank's goal cell.
    #[inline]
    pub fn blank_home(&self) -> usize {
        self.home(self.blank)
    }

    /// Whether everything is home.
    pub fn is_solved(&self) -> bool {
        self.homes.iter().enumerate().all(|(cell, &home)| home as usize == cell)
    }

    /// The sum of the tiles' distances from their homes.
    #[inline]
    pub fn manhattan_distance(&self) -> u32 {
        let distance = |(cell, &home): (usize, &u8)| self.size.distance(cell, home.into()) as u32;
        let with_blank: u32 = self.homes.iter().enumerate().map(distance).sum();
        with_blank - self.size.distance(self.blank, self.blank_home()) as u32
    }

    /// The parity that every solution's length has: each move takes the blank to the other colour
    /// of a chessboard.
    #[inline]
    fn parity(&self) -> u32 {
        self.size.distance(self.blank, self.blank_home()) as u32 % 2
    }

    /// The least length from `length` up that a solution could have, for all that parity tells.
    #[inline]
    pub fn next_possible_length(&self, length: u32) -> u32 {
        let length = if length == 0 && !self.is_solved() { 1 } else { length };
        length + (length + self.parity()) % 2
    }

    /// Each move is a swap, so the swaps that sort the board must have a solution's parity.
    pub fn is_solvable(&self) -> bool {
        let (mut visited, mut swaps) = ([false; 256], 0);
        for first in 0..self.homes.len() {
            // A cycle is sorted by one swap for each of its cells but the first.
            visited[first] = true;
            let mut cell = self.home(first);
            while !std::mem::replace(&mut visited[cell], true) {
                cell = self.home(cell);
                swaps += 1;
            }
        }
        swaps % 2 == self.parity()
    }

    /// The position that leads from the goal back to the start.
    pub fn reversed(&self) -> Position {
        let mut homes = vec![0; self.homes.len()];
        for (cell, &home) in self.homes.iter().enumerate() {
            homes[home as usize] = cell as u8;
        }
        Position { size: self.size, homes, blank: self.blank_home() }
    }

    /// A reasonably short solution, found in milliseconds at any size. There must be one.
    pub fn quick_solution(&self) -> Vec<Move> {
        assert!(self.is_solvable(), "the position has no solution");
        let moves = crate::quick::solve(self.clone());
        assert!(self.is_solved_by(&moves), "the quick solution does not end on the goal");
        moves
    }

    /// Whether `moves` are legal and take everything home.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        let mut position = self.clone();
        moves.iter().all(|&step| position.slide(step)) && position.is_solved()
    }

    /// Moves the blank if it can go that way, and tells whether it did.
    pub fn slide(&mut self, step: Move) -> bool {
        let Some(target) = self.size.step(self.blank, step) else { return false };
        self.homes.swap(self.blank, target);
        self.blank = target;
        true
    }
}

/// The serialised form, which is checked when it is read.
#[derive(Serialize, Deserialize)]
struct Stored {
    width: usize,
    height: usize,
    homes: Vec<u8>,
    blank: usize,
}

impl From<Position> for Stored {
    fn from(Position { size, homes, blank }: Position) -> Stored {
        Stored { width: size.width(), height: size.height(), homes, blank }
    }
}

impl TryFrom<Stored> for Position {
    type Error = String;

    fn try_from(Stored { width, height, homes, blank }: Stored) -> Result<Position, String> {
        let size = Size::new(width, height).map_err(|error| error.to_string())?;
        let mut sorted = homes.clone();
        sorted.sort_unstable();
        if blank < size.cells() && sorted.into_iter().map(usize::from).eq(0..size.cells()) {
            Ok(Position { size, homes, blank })
        } else {
            Err(format!("these are not the cells of a {size} board"))
        }
    }
}
