//! Boards written as one word, with a character for each cell.

use super::cell::{Cell, FEWEST_CELLS};
use super::line::Line;
use super::shape::ShapeHint;
use crate::{Board, ParseError};

/// Whether a token is meant as a board, though perhaps mistyped. Counts and ids are shorter.
#[inline]
pub fn is_packed(line: &Line, at: usize, shape: ShapeHint) -> bool {
    let word = line.spelling(at);
    if word.len() < FEWEST_CELLS {
        return false;
    }
    let count = |test: fn(&u8) -> bool| word.bytes().filter(test).count();
    let shortest = match shape.given.or(shape.stated(word.len())) {
        Some(size) => size.cells().min(8),
        None if line.cells.len() == 1 => 6,
        None => 8,
    };
    let is_date = || word.matches(['-', '.']).count() > 1;
    match word.len() {
        length @ ..=10 => {
            // Besides a mark for the blank, a 3x3 board may have one slip.
            let most_marks = if length >= 9 { 2 } else { 1 };
            length >= shortest && length - count(u8::is_ascii_digit) <= most_marks && !is_date()
        }
        _ if hexadecimal(word).is_some() => true,
        length @ 15..=17 => count(u8::is_ascii_hexdigit) + 1 >= length && !word.contains('.'),
        _ => false,
    }
}

/// The digits of a literal such as `0xfe169b4c0a73d852ULL`.
fn hexadecimal(word: &str) -> Option<&str> {
    let digits = word.strip_prefix("0x").or(word.strip_prefix("0X"))?;
    Some(digits.trim_end_matches(['u', 'U', 'l', 'L']))
}

pub fn read(word: &str, shape: ShapeHint) -> Result<Board, ParseError> {
    let mut cells = Vec::new();
    for symbol in hexadecimal(word).unwrap_or(word).split_inclusive(|_| true) {
        match u32::from_str_radix(symbol, 16).map_or(Cell::parse(symbol), Cell::Number) {
            Cell::Word => return Err(ParseError::not_a_tile(symbol)),
            cell => cells.push(cell),
        }
    }
    shape.flat(&cells)
}
