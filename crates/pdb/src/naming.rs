//! One name for each table, shared by the patterns that are images of one another.

use std::cmp::Reverse;
use std::fmt;

use fifteen_puzzle::{Size, Symmetry};

use crate::kernel::{CellSet, Flood, MAX_CELLS, Pattern, members};

/// Ranks are kept in 32 bits, which hold 12 factorial.
pub(crate) const MAX_TILES: usize = 12;

pub(crate) fn image(cells: CellSet, size: Size, symmetry: Symmetry) -> CellSet {
    members(cells).map(|cell| 1 << symmetry.cell(size, cell)).sum()
}

impl Pattern {
    /// The image of an additive pattern that is stored, and the symmetry that leads to it.
    pub(crate) fn canonical(self) -> (Pattern, Symmetry) {
        let size = self.size;
        let region = Flood::new(size).region(self.tiles, self.blank);
        let images =
            Symmetry::all().filter(|symmetry| symmetry.size(size) == size).map(|symmetry| {
                // Only the region of the blank's goal matters, so its first cell stands for it.
                let blank = image(region, size, symmetry).trailing_zeros() as usize;
                (Pattern { tiles: image(self.tiles, size, symmetry), blank, ..self }, symmetry)
            });
        // The highest on the board, so that the upper half of a 4x4 is stored as it stands.
        let rank = |image: &Pattern| {
            (image.tiles.ilog2() as usize / size.width(), Reverse(image.tiles), image.blank)
        };
        images.min_by_key(|(image, _)| rank(image)).expect("the identity keeps the size")
    }

    /// Whether a table can be built for the pattern.
    pub(crate) fn is_valid(&self) -> bool {
        let cells = self.size.cells();
        cells <= MAX_CELLS
            && self.blank < cells
            && self.tiles >> cells == 0
            && self.tiles >> self.blank & 1 == 0
            && (1..=MAX_TILES).contains(&self.tile_count())
    }

    /// The name of the table's file, such as `4x4-00fe-b0.pdb`.
    pub fn file_name(&self) -> String {
        format!("{self}.pdb")
    }

    /// The pattern whose file has that name.
    pub fn from_file_name(name: &str) -> Option<Pattern> {
        let mut fields = name.strip_suffix(".pdb")?.split('-');
        let pattern = Pattern {
            size: fields.next()?.parse().ok()?,
            tiles: CellSet::from_str_radix(fields.next()?, 16).ok()?,
            blank: fields.next()?.strip_prefix('b')?.parse().ok()?,
            all_moves: fields.next().is_some(),
        };
        (pattern.is_valid() && pattern.file_name() == name).then_some(pattern)
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (digits, kind) =
            (self.size.cells().div_ceil(4), if self.all_moves { "-all" } else { "" });
        write!(f, "{}-{:0digits$x}-b{}{kind}", self.size, self.tiles, self.blank)
    }
}
