//! Boards in as few words as their size allows, for A* to recognise them by.

use fifteen_pdb::Word;
use fifteen_puzzle::{Position, Size};

use crate::slide::Slide;

/// How the boards of one size are packed: a code of 4 or 8 bits for whatever is on each cell.
/// The blank's is 0.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    width: usize,
    bits: usize,
    pub words: usize,
}

impl Packing {
    pub fn new(size: Size) -> Packing {
        let bits = if size.cells() <= 16 { 4 } else { 8 };
        Packing { width: size.width(), bits, words: (size.cells() * bits).div_ceil(32) }
    }

    pub fn pack(self, position: &Position) -> Vec<u32> {
        let mut board = vec![0; self.words];
        for cell in 0..position.size().cells() {
            let code = (position.home(cell) ^ position.blank_home()) as u32;
            board[cell * self.bits / 32] |= code << (cell * self.bits % 32);
        }
        board
    }

    /// Makes a slide on a board, or with vectors for `W` on one in each lane.
    #[inline(always)]
    pub fn slide<W: Word>(self, board: &mut [W], slide: Slide<W>) {
        let from = self.field(slide.from_row(), slide.from_column());
        let to = self.field(slide.to_row(), slide.to_column());
        let mut code = slide.0.constant(0);
        for (index, &word) in board.iter().enumerate() {
            code = code | ((word >> from.shift) & from.is_in(index));
        }
        code = code & code.constant((1 << self.bits) - 1);
        let (taken, put) = (code << from.shift, code << to.shift);
        for (index, word) in board.iter_mut().enumerate() {
            *word = *word ^ (taken & from.is_in(index)) ^ (put & to.is_in(index));
        }
    }

    #[inline(always)]
    fn field<W: Word>(self, row: W, column: W) -> Field<W> {
        let cell = row * row.constant(self.width as u64) + column;
        let bit = cell * cell.constant(self.bits as u64);
        Field { word: bit >> bit.constant(5), shift: bit & bit.constant(31) }
    }
}

/// Where a cell's code lies.
#[derive(Clone, Copy)]
struct Field<W> {
    word: W,
    shift: W,
}

impl<W: Word> Field<W> {
    /// All ones if it lies in the word with that index, and otherwise 0.
    #[inline(always)]
    fn is_in(self, index: usize) -> W {
        let difference = self.word ^ self.word.constant(index as u64);
        let is_other = difference.negated() >> difference.constant(31);
        !is_other.negated()
    }
}
