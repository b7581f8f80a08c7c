//! Divisions of a board's tiles into disjoint patterns.

use fifteen_puzzle::{Board, Size, Symmetry};

use crate::cell_set::{CellSet, MAX_CELLS, contains, image, members};
use crate::error::SetError;
use crate::pattern::{MAX_TILES, Pattern};

/// Disjoint sets of goal cells that cover all but the blank's, on a board that is *upright*: no
/// wider than high, which keeps vertical moves cheap, with the blank's goal in its top left quarter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Partition {
    pub size: Size,
    pub blank: usize,
    pub parts: Vec<CellSet>,
}

/// The symmetries that put a board upright, if the blank's goal is `blank`.
pub(crate) fn upright(size: Size, blank: usize) -> impl Iterator<Item = Symmetry> {
    Symmetry::all().filter(move |symmetry| {
        let (cell, size) = (symmetry.cell(size, blank), symmetry.size(size));
        let (column, row) = (cell % size.width(), cell / size.width());
        size.width() <= size.height() && 2 * column < size.width() && 2 * row < size.height()
    })
}

impl Partition {
    /// Reads `1,2,3/4,5,6`, in the tiles of `goal`. Each tile left out is a pattern of its own.
    pub fn parse(text: &str, goal: &Board) -> Result<Partition, SetError> {
        let size = goal.size();
        if size.cells() > MAX_CELLS {
            return Err(SetError::TooManyCells(size));
        }
        let mut left: CellSet = ((1 << size.cells()) - 1) ^ 1 << goal.blank();
        let mut parts = Vec::new();
        for words in text.split(['/', ';']) {
            let before = left;
            for word in words.split([',', ' ']).filter(|word| !word.is_empty()) {
                let tile = word.parse().ok().filter(|&tile| tile != 0);
                let home = goal.tiles().iter().position(|&at_home| Some(at_home) == tile);
                let home =
                    home.ok_or_else(|| SetError::NotATile { size, word: word.to_owned() })?;
                if !contains(left, home) {
                    return Err(SetError::Overlap(goal.tiles()[home]));
                }
                left ^= 1 << home;
            }
            match (before ^ left).count_ones() as usize {
                0 => return Err(SetError::EmptyPattern),
                1..=MAX_TILES => parts.push(before ^ left),
                tiles => return Err(SetError::TooManyTiles(tiles)),
            }
        }
        parts.extend(members(left).map(|cell| 1 << cell));
        let symmetry = upright(size, goal.blank()).next().expect("any board can be put upright");
        Ok(Partition {
            size: symmetry.size(size),
            blank: symmetry.cell(size, goal.blank()),
            parts: parts.iter().map(|&part| image(part, size, symmetry)).collect(),
        })
    }

    /// Compact patterns of nearly equal size, none above `most` tiles, for an upright `size`.
    pub fn even(size: Size, most: usize) -> Partition {
        let mut cells: Vec<usize> = (1..size.cells()).collect();
        if size.width() > 3 {
            // Down the first two columns, up the next two, and so on.
            cells.sort_by_key(|&cell| {
                let (strip, row) = (cell % size.width() / 2, cell / size.width());
                (strip, if strip % 2 == 0 { row } else { size.height() - row })
            });
        }
        let mut rest = &cells[..];
        let parts = (1..=cells.len().div_ceil(most)).rev().map(|parts_left| {
            let part;
            (part, rest) = rest.split_at(rest.len() / parts_left);
            part.iter().map(|cell| 1 << cell).sum()
        });
        Partition { size, blank: 0, parts: parts.collect() }
    }

    /// The patterns for a goal with its blank on `blank`. If that cell is in a pattern, the pattern
    /// takes the cell where this partition has its blank instead.
    pub fn patterns(&self, blank: usize) -> impl Iterator<Item = Pattern> {
        self.parts.iter().map(move |&part| {
            let traded = if contains(part, blank) { 1 << blank | 1 << self.blank } else { 0 };
            Pattern { size: self.size, tiles: part ^ traded, blank, all_moves: false }
        })
    }

    /// The patterns' sizes, such as `7-8`.
    pub fn shape(&self) -> String {
        let sizes: Vec<_> = self.parts.iter().map(|part| part.count_ones().to_string()).collect();
        sizes.join("-")
    }

    /// The name of the empty file that records a user's partition.
    pub fn file_name(&self) -> String {
        let parts: String = self.parts.iter().map(|part| format!("-{part:x}")).collect();
        format!("{}-b{}{parts}.partition", self.size, self.blank)
    }

    pub fn from_file_name(name: &str) -> Option<Partition> {
        let mut fields = name.strip_suffix(".partition")?.split('-');
        let size: Size = fields.next()?.parse().ok()?;
        let blank = fields.next()?.strip_prefix('b')?.parse().ok()?;
        let parts = fields.map(|part| CellSet::from_str_radix(part, 16).ok());
        let partition = Partition { size, blank, parts: parts.collect::<Option<_>>()? };
        let valid = |&tiles| Pattern { size, tiles, blank, all_moves: false }.is_valid();
        let mut cells: Vec<_> = partition.parts.iter().flat_map(|&part| members(part)).collect();
        cells.push(blank);
        cells.sort_unstable();
        let covers = cells.into_iter().eq(0..size.cells());
        (covers && partition.parts.iter().all(valid) && partition.file_name() == name)
            .then_some(partition)
    }
}
