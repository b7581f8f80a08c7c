//! A fast lane for the lines that make up nearly every large input.

use std::hint::select_unpredictable;

use super::list::Layout;
use super::shape::ShapeHint;
use crate::{Board, Size};

/// Stands for the end of the line. No UTF-8 text has this byte.
const END: u8 = 0xff;

/// The board on a line that has only tiles from 0 up, one space or comma between them, and perhaps
/// `row_end` between rows, and whether it has rows. Any other line is left to the full grammar.
pub fn read(line: &str, row_end: u8, shape: ShapeHint) -> Option<(Board, bool)> {
    if shape.width.or(shape.height).is_some() {
        return None;
    }
    let given = shape.given;
    let bytes = line.as_bytes();
    let mut tiles = Vec::with_capacity(bytes.len().div_ceil(2));
    let separator = if line.contains(',') { b',' } else { b' ' };
    let (mut rest, mut width, mut rows) = (bytes, 0, 1);
    loop {
        let (first, second, third) = match *rest {
            [first, second, third, ..] => (first, second, third),
            [first, second] => (first, second, END),
            [first] => (first, END, END),
            [] => return None,
        };
        let (tens, ones) = (first.wrapping_sub(b'0'), second.wrapping_sub(b'0'));
        if tens > 9 {
            return None;
        }
        // Whether a tile has two digits cannot be predicted, so nothing branches on it.
        let is_long = ones <= 9;
        tiles.push(select_unpredictable(is_long, ones.wrapping_add(10 * tens), tens));
        match select_unpredictable(is_long, third, second) {
            after if after == separator => {}
            after if after == row_end && rows == 1 => (width, rows) = (tiles.len(), 2),
            after if after == row_end && tiles.len() == rows * width => rows += 1,
            END => break,
            _ => return None,
        }
        rest = &rest[2 + usize::from(is_long)..];
    }
    let side = tiles.len().isqrt();
    let size = match rows {
        1 => given.or(Size::new(side, side).ok())?,
        _ => Size::new(width, rows).ok().filter(|&size| given.is_none_or(|given| given == size))?,
    };
    Some((Board::new(size, tiles).ok()?, rows > 1))
}

/// The board and the id of a flat list that has only whole numbers, in a `layout` that is known.
pub fn read_like(line: &str, layout: Layout, shape: ShapeHint) -> Option<(Board, Option<&str>)> {
    let separator = if line.contains(',') { ',' } else { ' ' };
    let (id, mut tiles) = match layout.ids {
        0 => (None, line),
        _ => line.split_once(separator).map(|(id, rest)| (Some(id), rest))?,
    };
    let mut extras = Vec::from_iter(id);
    for _ in layout.ids..layout.spare {
        let (before, note) = tiles.rsplit_once(separator)?;
        extras.push(note);
        tiles = before;
    }
    let (board, has_rows) = read(tiles, b'/', shape)?;
    let count = board.tiles().len();
    // A number with a digit for each cell may be a second board, and small ones further tiles.
    let is_note = |word: &&str| {
        word.len() != count && !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
    };
    let may_be_tiles =
        layout.spare > 2 && extras.iter().all(|word| word.len() <= 3 || word.starts_with('0'));
    let fits = !has_rows
        && tiles.contains(separator)
        && shape.within(count + layout.spare) == Some(board.size());
    (fits && !layout.is_named && !may_be_tiles && extras.iter().all(is_note)).then_some((board, id))
}
