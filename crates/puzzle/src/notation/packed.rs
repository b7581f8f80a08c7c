//! Boards written as one word, with a character for each cell.

use super::{
    ParseError, cells,
    error::excerpt,
    tokens::{Token, is_blank_mark},
};
use crate::{Board, Size};

/// Whether `word` is meant as a board, though perhaps mistyped. Short numbers are counts and ids.
pub fn is_packed(word: &[u8], alone: bool, given: Option<Size>) -> bool {
    let count = |test: fn(&u8) -> bool| word.iter().filter(|byte| test(byte)).count();
    let (digits, length) = (count(u8::is_ascii_digit), word.len());
    let shortest = match given {
        Some(size) => size.cells().min(8),
        None if alone => 6,
        None => 8,
    };
    let is_decimal = (shortest..=10).contains(&length) && digits + 1 + length / 9 >= length;
    let is_date = count(|&byte| byte == b'-' || byte == b'.') > 1;
    let is_hexadecimal = (15..=17).contains(&length) && count(u8::is_ascii_hexdigit) + 1 >= length;
    (is_decimal && !is_date) || is_hexadecimal || (length > 8 && after_hex_prefix(word).is_some())
}

fn after_hex_prefix(word: &[u8]) -> Option<&[u8]> {
    word.strip_prefix(b"0x").or(word.strip_prefix(b"0X"))
}

pub fn read(word: &[u8], given: Option<Size>) -> Result<Board, ParseError> {
    let mut digits = after_hex_prefix(word).unwrap_or(word);
    while let [rest @ .., b'u' | b'U' | b'l' | b'L'] = digits
        && rest.len() >= 16
    {
        digits = rest;
    }
    let cell = |byte: &u8| {
        let value = char::from(*byte).to_digit(16).or(is_blank_mark(*byte).then_some(0));
        let value = value.ok_or_else(|| ParseError::NotATile(excerpt(&[*byte])))?;
        Ok(Token { value, ..Token::EMPTY })
    };
    let cells = digits.iter().map(cell).collect::<Result<Vec<Token>, ParseError>>()?;
    cells::board(cells::flat_size(cells.len(), given)?, &cells)
}
