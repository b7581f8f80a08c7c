//! CSV and TSV. The header, or else the first row, settles the columns for all the rows.

use super::{columns::Columns, header, splitter::Splitter, splitter::is_comment};
use crate::notation::grammar::tokens::is_spreadsheet_error;
use crate::notation::grammar::{self, cell::Cell, goal, line::Line, shape::ShapeHint};
use crate::notation::{names::Role, text::Text};
use crate::{Entry, ParseError, Size};

/// Finds the tables among the lines of an input.
#[derive(Default)]
pub struct Tables {
    shape: ShapeHint,
    /// The delimiters to try, in order.
    delimiters: &'static str,
    /// The caller has said that the input is a table.
    is_certain: bool,
    current: Option<Table>,
    /// A header such as `0,1,..,8,easy` and its line number. It is a board if no row follows it.
    lone_header: Option<(usize, String)>,
}

struct Table {
    splitter: Splitter,
    /// The number of fields in the first line, and their names if it is a header.
    width: usize,
    names: Vec<String>,
    /// `None` until the first row.
    columns: Option<Columns>,
}

impl Tables {
    pub fn new(given: Option<Size>, delimiters: &'static str, is_certain: bool) -> Tables {
        Tables { shape: ShapeHint::new(given), delimiters, is_certain, ..Tables::default() }
    }

    /// Whether the lines that come are expected to be rows.
    pub fn is_in_table(&self) -> bool {
        self.current.as_ref().is_some_and(|table| table.columns.is_some())
    }

    /// No row is coming under the header.
    pub fn finish(&mut self, text: &mut Text) {
        if let Some((number, line)) = self.lone_header.take() {
            self.current = None;
            text.add_line(number, &line);
        }
    }

    /// Takes a line that is a header or a row, and returns false for any other.
    pub fn take(&mut self, number: usize, line: &str, text: &mut Text) -> bool {
        let is_first = text.is_before_boards();
        let is_list = !is_first && self.current.is_none() && line.starts_with(char::is_numeric);
        if is_list
            || (is_comment(line) && !self.is_certain)
            || !line.contains(char::is_alphanumeric)
        {
            return false;
        }
        let entry = self.read_row(number, line, text);
        if entry.is_none() {
            self.finish(text);
        }
        self.lone_header = None;
        let is_first = text.is_before_boards();
        let is_sound = entry.as_ref().is_some_and(|entry| entry.board.is_ok());
        if !is_sound && (self.start_at_header(number, line, is_first) || self.is_totals(line)) {
            text.add_header(number);
            return true;
        }
        let may_start = is_first && self.current.is_none();
        let entry = if may_start { self.start_at_row(number, line, text) } else { entry };
        entry.map(|entry| text.add_entry(entry)).is_some()
    }

    /// The entry of a row, or `None` if the line is none of the current table's.
    fn read_row(&mut self, number: usize, line: &str, text: &mut Text) -> Option<Entry> {
        let Table { splitter, width, names, columns } = self.current.as_mut()?;
        let is_spaced = splitter.delimiter == ' ';
        let mut fields = splitter.split(line);
        while fields.len() > *width && fields.pop_if(|last| last.trim().is_empty()).is_some() {}
        let (found, expected) = (fields.len(), *width);
        if found < 2 || fields == *names {
            return None;
        }
        if columns.is_none() {
            let names: Vec<&str> = names.iter().map(String::as_str).collect();
            if let Some((line, _)) = &self.lone_header
                && header::is_like_row(&names, &fields)
            {
                text.add_entry(Entry::new(*line, Err(ParseError::HeaderOrBoard)));
            }
            *columns = Columns::of_table(&names, &fields[..found.min(expected)], self.shape);
        }
        let columns = columns.as_ref()?;
        let is_commented = line.starts_with('#') && !is_spreadsheet_error(line);
        if is_commented && (columns.board[0] == 0 || found != expected) {
            return None;
        }
        // With a cell too many or too few, the tiles may stand in the wrong columns. Free text can
        // still read such a line, unless the header says something that it would lose.
        let has_tile_columns = columns.board.len() > 1;
        if found > expected || (found < expected && has_tile_columns) {
            let is_binding =
                has_tile_columns || columns.roles.iter().any(|it| it.describes_board());
            let fault = Entry::new(number, Err(ParseError::ColumnCount { found, expected }));
            return (is_binding && !names.is_empty() && !is_spaced).then_some(fault);
        }
        fields.resize(expected, "");
        Some(columns.read(number, &fields, self.shape.given))
    }

