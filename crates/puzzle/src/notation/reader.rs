//! Reads boards from a stream.

use std::io::{self, BufRead};

use super::{ParseError, lines::Lines, parser::Parser};
use crate::{Board, Size};

/// The most bytes parsed ahead of the entry asked for.
const READ_AHEAD: usize = 1 << 16;

/// One board of the input, or the reason why some of the input is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The line that it starts on, counted from 1.
    pub line: usize,
    /// Its id or name, as written.
    pub label: Option<String>,
    /// The board.
    pub board: Result<Board, ParseError>,
}

impl Entry {
    pub(super) fn fault(line: usize, error: ParseError) -> Entry {
        Entry { line, label: None, board: Err(error) }
    }
}

/// The boards of a text, in any of the forms that people write. It carries on after a bad board,
/// and ends after an I/O error.
///
/// ```
/// use fifteen_puzzle::BoardReader;
///
/// let text = "id,board\n007,\"1 2 3 4 5 6 7 0 8\"\n";
/// let entry = BoardReader::new(text.as_bytes(), None).next().unwrap()?;
/// assert_eq!((entry.line, entry.label.as_deref()), (2, Some("007")));
/// assert_eq!(entry.board?.to_string(), "1 2 3/4 5 6/7 0 8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct BoardReader<R> {
    /// `None` once it has ended or failed.
    input: Option<R>,
    lines: Lines,
    parser: Parser,
}

impl<R: BufRead> BoardReader<R> {
    /// Reads boards of `size`, or of whatever size each one shows.
    pub fn new(input: R, size: Option<Size>) -> BoardReader<R> {
        BoardReader { input: Some(input), lines: Lines::default(), parser: Parser::new(size) }
    }

    /// Whether the next entry is already parsed, so that [`Iterator::next`] cannot block.
    pub fn is_ready(&self) -> bool {
        !self.parser.entries.is_empty()
    }

    /// Parses what one read brings, and tells whether more may come.
    fn parse_more(&mut self, input: &mut R) -> io::Result<bool> {
        let available = match input.fill_buf() {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            available => available?,
        };
        let (length, taken) = (available.len(), available.len().min(READ_AHEAD));
        let bytes = if length == 0 { b"\n" } else { &available[..taken] };
        self.lines.feed(bytes, |number, line| self.parser.push(number, line));
        input.consume(taken);
        if length == 0 {
            self.parser.finish();
        } else if taken == length && !self.lines.is_mid_line() {
            self.parser.pause();
        }
        Ok(length > 0)
    }
}

impl<R: BufRead> Iterator for BoardReader<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<io::Result<Entry>> {
        while !self.is_ready() {
            let mut input = self.input.take()?;
            match self.parse_more(&mut input) {
                Ok(more) => self.input = more.then_some(input),
                Err(error) => return Some(Err(error)),
            }
        }
        self.parser.entries.pop_front().map(Ok)
    }
}
