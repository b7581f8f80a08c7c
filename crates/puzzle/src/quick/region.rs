//! The rectangle that is still unsolved, and the lines that can be taken off it.

use std::ops::Range;

use crate::{Move, Size};

/// The longest side of a block that is solved exactly.
const BLOCK_SIDE: usize = 3;

#[derive(Clone, PartialEq, Eq)]
pub struct Region {
    size: Size,
    columns: Range<usize>,
    rows: Range<usize>,
}

/// A row or column at the edge of a region.
pub struct Line {
    /// In the order in which they are to be solved.
    pub cells: Vec<usize>,
    /// The direction from the line into `rest`.
    pub inwards: Move,
    pub rest: Region,
}

impl Region {
    pub fn whole(size: Size) -> Region {
        Region { size, columns: 0..size.width(), rows: 0..size.height() }
    }

    pub fn is_block(&self) -> bool {
        self.columns.len().max(self.rows.len()) <= BLOCK_SIDE
    }

    pub fn cells(&self) -> impl Iterator<Item = usize> {
        let in_row = move |row: usize| {
            self.columns.clone().map(move |column| row * self.size.width() + column)
        };
        self.rows.clone().flat_map(in_row)
    }

    pub fn contains(&self, cell: usize) -> bool {
        let (row, column) = self.size.coordinates(cell);
        self.columns.contains(&column) && self.rows.contains(&row)
    }

    /// The lines that shorten the longer side and leave `blank_home` inside, each from both ends.
    pub fn lines(&self, blank_home: usize) -> Vec<Line> {
        let (width, height) = (self.columns.len(), self.rows.len());
        let mut lines = Vec::new();
        for inwards in Move::ALL {
            let mut rest = self.clone();
            match inwards {
                Move::Down if height >= width => rest.rows.start += 1,
                Move::Up if height >= width => rest.rows.end -= 1,
                Move::Right if width >= height => rest.columns.start += 1,
                Move::Left if width >= height => rest.columns.end -= 1,
                _ => continue,
            }
            if rest.contains(blank_home) {
                let cells: Vec<usize> = self.cells().filter(|&cell| !rest.contains(cell)).collect();
                let backwards = cells.iter().rev().copied().collect();
                lines.push(Line { cells, inwards, rest: rest.clone() });
                lines.push(Line { cells: backwards, inwards, rest });
            }
        }
        lines
    }
}
