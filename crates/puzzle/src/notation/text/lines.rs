//! Makes the lines of the input into those of the grammar. A list that wraps is joined, a line with
//! a goal is cut into start, arrow and goal, and a line without cells only marks the one above it.

use std::ops::Range;

use crate::notation::grammar::line::{Line, MAX_LINE};
use crate::notation::grammar::token::{Gap, Token};
use crate::notation::grammar::{self, goal, lexer::lex, shape::Shape};
use crate::notation::names::Role;
use crate::{ParseError, Size};

#[derive(PartialEq)]
pub enum Class {
    /// It may be a row of a grid, if the lines around it agree.
    Row,
    /// It is a row only if it fits the grid above it, since it has few numbers among its words.
    Words,
    /// It is a heading or a whole board.
    Single,
    Arrow,
    Unread(Box<ParseError>),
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
    pub class: Class,
    /// See [`Line::row`].
    pub row: Range<usize>,
    pub end: End,
    /// It is a row, and the bracket around the rows has not closed after it.
    pub is_open: bool,
    /// It follows a list inside that list's brackets, as the cost in `[board, cost]` does.
    pub is_note: bool,
    /// What [`lost_to_hash`] gives for a comment on the line above or below.
    pub hash_nearby: Option<usize>,
}

impl TextLine {
    pub fn cells(&self) -> &[Token] {
        &self.line.tokens[self.row.clone()]
    }
}

#[derive(Default)]
pub struct Lines {
    pub pending: Vec<TextLine>,
    pub had_tiles: bool,
    /// The number of the last line that may state a size.
    size_line: usize,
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
    pub fn may_hold_size(&self) -> bool {
        self.pending.first().is_some_and(|first| first.line.number <= self.size_line)
    }

    pub fn is_in_brackets(&self) -> bool {
        self.depth > 0 || self.wrapped.is_some()
    }

    /// Whether nothing but titles, sizes and counts has come so far.
    pub fn is_before_boards(&self) -> bool {
        !self.had_tiles && !self.is_in_brackets()
    }

    pub fn add(&mut self, number: usize, text: &str, shape: Shape) {
        let line = lex(number, text);
        let Some((first, start)) = self.wrapped.take() else {
            return self.add_unwrapped(line, shape);
        };
        let joined = start + "\n" + &line.text;
        let is_unclosed = joined.len() > MAX_LINE || text.trim().is_empty();
        if !is_unclosed && text.contains([')', ']', '}']) {
            return self.add_unwrapped(lex(first, &joined), shape);
        }
        self.wrapped = Some((first, joined));
        if is_unclosed {
            self.refuse_wrapped();
        }
    }

    /// Adds a line that cannot be read. It keeps the label of any list that it breaks off.
    pub fn add_fault(&mut self, number: usize, error: ParseError) {
        let (_, text) = self.wrapped.take().unwrap_or_default();
        self.depth = 0;
        self.push(lex(number, &text), Class::Unread(Box::new(error)), 0..0);
    }

    pub fn refuse_wrapped(&mut self) {
        if let Some((first, _)) = self.wrapped {
            self.add_fault(first, ParseError::Unclosed);
        }
    }

    fn add_unwrapped(&mut self, line: Line, shape: Shape) {
        let depth = (self.depth + line.nesting).max(0);
        if depth > 0 && ends_in_tiles(&line) {
            self.wrapped = Some((line.number, line.text));
            return;
        }
        if let Some(above) = self.pending.last_mut() {
            above.is_open &= !line.text.trim_start().starts_with([']', ')', '}']);
        }
        let is_quoted_number = |it: &Line| it.text.contains(['"', '\'']) && has_number(it);
        let is_note = (1..self.cell_depth).contains(&self.depth)
            && line.deepest == 0
            && !(line.is_heading() || Role::of(&line.text).describes_board())
            && !(grammar::has_list(&line, shape) || is_quoted_number(&line));
        let has_cells = has_content(&line);
        if has_cells && !is_note {
            self.cell_depth = self.depth + line.deepest;
        }
        // One bracket closes a row, and the next one its grid.
        let is_closed = depth + 2 <= self.cell_depth;
        let is_open = depth > 0 && line.text.trim_end().ends_with([',', ']', ')', '}']);
        self.add_parts(line, self.depth > 0 || depth > 0, shape);
        self.depth = depth;
        if has_cells && let Some(last) = self.pending.last_mut() {
            last.is_open = is_open && !is_closed && !is_note && last.class == Class::Row;
            last.is_note = is_note;
        }
        if is_closed {
            self.end_last(End::Bracket);
        }
    }

    fn add_parts(&mut self, line: Line, is_in_list: bool, shape: Shape) {
        let Some([start, goal]) = self.split_at_goal(&line, shape) else {
            return self.add_part(line, is_in_list, shape);
        };
        let goal = lex(line.number, goal);
        self.add_part(lex(line.number, start), is_in_list, shape);
        self.push(lex(line.number, ""), Class::Arrow, 0..0);
        if goal::split(&goal, shape).is_some() {
            self.add_fault(line.number, ParseError::SeveralBoards);
        } else {
            self.add_part(goal, is_in_list, shape);
        }
    }

