//! A fast lane for the lines that make up nearly every large input.

use super::shape::Shape;
use crate::{Board, Size};

/// The board on a line that has only tiles from 0 up, one space or comma between them, and perhaps
/// `/` between rows, and whether it has rows. Any other line is left to the full grammar.
pub fn read(line: &str, shape: Shape) -> Option<(Board, bool)> {
    if shape.width.or(shape.height).is_some() {
        return None;
    }
    let given = shape.given;
    let bytes = line.as_bytes();
    let mut tiles = Vec::with_capacity(bytes.len().div_ceil(2));
    let (mut at, mut width, mut rows, mut separator) = (0, 0, 1, None);
    loop {
        let digit = |at: usize| bytes.get(at).map_or(u8::MAX, |byte| byte.wrapping_sub(b'0'));
        let (first, second) = (digit(at), digit(at + 1));
        if first > 9 {
            return None;
        }
        // Whether a tile has two digits cannot be predicted, so nothing branches on it.
        let is_long = second <= 9;
        tiles.push(std::hint::select_unpredictable(
            is_long,
            second.wrapping_add(10 * first),
            first,
        ));
        at += 2 + usize::from(is_long);
        match bytes.get(at - 1) {
            None => break,
            Some(b'/') if rows == 1 => (width, rows) = (tiles.len(), 2),
            Some(b'/') if tiles.len() == rows * width => rows += 1,
            Some(byte @ (b' ' | b',')) if *separator.get_or_insert(byte) == byte => {}
            Some(_) => return None,
        }
    }
    let side = tiles.len().isqrt();
    let size = match rows {
        1 => given.or(Size::new(side, side).ok())?,
        _ => Size::new(width, rows).ok().filter(|&size| given.is_none_or(|given| given == size))?,
    };
    Some((Board::new(size, tiles).ok()?, rows > 1))
}
