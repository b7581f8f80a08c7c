//! The named table sets. Cells are numbered for a goal with the blank first.

use fifteen_puzzle::Size;

use crate::cell_set::{CellSet, MAX_CELLS};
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
    /// A [catalogue](crate::catalogue) for each goal. Its own partitions only guide the choice of that.
    Catalogue,
}

/// A named set of tables.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Contents {
    pub name: String,
    pub kind: Kind,
    /// Alternatives, of which a search picks the one that suits its board.
    pub partitions: Vec<Partition>,
    /// The patterns of further all-moves tables, which a long search adds where they pay.
    pub extras: Vec<CellSet>,
}

impl Contents {
    pub fn new(name: &str, kind: Kind, partitions: Vec<Partition>) -> Contents {
        Contents { name: name.to_owned(), kind, partitions, extras: Vec::new() }
    }
}

/// A preset whose partitions are pictures: a letter for each cell's pattern, row by row.
type Drawn = (&'static str, Kind, &'static [&'static str]);

const FIFTEEN: &[Drawn] = &[
    ("5-5-5", Kind::EveryGoal, &[".aab aaab cccb ccbb"]),
    ("6-6-3", Kind::EveryGoal, &[".aaa aaab cccb cccb"]),
    ("7-8", Kind::EveryGoal, &[".aaa aaaa bbbb bbbb"]),
    ("7-8-plus", Kind::WithAllMoves, &[".aaa aaaa bbbb bbbb"]),
];

/// The preset that is too large to be the default.
pub(crate) const PORTFOLIO: &str = "portfolio";

/// The presets that add all-moves tables to the last of those. `docs/performance.md` says how their
/// patterns were chosen.
const FIFTEEN_WITH_EXTRAS: &[(&str, &[&str])] = &[
    ("8-mix", &["..aa ...a a..a aa..", ".... ..aa ..aa .aaa"]),
    (
        PORTFOLIO,
        &[
            "..aa ..aa ...a aaa.",
            "..aa ...a a..a aaa.",
            ".... ..aa .aaa .aaa",
            ".aa. aa.. ...a a.aa",
            ".aaa a..a a... a..a",
            ".aaa ...a .... aaaa",
            ".aaa aa.. aa.. a...",
        ],
    ),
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

/// The presets for boards of `size`, from the smallest to the largest.
pub(crate) fn for_size(size: Size) -> Vec<Contents> {
    let upright = if size.width() > size.height() { size.transposed() } else { size };
    let mut presets = match (upright.width(), upright.height(), upright.cells()) {
        (4, 4, _) => fifteen(),
        (5, 5, _) => drawn(upright, TWENTY_FOUR),
        (_, _, ..=16) => even(upright, [4, 6, 8]),
        (_, _, ..=MAX_CELLS) => even(upright, [5, 6, 7]),
        _ => Vec::new(),
    };
    // On narrower boards, some goals have no partition into patterns that are each in one piece.
    if upright.width() >= 4 && upright.cells() > Size::FIFTEEN.cells() {
        let partitions = presets.last().map(|largest| largest.partitions.clone());
        presets.extend(
            partitions.map(|partitions| Contents::new("catalogue", Kind::Catalogue, partitions)),
        );
    }
    presets
}

fn fifteen() -> Vec<Contents> {
    let mut presets = drawn(Size::FIFTEEN, FIFTEEN);
    let largest = presets.last().expect("there are presets").clone();
    for &(name, pictures) in FIFTEEN_WITH_EXTRAS {
        let extras = pictures.iter().map(|picture| cells_marked(picture, 'a')).collect();
        presets.push(Contents { name: name.to_owned(), extras, ..largest.clone() });
    }
    presets
}

fn drawn(size: Size, presets: &[Drawn]) -> Vec<Contents> {
    let partition = |picture: &&str| {
        let parts = ('a'..='z').map(|letter| cells_marked(picture, letter));
        Partition { size, blank: 0, parts: parts.take_while(|&part| part != 0).collect() }
    };
    let read = |&(name, kind, pictures): &Drawn| {
        Contents::new(name, kind, pictures.iter().map(partition).collect())
    };
    presets.iter().map(read).collect()
}

fn cells_marked(picture: &str, letter: char) -> CellSet {
    let cells = picture.chars().filter(|&symbol| symbol != ' ').enumerate();
    cells.filter(|&(_, symbol)| symbol == letter).map(|(cell, _)| 1 << cell).sum()
}

fn even(size: Size, largest_patterns: [usize; 3]) -> Vec<Contents> {
    let mut partitions = largest_patterns.map(|most| Partition::even(size, most)).to_vec();
    partitions.dedup();
    let preset = |even: Partition| Contents::new(&even.shape(), Kind::OneGoal, vec![even]);
    partitions.into_iter().map(preset).collect()
}
