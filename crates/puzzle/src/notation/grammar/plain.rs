//! A fast lane for the boards that make up nearly every large input. What it reads, the full
//! grammar would read in the same way, and whatever it does not is left to that.

use std::hint::select_unpredictable;

use super::{cell::Cell, list::Layout, shape::ShapeHint};
use crate::notation::names::Role;
use crate::{Board, Entry, Size};

/// Stands for the end of the text. No UTF-8 text has this byte.
const END: u8 = 0xff;

/// How a board is written.
#[derive(Clone, Copy, PartialEq)]
pub struct Form {
    pub size: Size,
    pub is_grid: bool,
    pub layout: Option<Layout>,
}

impl Form {
    /// The boards in this form that `text` starts with, in line `number`, and where each starts.
    pub fn boards(
        self,
        mut number: usize,
        text: &str,
        shape: ShapeHint,
    ) -> impl Iterator<Item = (usize, Entry)> {
        let lines = if self.is_grid { self.size.height() } else { 1 };
        let mut next = 0;
        std::iter::from_fn(move || {
            let (start, rest) = (next, &text[next..]);
            let end = memchr::memchr_iter(b'\n', rest.as_bytes()).nth(lines - 1)?;
            let (label, board) = self.read(&rest[..end], shape)?;
            let entry = Entry { label: label.map(String::from), ..Entry::new(number, Ok(board)) };
            let line_ends = rest[end..].bytes().take_while(|&byte| byte == b'\n').count();
            (next, number) = (start + end + line_ends, number + lines - 1 + line_ends);
            Some((start, entry))
        })
    }

    fn read(self, text: &str, shape: ShapeHint) -> Option<(Option<&str>, Board)> {
        let (label, tiles) = if self.is_grid { (None, text) } else { self.split(text)? };
        let board = board(tiles, if self.is_grid { b'\n' } else { b'/' }, shape)?;
        // Rows of two may be sizes, and short lists rows.
        let is_certain = self.size.width() > 2 && self.size.cells() > 8 && text.len() < 1000;
        (board.size() == self.size && is_certain).then_some((label, board))
    }

    /// The label and the tiles of `name tiles`, `Case 1: tiles`, or `id tiles note` in the layout.
    fn split(self, line: &str) -> Option<(Option<&str>, &str)> {
        // A number with a digit for each cell may be a second board.
        let is_number = |word: &str| {
            (1..self.size.cells()).contains(&word.len())
                && word.bytes().all(|it| it.is_ascii_digit())
        };
        if line.starts_with(|c: char| c.is_ascii_alphabetic()) {
            let is_in_name = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_');
            let (name, rest) = line.split_at(line.bytes().position(|byte| !is_in_name(byte))?);
            let rest = rest.strip_prefix([' ', ',', ':'])?;
            let numbered = rest.split_once(':').filter(|(number, _)| {
                line[name.len()..].starts_with(' ') && number.len() < 6 && is_number(number)
            });
            let (label, tiles) = numbered
                .map_or((name, rest), |(_, tiles)| (&line[..line.len() - tiles.len() - 1], tiles));
            let is_name = Cell::parse(name) == Cell::Word && name.len() != self.size.cells();
            return (is_name && Role::is_plain_label(name)).then_some((Some(label), tiles));
        }
        let Some(Layout { spare, ids, is_named }) = self.layout else { return Some((None, line)) };
        let separator = if line.contains(',') { ',' } else { ' ' };
        let (mut id, mut tiles) = (None, line);
        if ids > 0 {
            (id, tiles) = line.split_once(separator).map(|(id, rest)| (Some(id), rest))?;
        }
        for _ in ids..spare {
            (tiles, _) = tiles.rsplit_once(separator).filter(|(_, note)| is_number(note))?;
        }
        let is_flat = !tiles.contains('/') && !tiles.starts_with('[') && tiles.contains(separator);
        (id.is_none_or(is_number) && is_flat && spare <= 2 && !is_named).then_some((id, tiles))
    }
}

/// The board of a text that has only tiles from 0 up, spaces or a comma between them, and perhaps
/// `row_end` between rows or brackets around them.
pub fn board(text: &str, row_end: u8, shape: ShapeHint) -> Option<Board> {
    if shape.width.or(shape.height).is_some() {
        return None;
    }
    let list = text.strip_prefix('[').and_then(|list| list.strip_suffix(']'));
    let mut rest = list.filter(|_| row_end == b'/').unwrap_or(text).as_bytes();
    let mut tiles = Vec::with_capacity(rest.len().div_ceil(2));
    let separator = if text.contains(',') { b',' } else { b' ' };
    let (mut width, mut rows) = (0, 1);
    loop {
        let (first, second, third) = match *rest {
            [first, second, third, ..] => (first, second, third),
            [first, second] => (first, second, END),
            [first] => (first, END, END),
            [] => return None,
        };
        let (tens, ones) = (first.wrapping_sub(b'0'), second.wrapping_sub(b'0'));
        if tens > 9 {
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
