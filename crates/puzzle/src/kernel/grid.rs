//! The rectangle, and the blank's steps on it. Cells are numbered row by row from 0.

/// A step of the blank. Moves sort by their letters: D, L, R, U.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Move {
    Down,
    Left,
    Right,
    Up,
}

impl Move {
    /// Every move, in sorted order.
    pub const ALL: [Move; 4] = [Move::Down, Move::Left, Move::Right, Move::Up];

    /// The move that undoes this one.
    pub fn opposite(self) -> Move {
        Move::ALL[3 - self as usize]
    }

    /// The move's capital initial.
    pub fn letter(self) -> char {
        b"DLRU"[self as usize] as char
    }
}

/// A board's width and height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    pub(crate) width: u8,
    pub(crate) height: u8,
}

impl Size {
    /// The number of columns.
    pub fn width(self) -> usize {
        self.width as usize
    }

    /// The number of cells.
    pub fn cells(self) -> usize {
        self.width() * self.height as usize
    }

    /// The cell one step from `cell`, if that is on the board.
    #[inline]
    pub fn step(self, cell: usize, step: Move) -> Option<usize> {
        let width = self.width();
        match step {
            Move::Down => Some(cell + width).filter(|&below| below < self.cells()),
            Move::Left => (cell % width > 0).then(|| cell - 1),
            Move::Right => (cell % width + 1 < width).then(|| cell + 1),
            Move::Up => cell.checked_sub(width),
        }
    }

    /// The number of steps between two cells.
    pub fn distance(self, a: usize, b: usize) -> usize {
        let width = self.width();
        (a / width).abs_diff(b / width) + (a % width).abs_diff(b % width)
    }
}