    /// A table for each delimiter that `line` has, with the line's fields for a header.
    fn candidates<'a>(&self, line: &'a str) -> impl Iterator<Item = Table> + use<'a> {
        self.delimiters.chars().filter(|&delimiter| line.contains(delimiter)).map(|delimiter| {
            let mut splitter = Splitter::new(delimiter);
            let names: Vec<String> = splitter.split(line).into_iter().map(String::from).collect();
            Table { splitter, width: names.len(), names, columns: None }
        })
    }

    fn start_at_header(&mut self, number: usize, line: &str, is_first: bool) -> bool {
        // A later header has only names, unless it repeats the first.
        let is_number = |word: &str| word.starts_with(|c: char| c.is_ascii_digit());
        if self.current.as_mut().is_some_and(|table| table.splitter.split(line) == table.names) {
            return true;
        }
        if line.starts_with('#')
            || (!is_first && line.split([',', ';', '\t', ' ', '[']).any(is_number))
        {
            return false;
        }
        for table in self.candidates(line) {
            let names: Vec<&str> = table.names.iter().map(String::as_str).collect();
            let is_spaced = table.splitter.delimiter == ' ';
            if let Some(is_sure) = header::of(&names, is_spaced, self.shape, self.is_certain) {
                self.lone_header = (!is_sure).then(|| (number, line.to_owned()));
                self.current = Some(table);
                return true;
            }
        }
        false
    }

    /// Starts a table without a header, if the line is a label and a board in the columns after it.
    /// Bare numbers could be a row of a grid, and are left to free text, as are goals.
    fn start_at_row(&mut self, number: usize, line: &str, text: &mut Text) -> Option<Entry> {
        for mut table in self.candidates(line).filter(|table| table.splitter.delimiter != ' ') {
            let first = std::mem::take(&mut table.names).swap_remove(0);
            let label = Line::new(0, &first);
            let last_numbers = label.cells.iter().rev().take_while(|cell| cell.is_number()).count();
            let is_label = Cell::of_field(&first) == Cell::Word;
            let is_whole = label.nesting == 0
                && (last_numbers < 2 || line.starts_with('"'))
                && !grammar::has_list(&label, self.shape);
            let has_goal = !Role::is_plain_label(&label.text)
                || goal::split(&Line::new(0, line), self.shape).is_some();
            if is_label && is_whole && !has_goal {
                self.current = Some(table);
                match self.read_row(number, line, text) {
                    Some(entry) if entry.board.is_ok() => return Some(entry),
                    _ => self.current = None,
                }
            }
        }
        None
    }

    /// Whether the line is the row of sums that a spreadsheet adds.
    fn is_totals(&self, line: &str) -> bool {
        let delimiters = [',', ';', '\t', '|'];
        let Some((label, _)) = line.trim_start_matches(delimiters).split_once(delimiters) else {
            return false;
        };
        let label = label.trim_matches([' ', '"', ':']).to_lowercase();
        let may_be_board = || {
            let line = Line::new(0, line);
            let are_small = |cells: &[Cell]| cells.iter().all(|it| it.value() <= Some(cells.len()));
            grammar::lists(&line, self.shape).any(|it| it.len() == 1 || are_small(&line.cells[it]))
        };
        ["total", "totals", "grand total", "sum", "average", "mean"].contains(&label.as_str())
            && !may_be_board()
    }
}
