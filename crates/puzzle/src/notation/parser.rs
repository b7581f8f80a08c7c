//! Decides what each line is, and queues the entries that the lines complete.

use std::{collections::VecDeque, mem};

use super::{
    Entry, ParseError,
    error::excerpt,
    grid::{Grid, LONG_ROW, Row},
    header::has_shuffled_columns,
    lines::MAX_LINE,
    one_line::OneLine,
    tally::Tally,
    tokens::{Kind, Line, Token},
};
use crate::{Board, Size};

pub struct Parser {
    pub entries: VecDeque<Entry>,
    one_line: OneLine,
    grid: Grid,
    tally: Tally,
    tokens: Vec<Token>,
    /// The first line number and the text of a list that goes on in the next line.
    wrapped: Option<(usize, Vec<u8>)>,
    /// How many brackets are open.
    depth: usize,
    /// The first title, which is a fault if no board follows.
    title: Option<Entry>,
    /// The label that a line such as `Case 1:` gives to the next board.
    heading: Option<String>,
    past_titles: bool,
    /// Whether a header has shown that no board can be read as it stands.
    shuffled: bool,
    /// The width and height of the last board, if it was a grid.
    last_shape: (usize, usize),
    /// The line number and size of the last line, if it was a board by itself.
    last_one_line: Option<(usize, Size)>,
}

impl Parser {
    pub fn new(given: Option<Size>) -> Parser {
        Parser {
            entries: VecDeque::new(),
            one_line: OneLine::new(given),
            grid: Grid::new(given),
            tally: Tally::default(),
            tokens: Vec::new(),
            wrapped: None,
            depth: 0,
            title: None,
            heading: None,
            past_titles: false,
            shuffled: false,
            last_shape: (0, 0),
            last_one_line: None,
        }
    }

    /// Takes the next line of the input.
    pub fn push(&mut self, number: usize, text: Result<&[u8], ParseError>) {
        match text {
            Ok(text) if text.is_ascii() => self.push_text(number, text),
            Ok(text) => self.push_text(number, &with_plain_spaces(text)),
            Err(error) => self.refuse(number, error),
        }
    }

    /// No more input is at hand, and whoever sends it may be waiting for an answer.
    pub fn pause(&mut self) {
        let (width, height) = self.grid.shape();
        let expected = self.tally.side().map_or(self.last_shape, |side| (side, side));
        let expects_rows = expected.0 == width && expected.1 > height;
        if self.grid.looks_whole() && !expects_rows {
            self.end_grid();
        }
    }

    /// The input has ended.
    pub fn finish(&mut self) {
        self.end_board();
        self.entries.extend(self.title.take());
        self.entries.extend(self.tally.finish());
    }

    fn push_text(&mut self, number: usize, text: &[u8]) {
        let mut tokens = mem::take(&mut self.tokens);
        let line = Line::new(text, &mut tokens);
        match self.wrapped.take() {
            None if self.is_wrapped(&line) => self.wrapped = Some((number, line.text.to_vec())),
            None => self.take_line(number, &line, line.text.len() < text.len()),
            Some((first, mut joined)) => {
                joined.push(b'\n');
                joined.extend_from_slice(line.text);
                if joined.len() > MAX_LINE || text.trim_ascii().is_empty() {
                    self.refuse(first, ParseError::Unclosed);
                } else if line.text.iter().any(|byte| b")]}\"".contains(byte)) {
                    self.push_text(first, &joined);
                } else {
                    self.wrapped = Some((first, joined));
                }
            }
        }
        self.tokens = tokens;
    }

    /// Whether the line stops inside a quoted cell, or among the tiles of a bracketed list.
    fn is_wrapped(&self, line: &Line) -> bool {
        let list = &line.tokens[line.innermost..];
        if line.in_quotes {
            // A quote that does not start a cell of CSV may be a mere inch mark.
            let before = line.text.split(|&byte| byte == b'"').next().unwrap_or_default();
            if before.last().is_none_or(|last| b",;\t".contains(last)) {
                return true;
            }
        }
        let is_open = line.in_quotes || self.depth.saturating_add_signed(line.nesting) > 0;
        let is_tile = |token: &Token| token.is_small_number() || token.kind == Kind::Blank;
        is_open && !list.is_empty() && list.iter().all(is_tile)
    }

