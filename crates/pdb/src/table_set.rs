//! The tables that are built and used together.

use std::cmp::Reverse;

use fifteen_puzzle::{Board, Size};

use crate::error::SetError;
use crate::kernel::Pattern;
use crate::partition::{Partition, upright};

/// A preset or a user's partition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableSet {
    pub(crate) name: String,
    /// Alternatives, of which a search picks the one that suits its board.
    pub(crate) partitions: Vec<Partition>,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// A user's partition, which a file in the store records.
    Custom,
    /// A preset that is built for one goal.
    OneGoal,
    /// A preset for which other goals add only small tables, so that it is built for all of them.
    EveryGoal,
    /// The upper and lower half of a 4x4, for every goal, with all-moves distances for the lower.
    Halves,
}

/// A stored table, and where each cell of the board lies in it.
#[derive(Clone, Copy, Debug)]
pub struct Placed {
    /// The table's pattern.
    pub pattern: Pattern,
    /// The table's cell for each of the board's.
    pub view: [u8; 32],
}

/// One partition laid over a board: once, and again mirrored if the board allows.
pub type Layout = Vec<Vec<Placed>>;

impl TableSet {
    /// A partition written like `1,2,3/4,5,6`, in the tiles of `goal`.
    /// Each tile that is left out adds its Manhattan distance.
    pub fn partition(text: &str, goal: &Board) -> Result<TableSet, SetError> {
        Partition::parse(text, goal).map(TableSet::custom)
    }

    fn custom(partition: Partition) -> TableSet {
        let name = format!("custom {}", partition.shape());
        TableSet { name, partitions: vec![partition], kind: Kind::Custom }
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
        upright(size, 0).any(|symmetry| symmetry.size(size) == self.size())
    }

    /// Sorts the sets of one size by how well they are expected to guide a search.
    pub fn strength(&self) -> impl Ord + use<> {
        let pairs: u32 = self.partitions[0].parts.iter().map(|part| part.count_ones().pow(2)).sum();
        (pairs, self.kind, self.partitions.len())
    }

    /// How each partition lies over a board of `size` whose blank belongs on `blank`.
    #[doc(hidden)]
    pub fn layouts(&self, size: Size, blank: usize) -> Vec<Layout> {
        let layout = |partition: &Partition| {
            let views = upright(size, blank).take(2).map(|outer| {
                let patterns = partition.patterns(outer.cell(size, blank)).enumerate();
                let placed = patterns.map(|(part, pattern)| {
                    let (pattern, inner) = match (self.kind, part) {
                        (Kind::Halves, 1) => {
                            (Pattern { blank: 0, all_moves: true, ..pattern }, Default::default())
                        }
                        _ => pattern.canonical(),
                    };
                    let mut view = [0; 32];
                    for (cell, seen_at) in view.iter_mut().enumerate().take(size.cells()) {
                        *seen_at = inner.cell(pattern.size, outer.cell(size, cell)) as u8;
                    }
                    Placed { pattern, view }
                });
                placed.collect()
            });
            views.collect()
        };
        self.partitions.iter().map(layout).collect()
    }

    /// The tables to build for a board of `size` whose blank belongs on `blank`, largest first.
    pub fn patterns(&self, size: Size, blank: usize) -> Vec<Pattern> {
        let blanks = if self.kind >= Kind::EveryGoal { 0..size.cells() } else { blank..blank + 1 };
        let placed = blanks.flat_map(|blank| self.layouts(size, blank)).flatten().flatten();
        let mut patterns: Vec<_> = placed.map(|placed| placed.pattern).collect();
        patterns.sort_by_key(|&pattern| (Reverse(pattern.tile_count()), pattern));
        patterns.dedup();
        patterns
    }
}
