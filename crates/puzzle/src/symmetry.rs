//! Changes of viewpoint that keep a position's distance.

use crate::Size;

/// One of the eight ways to reflect or turn a rectangle: flips first, then a transposition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symmetry {
    flip_columns: bool,
    flip_rows: bool,
    transpose: bool,
}

impl Symmetry {
    /// All eight, the identity first, and each followed by its transposition.
    pub fn all() -> impl Iterator<Item = Symmetry> {
        (0..8).map(|bits| Symmetry {
            transpose: bits & 1 != 0,
            flip_columns: bits & 2 != 0,
            flip_rows: bits & 4 != 0,
        })
    }

    /// The size of the image of a board of `size`.
    pub fn size(self, size: Size) -> Size {
        if self.transpose { size.transposed() } else { size }
    }

    /// The image of a cell of a board of `size`.
    pub fn cell(self, size: Size, cell: usize) -> usize {
        let (width, height) = (size.width(), size.height());
        let flip = |at: usize, length: usize, flip: bool| if flip { length - 1 - at } else { at };
        let column = flip(cell % width, width, self.flip_columns);
        let row = flip(cell / width, height, self.flip_rows);
        if self.transpose { column * height + row } else { row * width + column }
    }
}
