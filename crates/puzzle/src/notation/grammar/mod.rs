//! The grammar of one line or field, `[label] tiles [notes]`. Every format reads boards with it.
//!
//! The `lexer` cuts a `line` into tokens, and words and fences cut those into runs. The tiles are
//! in the longest run: a `list` of numbers, or one `packed` word.

pub mod cause;
pub mod goal;
pub mod lexer;
pub mod line;
pub mod list;
mod packed;
pub mod shape;
pub mod token;

use std::ops::Range;

use crate::{Board, Entry, ParseError};
use lexer::lex;
use line::{Line, MAX_LINE};
use list::{List, Reading};
use shape::Shape;
use token::{FEWEST_CELLS, Gap, are_distinct, has_blank};

/// The runs that could be boards: long lists of numbers, and packed words.
pub fn lists(line: &Line, shape: Shape) -> impl Iterator<Item = Range<usize>> {
    let empty_cell = usize::from(line.margins != [0, 0]);
    line.runs().filter_map(move |run| {
        // Among many numbers, a long one is a note.
        let mut few = if run.len() < 6 { run.clone() } else { 0..0 };
        let is_long = |at: usize| line.tokens[at].span().len() >= FEWEST_CELLS;
        match few.find(|&at| is_long(at) && packed::is_packed(line, at, shape)) {
            Some(word) => Some(word..word + 1),
            None => (run.len() + empty_cell >= FEWEST_CELLS).then_some(run),
        }
    })
}

pub fn has_list(line: &Line, shape: Shape) -> bool {
    lists(line, shape).next().is_some()
}

/// Whether `text` is meant as a board, though perhaps mistyped.
pub fn is_list(text: &str, shape: Shape) -> bool {
    text.len() >= FEWEST_CELLS && has_list(&lex(0, text), shape)
}

/// Reads the board of a line. [`Reading::start`] counts from the line's first token.
pub fn read(line: &Line, mut list: List) -> Result<Reading, ParseError> {
    list.shape = list.shape.after_words(line);
    let Some(run) = lists(line, list.shape).max_by_key(Range::len) else {
        return Err(cause::of_text(line, list.shape));
    };
    let explain = |error| cause::of_list(line, &run, list.shape, error);
    let mut reading = read_run(line, &run, list).map_err(explain)?;
    reading.start += run.start;
    reading.doubt = reading.doubt.map(explain);
    if run.len() < line.tokens.len() || reading.board.tiles().len() < run.len() {
        check_notes(line, &run, &reading, list.shape).map_err(explain)?;
    }
    Ok(reading)
}

/// The entry of a line that was read so, with its label.
pub fn entry(line: &Line, reading: Result<Reading, ParseError>, shape: Shape) -> Entry {
    let (label_end, board) = match reading {
        Ok(Reading { board, start, doubt: None, .. }) => {
            // In `name.txt 3 ..` the 3 is the side, and in `Puzzle 3 ..` part of the name.
            let has_side = start == 2
                && line.tokens[1].value() == board.size().width()
                && !line.spelling(0).chars().all(char::is_alphabetic);
            (if has_side { 1 } else { start }, Ok(board))
        }
        Ok(Reading { doubt: Some(error), .. }) | Err(error) => {
            let is_word_a_tile = matches!(error, ParseError::NotATile(_) | ParseError::Letters(_));
            let (end, run) = (line.label_end(), lists(line, shape).max_by_key(Range::len));
            (run.filter(|_| end == 0 && !is_word_a_tile).map_or(end, |run| run.start), Err(error))
        }
    };
    let label = if label_end > 0 { line.label_before(label_end) } else { None };
    Entry { label, ..Entry::new(line.number, board) }
}

/// The board that is all of `text`, such as a cell of a table.
pub fn read_field(text: &str, shape: Shape) -> Result<Board, ParseError> {
    if text.len() > MAX_LINE {
        return Err(ParseError::LongLine(MAX_LINE));
    }
    let line = lex(0, text);
    if goal::split(&line, shape).is_some() {
        return Err(ParseError::GoalInBoard);
    }
    Ok(read(&line, List { shape, is_field: true, ..List::default() })?.board)
}

fn read_run(line: &Line, run: &Range<usize>, list: List) -> Result<Reading, ParseError> {
    if run.len() == 1 {
        return packed::read(line.spelling(run.start), list.shape).map(Reading::from);
    }
    let (is_first, is_last) = (run.start == 0, run.end == line.tokens.len());
    // A word that the end of a row joins to the list is a mistyped tile, and not a label or a note.
    if !is_first && line.gap(run.start) == Gap::Row {
        return Err(ParseError::not_a_tile(line.spelling(run.start - 1)));
    } else if !is_last && matches!(line.gap(run.end), Gap::Row | Gap::Wrap) {
        return Err(ParseError::not_a_tile(line.spelling(run.end)));
    }
    let has_margin = [is_first && line.margins[0] > 0, is_last && line.margins[1] > 0];
    let list = List { is_named: !is_first && line.deepest == 0, ..list };
    list.read(&line.tokens[run.clone()], has_margin)
}

/// Makes sure that what stands beside the board is neither more of its tiles nor a second board.
fn check_notes(
    line: &Line,
    run: &Range<usize>,
    reading: &Reading,
    shape: Shape,
) -> Result<(), ParseError> {
    let (size, length) = (reading.board.size(), line.tokens.len());
    let count = size.cells();
    // A mistyped tile cuts a list in two, and one piece may well be a smaller board.
    let is_larger_from = |start: usize| {
        line.numbers_in(start..length) >= count + 3 && are_distinct(&line.tokens[start..], length)
    };
    let tiles_in_row = || line.tokens[line.row()].iter().filter(|token| token.is_tile()).count();
    let is_piece = count == FEWEST_CELLS && shape.given.is_none() && tiles_in_row() >= 2 * count;
    if (reading.doubt.is_none() && (is_larger_from(0) || is_larger_from(reading.start))) || is_piece
    {
        return Err(ParseError::NoShape(length));
    }
    // A solution in tile numbers may happen to be a small board, but it has no blank.
    let is_board = |other: Range<usize>| {
        let has_blank = has_blank(&line.tokens[other.clone()]);
        let reading = read_run(line, &other, List { shape, ..List::default() });
        let is_whole = reading.is_ok_and(|reading| reading.doubt.is_none());
        (has_blank && is_whole) || (other.len() == count && (has_blank || is_whole))
    };
    let is_packed_board = |at: usize| {
        line.tokens[at].span().len() >= count.max(6)
            && *run != (at..at + 1)
            && packed::read(line.spelling(at), Shape::new(Some(size))).is_ok()
    };
    let mut others = lists(line, shape).filter(|other| other != run && other.len() > 1);
    if others.any(is_board) || line.all().any(is_packed_board) {
        return Err(ParseError::TwoBoards);
    }
    Ok(())
}
