//! Boards written as one word, with a character for each cell.

use super::line::Line;
use super::shape::Shape;
use super::token::{Kind, Token};
use crate::{Board, ParseError};

/// Whether a token is meant as a board, though perhaps mistyped. Counts and ids are shorter.
pub fn is_packed(line: &Line, at: usize, shape: Shape) -> bool {
    let word = line.spelling(at);
    let count = |test: fn(&u8) -> bool| word.bytes().filter(test).count();
    let shortest = match shape.given.or(shape.stated(word.len())) {
        Some(size) => size.cells().min(8),
        None if line.tokens.len() == 1 => 6,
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

pub fn read(word: &str, shape: Shape) -> Result<Board, ParseError> {
    let mut cells = Vec::with_capacity(word.len());
    for symbol in hexadecimal(word).unwrap_or(word).split_inclusive(|_| true) {
        cells.push(match u32::from_str_radix(symbol, 16) {
            Ok(digit) => Token::new(Kind::Number, digit),
            Err(_) if Token::parse(symbol).is_blank() => Token::parse(symbol),
            Err(_) => return Err(ParseError::not_a_tile(symbol)),
        });
    }
    shape.flat(&cells)
}
