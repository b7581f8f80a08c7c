//! Tells a table's header from a board or a title, and finds the columns that it numbers.

use crate::notation::grammar::{self, shape::Shape, token::Token};
use crate::notation::names::Role;

/// Four or more columns whose names differ only in their numbers, such as `t1`, `t2`, ..
pub struct Series {
    /// In the order of their numbers.
    pub columns: Vec<usize>,
    /// The width that names such as `r1c1` show.
    pub width: Option<u32>,
    pub is_goal: bool,
}

/// Each series among `names`: the longest first, and goals last.
pub fn series<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Series> {
    let mut columns = Vec::new();
    for (at, name) in names.enumerate().filter(|(_, name)| name.contains(char::is_numeric)) {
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
            width: (first.len() == 2 && first_row < same.len()).then_some(first_row as u32),
            is_goal: stem.trim_end_matches('_') == "g" || Role::of(stem).is_goal(),
        });
    }
    found.sort_by_key(|series| {
        (series.is_goal, std::cmp::Reverse(series.columns.len()), series.columns[0])
    });
    found
}

/// What the cells of a line are.
#[derive(PartialEq)]
pub enum Cells {
    Names,
    /// Names if a row follows, and else free text: `name,0,1,..,8` or `goal,snail`.
    NamesOrText,
    Other,
}

/// A line whose cells are `spaced` may be a title too, or a board and its notes.
pub fn judge(cells: &[&str], is_spaced: bool, shape: Shape, is_certain: bool) -> Cells {
    let has = |role| cells.iter().any(|name| Role::of(name) == role);
    if numbers_columns(cells, shape) {
        let is_word = |cell: &&str| Token::of_field(cell).is_word();
        // `,0,1,..,8`, as pandas writes it with its index
        let has_index = cells[0].is_empty() || cells[0] == "Unnamed: 0";
        // `id,0,1,..,8` or `0,1,..,8,easy`, unlike the solved board `p7,0,1,..,8`
        let has_name = (Role::of(cells[0]) == Role::Label && !cells[0].contains(char::is_numeric))
            || (Token::of_field(cells[0]).is_number() && cells.iter().any(is_word));
        return if is_certain || has_index || (has_name && has(Role::Note)) {
            Cells::Names
        } else if has_name && (!is_spaced || has(Role::Label)) {
            Cells::NamesOrText
        } else {
            Cells::Other
        };
    }
    let is_name = |name: &&str| {
        !Token::of_field(name).is_number()
            && !name.contains(['=', ':', '{'])
            && !grammar::is_list(name, shape)
    };
    let has_letters = cells.iter().any(|name| name.contains(char::is_alphabetic));
    if cells.len() < 2 || !has_letters || !cells.iter().all(is_name) {
        return Cells::Other;
    }
    // Names such as `c1,c2,c3,c4` and nothing else stand over the columns of a grid.
    let has_tiles = series(cells.iter().copied()).first().is_some_and(|tiles| {
        let count = tiles.columns.len();
        count < cells.len() || tiles.width.is_some() || is_whole_board(count, shape)
    });
    let is_known = || cells.iter().any(|name| Role::of(name) != Role::Unknown);
    if !has_tiles && (is_spaced || !is_known()) {
        return Cells::Other;
    }
    let has_board = has_tiles || has(Role::Board) || has(Role::Start);
    if !has_board && Role::of(cells[0]).is_goal() { Cells::NamesOrText } else { Cells::Names }
}

/// Whether the numbers among `cells` count a board's cells, from 0 or from 1.
fn numbers_columns(cells: &[&str], shape: Shape) -> bool {
    let tokens = cells.iter().map(|cell| Token::of_field(cell));
    let numbers = Vec::from_iter(tokens.filter(|it| it.is_number()).map(Token::value));
    let counts_from = |first: usize| numbers.iter().copied().eq(first..first + numbers.len());
    is_whole_board(numbers.len(), shape) && (counts_from(0) || counts_from(1))
}

fn is_whole_board(count: usize, shape: Shape) -> bool {
    shape.exact(count).is_some() && (count > 4 || shape.given.is_some())
}
