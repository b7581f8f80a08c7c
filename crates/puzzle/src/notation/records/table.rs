//! CSV and TSV. The header, or else the first row, settles the columns for all the rows.

use super::columns::{Columns, Field};
use super::header::{self, Cells};
use super::splitter::{Splitter, is_comment};
use crate::notation::grammar::lexer::{is_spreadsheet_error, lex};
use crate::notation::grammar::{self, goal, shape::Shape, token::Token};
use crate::notation::{names::Role, text::lines::Lines};
use crate::{Entry, ParseError};

/// What a line is to a table.
pub enum Row {
    Board(Entry),
    /// Part of a table, but no board: a header or a row of totals.
    Skipped,
    /// No part of a table.
    Text,
}

/// Finds the tables among the lines of an input.
#[derive(Default)]
pub struct Tables {
    /// The delimiters to try, in order.
    delimiters: &'static str,
    /// The caller has said that the input is a table.
    is_certain: bool,
    current: Option<Table>,
    /// A header such as `0,1,..,8,easy` and its line number. It is free text if no row follows it.
    doubtful_header: Option<(usize, String)>,
}

impl Tables {
    pub fn new(delimiters: &'static str, is_certain: bool) -> Tables {
        Tables { delimiters, is_certain, ..Tables::default() }
    }

    pub fn has_table(&self) -> bool {
        self.current.is_some()
    }

    /// Whether the lines that come are expected to be rows.
    pub fn is_in_table(&self) -> bool {
        self.current.as_ref().is_some_and(|table| table.columns.is_some())
    }

    /// Gives a doubtful header to the free text, since no row has come under it.
    pub fn withdraw_header(&mut self, text: &mut Lines, shape: Shape) {
        if let Some((number, line)) = self.doubtful_header.take() {
            self.current = None;
            text.add(number, &line, shape);
        }
    }

    pub fn take(&mut self, number: usize, line: &str, text: &mut Lines, shape: Shape) -> Row {
        // After the first board, a table starts only with a header, and that has only names.
        let is_free_text = self.current.is_none() && !text.is_before_boards();
        if (is_free_text && has_numeric_word(line) && !is_totals(line, shape))
            || (is_comment(line) && !self.is_certain)
            || !line.contains(char::is_alphanumeric)
        {
            return Row::Text;
        }
        let entry = self.current.as_mut().and_then(|table| table.read(number, line, shape));
        if entry.is_none() {
            self.withdraw_header(text, shape);
        } else if let (Some((header, _)), Some(table)) =
            (self.doubtful_header.take(), &mut self.current)
            && table.is_like_header(line)
        {
            text.add_fault(header, ParseError::HeaderOrBoard);
        }
        let is_first = text.is_before_boards();
        match entry {
            Some(entry) if entry.board.is_ok() => Row::Board(entry),
            _ if is_setting(line, shape) => Row::Text,
            _ if self.start_at_header(number, line, is_first, shape) || is_totals(line, shape) => {
                Row::Skipped
            }
            Some(entry) => Row::Board(entry),
            None if is_first && self.current.is_none() => self.start_at_row(number, line, shape),
            None => Row::Text,
        }
    }

    fn splitters<'a>(&self, line: &'a str) -> impl Iterator<Item = Splitter> + use<'a> {
        self.delimiters.chars().filter(|&delimiter| line.contains(delimiter)).map(Splitter::new)
    }

    fn start_at_header(&mut self, number: usize, line: &str, is_first: bool, shape: Shape) -> bool {
        if self.current.as_mut().is_some_and(|table| table.splitter.split(line) == table.names) {
            return true;
        }
        if line.starts_with('#') || (!is_first && has_numeric_word(line)) {
            return false;
        }
        for mut splitter in self.splitters(line) {
            let is_spaced = splitter.delimiter == ' ';
            let names = splitter.split(line);
            let cells = header::judge(&names, is_spaced, shape, self.is_certain);
            if cells != Cells::Other {
                let names = names.into_iter().map(String::from).collect();
                self.doubtful_header = (cells == Cells::NamesOrText).then(|| (number, line.into()));
                self.current = Some(Table::new(splitter, names));
                return true;
            }
        }
        false
    }

    /// Starts a table without a header, if the line is a label and a board in the columns after it.
    /// Bare numbers could be a row of a grid, and are left to free text.
    fn start_at_row(&mut self, number: usize, line: &str, shape: Shape) -> Row {
        for mut splitter in self.splitters(line).filter(|splitter| splitter.delimiter != ' ') {
            let cells = splitter.split(line);
            let label = lex(0, cells[0]);
            let last_numbers = label.tokens.iter().rev().take_while(|it| it.is_number()).count();
            let is_label = Token::of_field(cells[0]).is_word()
                && label.nesting == 0
                && (last_numbers < 2 || line.starts_with('"'))
                && !grammar::has_list(&label, shape);
            let names = vec![String::new(); cells.len()];
            let mut table = Table::new(splitter, names);
            if is_label
                && let Some(entry) = table.read(number, line, shape).filter(|it| it.board.is_ok())
            {
                self.current = Some(table);
                return Row::Board(entry);
            }
        }
        Row::Text
    }
}

