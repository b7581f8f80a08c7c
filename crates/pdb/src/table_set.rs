//! The tables that are built and used together.

use std::cmp::Reverse;

use fifteen_puzzle::{Board, Size, Symmetry};

use crate::catalogue;
use crate::cell_set::CellSet;
use crate::error::SetError;
use crate::partition::{Partition, upright};
use crate::pattern::Pattern;
use crate::presets::{self, Contents, Kind, PORTFOLIO};
use crate::view::View;

/// A preset or a user's partition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableSet(Contents);

/// Views that together cover each tile of a board once, so that their distances can be added.
pub type Sum = Vec<View>;

/// Many sums that have their views in common.
pub struct SharedSums {
    /// Each view once.
    pub views: Vec<View>,
    /// Each sum as indices of those, the most promising first.
    pub sums: Vec<Vec<usize>>,
}

impl SharedSums {
    /// The first sum, and the next that has no view in common with it.
    fn best_pair(&self) -> Vec<Sum> {
        let first = &self.sums[0];
        let second = self.sums.iter().find(|sum| !sum.iter().any(|view| first.contains(view)));
        let views_of = |sum: &Vec<usize>| sum.iter().map(|&view| self.views[view]).collect();
        [first].into_iter().chain(second).map(views_of).collect()
    }
}

impl TableSet {
    /// The presets for boards of `size`, from the smallest to the largest.
    pub fn presets(size: Size) -> Vec<TableSet> {
        presets::for_size(size).into_iter().map(TableSet).collect()
    }

    /// The default preset for boards of `size`: the largest, but for `portfolio`.
    pub fn best(size: Size) -> Result<TableSet, SetError> {
        let best = TableSet::presets(size).into_iter().rfind(|set| set.name() != PORTFOLIO);
        best.ok_or(SetError::TooManyCells(size))
    }

    /// The preset of that name for boards of `size`.
    pub fn preset(size: Size, name: &str) -> Result<TableSet, SetError> {
        let presets = TableSet::presets(size);
        let known: Vec<_> = presets.iter().map(|set| set.0.name.clone()).collect();
        presets.into_iter().find(|set| set.0.name == name).ok_or_else(|| match known[..] {
            [] => SetError::TooManyCells(size),
            _ => SetError::UnknownPreset { size, name: name.to_owned(), known },
        })
    }

    /// A partition written like `1,2,3/4,5,6`, in the tiles of `goal`.
    /// Each tile that is left out adds its Manhattan distance.
    pub fn partition(text: &str, goal: &Board) -> Result<TableSet, SetError> {
        Partition::parse(text, goal).map(TableSet::custom)
    }

    fn custom(partition: Partition) -> TableSet {
        let name = format!("custom {}", partition.shape());
        TableSet(Contents::new(&name, Kind::Custom, vec![partition]))
    }

    /// The name of the empty file that records a user's partition; `None` for a preset.
    pub fn record_name(&self) -> Option<String> {
        (self.0.kind == Kind::Custom).then(|| self.0.partitions[0].file_name())
    }

    /// The user's partition that a file of that name records.
    pub fn from_record_name(name: &str) -> Option<TableSet> {
        Partition::from_file_name(name).map(TableSet::custom)
    }

    /// The preset's name, or `custom` and the partition's shape.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The size that the tables are stored for: the board's, turned so as to be no wider than high.
    pub fn size(&self) -> Size {
        self.0.partitions[0].size
    }

    /// Whether the set serves boards of `size`.
    pub fn fits(&self, size: Size) -> bool {
        self.size() == size || self.size() == size.transposed()
    }

    /// Sorts the sets of one size by how well they are expected to prune a search. A pattern sees
    /// how each pair of its tiles get in each other's way, so the number of pairs comes first.
    pub fn strength(&self) -> impl Ord + use<> {
        let pairs: u32 =
            self.0.partitions[0].parts.iter().map(|part| part.count_ones().pow(2)).sum();
        let extra_tiles: u32 = self.0.extras.iter().map(|tiles| tiles.count_ones()).sum();
        (pairs, self.0.kind, self.0.partitions.len(), extra_tiles)
    }

