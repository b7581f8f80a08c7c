//! Boards in as few words as their size allows, for A* to recognise them by.

use fifteen_puzzle::{Position, Size};

/// How the boards of one size are packed: the home of whatever is on each cell, in 4 or 8 bits.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    bits: usize,
    pub words: usize,
}

impl Packing {
    pub fn new(size: Size) -> Packing {
        let bits = if size.cells() <= 16 { 4 } else { 8 };
        Packing { bits, words: (size.cells() * bits).div_ceil(32) }
    }

    pub fn pack(self, position: &Position) -> Vec<u32> {
        let mut board = vec![0; self.words];
        for cell in 0..position.size().cells() {
            self.toggle(&mut board, cell, position.home(cell) as u32);
        }
        board
    }

    /// Swaps what is on two cells.
    #[inline(always)]
    pub fn swap(self, board: &mut [u32], a: usize, b: usize) {
        let difference = self.home(board, a) ^ self.home(board, b);
        self.toggle(board, a, difference);
        self.toggle(board, b, difference);
    }

    #[inline(always)]
    fn home(self, board: &[u32], cell: usize) -> u32 {
        board[cell * self.bits / 32] >> (cell * self.bits % 32) & ((1 << self.bits) - 1)
    }

    #[inline(always)]
    fn toggle(self, board: &mut [u32], cell: usize, bits: u32) {
        board[cell * self.bits / 32] ^= bits << (cell * self.bits % 32);
    }
}
