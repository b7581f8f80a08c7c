//! The grammar of one line: `[label] board [-> goal] [notes]`. Every format reads boards with it.

mod cause;
pub mod cell;
pub mod goal;
pub mod line;
pub mod list;
mod packed;
pub mod plain;
pub mod shape;

use std::ops::Range;

use super::{Entry, ParseError};
use crate::{Board, Goal};
pub use cause::of_text as fault_of_text;
use cell::{Cell, FEWEST_CELLS};
use line::{Gap, Line};
use list::{Extras, Layout};
use shape::ShapeHint;

/// The line's entry, and the layout that its list shows.
pub fn read(line: &Line, mut shape: ShapeHint, extras: Extras) -> (Entry, Option<Layout>) {
    shape.note_sizes(line);
    let mut lists = lists(line, shape);
    // A lone list is a board whatever its name, unless what is left of a start stands before it.
    let has_start = |list: &Range<usize>| {
        lists.len() > 1
            || line.cells[..list.start].iter().filter(|cell| cell.is_number()).count() > 2
    };
    let goal = lists.iter().position(|list| has_start(list) && goal::starts_at(line, list.start));
    let goal = goal.map(|at| lists.remove(at));
    let Some(longest) = (0..lists.len()).max_by_key(|&at| lists[at].len()) else {
        return (Entry::new(line.number, Err(cause::of_text(line, shape))), None);
    };
    let tiles = lists.remove(longest);
    let reading = list::read(line, &tiles, shape, extras).and_then(|reading| {
        check_notes(line, &lists, goal.is_some(), &reading.board, shape)?;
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
    let size = reading.board.size();
    let mut label_end = tiles.start + reading.start;
    // In `name.txt 3 ..` the 3 is the side, and in `Puzzle 3 ..` part of the name.
    let is_side = label_end == 2 && line.cells[1].value() == Some(size.width());
    if is_side && !line.spelling(0).chars().all(char::is_alphabetic) {
        label_end = 1;
    }
    let mut entry = Entry::new(line.number, Ok(reading.board));
    entry.label = line.label_before(label_end);
    let shape = ShapeHint::new(Some(size));
    if extras == Extras::Forbidden {
        if goal.is_some() || goal::beside(line, &tiles, |_| Err(ParseError::NoBoard)).is_some() {
            entry.board = Err(ParseError::GoalInBoard);
        }
    } else if let Some(list) = goal {
        entry.label.take_if(|_| list.start < tiles.start);
        let goal = list::read(line, &list, shape, Extras::Unknown);
        let goal = goal.map_err(|error| cause::of_list(line, &list, shape, error));
        entry.set_goal(goal.map(|goal| Goal::Board(goal.board)));
    } else if let Some(goal) = goal::beside(line, &tiles, |text| read_value(text, shape)) {
        entry.set_goal(goal);
    }
    (entry, reading.layout)
}

/// The board that is all of `text`, such as a cell of a table.
pub fn read_value(text: &str, shape: ShapeHint) -> Result<Board, ParseError> {
    let tiles = text.strip_prefix('[').and_then(|list| list.strip_suffix(']')).unwrap_or(text);
    if let Some((board, _)) = plain::read(tiles, b'/', shape) {
        return Ok(board);
    }
    read(&Line::new(0, text), shape, Extras::Forbidden).0.board
}

/// Whether `text` is meant as a board, though perhaps mistyped.
pub fn is_list(text: &str, shape: ShapeHint) -> bool {
    text.len() >= FEWEST_CELLS && !lists(&Line::new(0, text), shape).is_empty()
}

/// The stretches of the line that could be boards: long runs of cells, and packed words.
pub fn lists(line: &Line, shape: ShapeHint) -> Vec<Range<usize>> {
    let is_packed = |at: usize| packed::is_packed(line, at, shape);
    // Among many numbers, a long one is a note.
    let stands_alone = |at| line.cells[at] == Cell::Word || (line.cells.len() < 6 && is_packed(at));
    let starts_run = |at| line.gaps[at] >= Gap::Fence || stands_alone(at) || stands_alone(at - 1);
    let empty_cell = usize::from(line.margins != [0, 0]);
    let mut lists = Vec::new();
    for run in Line::split(line.all(), starts_run) {
        if run.len() + empty_cell >= FEWEST_CELLS {
            lists.push(run);
        } else {
            lists.extend(run.filter(|&at| is_packed(at)).map(|at| at..at + 1));
        }
    }
    lists
}

/// Makes sure that what stands beside `board` is neither more of its tiles nor a second board.
fn check_notes(
    line: &Line,
    others: &[Range<usize>],
    has_goal: bool,
    board: &Board,
    shape: ShapeHint,
) -> Result<(), ParseError> {
    let count = board.tiles().len();
    let numbers = line.cells.len() - line.words(line.all()).count();
    if numbers >= count + 3 && cell::are_distinct(&line.cells, line.cells.len()) {
        return Err(ParseError::NoShape(line.cells.len()));
    }
    // A solution in tile numbers may happen to be a small board, but it has no blank.
    let is_board = |other: &Range<usize>| {
        let has_blank = cell::has_blank(&line.cells[other.clone()]);
        let is_whole = list::read(line, other, shape, Extras::Unknown).is_ok();
        let is_as_long = other.len() == count;
        other.len() > 1 && ((has_blank && is_whole) || (is_as_long && (has_blank || is_whole)))
    };
    let is_packed_board = |&at: &usize| {
        let word = line.spelling(at);
        word.len() >= count && packed::read(word, ShapeHint::new(Some(board.size()))).is_ok()
    };
    let boards = line.all().filter(is_packed_board).count() + usize::from(numbers >= count);
    if others.iter().any(is_board) || boards > 1 + usize::from(has_goal) {
        return Err(ParseError::TwoBoards);
    }
    Ok(())
}
