//! The rectangle, and the blank's steps on it. Cells are numbered row by row from 0.

use std::{fmt, str::FromStr};

use crate::Move;

/// A board's width and height.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    width: u8,
    height: u8,
}

/// Why a size is refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SizeError {
    /// A side is below 2 or above [`Size::MAX_SIDE`].
    #[error("a {width}x{height} board is not supported: each side must be from 2 to 16")]
    OutOfRange {
        /// The number of columns asked for.
        width: usize,
        /// The number of rows asked for.
        height: usize,
    },
    /// The text is not `WIDTHxHEIGHT`.
    #[error("`{0}` is not a size: write width x height, such as 4x3")]
    Malformed(String),
}

impl Size {
    /// The longest side that a board may have.
    pub const MAX_SIDE: usize = 16;
    /// The 15-puzzle's size.
    pub const FIFTEEN: Size = Size { width: 4, height: 4 };

    /// A size from 2x2 to 16x16.
    pub fn new(width: usize, height: usize) -> Result<Size, SizeError> {
        if [width, height].iter().all(|side| (2..=Size::MAX_SIDE).contains(side)) {
            Ok(Size { width: width as u8, height: height as u8 })
        } else {
            Err(SizeError::OutOfRange { width, height })
        }
    }

    /// The number of columns.
    #[inline]
    pub fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    #[inline]
    pub fn height(self) -> usize {
        self.height as usize
    }

    /// The number of cells.
    #[inline]
    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// The size with its width and height swapped.
    pub fn transposed(self) -> Size {
        Size { width: self.height, height: self.width }
    }

    /// The row and the column of a cell.
    #[inline]
    pub fn coordinates(self, cell: usize) -> (usize, usize) {
        // A multiplication by 2^16 / width, rounded up, is exact for so few cells, and is several
        // times as fast as a division.
        const RECIPROCALS: [usize; Size::MAX_SIDE + 1] = {
            let (mut reciprocals, mut width) = ([0; Size::MAX_SIDE + 1], 1);
            while width <= Size::MAX_SIDE {
                reciprocals[width] = (1usize << 16).div_ceil(width);
                width += 1;
            }
            reciprocals
        };
        let row = (cell * RECIPROCALS[self.width()]) >> 16;
        (row, cell - row * self.width())
    }

    /// The number of steps between two cells.
    #[inline]
    pub fn distance(self, a: usize, b: usize) -> usize {
        let (a, b) = (self.coordinates(a), self.coordinates(b));
        a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
    }

    /// The cell one step from `cell`, if that is on the board.
    #[inline]
    pub fn step(self, cell: usize, step: Move) -> Option<usize> {
        self.neighbours(cell)[step as usize]
    }

    /// Each legal move from `cell`, in sorted order, with the cell that it leads to.
    #[inline]
    pub fn steps(self, cell: usize) -> impl Iterator<Item = (Move, usize)> {
        let steps = Move::ALL.into_iter().zip(self.neighbours(cell));
        steps.filter_map(|(step, neighbour)| Some((step, neighbour?)))
    }

    /// Where each move leads from `cell`.
    #[inline]
    fn neighbours(self, cell: usize) -> [Option<usize>; 4] {
        let (width, column) = (self.width(), self.coordinates(cell).1);
        [
            (cell + width < self.cells()).then_some(cell + width),
            (column > 0).then(|| cell - 1),
            (column + 1 < width).then_some(cell + 1),
            cell.checked_sub(width),
        ]
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        let side = |side: &str| side.trim().parse().ok();
        let sides = text.split_once(['x', 'X', '×']).and_then(|(w, h)| side(w).zip(side(h)));
        let (width, height) = sides.ok_or_else(|| SizeError::Malformed(text.to_owned()))?;
        Size::new(width, height)
    }
}
