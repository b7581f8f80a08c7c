//! The named table sets. Cells are numbered for a goal with the blank first.

use fifteen_puzzle::Size;

use crate::cell_set::MAX_CELLS;
use crate::partition::Partition;

/// Where a set of tables comes from, and which goals it is built for. Of two sets with patterns of
/// the same sizes, the one whose kind comes later here is the stronger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Kind {
    /// A user's partition, which a file in the store records.
    Custom,
    /// A preset that is built for one goal.
    OneGoal,
    /// A preset for which other goals add only small tables, so that it is built for all of them.
    EveryGoal,
    /// The same, with all-moves distances for each partition's last pattern.
    WithAllMoves,
}

/// A name, a kind, and the partitions that a search can choose from.
pub(crate) type Preset = (String, Kind, Vec<Partition>);

/// A preset whose partitions are pictures: a letter for each cell's pattern, row by row.
type Drawn = (&'static str, Kind, &'static [&'static str]);

const FIFTEEN: &[Drawn] = &[
    ("5-5-5", Kind::EveryGoal, &[".aab aaab cccb ccbb"]),
    ("6-6-3", Kind::EveryGoal, &[".aaa aaab cccb cccb"]),
    ("7-8", Kind::EveryGoal, &[".aaa aaaa bbbb bbbb"]),
    ("7-8-plus", Kind::WithAllMoves, &[".aaa aaaa bbbb bbbb"]),
];

/// From Korf and Felner, "Disjoint pattern database heuristics", 2002.
const KORF_FELNER: &str = ".aabb aaabb ccabb ccddd ccddd";

/// Which partition suits a board varies widely, so the mixes offer a search several to try.
const TWENTY_FOUR: &[Drawn] = &[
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

/// The presets for boards of `size`, from the smallest to the best.
pub(crate) fn for_size(size: Size) -> Vec<Preset> {
    let upright = if size.width() > size.height() { size.transposed() } else { size };
    match (upright.width(), upright.height(), upright.cells()) {
        (4, 4, _) => drawn(upright, FIFTEEN),
        (5, 5, _) => drawn(upright, TWENTY_FOUR),
        (_, _, ..=16) => even(upright, [4, 6, 8]),
        (_, _, ..=MAX_CELLS) => even(upright, [5, 6, 7]),
        _ => Vec::new(),
    }
}

fn drawn(size: Size, presets: &[Drawn]) -> Vec<Preset> {
    let read = |&(name, kind, pictures): &Drawn| {
        let partitions = pictures.iter().map(|picture| Partition::from_picture(size, picture));
        (name.to_owned(), kind, partitions.collect())
    };
    presets.iter().map(read).collect()
}

fn even(size: Size, largest_patterns: [usize; 3]) -> Vec<Preset> {
    let mut partitions = largest_patterns.map(|most| Partition::even(size, most)).to_vec();
    partitions.dedup();
    partitions.into_iter().map(|even| (even.shape(), Kind::OneGoal, vec![even])).collect()
}
