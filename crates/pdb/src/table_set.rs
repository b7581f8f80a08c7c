//! The tables that are built and used together.

use std::cmp::Reverse;

use fifteen_puzzle::{Board, Size, Symmetry};

use crate::error::SetError;
use crate::partition::{Partition, upright};
use crate::pattern::Pattern;
use crate::presets::{self, Kind};
use crate::view::View;

/// A preset or a user's partition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableSet {
    name: String,
    kind: Kind,
    /// Alternatives, of which a search picks the one that suits its board.
    partitions: Vec<Partition>,
}

/// Views that together cover each tile of a board once, so that their distances can be added.
pub type Sum = Vec<View>;

impl TableSet {
    /// The presets for boards of `size`, from the smallest to the best, which is the default.
    pub fn presets(size: Size) -> Vec<TableSet> {
        let presets = presets::for_size(size).into_iter();
        presets.map(|(name, kind, partitions)| TableSet { name, kind, partitions }).collect()
    }

    /// The best preset for boards of `size`.
    pub fn best(size: Size) -> Result<TableSet, SetError> {
        TableSet::presets(size).pop().ok_or(SetError::TooManyCells(size))
    }

    /// The preset of that name for boards of `size`.
    pub fn preset(size: Size, name: &str) -> Result<TableSet, SetError> {
        let presets = TableSet::presets(size);
        let known: Vec<_> = presets.iter().map(|set| set.name.clone()).collect();
        presets.into_iter().find(|set| set.name == name).ok_or_else(|| match known[..] {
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
        TableSet { name, kind: Kind::Custom, partitions: vec![partition] }
    }

    /// The name of the empty file that records a user's partition; `None` for a preset.
    pub fn record_name(&self) -> Option<String> {
        (self.kind == Kind::Custom).then(|| self.partitions[0].file_name())
    }

    /// The user's partition that a file of that name records.
    pub fn from_record_name(name: &str) -> Option<TableSet> {
        Partition::from_file_name(name).map(TableSet::custom)
    }

    /// The preset's name, or `custom` and the partition's shape.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The size that the tables are stored for: the board's, turned so as to be no wider than high.
    pub fn size(&self) -> Size {
        self.partitions[0].size
    }

    /// Whether the set serves boards of `size`.
    pub fn fits(&self, size: Size) -> bool {
        self.size() == size || self.size() == size.transposed()
    }

    /// Sorts the sets of one size by how well they are expected to prune a search. A pattern sees
    /// how each pair of its tiles get in each other's way, so the number of pairs comes first.
    pub fn strength(&self) -> impl Ord + use<> {
        let pairs: u32 = self.partitions[0].parts.iter().map(|part| part.count_ones().pow(2)).sum();
        (pairs, self.kind, self.partitions.len())
    }

    /// For each partition: its sum on a board of `size` whose blank belongs on `blank`, and the sum
    /// for the board's mirror image if the same tables serve that.
    pub fn sums(&self, size: Size, blank: usize) -> Vec<Vec<Sum>> {
        let sums_of = |partition| {
            let symmetries = upright(size, blank).take(2);
            symmetries.map(|symmetry| self.sum(partition, size, blank, symmetry)).collect()
        };
        self.partitions.iter().map(sums_of).collect()
    }

    fn sum(&self, partition: &Partition, size: Size, blank: usize, to_upright: Symmetry) -> Sum {
        let last = partition.parts.len() - 1;
        let view = |(index, pattern): (usize, Pattern)| {
            let (stored, to_stored) = if self.kind == Kind::WithAllMoves && index == last {
                // One table serves every goal, by leading the blank to the corner.
                (Pattern { blank: 0, all_moves: true, ..pattern }, Symmetry::default())
            } else {
                pattern.canonical()
            };
            View::new(stored, size, to_upright, to_stored)
        };
        partition.patterns(to_upright.cell(size, blank)).enumerate().map(view).collect()
    }

    /// The tables to build for a board of `size` whose blank belongs on `blank`, largest first.
    pub fn patterns(&self, size: Size, blank: usize) -> Vec<Pattern> {
        let blanks = if self.kind >= Kind::EveryGoal { 0..size.cells() } else { blank..blank + 1 };
        let views = blanks.flat_map(|blank| self.sums(size, blank)).flatten().flatten();
        let mut patterns: Vec<_> = views.map(|view| *view.pattern()).collect();
        patterns.sort_by_key(|&pattern| (Reverse(pattern.tile_count()), pattern));
        patterns.dedup();
        patterns
    }
}
