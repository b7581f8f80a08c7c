//! A board as searches see it.

use super::Size;

/// A board relative to its goal: each tile, and the blank, is named by its goal cell.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(crate) size: Size,
    pub(crate) homes: Vec<u8>,
    pub(crate) blank: usize,
}

impl Position {
    /// Both lists hold each number below the cell count once, with 0 for the blank.
    #[doc(hidden)]
    pub fn between(size: Size, start: &[u8], goal: &[u8]) -> Position {
        let mut home_of = [0; 256];
        for (cell, &tile) in goal.iter().enumerate() {
            home_of[tile as usize] = cell as u8;
        }
        let homes = start.iter().map(|&tile| home_of[tile as usize]).collect();
        Position { size, homes, blank: start.iter().take_while(|&&tile| tile != 0).count() }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The goal cell of whatever stands on `cell`.
    #[inline]
    pub fn home(&self, cell: usize) -> usize {
        self.homes[cell] as usize
    }

    /// The blank's cell.
    pub fn blank(&self) -> usize {
        self.blank
    }

    /// The blank's goal cell.
    pub fn blank_home(&self) -> usize {
        self.home(self.blank)
    }

    /// The parity that every solution's length has.
    pub fn parity(&self) -> usize {
        self.size.distance(self.blank, self.blank_home()) % 2
    }

    /// Each move is a swap, so the swaps that sort the board must have a solution's parity.
    pub fn is_solvable(&self) -> bool {
        let (mut homes, mut swaps) = (self.homes.clone(), 0);
        for cell in 0..homes.len() {
            while homes[cell] as usize != cell {
                let home = homes[cell] as usize;
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        swaps % 2 == self.parity()
    }
}
