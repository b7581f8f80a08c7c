//! Tells a goal from a note, in a line of text or in a field.

use std::ops::Range;

use super::cell::Cell;
use super::line::{Gap, Line};
use crate::notation::{error::excerpt, names::Role};
use crate::{Board, Goal, ParseError};

const NAMED: [(&str, Goal); 3] =
    [("last", Goal::Last), ("first", Goal::First), ("spiral", Goal::Spiral)];

pub fn named(text: &str) -> Option<Goal> {
    NAMED.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())).map(|(_, goal)| goal)
}

/// Whether `text` has a goal's name in it, as `blank-first` has.
pub fn is_mentioned(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| named(word).is_some())
}

pub fn named_or(
    text: &str,
    board: impl Fn() -> Result<Board, ParseError>,
) -> Result<Goal, ParseError> {
    match named(text).map_or_else(|| board().map(Goal::Board), Ok) {
        Err(ParseError::NoBoard | ParseError::Text(_)) => {
            Err(ParseError::UnknownGoal(excerpt(text)))
        }
        goal => goal,
    }
}

/// Whether an arrow or the name of a goal leads to token `at`.
pub fn starts_at(line: &Line, at: usize) -> bool {
    let name = (0..at).rev().take_while(|&at| line.cells[at] == Cell::Word);
    let mut roles = name.map(|at| Role::of(line.spelling(at)));
    let role = roles.find(|&role| role != Role::Unknown && role != Role::Board);
    line.gaps[at] == Gap::Arrow || role.is_some_and(Role::is_goal)
}

/// The goal that a line states beside its `tiles`, other than as a list. After the tiles, an arrow
/// or `goal =` always gives a goal or an error. `board` reads what is not a goal's name.
pub fn beside(
    line: &Line,
    tiles: &Range<usize>,
    board: impl Fn(&str) -> Result<Board, ParseError>,
) -> Option<Result<Goal, ParseError>> {
    let is_named = |at: usize| is_mentioned(line.spelling(at)) && is_introduced(line, at);
    let is_announced = |at: usize| {
        line.gaps[at] == Gap::Arrow || (line.gaps[at] == Gap::Fence && follows_goal_word(line, at))
    };
    let after = (tiles.end..line.cells.len()).find(|&at| is_announced(at) || is_named(at));
    let Some(at) = after.or_else(|| (0..tiles.start).find(|&at| is_named(at))) else {
        let before_arrow = line.text.trim_end().strip_suffix('>')?;
        return before_arrow.ends_with([' ', '-', '=']).then_some(Err(ParseError::NoBoard));
    };
    let rest = line.text_from(at);
    Some(named(line.spelling(at)).map_or_else(|| named_or(rest, || board(rest)), Ok))
}

/// The goal of a line without tiles, such as `Goal: first`. Longer prose is a title.
pub fn alone(line: &Line) -> Option<Result<Goal, ParseError>> {
    let last = line.cells.len().checked_sub(1)?;
    let at = line.all().find(|&at| line.gaps[at] >= Gap::Fence).unwrap_or(last);
    let value = if at == last { line.spelling(at) } else { line.text_from(at) };
    let is_one_word = at == last && line.gaps[at] == Gap::Fence && follows_goal_word(line, at);
    let is_goal = is_one_word || (is_mentioned(value) && is_introduced(line, at));
    (is_goal && !line.is_heading()).then(|| named_or(value, || Err(ParseError::NoBoard)))
}

/// Whether a goal's name at token `at` is meant as one, unlike that of `from first to last`.
fn is_introduced(line: &Line, at: usize) -> bool {
    (line.gaps[at] >= Gap::Fence && starts_at(line, at)) || follows_goal_word(line, at)
}

/// Whether the words before token `at` end in `goal`, unlike those of `moves to goal`.
fn follows_goal_word(line: &Line, at: usize) -> bool {
    let start = (0..at).rev().take_while(|&at| line.cells[at] == Cell::Word).last().unwrap_or(at);
    let words: Vec<&str> = (start..at).map(|at| line.spelling(at)).collect();
    match Role::of(&words.join(" ")) {
        Role::Target => words.last().is_some_and(|word| Role::of(word) == Role::Goal),
        role => role == Role::Goal,
    }
}