/// The first cell that has text and the one after it, whatever the delimiter.
fn key_and_value(line: &str) -> Option<(&str, &str)> {
    let mut cells = line.split([',', ';', '\t', '|']).map(|it| it.trim_matches([' ', '"', ':']));
    cells.find(|cell| !cell.is_empty()).zip(cells.next())
}

/// Whether the line states a goal or a size, as `goal,first` and `size,8x2` do.
fn is_setting(line: &str, shape: Shape) -> bool {
    let Some((key, value)) = key_and_value(line) else { return false };
    let is_key = Role::of(key).describes_board() && Role::of(key) != Role::End;
    let is_value = value.starts_with(char::is_numeric) || goal::is_mentioned(value);
    is_key && is_value && !Role::of(value).is_board() && !grammar::is_list(line, shape)
}

/// Whether the line is the row of sums that a spreadsheet adds.
fn is_totals(line: &str, shape: Shape) -> bool {
    const LABELS: [&str; 6] = ["total", "totals", "grand total", "sum", "average", "mean"];
    let is_label = |(key, _): (&str, _)| LABELS.iter().any(|it| it.eq_ignore_ascii_case(key));
    let may_be_board = || {
        let line = lex(0, line);
        let are_small = |cells: &[Token]| cells.iter().all(|it| it.value() <= cells.len());
        grammar::lists(&line, shape).any(|it| it.len() == 1 || are_small(&line.tokens[it]))
    };
    !line.starts_with(char::is_numeric)
        && key_and_value(line).is_some_and(is_label)
        && !may_be_board()
}

/// Whether a row has a goal or is one, or a start that awaits one. Only free text reads those.
fn has_goal(label: &str, line: &str, shape: Shape) -> bool {
    let is_size = matches!(Role::of(label), Role::Width | Role::Height | Role::Size);
    let role = Role::of_id(label);
    // Most rows have no arrow and no word after their label, and need not be cut into tokens.
    let is_plain = line.bytes().skip(label.len()).all(|byte| byte < b'A' && byte != b'>');
    let has_both = !is_plain && goal::split(&lex(0, line), shape).is_some();
    has_both || is_size || role == Role::Start || role.is_goal()
}

/// Whether any word of `line` starts with a digit.
fn has_numeric_word(line: &str) -> bool {
    let starts_number = |pair: &[u8]| pair[1].is_ascii_digit() && b",;\t [".contains(&pair[0]);
    line.starts_with(|c: char| c.is_ascii_digit()) || line.as_bytes().windows(2).any(starts_number)
}

struct Table {
    splitter: Splitter,
    /// Without a header, the names are empty.
    names: Vec<String>,
    roles: Vec<Role>,
    /// `None` until the first row.
    columns: Option<Columns>,
}

impl Table {
    fn new(splitter: Splitter, names: Vec<String>) -> Table {
        Table { splitter, roles: Role::of_all(&names), names, columns: None }
    }

    /// The entry of a row, or `None` if the line is none.
    fn read(&mut self, number: usize, line: &str, shape: Shape) -> Option<Entry> {
        let (is_spaced, expected) = (self.splitter.delimiter == ' ', self.names.len());
        let mut cells = self.splitter.split(line);
        while cells.len() > expected && cells.pop_if(|last| last.trim().is_empty()).is_some() {}
        let found = cells.len();
        let has_names = self.names.iter().any(|name| !name.is_empty());
        if found < 2 || cells == self.names || (!has_names && has_goal(cells[0], line, shape)) {
            return None;
        }
        cells.resize(expected, "");
        let field =
            |at: usize| Field { name: &self.names[at], role: self.roles[at], text: cells[at] };
        let fields = Vec::from_iter((0..expected).map(field));
        if self.columns.is_none() {
            self.columns = Columns::of_table(&fields, shape);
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
            let is_binding = has_tile_columns || self.roles.iter().any(|it| it.describes_board());
            let fault = Entry::new(number, Err(ParseError::ColumnCount { found, expected }));
            return (has_names && !is_spaced && is_binding).then_some(fault);
        }
        Some(columns.read(number, &fields, shape))
    }

    /// Whether a row has words just where the header has its own, and those are no usual names.
    fn is_like_header(&mut self, line: &str) -> bool {
        let is_word = |cell: &str| Token::of_field(cell).is_word();
        let words = self.splitter.split(line).into_iter().map(is_word);
        self.roles.iter().all(|&role| role == Role::Unknown)
            && words.eq(self.names.iter().map(|name| is_word(name)))
    }
}