    fn split_at_goal<'a>(&mut self, line: &'a Line, shape: Shape) -> Option<[&'a str; 2]> {
        if let Some(parts) = goal::split(line, shape) {
            // A title may have an arrow, as in `==> boards.txt <==`.
            let is_title = !self.had_tiles && is_words(line, shape);
            return Some(parts).filter(|_| !is_title || goal::is_mentioned(&line.text));
        }
        let [label, board] = goal::around_arrow(line, goal::arrows(line).next()?);
        // After a board, the arrow of `then -> board` is not that of a label.
        self.labels_have_arrows |= !self.had_tiles;
        let is_label = self.labels_have_arrows || Role::of(label) != Role::Unknown;
        (!is_label && grammar::is_list(board, shape)).then_some([label, board])
    }

    fn add_part(&mut self, line: Line, is_in_list: bool, shape: Shape) {
        if has_content(&line) {
            let row = line.row();
            let class = classify(&line, &row, is_in_list, shape);
            let is_row = || line.numbers_in(row.clone()) > 1 && shape.after_size(&line).is_none();
            self.had_tiles = self.had_tiles
                || grammar::has_list(&line, shape)
                || (class == Class::Row && is_row());
            if Shape::is_in(&line) {
                self.size_line = line.number;
            }
            self.push(line, class, row);
        } else if line.comment.is_empty() && line.text.chars().all(|c| " \t,;\"".contains(c)) {
            // A spreadsheet's empty row has delimiters.
            self.hash_above = None;
            self.end_last(End::EmptyLine);
        } else {
            self.hash_above = lost_to_hash(&line).or(self.hash_above);
            if let Some(above) = self.pending.last_mut().filter(|it| it.end == End::Nothing) {
                above.hash_nearby = self.hash_above.or(above.hash_nearby);
            }
        }
    }

    fn push(&mut self, line: Line, class: Class, row: Range<usize>) {
        let (end, is_open, is_note) = (End::Nothing, false, false);
        let hash_nearby = self.hash_above.take();
        self.pending.push(TextLine { line, class, row, end, is_open, is_note, hash_nearby });
    }

    fn end_last(&mut self, end: End) {
        if let Some(last) = self.pending.last_mut().filter(|last| last.end != End::Bracket) {
            last.end = end;
        }
    }
}

fn classify(line: &Line, row: &Range<usize>, is_in_list: bool, shape: Shape) -> Class {
    // A row with a tile too many is still a row, and a list in brackets may have several on a line.
    let has_all_rows = row.len() > Size::MAX_SIDE + 1
        || (line.strongest >= Gap::Row && row.clone().skip(1).any(|at| line.gap(at) == Gap::Row));
    let mut lists = grammar::lists(line, shape);
    let is_packed_or_two = lists.next().is_some_and(|list| list.len() == 1) || lists.count() > 0;
    if (has_all_rows && !is_in_list) || is_packed_or_two || line.is_heading() {
        Class::Single
    } else if line.is_text() && !(has_number(line) && has_only_short_words(line)) {
        Class::Words
    } else {
        Class::Row
    }
}

/// Whether the line is a heading, a title or a remark.
pub fn is_words(line: &Line, shape: Shape) -> bool {
    (line.is_heading() || line.is_text()) && !grammar::has_list(line, shape)
}

/// Whether the line is more than punctuation and a comment.
fn has_content(line: &Line) -> bool {
    line.tokens.first().is_some_and(|it| it.is_number())
        || line.text.contains(char::is_alphanumeric)
}

pub fn has_number(line: &Line) -> bool {
    line.tokens.iter().any(|token| token.is_number()) || line.text.starts_with(char::is_numeric)
}

/// Whether each word could be a mistyped tile.
pub fn has_only_short_words(line: &Line) -> bool {
    let mut words = line.words_in(line.all()).map(|at| line.spelling(at));
    words.all(|word| word.len() <= 2 || word == "NaN" || !word.contains(char::is_alphabetic))
}

/// Whether tiles, and nothing else, follow the last bracket or quote.
fn ends_in_tiles(line: &Line) -> bool {
    let mark = line.text.rfind(['(', '[', '{', ')', ']', '}', '"', '\'']).unwrap_or(0);
    let cells = &line.tokens[line.tokens.partition_point(|token| token.span().start < mark)..];
    !cells.is_empty() && cells.iter().all(|cell| cell.is_tile())
}

/// If only numbers follow a `#`, it may be meant as the blank. Gives the smallest of them, or 0.
pub fn lost_to_hash(line: &Line) -> Option<usize> {
    let after = Some(lex(0, line.comment.strip_prefix('#')?));
    // A board has one blank, so a second `#` shows a comment.
    let is_tiles = |it: &Line| it.words == 0 && !it.comment.starts_with('#');
    let smallest = after.filter(is_tiles)?.tokens.iter().map(|token| token.value()).min();
    smallest.or((!line.tokens.is_empty()).then_some(0))
}
