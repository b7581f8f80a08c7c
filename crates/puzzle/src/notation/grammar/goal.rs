//! Tells a goal from a note, in a line of text or in a field.

use std::ops::Range;

use super::token::{FEWEST_CELLS, Gap, TileSet};
use super::{line::Line, lists, shape::Shape};
use crate::notation::{
    error::excerpt,
    names::{Role, words},
};
use crate::{Board, Goal, ParseError};

fn named(text: &str) -> Option<Goal> {
    let goals = [("last", Goal::Last), ("first", Goal::First), ("spiral", Goal::Spiral)];
    goals.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text.trim())).map(|(_, goal)| goal)
}

/// Whether `text` has a goal's name in it, as `blank-first` has.
pub fn is_mentioned(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| named(word).is_some())
}

/// Whether `text` may describe a goal in other words, as `snail` and `top left` do.
fn describes_layout(text: &str) -> bool {
    const WORDS: &[&str] = &[
        "blank",
        "empty",
        "zero",
        "gap",
        "top",
        "bottom",
        "left",
        "right",
        "corner",
        "snail",
        "snake",
        "ascending",
        "descending",
        "reversed",
    ];
    words(text).any(|word| WORDS.iter().any(|it| it.as_bytes().eq_ignore_ascii_case(word)))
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

/// The goal of a line without tiles, such as `Goal: first`, or `first` if a goal `is_due`. Prose
/// that only mentions a goal is a title.
pub fn in_words(line: &Line, is_due: bool) -> Option<Result<Goal, ParseError>> {
    let last = line.tokens.len().checked_sub(1)?;
    if line.is_heading() {
        let opens_goals = line.nesting > 0 && line.spelling(0).eq_ignore_ascii_case("goals");
        return opens_goals.then_some(Err(ParseError::SeveralBoards));
    } else if is_due && let Some(goal) = named(line.spelling(0)) {
        return Some(Ok(goal));
    }
    let role_of = |key: &Range<usize>| Role::of(line.text_in(key.clone()));
    let is_key = |it: &Range<usize>| (it.start == 0 && it.end < last) || it.end == last;
    let fenced = line.parts().find(|it| is_key(it) && role_of(it).is_goal());
    // Without a fence, the value starts with the word that weakens the key, as in `goal snail`.
    let weakened = (1..=last.min(3)).find(|&at| role_of(&(0..at + 1)) == Role::End);
    let key = fenced.clone().unwrap_or(0..weakened.unwrap_or(last));
    let (role, at, is_brief) = (role_of(&key), key.end, weakened.is_some() && last < 4);
    let value = if at == last { line.spelling(at) } else { line.text_from(at) };
    let is_goal = if is_mentioned(value) {
        fenced.is_some() || role == Role::Goal || (role == Role::Target && is_brief)
    } else {
        // `Goal: xyz`, `target,xyz` and `goal snail`, unlike `Goal: solve these` and `Goal achieved`
        let is_one_word = !value.trim().contains(' ');
        let is_set_off = fenced.is_some() || (is_brief && line.gap(at) > Gap::Space);
        let is_keyed = is_set_off || (is_brief && role_of(&(0..1)) == Role::Goal);
        role.demands_goal(value)
            && (is_set_off && is_one_word || is_keyed && describes_layout(value))
    };
    is_goal.then(|| named_or(value, || Err(ParseError::NoBoard)))
}

/// The texts of the start and of the goal, if the line has an arrow or a key such as `goal=` that
/// belongs to no label.
pub fn split(line: &Line, shape: Shape) -> Option<[&str; 2]> {
    if line.words == 0 && line.strongest.max(line.last_gap) < Gap::Arrow {
        return None;
    }
    let has_start_before =
        |at: usize| line.numbers_in(0..at) > 1 || lists(line, shape).any(|list| list.start < at);
    let arrow = arrows(line).find(|&at| at == 0 || (has_start_before(at) && !is_in_row(line, at)));
    for key in line.words_in(0..arrow.unwrap_or(line.tokens.len())) {
        let Some(end) = end_of_goal(line, key, shape) else { continue };
        if has_start_before(key) {
            return Some([line.text_before(key), line.text_from(key)]);
        }
        // A mistyped tile cuts the goal in two, but its pieces have no tiles in common.
        let is_start = |list: Range<usize>| {
            let (before, tiles) = (TileSet::of(&line.tokens[key..list.start]), &line.tokens[list]);
            before.count_in(tiles) > 1 || tiles.len() == 1 || !line.tokens[end - 1].is_tile()
        };
        // Before a lone list, the key is its label, as is an aside such as `(blank first):`.
        if end > key + 1
            && lists(line, shape).filter(|list| list.start >= end).any(is_start)
            && !line.text_before(end).trim_end().ends_with("):")
        {
            return Some([line.text_from(end), line.text_in(key..end)]);
        }
    }
    arrow.map(|at| around_arrow(line, at))
}

/// The tokens that follow an arrow.
pub fn arrows(line: &Line) -> impl Iterator<Item = usize> {
    let first = if line.strongest == Gap::Arrow { 0 } else { line.tokens.len() };
    (first..=line.tokens.len()).filter(|&at| line.gap(at) == Gap::Arrow)
}

/// The text on each side of the arrow before token `at`.
pub fn around_arrow(line: &Line, at: usize) -> [&str; 2] {
    let (before, _) = line.text_before(at).rsplit_once('>').expect("an arrow has a head");
    [before.trim_end_matches(['-', '=', '>']), &line.text[before.len() + 1..]]
}

/// Whether the arrow before token `at` is in a row of two grids that stand side by side.
fn is_in_row(line: &Line, at: usize) -> bool {
    let (before, after) = line.tokens.split_at(at);
    before.len() == after.len()
        && line.tokens.iter().all(|token| token.gap != Gap::Row)
        && (1 < at && (at < FEWEST_CELLS || 2 * TileSet::of(before).count_in(after) <= at))
}

/// Where the goal ends that the word at `key` introduces, if it introduces one.
fn end_of_goal(line: &Line, key: usize, shape: Shape) -> Option<usize> {
    let role = Some(Role::of(line.spelling(key))).filter(|role| role.is_goal())?;
    // `state` in `goal state = ` and `np.array` in `goal = np.array(` are not yet the value.
    for at in key + 1..line.tokens.len() {
        // A short word among tiles is a mistyped one.
        let is_cell =
            |&it: &usize| line.spelling(it).len() <= 2 && (it == at || line.gap(it) < Gap::Fence);
        let cells = at..at + (at..line.tokens.len()).take_while(is_cell).count();
        if let Some(list) = lists(line, shape).find(|list| list.start == at) {
            return Some(list.end);
        } else if role != Role::End && line.numbers_in(cells.clone()) >= FEWEST_CELLS {
            return Some(cells.end);
        } else if role != Role::End && is_mentioned(line.spelling(at)) {
            return Some(at + 1);
        } else if !line.tokens[at].is_word() || at > key + 4 {
            break;
        }
    }
    // What follows `goal =` or `.. 7 8 goal` is meant as a goal, unlike what follows `to goal:`.
    let is_alone = key == 0 || Role::of(line.spelling(key - 1)) != Role::End;
    let value = line.text_from(key + 1);
    let is_bare = key > 0 && line.tokens[key - 1].is_tile() && role == Role::Goal;
    let is_due = line.gap(key + 1) == Gap::Fence || (is_bare && describes_layout(value));
    (is_alone && is_due && role.demands_goal(value)).then_some(key + 1)
}
