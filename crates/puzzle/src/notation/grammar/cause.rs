//! Finds out why a line is no board. Nothing here decides whether it is one.

use std::ops::Range;

use super::{line::Line, shape::Shape, token::Gap};
use crate::notation::{error::excerpt, moves};
use crate::{BoardError, ParseError};

/// When a list has the wrong length, a word that stands among its tiles is the cause.
pub fn of_list(line: &Line, list: &Range<usize>, shape: Shape, error: ParseError) -> ParseError {
    let has_null = || list.clone().any(|at| ["null", "None"].contains(&line.spelling(at)));
    match error {
        ParseError::Board(BoardError::Repeated { repeated: 0, .. }) if has_null() => {
            return ParseError::EmptyCell;
        }
        ParseError::TwoBoards | ParseError::Board(BoardError::Repeated { .. }) => return error,
        _ if list.len() == 1 || line.words == 0 => return error,
        _ => {}
    }
    // In a bare list, quotes set nothing off.
    let part = line.parts().find(|part| part.contains(&list.start));
    let part = part.map(|it| it.start.max(line.label_end().min(list.start))..it.end);
    let part = part.filter(|_| !line.text.starts_with('[')).unwrap_or(line.all());
    let has_tile = |range: Range<usize>| line.tokens[range].iter().any(|token| token.is_tile());
    let fills_board = shape.exact(part.len()).is_some();
    let is_inside =
        |&at: &usize| fills_board || (has_tile(part.start..at) && has_tile(at..part.end));
    let has_rows = part.clone().any(|at| line.gap(at) == Gap::Row);
    let at_end = line.words_in(part.clone()).last().filter(|_| has_rows);
    let word = line.words_in(part.clone()).find(is_inside).or(at_end);
    word.map_or(error, |word| ParseError::not_a_tile(line.spelling(word)))
}

/// What a line without a list of numbers seems to be.
pub fn of_text(line: &Line, shape: Shape) -> ParseError {
    let text = line.text.trim();
    let cells = if line.is_text() { 0 } else { line.label_end() }..line.tokens.len();
    let Some(word) = line.words_in(cells.clone()).next() else {
        return match cells.len() {
            _ if !line.tokens.iter().any(|token| token.is_number()) => ParseError::NoBoard,
            2.. if cells.clone().all(|at| line.spelling(at).len() > 2) => {
                ParseError::Unseparated(excerpt(text))
            }
            _ => shape.misfit(&line.tokens[cells]),
        };
    };
    match ParseError::not_a_tile(line.spelling(word)) {
        error if ["NaN", "nan"].contains(&text) => error,
        _ if moves::are_moves(text) => ParseError::Moves(excerpt(text)),
        _ if is_lettered(line) => ParseError::Letters(excerpt(text)),
        error @ ParseError::Unseparated(_) if line.tokens.len() == 1 => error,
        error if !line.is_text() => error,
        _ => ParseError::Text(excerpt(text)),
    }
}

/// Whether the line is single letters, or a word that has the first letters once each.
fn is_lettered(line: &Line) -> bool {
    let is_spaced = line.tokens.len() > 2 && line.all().all(|at| line.spelling(at).len() == 1);
    let text = line.text.to_lowercase();
    is_spaced || ('a'..='h').all(|letter| text.matches(letter).count() == 1)
}
