//! The partitions that the program with pattern databases goes through, from small to large.
//!
//! A partition is drawn as a letter for each goal cell, row by row, with `.` for the blank.

use fifteen_puzzle::Size;

use crate::judge::Judge;

/// Two partitions, of which the second may be empty, and the nodes to expand with them before the
/// next stage. The nodes take about as long as building that stage's tables; the last stage has 0.
pub(super) struct Stage {
    pub partitions: [String; 2],
    pub nodes: u64,
    /// The longest duplicate move sequences to prune. Over 10 the states do not fit 16 bits.
    pub prune: usize,
}

/// One table serves three of these patterns, so this is the quickest to build. It is its own
/// mirror image.
const SQUARES: &str = "aabbaabbccddccd.";
// 4-4-4-3, 5-5-5 and 6-6-3, chosen among compact partitions for their mean estimate.
const FOURS: &str = "aaabcabbccddcdd.";
const FIVES: &str = "aaabcaabccbbccb.";
const SIXES: &str = "abbbabbbacccccc.";

pub(super) fn for_problem(judge: &Judge) -> Vec<Stage> {
    let size = judge.size();
    let blank = judge.format.goal.as_ref().expect("only 3x3 cases bring their own goals").blank();
    if (size.width(), size.height()) != (4, 4) {
        let stage =
            |tiles, nodes, prune| Stage { partitions: bands(size, blank, tiles), nodes, prune };
        return vec![stage(4, 100_000, 6), stage(5, 1_000_000, 8), stage(6, 0, 10)];
    }
    let plan: &[_] = match judge.max_cases {
        1 => &[(SQUARES, 250_000, 2), (FIVES, 700_000, 8), (SIXES, 0, 10)],
        // Over many boards, a better first partition repays its extra tables.
        _ => &[(FOURS, 400_000, 6), (FIVES, 2_000_000, 8), (SIXES, 0, 10)],
    };
    let stage = |&(picture, nodes, prune): &(&str, u64, usize)| {
        let mut partitions = [false, true].map(|transposed| fit(picture, transposed, blank));
        if picture == SQUARES {
            partitions[1].clear();
        }
        Stage { partitions, nodes, prune }
    };
    plan.iter().map(stage).collect()
}

/// Adapts a 4x4 picture with the blank last to a goal with the blank on `blank`. It is flipped to
/// bring its blank to the nearest corner, from where the blank slides the rest of the way.
fn fit(picture: &str, transposed: bool, blank: usize) -> String {
    let flip_rows = if blank / 4 < 2 { 0b1100 } else { 0 };
    let flip_columns = if blank % 4 < 2 { 0b0011 } else { 0 };
    let flip = |cell: usize| cell ^ flip_rows ^ flip_columns;
    let letter = |cell: usize| {
        let (row, column) = (flip(cell) / 4, flip(cell) % 4);
        char::from(picture.as_bytes()[if transposed { 4 * column + row } else { 4 * row + column }])
    };
    let mut letters: Vec<_> = (0..16).map(letter).collect();
    let corner = flip(15);
    let on_the_way = corner / 4 * 4 + blank % 4;
    letters.swap(corner, on_the_way);
    letters.swap(on_the_way, blank);
    String::from_iter(letters)
}

/// Cuts a board across its long side into patterns of `tiles` tiles, once from each end.
fn bands(size: Size, blank: usize, tiles: usize) -> [String; 2] {
    let mut cells: Vec<_> = (0..size.cells()).filter(|&cell| cell != blank).collect();
    if size.width() > size.height() {
        cells.sort_by_key(|cell| cell % size.width());
    }
    let draw = |cells: &[usize]| {
        let mut letters = vec!['.'; size.cells()];
        for (pattern, letter) in cells.chunks(tiles).zip('a'..) {
            pattern.iter().for_each(|&cell| letters[cell] = letter);
        }
        String::from_iter(letters)
    };
    let forwards = draw(&cells);
    cells.reverse();
    [forwards, draw(&cells)]
}
