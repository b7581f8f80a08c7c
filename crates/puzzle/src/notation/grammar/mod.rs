//! The grammar of one line or field, `[label] tiles [notes]`. Every format reads boards with it.
//!
//! A `line` is cut into tokens, and the tokens into runs at each word, bracket, quote, `:` and `=`.
//! The tiles are in the longest run: a `list` of cells, or one `packed` word.

pub mod cause;
pub mod cell;
pub mod goal;
pub mod line;
pub mod list;
pub mod packed;
pub mod plain;
pub mod shape;
pub mod tokens;

use std::ops::Range;

use super::{Entry, ParseError};
use crate::Board;
use cell::{Cell, FEWEST_CELLS};
use line::{Line, MAX_LINE};
use list::{Extras, Layout, Reading};
use shape::ShapeHint;
use tokens::Gap;

/// The line's entry, and the layout that its list shows.
pub fn read(line: &Line, mut shape: ShapeHint, extras: Extras) -> (Entry, Option<Layout>) {
    shape.note_sizes(line);
    let Some(tiles) = lists(line, shape).max_by_key(Range::len) else {
        return (Entry::new(line.number, Err(cause::of_text(line, shape))), None);
    };
    let reading = list::read(line, &tiles, shape, extras).and_then(|reading| {
        check_notes(line, &tiles, &reading, shape)?;
        Ok(reading)
    });
    let reading = match reading {
        Ok(reading) => reading,
        Err(error) => {
            let error = cause::of_list(line, &tiles, shape, error);
            let is_word_a_tile = matches!(error, ParseError::NotATile(_) | ParseError::Letters(_));
            let label = line.label_before(tiles.start).filter(|_| !is_word_a_tile);
            return (Entry { label, ..Entry::new(line.number, Err(error)) }, None);
        }
    };
    let mut label_end = tiles.start + reading.start;
    // In `name.txt 3 ..` the 3 is the side, and in `Puzzle 3 ..` part of the name.
    let is_side = label_end == 2 && line.cells[1].value() == Some(reading.board.size().width());
    if is_side && !line.spelling(0).chars().all(char::is_alphabetic) {
        label_end = 1;
    }
    let label = line.label_before(label_end);
    (Entry { label, ..Entry::new(line.number, Ok(reading.board)) }, reading.layout)
}

/// The board that is all of `text`, such as a cell of a table.
pub fn read_value(text: &str, shape: ShapeHint) -> Result<Board, ParseError> {
    if text.len() > MAX_LINE {
        return Err(ParseError::LongLine(MAX_LINE));
    }
    if let Some(board) = plain::board(text, b'/', shape) {
        return Ok(board);
    }
    let line = Line::new(0, text);
    if goal::split(&line, shape).is_some() {
        return Err(ParseError::GoalInBoard);
    }
    read(&line, shape, Extras::Forbidden).0.board
}

/// Whether `text` is meant as a board, though perhaps mistyped.
pub fn is_list(text: &str, shape: ShapeHint) -> bool {
    text.len() >= FEWEST_CELLS
        && (plain::board(text, b'/', shape).is_some() || has_list(&Line::new(0, text), shape))
}

pub fn has_list(line: &Line, shape: ShapeHint) -> bool {
    lists(line, shape).next().is_some()
}

/// Whether the line is a heading, a title or a remark.
pub fn is_words(line: &Line, shape: ShapeHint) -> bool {
    (line.is_heading() || line.is_text()) && !has_list(line, shape)
}

/// The stretches of the line that could be boards: long runs of cells, and packed words.
pub fn lists(line: &Line, shape: ShapeHint) -> impl Iterator<Item = Range<usize>> {
    let empty_cell = usize::from(line.margins != [0, 0]);
    let starts_run =
        |at: usize| line.gaps[at] >= Gap::Fence || line.cells[at - 1..=at].contains(&Cell::Word);
    Line::split(line.all(), starts_run).filter_map(move |run| {
        // Among many numbers, a long one is a note.
        let mut few = run.clone().take_while(|_| run.len() < 6);
        match few.find(|&at| packed::is_packed(line, at, shape)) {
            Some(word) => Some(word..word + 1),
            None => (run.len() + empty_cell >= FEWEST_CELLS).then_some(run),
        }
    })
}

/// Makes sure that what stands beside the board is neither more of its tiles nor a second board.
fn check_notes(
    line: &Line,
    tiles: &Range<usize>,
    reading: &Reading,
    shape: ShapeHint,
) -> Result<(), ParseError> {
    let (size, count) = (reading.board.size(), reading.board.tiles().len());
    let rest = tiles.start + reading.start..line.cells.len();
    let is_larger = |range: Range<usize>| {
        line.numbers(range.clone()) >= count + 3
            && cell::are_distinct(&line.cells[range], line.cells.len())
    };
    // A mistyped tile cuts a list in two, and four of its tiles may well be a 2x2 board.
    let small = || line.cells[line.row()].iter().filter(|cell| cell.is_tile_number()).count();
    let is_piece = count == FEWEST_CELLS && shape.given.is_none() && small() >= 2 * count;
    if is_larger(line.all()) || is_larger(rest) || is_piece {
        return Err(ParseError::NoShape(line.cells.len()));
    }
    // A solution in tile numbers may happen to be a small board, but it has no blank.
    let is_board = |other: Range<usize>| {
        let has_blank = cell::has_blank(&line.cells[other.clone()]);
        let is_whole = list::read(line, &other, shape, Extras::Unknown).is_ok();
        (has_blank && is_whole) || (other.len() == count && (has_blank || is_whole))
    };
    let is_packed_board = |at: usize| {
        line.spelling(at).len() >= count.max(6)
            && *tiles != (at..at + 1)
            && packed::read(line.spelling(at), ShapeHint::new(Some(size))).is_ok()
    };
    let mut others = lists(line, shape).filter(|other| other != tiles && other.len() > 1);
    if others.any(is_board) || line.all().any(is_packed_board) {
        return Err(ParseError::TwoBoards);
    }
    Ok(())
}
