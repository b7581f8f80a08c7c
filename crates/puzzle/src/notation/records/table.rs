//! CSV and TSV. The header, or else the first row, settles the columns for all the rows.

use std::io::{Cursor, SeekFrom};

use super::{columns::Columns, header};
use crate::notation::grammar::line::{Line, is_spreadsheet_error};
use crate::notation::grammar::{self, cell::Cell, shape::ShapeHint};
use crate::notation::names::Role;
use crate::notation::text::{MAX_LINE, Text};
use crate::{Entry, ParseError, Size};

/// Finds the tables among the lines of an input.
pub struct Tables {
    shape: ShapeHint,
    /// The delimiters to try, in order.
    delimiters: &'static [u8],
    /// The caller has said that the input is a table.
    is_certain: bool,
    current: Option<Table>,
    /// A header such as `0,1,..,8,easy` and its line number. It is a board if no row follows it.
    lone_header: Option<(usize, String)>,
}

impl Tables {
    pub fn new(given: Option<Size>, delimiters: &'static [u8], is_certain: bool) -> Tables {
        Tables {
            shape: ShapeHint::new(given),
            delimiters,
            is_certain,
            current: None,
            lone_header: None,
        }
    }

    /// Whether the lines that come are expected to be rows.
    pub fn is_in_table(&self) -> bool {
        self.current.as_ref().is_some_and(|table| table.columns.is_some())
    }

    /// Whether no table has started.
    pub fn is_idle(&self) -> bool {
        self.current.is_none()
    }

    /// No row is coming under the header.
    pub fn finish(&mut self, text: &mut Text) {
        if let Some((number, line)) = self.lone_header.take() {
            self.current = None;
            text.parse_line(number, &line);
        }
    }

    /// Takes a line that is a header or a row, and returns false for any other.
    pub fn take(&mut self, number: usize, line: &str, text: &mut Text) -> bool {
        let is_first = text.is_before_boards();
        let is_list =
            !is_first && self.current.is_none() && line.starts_with(|c: char| c.is_ascii_digit());
        if is_list
            || (is_comment(line) && !self.is_certain)
            || !line.contains(char::is_alphanumeric)
        {
            return false;
        }
        let is_repeated = self.current.as_mut().is_some_and(|table| table.is_header(line));
        let mut entry = self
            .current
            .as_mut()
            .filter(|_| !is_repeated)
            .and_then(|table| table.read(number, line, text));
        if entry.is_none() && !is_repeated {
            self.finish(text);
        }
        self.lone_header = None;
        let is_row = entry.as_ref().is_some_and(|entry| entry.board.is_ok());
        if is_repeated || (!is_row && self.start_at_header(number, line, is_first)) {
            text.end_grid();
            text.queue.push_title(number, ParseError::NoBoard);
            return true;
        }
        if is_first && self.current.is_none() {
            entry = self.start_at_row(number, line, text);
        }
        entry.map(|entry| text.add(entry)).is_some()
    }

    /// A table for each delimiter that `line` has, with the line's fields for a header.
    fn candidates(&self, number: usize, line: &str) -> impl Iterator<Item = Table> {
        let delimiters =
            self.delimiters.iter().filter(|delimiter| line.as_bytes().contains(delimiter));
        delimiters.map(move |&delimiter| {
            let mut splitter = Splitter::new(delimiter);
            let names: Vec<String> = splitter.split(line).into_iter().map(String::from).collect();
            splitter.is_padded = names.iter().skip(1).all(|name| name.starts_with(' '));
            Table {
                splitter,
                shape: self.shape,
                line: number,
                width: names.len(),
                names,
                columns: None,
            }
        })
    }

