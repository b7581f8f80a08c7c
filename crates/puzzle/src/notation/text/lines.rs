//! Makes the lines of the input into those of the grammar. A list that wraps is joined, a line with
//! a goal is cut into start, arrow and goal, and a line without cells only marks the one above it.

use std::ops::Range;

use crate::notation::grammar::{self, cell::Cell, goal, shape::ShapeHint};
use crate::notation::grammar::{line::Line, line::MAX_LINE, tokens::Gap};
use crate::notation::names::Role;
use crate::{ParseError, Size};

#[derive(PartialEq)]
pub enum Kind {
    /// It may be a row of a grid, if the lines around it agree.
    Row,
    /// It is a row only if it fits the grid above it, since it has few numbers among its words.
    Words,
    /// It is a heading or a whole board.
    Single,
    Arrow,
    Unread(ParseError),
}

/// What stands between a line and the next.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Nothing,
    EmptyLine,
    /// The bracket that closes a grid.
    Bracket,
}

pub struct TextLine {
    pub line: Line,
    pub kind: Kind,
    /// The tokens of a row: those between a name such as `board = [` and the closing bracket.
    pub row: Range<usize>,
    pub end: End,
    /// [`Line::hash_as_blank`] of a comment on the line above or below.
    pub hash_nearby: Option<usize>,
}

impl TextLine {
    pub fn cells(&self) -> &[Cell] {
        &self.line.cells[self.row.clone()]
    }
}

#[derive(Default)]
pub struct Lines {
    pub pending: Vec<TextLine>,
    pub had_tiles: bool,
    shape: ShapeHint,
    /// How many brackets are open: now, and around the latest cells.
    depth: isize,
    cell_depth: isize,
    /// The line number and the text of a list that goes on in the next line.
    wrapped: Option<(usize, String)>,
    hash_above: Option<usize>,
    /// The first board was written `label -> board`, so later ones may be too.
    labels_have_arrows: bool,
}

impl Lines {
    pub fn new(given: Option<Size>) -> Lines {
        Lines { shape: ShapeHint::new(given), ..Lines::default() }
    }

    pub fn is_in_brackets(&self) -> bool {
        self.depth > 0 || self.wrapped.is_some()
    }

    pub fn add(&mut self, number: usize, text: &str) {
        let line = Line::new(number, text);
        let Some((first, start)) = self.wrapped.take() else { return self.add_unwrapped(line) };
        let joined = start + "\n" + &line.text;
        if joined.len() > MAX_LINE || text.trim().is_empty() {
            self.add_fault(first, ParseError::Unclosed);
        } else if text.contains([')', ']', '}']) {
            self.add_unwrapped(Line::new(first, &joined));
        } else {
            self.wrapped = Some((first, joined));
        }
    }

    pub fn add_fault(&mut self, number: usize, error: ParseError) {
        (self.depth, self.wrapped) = (0, None);
        self.add_mark(number, Kind::Unread(error));
    }

    pub fn finish(&mut self) {
        if let Some((first, _)) = self.wrapped {
            self.add_fault(first, ParseError::Unclosed);
        }
    }

    fn add_unwrapped(&mut self, line: Line) {
        let depth = (self.depth + line.nesting).max(0);
        if depth > 0 && line.ends_in_tiles() {
            self.wrapped = Some((line.number, line.text));
            return;
        }
        if line.has_content() {
            self.cell_depth = self.depth + line.deepest;
        }
        let is_in_list = self.depth > 0 || depth > 0;
        if let Some([start, goal]) = self.split_at_goal(&line) {
            self.add_part(Line::new(line.number, start), is_in_list);
            self.add_mark(line.number, Kind::Arrow);
            self.add_part(Line::new(line.number, goal), is_in_list);
        } else {
            self.add_part(line, is_in_list);
        }
        self.depth = depth;
        // One bracket closes a row, and the next one its grid.
        if depth + 2 <= self.cell_depth {
            self.end_last(End::Bracket);
        }
    }

    fn split_at_goal<'a>(&mut self, line: &'a Line) -> Option<[&'a str; 2]> {
        if let Some(parts) = goal::split(line, self.shape) {
            // A title may have an arrow, as in `==> boards.txt <==`.
            let is_title = !self.had_tiles && grammar::is_words(line, self.shape);
            return Some(parts).filter(|_| !is_title || goal::is_mentioned(&line.text));
        }
        let at = line.gaps.iter().position(|&gap| gap == Gap::Arrow)?;
        let [label, board] = line.around_arrow(at);
        // After a board, the arrow of `then -> board` is not that of a label.
        self.labels_have_arrows |= !self.had_tiles;
        let is_label = self.labels_have_arrows || Role::of(label) != Role::Unknown;
        (!is_label && grammar::is_list(board, self.shape)).then_some([label, board])
    }

    fn add_part(&mut self, line: Line, is_in_list: bool) {
        if line.has_content() {
            let (row, hash_nearby) = (line.row(), self.hash_above.take());
            let kind = kind(&line, &row, is_in_list, self.shape);
            let is_row = || line.numbers(row.clone()) > 1 && ShapeHint::of_line(&line).is_none();
            self.had_tiles = self.had_tiles
                || grammar::has_list(&line, self.shape)
                || (kind == Kind::Row && is_row());
            self.pending.push(TextLine { line, kind, row, end: End::Nothing, hash_nearby });
        } else if line.is_empty() {
            self.hash_above = None;
            self.end_last(End::EmptyLine);
        } else {
            self.hash_above = line.hash_as_blank().or(self.hash_above);
            if let Some(above) = self.pending.last_mut().filter(|it| it.end == End::Nothing) {
                above.hash_nearby = self.hash_above.or(above.hash_nearby);
            }
        }
    }

    fn add_mark(&mut self, number: usize, kind: Kind) {
        let line = Line::new(number, "");
        self.pending.push(TextLine { line, kind, row: 0..0, end: End::Nothing, hash_nearby: None });
    }

    fn end_last(&mut self, end: End) {
        if let Some(last) = self.pending.last_mut().filter(|last| last.end != End::Bracket) {
            last.end = end;
        }
    }
}

fn kind(line: &Line, row: &Range<usize>, is_in_list: bool, shape: ShapeHint) -> Kind {
    // A row with a tile too many is still a row, and a list in brackets may have several on a line.
    let has_all_rows =
        row.len() > Size::MAX_SIDE + 1 || line.gaps[row.start + 1..row.end].contains(&Gap::Row);
    let mut lists = grammar::lists(line, shape);
    let is_packed_or_two = lists.next().is_some_and(|list| list.len() == 1) || lists.count() > 0;
    if (has_all_rows && !is_in_list) || is_packed_or_two || line.is_heading() {
        Kind::Single
    } else if line.is_text() && !(line.has_number() && line.has_only_short_words()) {
        Kind::Words
    } else {
        Kind::Row
    }
}
