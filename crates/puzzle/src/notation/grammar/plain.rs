//! A fast lane for the lines that make up nearly every large input.

use std::hint::select_unpredictable;

use super::shape::ShapeHint;
use crate::{Board, Size};

/// Stands for the end of the line. No UTF-8 text has this byte.
const END: u8 = 0xff;

/// The board on a line that has only tiles from 0 up, one space or comma between them, and perhaps
/// `/` between rows, and whether it has rows. Any other line is left to the full grammar.
pub fn read(line: &str, shape: ShapeHint) -> Option<(Board, bool)> {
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
            b'/' if rows == 1 => (width, rows) = (tiles.len(), 2),
            b'/' if tiles.len() == rows * width => rows += 1,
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
