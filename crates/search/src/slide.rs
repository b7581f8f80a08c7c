//! A node's last move, packed in a word.

use fifteen_pdb::Word;
use fifteen_puzzle::{Move, Size};

/// A cell's row and column in a byte, the row in its high half.
#[inline(always)]
pub(crate) fn coordinates(size: Size, cell: usize) -> u32 {
    let (row, column) = size.coordinates(cell);
    (row << 4 | column) as u32
}

/// The row and the column in such a byte.
#[inline(always)]
pub(crate) fn row_and_column<W: Word>(coordinates: W) -> (W, W) {
    (coordinates >> coordinates.constant(4), coordinates & coordinates.constant(15))
}

/// The last tile to have moved, and the moves that may still follow. With a vector for `W`, it is
/// one of these in each lane.
///
/// From the low end: the coordinates of the cell that the tile came from, where the blank now is;
/// those of the cell that it went to; and in 16 bits the bound less the node's depth.
#[derive(Clone, Copy, Debug)]
pub struct Slide<W = u32>(pub(crate) W);

impl Slide {
    /// A start, where no tile has moved yet.
    pub(crate) fn start(size: Size, blank: usize, bound: u32) -> Slide {
        Slide(bound << 16 | coordinates(size, blank))
    }

    /// The cell that the tile came from.
    pub fn from_cell(self, size: Size) -> usize {
        self.from_row() as usize * size.width() + self.from_column() as usize
    }

    /// The cell that the tile went to.
    pub fn to_cell(self, size: Size) -> usize {
        self.to_row() as usize * size.width() + self.to_column() as usize
    }

    /// The move that the blank made. It means nothing for a start.
    #[inline(always)]
    pub(crate) fn step(self) -> Move {
        // The numbers of D, L, R and U are 0, 1, 2 and 3. This has no branch to mispredict.
        let is_up = self.from_row() < self.to_row();
        let is_right = self.from_column() > self.to_column();
        let is_left = self.from_column() < self.to_column();
        Move::ALL[usize::from(is_up | is_left) + 2 * usize::from(is_up | is_right)]
    }

    /// The slide after the blank makes `step`.
    #[inline(always)]
    pub(crate) fn after(self, step: Move) -> Slide {
        self.child(step as u32)
    }
}

#[allow(clippy::wrong_self_convention, reason = "`from` and `to` are the tile's cells")]
impl<W: Word> Slide<W> {
    #[inline(always)]
    fn field(self, shift: u64, mask: u64) -> W {
        (self.0 >> self.0.constant(shift)) & self.0.constant(mask)
    }

    #[inline(always)]
    pub(crate) fn from_column(self) -> W {
        self.field(0, 15)
    }

    #[inline(always)]
    pub(crate) fn from_row(self) -> W {
        self.field(4, 15)
    }

    #[inline(always)]
    pub(crate) fn to_column(self) -> W {
        self.field(8, 15)
    }

    #[inline(always)]
    pub(crate) fn to_row(self) -> W {
        self.field(12, 15)
    }

    /// Both columns, a byte each, so that one multiplication serves the two. `from` is the lower.
    #[inline(always)]
    pub(crate) fn columns(self) -> W {
        self.field(0, 0x0f0f)
    }

    /// Both rows, in the same way.
    #[inline(always)]
    pub(crate) fn rows(self) -> W {
        self.field(4, 0x0f0f)
    }

    #[inline(always)]
    pub(crate) fn moves_left(self) -> W {
        self.field(16, 0xffff)
    }

    /// The slide after the blank makes a legal move, given as a [`Move`]'s number.
    #[inline(always)]
    pub(crate) fn child(self, step: W) -> Slide<W> {
        let constant = |value| step.constant(value);
        // What D, L, R and U add to the coordinates, modulo 256, from the low byte up.
        let offset = (constant(0xf0_01_ff_10) >> (step << constant(3))) & constant(0xff);
        let blank = self.field(0, 0xff);
        let moves_left = self.moves_left() + constant(0xffff);
        Slide(
            (moves_left << constant(16))
                | (blank << constant(8))
                | ((blank + offset) & constant(0xff)),
        )
    }
}
