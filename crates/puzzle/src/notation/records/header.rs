//! Tells a table's header from a board or a title, and finds the columns that it numbers.

use crate::notation::grammar::{self, cell::Cell, shape::ShapeHint};
use crate::notation::names::Role;

/// Four or more columns whose names differ only in their numbers, such as `t1`, `t2`, ..
pub struct Series {
    /// In the order of their numbers.
    pub columns: Vec<usize>,
    /// The width that names such as `r1c1` show.
    pub width: Option<usize>,
    pub is_goal: bool,
}

/// Each series among `names`: the longest first, and goals last.
pub fn series(names: &[&str]) -> Vec<Series> {
    let mut columns = Vec::new();
    for (at, name) in names.iter().enumerate().filter(|(_, name)| name.contains(char::is_numeric)) {
        let stem = name.to_lowercase().replace(char::is_numeric, "");
        let mut numbers: Vec<u32> =
            name.split(|c: char| !c.is_numeric()).flat_map(str::parse).collect();
        // `c1r2` and `x1y2` give the column first.
        if ["cr", "colrow", "xy"].contains(&stem.replace(['_', ' '], "").as_str()) {
            numbers.reverse();
        }
        columns.push((stem.trim().to_owned(), numbers, at));
    }
    columns.sort();
    let mut found = Vec::new();
    for same in columns.chunk_by(|a, b| a.0 == b.0).filter(|same| same.len() >= 4) {
        let (stem, first, _) = &same[0];
        // With one number mistyped, their order would be wrong. The first row then shows the tiles.
        let is_slip = |pair: &[(String, Vec<u32>, usize)]| match (&pair[0].1[..], &pair[1].1[..]) {
            ([a], [b]) => b - a == 0 || b - a == 2,
            _ => false,
        };
        let is_mistyped = same.windows(2).any(is_slip) && !same.is_sorted_by_key(|&(.., at)| at);
        if is_mistyped || stem.starts_with(|c: char| !c.is_alphabetic()) {
            continue;
        }
        let first_row =
            same.iter().filter(|(_, numbers, _)| numbers.first() == first.first()).count();
        found.push(Series {
            columns: same.iter().map(|&(.., at)| at).collect(),
            width: (first.len() == 2 && first_row < same.len()).then_some(first_row),
            is_goal: stem.trim_end_matches('_') == "g" || Role::of(stem).is_goal(),
        });
    }
    found.sort_by_key(|series| {
        (series.is_goal, std::cmp::Reverse(series.columns.len()), series.columns[0])
    });
    found
}

/// `Some` if `names` are a header, with whether that is sure before any row has come.
pub fn of(names: &[&str], is_spaced: bool, shape: ShapeHint, is_certain: bool) -> Option<bool> {
    let has = |role| names.iter().any(|name| Role::of(name) == role);
    // Spaces separate the words of a title too, and a board from its notes.
    if is_numbered(names, shape, is_certain) {
        let has_index = names.iter().any(|name| name.is_empty() || name.contains(':'));
        let is_header = !is_spaced || has(Role::Note) || has(Role::Label);
        return is_header.then(|| is_certain || has_index || has(Role::Note));
    }
    (is_worded(names, shape) && !(is_spaced && series(names).is_empty())).then_some(true)
}

/// Whether `names` are words, and some are the usual names of columns.
fn is_worded(names: &[&str], shape: ShapeHint) -> bool {
    let is_name = |name: &&str| {
        !Cell::of_field(name).is_number()
            && !name.contains(['=', ':', '{'])
            && !grammar::is_list(name, shape)
    };
    let has_tiles = || {
        // Names such as `c1,c2,c3,c4` and nothing else stand over the columns of a grid.
        series(names).first().is_some_and(|tiles| {
            let count = tiles.columns.len();
            count < names.len() || tiles.width.is_some() || is_whole_board(count, shape)
        })
    };
    let is_known = || names.iter().map(|name| Role::of(name)).any(|role| role != Role::Unknown);
    let has_letters = names.iter().any(|name| name.contains(char::is_alphabetic));
    names.len() > 1 && has_letters && names.iter().all(is_name) && (is_known() || has_tiles())
}

/// Whether `names` count the tiles' columns with bare numbers, as pandas does. Such a line is a
/// solved board, unless it `is_certain` to be a header or the cells around the numbers are names.
fn is_numbered(names: &[&str], shape: ShapeHint, is_certain: bool) -> bool {
    let cells: Vec<Cell> = names.iter().map(|name| Cell::of_field(name)).collect();
    let numbers = || cells.iter().copied().filter(|cell| cell.is_number());
    let counts_from =
        |first: u32| numbers().zip(first..).all(|(cell, number)| cell == Cell::Number(number));
    if !is_whole_board(numbers().count(), shape) || !(counts_from(0) || counts_from(1)) {
        return false;
    }
    is_certain
        || match cells[0] {
            Cell::Word => {
                Role::of(names[0]) == Role::Label
                    && (names[0] == "Unnamed: 0" || !names[0].contains(char::is_numeric))
            }
            Cell::Empty => true,
            _ => cells.contains(&Cell::Word),
        }
}

/// Whether the first row suggests that a numbered header was a board after all: it has words just
/// where the header has its own, and those are not usual names.
pub fn is_like_row(names: &[&str], fields: &[&str]) -> bool {
    let is_word = |field: &&str| Cell::of_field(field) == Cell::Word;
    names.first().is_some_and(|name| Cell::of_field(name).is_number())
        && names.iter().all(|name| Role::of(name) == Role::Unknown)
        && names.iter().map(is_word).eq(fields.iter().map(is_word))
}

fn is_whole_board(count: usize, shape: ShapeHint) -> bool {
    shape.exact(count).is_some() && (count > 4 || shape.given.is_some())
}