    fn start_at_header(&mut self, number: usize, line: &str, is_first: bool) -> bool {
        // A later header has only names, so rows of numbers need not be split to tell.
        let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
        if line.starts_with('#')
            || (!is_first && line.split([',', ';', '\t', ' ', '[']).any(is_number))
        {
            return false;
        }
        let found = self.candidates(number, line).find(|table| {
            let names = table.names();
            let is_numbered = is_first && header::is_numbered(&names, self.shape, self.is_certain);
            let is_worded = header::is_worded(&names, self.shape);
            // Spaces separate the words of a title too, and a board from its notes.
            match table.splitter.delimiter {
                b' ' if is_numbered => {
                    names.iter().any(|name| matches!(Role::of(name), Role::Note | Role::Label))
                }
                b' ' => is_worded && !header::series(&names).is_empty(),
                _ => is_numbered || is_worded,
            }
        });
        let Some(table) = found else { return false };
        let names = table.names();
        let is_column =
            |name: &&str| name.is_empty() || name.contains(':') || Role::of(name) == Role::Note;
        if !self.is_certain
            && header::is_numbered(&names, self.shape, false)
            && !names.iter().any(is_column)
        {
            self.lone_header = Some((number, line.to_owned()));
        }
        self.current = Some(table);
        true
    }

    /// Starts a table without a header, if the line is a label and a board in the columns after it.
    /// Bare numbers could be a row of a grid, and are left to free text.
    fn start_at_row(&mut self, number: usize, line: &str, text: &mut Text) -> Option<Entry> {
        let (table, entry) = self.candidates(number, line).find_map(|mut table| {
            let label = std::mem::take(&mut table.names).into_iter().next()?;
            let is_text =
                Cell::of_field(&label) == Cell::Word && !grammar::is_list(&label, self.shape);
            let tokens = Line::new(0, &label);
            let is_cut = tokens.nesting != 0
                || tokens.cells.iter().rev().take_while(|cell| cell.is_number()).count() > 1;
            let has_goal = Role::of(&label) == Role::Start || Role::of(&label).is_goal();
            if !is_text || is_cut || has_goal || table.splitter.delimiter == b' ' {
                return None;
            }
            let entry = table.read(number, line, text).filter(|entry| entry.board.is_ok())?;
            Some((table, entry))
        })?;
        self.current = Some(table);
        Some(entry)
    }
}

struct Table {
    splitter: Splitter,
    shape: ShapeHint,
    /// The first line, its number of fields, and their names if it is a header.
    line: usize,
    width: usize,
    names: Vec<String>,
    /// `None` until the first row.
    columns: Option<Columns>,
}

impl Table {
    fn names(&self) -> Vec<&str> {
        self.names.iter().map(String::as_str).collect()
    }

    fn is_header(&mut self, line: &str) -> bool {
        self.names.last().is_some_and(|name| line.contains(name.as_str()))
            && self.splitter.split(line) == self.names
    }

    /// The entry of a row, or `None` if the line is not one of this table's.
    fn read(&mut self, number: usize, line: &str, text: &mut Text) -> Option<Entry> {
        let is_spaced = self.splitter.delimiter == b' ';
        let mut fields = self.splitter.split(line);
        while fields.len() > self.width && fields.pop_if(|last| last.trim().is_empty()).is_some() {}
        let (found, expected) = (fields.len(), self.width);
        if found < 2 {
            return None;
        }
        if self.columns.is_none() {
            let names: Vec<&str> = self.names.iter().map(String::as_str).collect();
            if header::is_like_row(&names, &fields) {
                text.add(Entry::new(self.line, Err(ParseError::HeaderOrBoard)));
            }
            self.columns = settle(&names, &fields[..found.min(expected)], self.shape);
        }
        let columns = self.columns.as_ref()?;
        let is_commented = line.starts_with('#') && !is_spreadsheet_error(line);
        if is_commented && (columns.board[0] == 0 || found != expected) {
            return None;
        }
        // With a cell too many or too few, the tiles may stand in the wrong columns. Free text can
        // still read such a line, unless the header says something that it would lose.
        let has_tile_columns = columns.board.len() > 1;
        if found > expected || (found < expected && has_tile_columns) {
            let is_binding =
                has_tile_columns || columns.roles.iter().any(|role| role.describes_board());
            let fault = Entry::new(number, Err(ParseError::ColumnCount { found, expected }));
            return (is_binding && !self.names.is_empty() && !is_spaced).then_some(fault);
        }
        fields.resize(expected, "");
        Some(columns.read(number, &fields, self.shape.given))
    }
}