    fn take_line(&mut self, number: usize, line: &Line, has_comment: bool) {
        let was_in_list = self.depth > 0;
        self.depth = self.depth.saturating_add_signed(line.nesting);
        if line.words > 0 && line.text.contains(&0) {
            self.refuse(number, ParseError::NotText);
        } else if line.text.iter().any(|byte| byte.is_ascii_alphanumeric() || !byte.is_ascii()) {
            self.take_content(number, line);
        } else if !has_comment && line.text.iter().all(|byte| b" \t,;\"".contains(byte)) {
            self.end_grid();
        }
        if was_in_list && self.depth == 0 {
            self.end_grid();
        }
    }

    fn take_content(&mut self, number: usize, line: &Line) {
        let is_packed = |parser: &Parser| parser.one_line.packed(line).next().is_some();
        if let [Token { kind: Kind::Number, value, .. }] = line.tokens
            && !is_packed(self)
            && !self.is_row_beside_blank(line)
        {
            self.end_grid();
            self.entries.extend(self.tally.announce(number, *value as usize));
            return;
        }
        let (label, board) = self.one_line.read(line);
        if board.is_err() && !is_packed(self) && is_text(line) {
            return self.take_text(number, line);
        }
        let entry = Entry { line: number, label, board };
        // Two lines running that are boards of one size repeat their tiles, so neither is a row.
        let size = entry.board.as_ref().ok().map(Board::size);
        let before = mem::replace(&mut self.last_one_line, size.map(|size| (number, size)));
        if size.is_some_and(|size| size.cells() >= LONG_ROW && before == Some((number - 1, size))) {
            self.end_grid();
            return self.emit(entry, (0, 0));
        }
        match Row::new(line)
            .filter(|row| !is_packed(self) && (entry.board.is_err() || row.word().is_none()))
        {
            Some(row) => {
                if !self.grid.is_continued_by(&row, entry.board.is_ok()) {
                    self.end_grid();
                }
                self.grid.push(&row, entry);
                if self.grid.shape().1 > Size::MAX_SIDE {
                    self.end_grid();
                }
            }
            None => {
                self.end_grid();
                self.emit(entry, (0, 0));
            }
        }
    }

    /// Whether a lone number is a row of two cells, of which one is empty.
    fn is_row_beside_blank(&self, line: &Line) -> bool {
        let has_one_delimiter = line.margins.left + line.margins.right == 1;
        has_one_delimiter && matches!(self.grid.shape().0, 0 | 2) && !line.text.contains(&b'\t')
    }

    fn take_text(&mut self, number: usize, line: &Line) {
        self.end_grid();
        let fault = Entry::fault(number, ParseError::Text(excerpt(line.text)));
        let text = line.text.trim_ascii_end();
        if text.last().is_some_and(|last| b":=([{".contains(last)) {
            let end = Token { start: text.len() as u16, ..Token::EMPTY };
            self.heading = line.label_before(&end).filter(|_| text.ends_with(b":"));
        } else if self.past_titles {
            return self.entries.push_back(fault);
        }
        self.shuffled |= has_shuffled_columns(text);
        self.title.get_or_insert(fault);
    }

    fn refuse(&mut self, number: usize, error: ParseError) {
        self.end_board();
        self.depth = 0;
        self.emit(Entry::fault(number, error), (0, 0));
    }

    fn end_board(&mut self) {
        self.end_grid();
        if let Some((first, _)) = self.wrapped.take() {
            self.emit(Entry::fault(first, ParseError::Unclosed), (0, 0));
        }
    }

    fn end_grid(&mut self) {
        let shape = self.grid.shape();
        if let Some(entry) = self.grid.finish() {
            self.emit(entry, shape);
        }
    }

    fn emit(&mut self, mut entry: Entry, shape: (usize, usize)) {
        (self.title, self.past_titles, self.last_shape) = (None, true, shape);
        if let Some(heading) = self.heading.take() {
            entry.label.get_or_insert(heading);
        }
        if self.shuffled {
            entry.board = Err(ParseError::ShuffledColumns);
        }
        self.tally.count(entry.board.as_ref().ok().map(Board::size));
        self.entries.push_back(entry);
    }
}

/// Whether a line has too few numbers to be a mistyped board or row.
fn is_text(line: &Line) -> bool {
    let numbers = line.tokens.iter().filter(|token| token.is_small_number()).count();
    line.words > 0 && numbers <= line.words.min(3)
}

/// The text with a plain space for each byte-order mark, no-break space and the like.
fn with_plain_spaces(text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(text.len());
    for chunk in text.utf8_chunks() {
        let is_space = |c: char| !c.is_ascii() && (c.is_whitespace() || c == '\u{feff}');
        plain.extend(chunk.valid().replace(is_space, " ").bytes());
        plain.extend(chunk.invalid());
    }
    plain
}
