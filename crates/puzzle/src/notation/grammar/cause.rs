//! Finds out why a line is no board. Nothing here decides whether it is one.

use std::ops::Range;

use super::shape::ShapeHint;
use super::{line::Line, tokens::Gap};
use crate::notation::{error::excerpt, moves};
use crate::{BoardError, ParseError};

/// When a list has the wrong length, a word that stands among its tiles is the cause.
pub fn of_list(
    line: &Line,
    list: &Range<usize>,
    shape: ShapeHint,
    error: ParseError,
) -> ParseError {
    let is_null = |at| ["null", "None"].contains(&line.spelling(at));
    if matches!(error, ParseError::Board(BoardError::Repeated { repeated: 0, .. }))
        && list.clone().any(is_null)
    {
        return ParseError::EmptyCell;
    }
    if list.len() == 1
        || matches!(error, ParseError::TwoBoards | ParseError::Board(BoardError::Repeated { .. }))
    {
        return error;
    }
    // In a bare list, quotes set nothing off.
    let is_bare = line.text.starts_with('[');
    let mut parts = Line::split(line.all(), |at| line.gaps[at] >= Gap::Fence && !is_bare);
    let part = parts.find(|part| part.contains(&list.start)).unwrap_or_default();
    let has_tile = |range: Range<usize>| line.cells[range].iter().any(|cell| cell.is_tile_number());
    let fills_board = shape.exact(part.len()).is_some();
    let is_inside =
        |&at: &usize| fills_board || (has_tile(part.start..at) && has_tile(at..part.end));
    let is_in_rows = line.gaps[part.clone()].contains(&Gap::Row);
    let at_end = line.words(part.clone()).last().filter(|_| is_in_rows);
    let word = line.words(part.clone()).find(is_inside).or(at_end);
    word.map_or(error, |word| ParseError::not_a_tile(line.spelling(word)))
}

/// What a line without a list of cells seems to be.
pub fn of_text(line: &Line, shape: ShapeHint) -> ParseError {
    let text = line.text.trim();
    let Some(word) = line.words(line.all()).next() else {
        return match line.cells.len() {
            _ if !line.has_number() => ParseError::NoBoard,
            2.. if line.all().all(|at| line.spelling(at).len() > 2) => {
                ParseError::Unseparated(excerpt(text))
            }
            count => shape.flat(&line.cells).err().unwrap_or(ParseError::NoShape(count)),
        };
    };
    match ParseError::not_a_tile(line.spelling(word)) {
        error if ["NaN", "nan"].contains(&text) => error,
        _ if moves::are_moves(text) => ParseError::Moves(excerpt(text)),
        _ if is_lettered(line) => ParseError::Letters(excerpt(text)),
        error @ ParseError::Unseparated(_) if line.cells.len() == 1 => error,
        error if !line.is_text() => error,
        _ => ParseError::Text(excerpt(text)),
    }
}

/// Whether the line is single letters, or a word that has the first letters once each.
fn is_lettered(line: &Line) -> bool {
    let is_spaced = line.cells.len() > 2 && line.all().all(|at| line.spelling(at).len() == 1);
    let text = line.text.to_lowercase();
    is_spaced || ('a'..='h').all(|letter| text.matches(letter).count() == 1)
}
