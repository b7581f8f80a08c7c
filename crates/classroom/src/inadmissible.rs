//! Two common mistakes in writing a heuristic. They overestimate, so only the audit uses them.

use fifteen_puzzle::Position;

use crate::heuristic::tile_cells;

pub(crate) struct Mistake {
    pub name: &'static str,
    /// What the mistake adds to Manhattan distance.
    pub excess: fn(&Position) -> u32,
}

pub(crate) const MISTAKES: [Mistake; 2] = [
    Mistake { name: "manhattan-with-blank", excess: blank_distance },
    Mistake { name: "conflict-per-pair", excess: two_for_each_reversed_pair },
];

fn blank_distance(position: &Position) -> u32 {
    position.size().distance(position.blank(), position.blank_home()) as u32
}

fn two_for_each_reversed_pair(position: &Position) -> u32 {
    let width = position.size().width();
    let is_reversed = |&(first, second): &(usize, usize)| {
        let cells = [first, second, position.home(first), position.home(second)];
        let in_one_row = || cells.iter().all(|cell| cell / width == first / width);
        let in_one_column = || cells.iter().all(|cell| cell % width == first % width);
        first < second && cells[2] > cells[3] && (in_one_row() || in_one_column())
    };
    let pairs = tile_cells(position)
        .flat_map(|first| tile_cells(position).map(move |second| (first, second)));
    2 * pairs.filter(is_reversed).count() as u32
}