/// The columns of a table, whose label is the first cell before the board.
fn settle(names: &[&str], fields: &[&str], shape: ShapeHint) -> Option<Columns> {
    let mut columns =
        Columns::named(names, fields, shape).or_else(|| Columns::unnamed(names, fields, shape))?;
    let is_free = |at: usize| columns.roles.get(at).is_none_or(|role| !role.describes_board());
    let is_filled = |at: usize| fields.get(at).is_some_and(|field| !field.trim().is_empty());
    let first = (0..*columns.board.iter().min()?).find(|&at| is_free(at) && is_filled(at));
    columns.label = first.or(columns.label);
    Some(columns)
}

/// Splits one record at a time into its fields, so that each is answered as soon as it comes.
struct Splitter {
    delimiter: u8,
    /// A space follows each delimiter, and would hide an opening quote.
    is_padded: bool,
    csv: csv::Reader<Cursor<Vec<u8>>>,
    record: csv::StringRecord,
}

impl Splitter {
    fn new(delimiter: u8) -> Splitter {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter).has_headers(false).flexible(true);
        Splitter {
            delimiter,
            is_padded: false,
            csv: builder.from_reader(Cursor::default()),
            record: Default::default(),
        }
    }

    fn split<'a>(&'a mut self, line: &'a str) -> Vec<&'a str> {
        if self.delimiter == b' ' {
            return line.split_whitespace().collect();
        }
        // Without quotes, each delimiter ends a field, and nothing needs to be copied.
        if self.delimiter != b'|' && !line.contains('"') {
            let mut fields = Vec::with_capacity(line.len() / 2 + 1);
            let mut start = 0;
            for (at, _) in line.bytes().enumerate().filter(|&(_, byte)| byte == self.delimiter) {
                fields.push(&line[start..at]);
                start = at + 1;
            }
            fields.push(&line[start..]);
            return fields;
        }
        line.as_bytes().clone_into(self.csv.get_mut().get_mut());
        if self.is_padded && line.contains(" \"") {
            let delimiter = char::from(self.delimiter);
            let tight = line.replace(&format!("{delimiter} \""), &format!("{delimiter}\""));
            *self.csv.get_mut().get_mut() = tight.into();
        }
        let start = self.csv.seek_raw(SeekFrom::Start(0), csv::Position::new());
        start
            .and_then(|()| self.csv.read_record(&mut self.record))
            .expect("text in memory can be read");
        // A drawn table pads its cells.
        let is_drawn = self.delimiter == b'|';
        self.record.iter().map(|field| if is_drawn { field.trim() } else { field }).collect()
    }
}

/// In a table, `#1` is an id.
fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("# ") || line.starts_with("//")
}

/// Where the record that starts `text` ends: at `line_end`, unless a quoted field goes on there.
pub fn record_end(text: &str, line_end: usize) -> Option<usize> {
    let line = &text[..line_end];
    if memchr::memchr(b'"', line.as_bytes()).is_none()
        || is_comment(line)
        || line.trim() == r#""""""#
    {
        return Some(line_end);
    }
    // A quote that does not start a field is an inch mark, or part of source code.
    let (mut is_quoted, mut may_open) = (false, true);
    for (at, byte) in text.bytes().enumerate().take(MAX_LINE + 1) {
        match byte {
            b'\n' if !is_quoted => return Some(at),
            b'"' if is_quoted || may_open => (is_quoted, may_open) = (!is_quoted, true),
            _ => may_open = b",;\t".contains(&byte),
        }
    }
    None
}
