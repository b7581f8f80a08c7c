//! Boards packed small enough to copy at every move.

use std::hash::{Hash, Hasher};

use fifteen_puzzle::Position;

/// The goal cell of whatever stands on each cell.
pub(crate) trait Cells: Copy + Eq + Hash + Send + Sync + 'static {
    fn pack(position: &Position) -> Self;

    fn get(&self, cell: usize) -> usize;

    /// Swaps two cells, and returns what stood on `from`.
    fn swap(&mut self, from: usize, to: usize) -> usize;
}

/// Up to 16 cells. Bytes rather than a word, so that a hash table adds no padding to them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Nibbles([u8; 8]);

impl Hash for Nibbles {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(u64::from_le_bytes(self.0));
    }
}

impl Cells for Nibbles {
    fn pack(position: &Position) -> Nibbles {
        let nibbles =
            (0..position.size().cells()).map(|cell| (position.home(cell) as u64) << (4 * cell));
        Nibbles(nibbles.sum::<u64>().to_le_bytes())
    }

    #[inline(always)]
    fn get(&self, cell: usize) -> usize {
        (u64::from_le_bytes(self.0) >> (4 * cell) & 15) as usize
    }

    #[inline(always)]
    fn swap(&mut self, from: usize, to: usize) -> usize {
        let tile = self.get(from);
        let change = (tile ^ self.get(to)) as u64;
        self.0 =
            (u64::from_le_bytes(self.0) ^ change << (4 * from) ^ change << (4 * to)).to_le_bytes();
        tile
    }
}

impl<const CELLS: usize> Cells for [u8; CELLS] {
    fn pack(position: &Position) -> Self {
        let cells = position.size().cells();
        std::array::from_fn(|cell| if cell < cells { position.home(cell) as u8 } else { 0 })
    }

    #[inline(always)]
    fn get(&self, cell: usize) -> usize {
        self[cell].into()
    }

    #[inline(always)]
    fn swap(&mut self, from: usize, to: usize) -> usize {
        self.as_mut_slice().swap(from, to);
        self[to].into()
    }
}