    /// For each partition: its sum on a board of `size` whose blank belongs on `blank`, and the sum
    /// for the board's mirror image if the same tables serve that. A catalogue gives just two of its sums.
    pub fn sums(&self, size: Size, blank: usize) -> Vec<Vec<Sum>> {
        if let Some(catalogue) = self.catalogue(size, blank) {
            return vec![catalogue.best_pair()];
        }
        let sums_of = |partition| {
            let symmetries = upright(size, blank).take(2);
            symmetries.map(|symmetry| self.sum(partition, size, blank, symmetry)).collect()
        };
        self.0.partitions.iter().map(sums_of).collect()
    }

    fn sum(&self, partition: &Partition, size: Size, blank: usize, to_upright: Symmetry) -> Sum {
        let last = partition.parts.len() - 1;
        let view = |(index, pattern): (usize, Pattern)| {
            let (stored, to_stored) = if self.0.kind == Kind::WithAllMoves && index == last {
                // One table serves every goal, by leading the blank to the corner.
                (Pattern { blank: 0, all_moves: true, ..pattern }, Symmetry::default())
            } else {
                pattern.canonical()
            };
            View::new(stored, size, to_upright, to_stored)
        };
        partition.patterns(to_upright.cell(size, blank)).enumerate().map(view).collect()
    }

    /// Whether it is a *catalogue*: a great many partitions that have their patterns in common.
    pub fn is_catalogue(&self) -> bool {
        self.0.kind == Kind::Catalogue
    }

    /// All the sums of a catalogue on such a board.
    pub fn catalogue(&self, size: Size, blank: usize) -> Option<SharedSums> {
        // Goals that are images of one another get the same partitions, and so the same tables.
        let to_upright = upright(size, blank).min_by_key(|symmetry| symmetry.cell(size, blank));
        let to_upright = to_upright.filter(|_| self.is_catalogue())?;
        let blank = to_upright.cell(size, blank);
        let partitions = catalogue::partitions(&self.0.partitions, blank);

        let mut parts = partitions.concat();
        parts.sort_unstable();
        parts.dedup();
        let view = |&tiles: &CellSet| {
            let (stored, to_stored) =
                Pattern { size: self.size(), tiles, blank, all_moves: false }.canonical();
            View::new(stored, size, to_upright, to_stored)
        };
        let index = |part: &CellSet| parts.partition_point(|other| other < part);
        let sums =
            partitions.iter().map(|partition| partition.iter().map(index).collect()).collect();
        Some(SharedSums { views: parts.iter().map(view).collect(), sums })
    }

    /// Whether it has all-moves tables beside those of its partitions. They pay only in long searches.
    pub fn has_extras(&self) -> bool {
        !self.0.extras.is_empty()
    }

    /// The patterns of those tables, which are the same for every goal.
    pub fn extra_patterns(&self) -> impl Iterator<Item = Pattern> {
        let pattern = |&tiles| Pattern { size: self.size(), tiles, blank: 0, all_moves: true };
        self.0.extras.iter().map(pattern)
    }

    /// Each way in which one of those tables fits such a board.
    pub fn extras(&self, size: Size, blank: usize) -> Vec<View> {
        let tiles_in =
            |view: &View| (0..size.cells()).map(|cell| view.covers(cell)).collect::<Vec<_>>();
        let mut views = Vec::new();
        for pattern in self.extra_patterns() {
            let view = |to_upright| View::new(pattern, size, to_upright, Symmetry::default());
            views.extend(upright(size, blank).map(view).filter(|view| view.suits(blank)));
        }
        // A pattern may be its own mirror image.
        views.dedup_by_key(|view| tiles_in(view));
        views
    }

    /// The views of all the partitions' sums on such a board.
    pub fn views(&self, size: Size, blank: usize) -> Vec<View> {
        match self.catalogue(size, blank) {
            Some(catalogue) => catalogue.views,
            None => self.sums(size, blank).into_iter().flatten().flatten().collect(),
        }
    }

    /// The tables to build for a board of `size` whose blank belongs on `blank`, largest first.
    /// They may serve other goals too.
    pub fn patterns(&self, size: Size, blank: usize) -> Vec<Pattern> {
        let blanks =
            if self.0.kind >= Kind::EveryGoal { 0..size.cells() } else { blank..blank + 1 };
        let views = blanks.flat_map(|blank| self.views(size, blank));
        let mut patterns: Vec<_> =
            views.map(|view| *view.pattern()).chain(self.extra_patterns()).collect();
        patterns.sort_by_key(|&pattern| (Reverse(pattern.tile_count()), pattern));
        patterns.dedup();
        patterns
    }
}
