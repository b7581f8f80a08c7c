//! A fast lane for runs of boards that are written alike, as in nearly every large input. What it
//! reads, the grammar would read in the same way, and whatever it does not is left to that.

use crate::notation::grammar::{cell::Cell, line::MAX_LINE, list::Layout, shape::ShapeHint};
use crate::notation::grammar::{packed, plain};
use crate::notation::names::Role;
use crate::{Board, Entry, Size};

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
        // Rows of two may be sizes, and short lists rows.
        let count = self.size.cells();
        if self.size.width() == 2 || count < 9 || text.len() > MAX_LINE {
            return None;
        }
        let (label, board) = if self.is_grid {
            (None, plain::board(text, b'\n', shape)?)
        } else if matches!((count, text.len()), (9, 9) | (16, 16 | 18)) {
            (None, packed::read(text, shape).ok()?)
        } else {
            let (name, rest) = self.split_name(text)?;
            let (id, tiles) = self.split_numbers(rest, name.is_some(), shape)?;
            (name.or(id), plain::board(tiles, b'/', shape)?)
        };
        (board.size() == self.size).then_some((label, board))
    }

    /// The label of `name ..` or `Case 1: ..`, if the line starts with a word, and the rest.
    fn split_name(self, line: &str) -> Option<(Option<&str>, &str)> {
        let is_in_name = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_');
        let (name, rest) = line.split_at(line.bytes().position(|byte| !is_in_name(byte))?);
        if !name.starts_with(char::is_alphabetic) || Cell::parse(name) != Cell::Word {
            return Some((None, line));
        }
        let number = rest.strip_prefix(' ').and_then(|rest| rest.split_once(':'));
        let end = name.len() + number.map_or(0, |(number, _)| 1 + number.len());
        let is_plain = number.is_none_or(|(number, _)| is_number(number, 6))
            && name.len() != self.size.cells()
            && Role::is_plain_label(name);
        is_plain.then_some((Some(&line[..end]), line[end..].strip_prefix([' ', ',', ':', '\t'])?))
    }

    /// The id and the tiles of a flat list in the known layout.
    fn split_numbers(
        self,
        list: &str,
        is_named: bool,
        shape: ShapeHint,
    ) -> Option<(Option<&str>, &str)> {
        let Some(Layout { spare, ids, .. }) = self.layout.filter(|it| it.is_named == is_named)
        else {
            return Some((None, list));
        };
        let count = self.size.cells();
        let separator =
            list.chars().find(|c| !c.is_ascii_digit()).filter(|c| " ,\t".contains(*c))?;
        let (mut id, mut tiles) = (None, list);
        if ids > 0 {
            (id, tiles) = list.split_once(separator).map(|(id, rest)| (Some(id), rest))?;
        }
        // Many small numbers may be further tiles, and one with a digit for each cell a board.
        let mut may_be_tiles = spare > 2;
        for _ in ids..spare {
            let (before, note) =
                tiles.rsplit_once(separator).filter(|it| is_number(it.1, count))?;
            may_be_tiles &= note.len() <= 3 || note.starts_with('0');
            tiles = before;
        }
        let is_flat = !tiles.contains('/') && plain::separator_of(tiles) == separator as u8;
        let is_id = id.is_none_or(|id| !is_named && is_number(id, count));
        let fits = shape.within(count + spare) == Some(self.size) && !tiles.starts_with('[');
        (is_flat && is_id && fits && !may_be_tiles).then_some((id, tiles))
    }
}

/// Whether `word` is a whole number with fewer digits than `limit`.
fn is_number(word: &str, limit: usize) -> bool {
    (1..limit).contains(&word.len()) && word.bytes().all(|byte| byte.is_ascii_digit())
}
