//! Tells a goal from a note, in a line of text or in a field.

use super::cell::{Cell, FEWEST_CELLS, TileSet};
use super::{line::Line, tokens::Gap};
use super::{list::Extras, lists, shape::ShapeHint};
use crate::notation::{error::excerpt, names::Role};
use crate::{Board, Goal, ParseError};

const NAMED: [(&str, Goal); 3] =
    [("last", Goal::Last), ("first", Goal::First), ("spiral", Goal::Spiral)];

fn named(text: &str) -> Option<Goal> {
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
        Err(ParseError::NoBoard | ParseError::Text(_)) if !text.is_empty() => {
            Err(ParseError::UnknownGoal(excerpt(text)))
        }
        goal => goal,
    }
}

/// The goal that a line starts with. Notes may follow it.
pub fn read(line: &Line, shape: ShapeHint) -> Result<Goal, ParseError> {
    let name = line.all().next().and_then(|first| named(line.spelling(first)));
    if split(line, shape).is_some() || (name.is_some() && super::has_list(line, shape)) {
        return Err(ParseError::SeveralBoards);
    }
    let board = || super::read(line, shape, Extras::Unknown).0.board;
    name.map_or_else(|| named_or(&line.text, board), Ok)
}

/// The texts of the start and of the goal, if the line has an arrow or a key such as `goal=` that
/// belongs to no label.
pub fn split(line: &Line, shape: ShapeHint) -> Option<[&str; 2]> {
    (0..=line.cells.len()).find_map(|at| match (line.gaps[at], line.cells.get(at)) {
        (Gap::Arrow, _) if leads_to_goal(line, at, shape) => Some(line.around_arrow(at)),
        (_, Some(Cell::Word)) => split_at_key(line, at, shape),
        _ => None,
    })
}

fn has_start_before(line: &Line, at: usize, shape: ShapeHint) -> bool {
    line.numbers(0..at) > 1 || lists(line, shape).any(|list| list.start < at)
}

/// Whether the arrow before token `at` follows no label, and is in no row of two grids side by side.
fn leads_to_goal(line: &Line, at: usize, shape: ShapeHint) -> bool {
    let (before, after) = line.cells.split_at(at);
    let is_in_row = before.len() == after.len()
        && !line.gaps.contains(&Gap::Row)
        && (1 < at && (at < FEWEST_CELLS || 2 * TileSet::of(before).count_in(after) <= at));
    at == 0 || (has_start_before(line, at, shape) && !is_in_row)
}

fn split_at_key(line: &Line, key: usize, shape: ShapeHint) -> Option<[&str; 2]> {
    let role = Some(Role::of_label(line.spelling(key))).filter(|role| role.is_goal())?;
    // `state` in `goal state = ` and `np.array` in `goal = np.array(` are not yet the value.
    let is_name = |at: usize| role != Role::End && is_mentioned(line.spelling(at));
    let at = (key + 1..line.cells.len()).find(|&at| line.cells[at] != Cell::Word || is_name(at));
    let name = at.filter(|&at| line.cells[at] == Cell::Word).map(|at| at..at + 1);
    let value = name.or_else(|| lists(line, shape).find(|list| Some(list.start) == at));
    if has_start_before(line, key, shape) {
        // What follows `goal =` must be a goal, unlike what follows `target =` or `moves to goal:`.
        let is_due = role == Role::Goal
            && line.gaps[key + 1] == Gap::Fence
            && Role::of(line.spelling(key - 1)) != Role::End;
        let start = value.map(|value| value.start).or(is_due.then_some(key + 1))?;
        return Some([line.text_before(key), line.text_from(start)]);
    }
    // Before a lone list, the key is its label, as is an aside such as `(blank first):`.
    let value = value.filter(|value| {
        !line.text[line.text_before(value.start).len()..]
            .split(char::is_numeric)
            .next()
            .is_some_and(|words| words.contains("):"))
    });
    let value = value.filter(|value| lists(line, shape).any(|list| list.start >= value.end))?;
    let goal = &line.text_before(value.end)[line.text_before(value.start).len()..];
    Some([line.text_from(value.end), goal])
}

/// The goal of a line without tiles, such as `Goal: first`, or `first` if it `is_under_heading`.
/// Longer prose is a title.
pub fn in_words(line: &Line, is_under_heading: bool) -> Option<Result<Goal, ParseError>> {
    if let Some(goal) = named(&line.text).filter(|_| is_under_heading) {
        return Some(Ok(goal));
    }
    let last = line.cells.len().checked_sub(1)?;
    if line.is_heading() {
        let opens_goals = line.nesting > 0 && line.spelling(0).eq_ignore_ascii_case("goals");
        return opens_goals.then_some(Err(ParseError::SeveralBoards));
    }
    let at = (1..=last).find(|&at| line.gaps[at] >= Gap::Fence).unwrap_or(last);
    let role = Role::of(line.text_before(at));
    let value = if at == last { line.spelling(at) } else { line.text_from(at) };
    let is_set_off = line.gaps[at] >= Gap::Fence;
    let is_goal = match is_mentioned(value) {
        true => role == Role::Goal || (role.is_goal() && is_set_off),
        false => role == Role::Goal && is_set_off && at == last,
    };
    is_goal.then(|| named_or(value, || Err(ParseError::NoBoard)))
}
