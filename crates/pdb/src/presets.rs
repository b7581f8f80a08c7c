//! The named table sets. Cells are numbered for a goal with the blank first.

use fifteen_puzzle::Size;

use crate::error::SetError;
use crate::kernel::MAX_CELLS;
use crate::partition::Partition;
use crate::table_set::{Kind, TableSet};

/// A name, a kind, and pictures of partitions: a letter for each cell's pattern, row by row.
type Preset = (&'static str, Kind, &'static [&'static str]);

const FIFTEEN: &[Preset] = &[
    ("5-5-5", Kind::EveryGoal, &[".aab aaab cccb ccbb"]),
    ("6-6-3", Kind::EveryGoal, &[".aaa aaab cccb cccb"]),
    ("7-8", Kind::EveryGoal, &[".aaa aaaa bbbb bbbb"]),
    ("7-8-plus", Kind::Halves, &[".aaa aaaa bbbb bbbb"]),
];

/// From Korf and Felner, "Disjoint pattern database heuristics", 2002.
const KORF_FELNER: &str = ".aabb aaabb ccabb ccddd ccddd";

/// Which partition suits a board varies widely, so the mixes offer a search several to try.
const TWENTY_FOUR: &[Preset] = &[
    ("6-6-6-6", Kind::OneGoal, &[KORF_FELNER]),
    (
        "6-mix",
        Kind::OneGoal,
        &[
            KORF_FELNER,
            ".aaab aaabb ccbbb ccddd ccddd",
            ".aabb aaabb accbb ccddd ccddd",
            ".aabb aaaab ccddb ccddb ccddb",
            ".aaaa aabbb ccbbb ccddd ccddd",
            ".abbb aaabb baacc dddcc dddcc",
        ],
    ),
    (
        "7-mix",
        Kind::OneGoal,
        &[
            ".ddbb ddbbb ccabb ccaaa ccaaa",
            ".aaad aaaad ccbbd ccbbb cccbb",
            KORF_FELNER,
            ".aabb aaabb aabbb ccccd cccdd",
            ".aaab aaabb ccbbb ccddd ccddd",
            ".ddbb ddbbb cccbb ccaaa ccaaa",
        ],
    ),
];

fn from_picture(size: Size, picture: &str) -> Partition {
    let part = |letter| {
        let cells = picture.chars().filter(|&symbol| symbol != ' ').enumerate();
        cells.filter(|&(_, symbol)| symbol == letter).map(|(cell, _)| 1 << cell).sum()
    };
    Partition {
        size,
        blank: 0,
        parts: ('a'..='z').map(part).take_while(|&part| part != 0).collect(),
    }
}

impl TableSet {
    /// The presets for boards of `size`, from the smallest to the best, which is the default.
    pub fn presets(size: Size) -> Vec<TableSet> {
        let (short, long) = (size.width().min(size.height()), size.width().max(size.height()));
        let size = Size::new(short, long).expect("a size can be turned");
        let drawn = |presets: &[Preset]| {
            let sets = presets.iter().map(|&(name, kind, pictures)| TableSet {
                name: name.to_owned(),
                partitions: pictures.iter().map(|picture| from_picture(size, picture)).collect(),
                kind,
            });
            sets.collect()
        };
        let even = |largest_patterns: &[usize]| {
            let partitions = largest_patterns.iter().map(|&most| Partition::even(size, most));
            let mut sets: Vec<_> = partitions
                .map(|even| TableSet {
                    name: even.shape(),
                    partitions: vec![even],
                    kind: Kind::OneGoal,
                })
                .collect();
            sets.dedup();
            sets
        };
        match (short, long, size.cells()) {
            (4, 4, _) => drawn(FIFTEEN),
            (5, 5, _) => drawn(TWENTY_FOUR),
            (_, _, ..=16) => even(&[4, 6, 8]),
            (_, _, ..=MAX_CELLS) => even(&[5, 6, 7]),
            _ => Vec::new(),
        }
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
}
