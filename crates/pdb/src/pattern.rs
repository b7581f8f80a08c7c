//! The tiles that one table follows.

use std::cmp::Reverse;
use std::fmt;

use fifteen_puzzle::{Size, Symmetry};

use crate::cell_set::{CellSet, Grid, MAX_CELLS, contains, image};

/// The rank of an order is kept in 32 bits, which hold 12 factorial.
pub(crate) const MAX_TILES: usize = 12;

/// What a table describes. Tiles outside the pattern are not told apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pattern {
    /// The board's size.
    pub size: Size,
    /// The goal cells of the pattern's tiles.
    pub tiles: CellSet,
    /// The blank's goal cell.
    pub blank: usize,
    /// Whether a distance that counts every move is kept beside the additive one, which counts only
    /// the moves of the pattern's tiles.
    pub all_moves: bool,
}

impl Pattern {
    /// The number of tiles.
    #[inline]
    pub fn tile_count(&self) -> usize {
        self.tiles.count_ones() as usize
    }

    /// The number of ways to place the tiles, which the table's size and cost go with.
    pub fn placements(&self) -> u64 {
        let cells = self.size.cells() as u64;
        (0..self.tile_count() as u64).map(|placed| cells - placed).product()
    }

    /// The number of orders of the tiles.
    pub(crate) fn orders(&self) -> usize {
        (1..=self.tile_count()).product()
    }

    /// The number of sets of cells that the tiles can occupy.
    pub(crate) fn sets(&self) -> usize {
        (self.placements() / self.orders() as u64) as usize
    }

    /// The number of all-moves rows that each set has: one for each cell that the blank can be on.
    pub(crate) fn all_moves_rows(&self) -> usize {
        if self.all_moves { self.size.cells() - self.tile_count() } else { 0 }
    }

    /// The cells where the blank may end up, as far as the additive distance is concerned.
    pub(crate) fn goal_region(&self) -> CellSet {
        Grid::new(self.size).region(self.tiles, self.blank)
    }

    /// The moves that take the blank from its goal cell to `cell` and leave the tiles at home, if any do.
    pub fn blank_distance(&self, cell: usize) -> Option<u32> {
        let grid = Grid::new(self.size);
        let further = |&reached: &CellSet| Some(reached | grid.around(reached) & !self.tiles);
        let reached = std::iter::successors(Some(1 << self.blank), further);
        let moves = reached.take(self.size.cells()).position(|reached| contains(reached, cell));
        moves.map(|moves| moves as u32)
    }

    /// Additive patterns that are mirror images share one table. This gives the image that is
    /// stored, and the symmetry that leads to it.
    pub(crate) fn canonical(self) -> (Pattern, Symmetry) {
        let (size, goal_region) = (self.size, self.goal_region());
        let image_under = |symmetry| {
            let tiles = image(self.tiles, size, symmetry);
            // Any cell of the region gives the same table, so its first stands for them all.
            let blank = image(goal_region, size, symmetry).trailing_zeros() as usize;
            (Pattern { tiles, blank, ..self }, symmetry)
        };
        // The highest on the board, so that the upper half of a 4x4 is stored as it stands.
        let preference = |(image, _): &(Pattern, Symmetry)| {
            let lowest_row = image.tiles.ilog2() as usize / size.width();
            (lowest_row, Reverse(image.tiles), image.blank)
        };
        let symmetries = Symmetry::all().filter(|symmetry| symmetry.size(size) == size);
        symmetries.map(image_under).min_by_key(preference).expect("the identity keeps the size")
    }

    /// Whether a table can be built for the pattern.
    pub(crate) fn is_valid(&self) -> bool {
        let cells = self.size.cells();
        cells <= MAX_CELLS
            && self.blank < cells
            && self.tiles >> cells == 0
            && !contains(self.tiles, self.blank)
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
        let digits = self.size.cells().div_ceil(4);
        let kind = if self.all_moves { "-all" } else { "" };
        write!(f, "{}-{:0digits$x}-b{}{kind}", self.size, self.tiles, self.blank)
    }
}
