//! A fast lane for tiles with nothing around them. Anything else is left to the full grammar.

use std::hint::select_unpredictable;

use super::shape::ShapeHint;
use crate::{Board, Size};

/// Stands for the end of the text. No UTF-8 text has this byte.
const END: u8 = 0xff;

pub fn separator_of(tiles: &str) -> u8 {
    memchr::memchr2(b',', b'\t', tiles.as_bytes()).map_or(b' ', |at| tiles.as_bytes()[at])
}

/// The board of a text that has only tiles from 0 up, one kind of separator between them, and
/// perhaps `row_end` between rows or brackets around them.
pub fn board(text: &str, row_end: u8, shape: ShapeHint) -> Option<Board> {
    let in_brackets = |text| str::strip_prefix(text, '[')?.strip_suffix(']');
    match in_brackets(text).filter(|_| row_end == b'/') {
        _ if shape.width.or(shape.height).is_some() => None,
        Some(list) => match in_brackets(list) {
            Some(rows) => tiles(&rows.replace("], [", "/").replace("],[", "/"), row_end, shape),
            None => tiles(list, row_end, shape),
        },
        None => tiles(text, row_end, shape),
    }
}

fn tiles(text: &str, row_end: u8, shape: ShapeHint) -> Option<Board> {
    let (mut rest, separator) = (text.as_bytes(), separator_of(text));
    let mut tiles = Vec::with_capacity(rest.len().div_ceil(2));
    let (mut width, mut rows) = (0, 1);
    loop {
        let (first, second, third) = match *rest {
            [first, second, third, ..] => (first, second, third),
            [first, second] => (first, second, END),
            [first] => (first, END, END),
            [] => return None,
        };
        let (mut tens, ones) = (first.wrapping_sub(b'0'), second.wrapping_sub(b'0'));
        if tens > 9 && matches!(first, b'x' | b'_') && ones > 9 {
            tens = 0;
        } else if tens > 9 {
            rest = rest.strip_prefix(b" ")?;
            continue;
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
    let size = if rows == 1 { shape.exact(tiles.len())? } else { Size::new(width, rows).ok()? };
    Board::new(size, tiles).ok().filter(|_| shape.given.is_none_or(|given| given == size))
}
