//! Free text. Its grammar is over [`lines`], which have no comments, rules or empty lines left:
//!
//! ```text
//! input = { size | count | words | board | arrow goal }
//! size  = `8x2` | `4 4`                   the next board must have it
//! count = `3`                             how many boards follow, or the side of the next
//! words = `Case 1:` | `Goal: first` | ..  a label for the next board, a goal, or a title
//! board = row row { row }                 a `grid`
//!       | [label] tiles [notes]           one line, which the `grammar` module reads
//! goal  = board | `last` | `first` | `spiral`
//! ```
//!
//! Each rule is a function of the lines [`Ahead`]. It changes nothing until it has seen enough of
//! them, so one that needs a line that has not come is just tried again later. `numbers`
//! tells a size or a count from a row, `layouts` settles a line with two readings, and `claims`
//! holds the boards to the sizes and counts above them.

mod ahead;
mod claims;
mod form;
mod grid;
mod layouts;
mod lines;
mod numbers;

use std::mem::{replace, take};

use super::grammar::{self, cell, cell::Cell, goal, line::Line, shape::ShapeHint};
use super::{grammar::tokens::Gap, names::Role, queue::Queue};
use crate::{Board, Entry, Goal, ParseError, Size};
use ahead::{Ahead, Input, Parsed};
use claims::Claims;
use form::Form;
use grid::Grid;
use layouts::Layouts;
use lines::{Kind, Lines, TextLine};

#[derive(Default)]
pub struct Text {
    lines: Lines,
    /// How many lines to collect before the rules are tried again.
    batch: usize,
    shape: ShapeHint,
    layouts: Layouts,
    claims: Claims,
    /// The label that the words above the next board give it, and what they call it.
    heading: Option<String>,
    role: Role,
    /// How the last board was written, if it was sound.
    last_form: Option<Form>,
    queue: Queue,
}

impl Text {
    pub fn new(given: Option<Size>) -> Text {
        Text { lines: Lines::new(given), shape: ShapeHint::new(given), ..Text::default() }
    }

    pub fn is_ready(&self) -> bool {
        self.queue.is_ready()
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.queue.pop()
    }

    pub fn is_in_brackets(&self) -> bool {
        self.lines.is_in_brackets()
    }

    /// Whether nothing but titles, sizes and counts has come so far.
    pub fn is_before_boards(&self) -> bool {
        !self.lines.had_tiles && !self.is_in_brackets()
    }

    pub fn add_line(&mut self, number: usize, text: &str) {
        self.lines.add(number, text);
        if self.lines.pending.len() >= self.batch {
            self.parse(Input::Continues);
        }
    }

    /// A fast lane for boards in the form of the last one, at the start of `text` in line `number`.
    /// Returns how many bytes it took.
    pub fn add_plain(&mut self, number: usize, text: &str) -> Option<usize> {
        let form = self.last_form.filter(|_| !self.is_in_brackets())?;
        // Each board ends the one before it by repeating its tiles. Whether the first continues
        // other lines, or others continue the last, is left to the grammar.
        let mut boards = form.boards(number, text, self.shape).skip(1);
        let mut held = boards.next()?;
        let mut first_lines = text[..held.0].lines().zip(number..);
        let (top, _) = first_lines.next()?;
        self.add_line(number, top);
        self.parse(Input::Continues);
        if self.lines.pending.first().is_some_and(|waiting| waiting.line.number < number) {
            return Some(top.len() + 1);
        }
        first_lines.for_each(|(line, number)| self.add_line(number, line));
        self.parse(Input::Ended);
        let is_as_before = self.last_form == Some(form);
        for next in boards.take_while(|_| is_as_before) {
            self.take_board(replace(&mut held, next).1, Role::Unknown);
        }
        Some(held.0)
    }

    /// Adds a line that cannot be read.
    pub fn add_fault(&mut self, number: usize, error: ParseError) {
        self.lines.add_fault(number, error);
        self.parse(Input::Ended);
        self.queue.release();
    }

    /// Adds an entry of a table or of JSON.
    pub fn add_entry(&mut self, entry: Entry) {
        self.parse(Input::Ended);
        self.lines.had_tiles = true;
        self.take_board(entry, Role::Unknown);
    }

    pub fn add_goal(&mut self, line: usize, goal: Result<Goal, ParseError>) {
        self.parse(Input::Ended);
        self.queue.push_goal(line, goal);
    }

    pub fn add_header(&mut self, line: usize) {
        self.parse(Input::Ended);
        self.last_form = None;
        self.queue.push_title(line, ParseError::NoBoard);
    }

    /// All the text at hand is added. If the sender `may_wait` for an answer, it is given one.
    pub fn catch_up(&mut self, may_wait: bool) {
        self.parse(if may_wait { Input::Paused } else { Input::Continues });
        let is_arrow_next = self.lines.pending.first().is_some_and(|it| it.kind == Kind::Arrow);
        if may_wait && !is_arrow_next && !self.role.is_goal() {
            self.queue.pause();
        }
    }

    /// The input has failed, so no goal will follow the last board.
    pub fn abort(&mut self) {
        self.catch_up(true);
        self.queue.release();
    }

    pub fn finish(&mut self) {
        self.lines.finish();
        self.parse(Input::Ended);
        self.refuse_missing_goal();
        self.queue.finish(self.claims.finish());
    }

    fn parse(&mut self, input: Input) {
        let mut pending = take(&mut self.lines.pending);
        let mut used = 0;
        while used < pending.len()
            && let Ok(length) = self.item(Ahead::new(&pending[used..], input))
        {
            used += length;
        }
        pending.drain(..used);
        // Growing with the lines that wait keeps the time for all the tries linear.
        self.batch = 2 * pending.len() + 16;
        self.lines.pending = pending;
    }

    /// Takes the first item, and returns how many lines it has.
    fn item(&mut self, ahead: Ahead) -> Parsed<usize> {
        let (kind, line) = (&ahead.first().kind, &ahead.first().line);
        if *kind == Kind::Arrow {
            return self.arrow_and_goal(ahead);
        }
        let last_grid = self.last_form.filter(|form| form.is_grid).map(|form| form.size);
        let expected = self.claims.side().or(self.shape.stated(0)).or(last_grid);
        if let Some(size) = numbers::size(ahead, self.shape, self.claims.has_size())? {
            self.shape = ShapeHint { given: self.shape.given, ..size };
            self.last_form = None;
            self.claims.claim_size(line, size);
        } else if let Some(grid) = Grid::read(ahead, self.shape, expected)? {
            self.take_text_board(grid.entry(), ahead.take(grid.lines()));
            return Ok(grid.lines());
        } else if let Kind::Unread(error) = kind {
            self.take_board(Entry::new(line.number, Err(error.clone())), Role::Unknown);
        } else if grammar::is_words(line, self.shape) {
            self.take_words(line);
        } else if let [Cell::Number(count)] = line.cells[..]
            && !grammar::has_list(line, self.shape)
        {
            return self.count(ahead, count as usize);
        } else {
            let entry = self.layouts.read(ahead, self.shape)?;
            self.take_text_board(entry, ahead.take(1));
        }
        Ok(1)
    }

    fn count(&mut self, ahead: Ahead, count: usize) -> Parsed<usize> {
        let line = ahead.first().line.number;
        let rows = numbers::rows_under_cut(ahead, count, self.shape)?;
        if rows.is_some() {
            let error = ParseError::NotTheSize(count.to_string());
            self.take_board(Entry::new(line, Err(error)), Role::Unknown);
        } else if let Some(fault) = self.claims.claim_count(line, count) {
            self.queue.push_fault(fault);
        }
        Ok(1 + rows.unwrap_or(0))
    }

    /// Whatever follows an arrow is the goal of the board before it, or else the goal's fault.
    fn arrow_and_goal(&mut self, ahead: Ahead) -> Parsed<usize> {
        let is_heading = |line: &Line| line.is_heading() && Role::of(&line.text).is_goal();
        let start = if ahead.get(1)?.is_some_and(|next| is_heading(&next.line)) { 2 } else { 1 };
        let shape = ShapeHint::new(self.queue.last_size().or(self.shape.given));
        let line = ahead.first().line.number;
        let (mut goal, mut length) = (Err(ParseError::NoBoard), 0);
        if let Some(next) = ahead.get(start)? {
            let after = ahead.until_pause().get(start + 1)?;
            // A line with an arrow of its own is the next start.
            let is_start = after.is_some_and(|it| it.line.number == next.line.number);
            if let Some(grid) = Grid::read(ahead.skip(start), shape, None)? {
                (goal, length) = (grid.entry().board.map(Goal::Board), grid.lines());
            } else if let Kind::Unread(error) = &next.kind {
                (goal, length) = (Err(error.clone()), 1);
            } else if !is_start {
                (goal, length) = (goal::read(&next.line, shape), 1);
            }
        }
        self.queue.push_own_goal(line, goal);
        Ok(start + length)
    }

    fn take_text_board(&mut self, mut entry: Entry, lines: &[TextLine]) {
        let size = entry.board.as_ref().ok().map(Board::size);
        // With `#` for the blank, the rest of its line is lost, and what is left may be a board.
        let is_lost = |tile| size.is_none_or(|size| tile == size.cells() + 1);
        let is_grid = lines.len() > 1;
        let hash = |it: &TextLine| it.line.hash_as_blank().or(it.hash_nearby.filter(|_| is_grid));
        if lines.iter().filter_map(hash).any(is_lost)
            && !lines.iter().any(|it| cell::has_blank(&it.line.cells))
        {
            entry.board = Err(ParseError::HashAsBlank);
        }
        self.last_form = size.map(|size| Form { size, is_grid, layout: self.layouts.known });
        let role = entry.label.as_deref().map_or(Role::Unknown, Role::of_label);
        self.take_board(entry, role);
    }

    /// Applies the lines above a board to it. Its own label calls it `role`.
    fn take_board(&mut self, mut entry: Entry, role: Role) {
        let role_above = take(&mut self.role);
        let role = if role == Role::Unknown || role_above.is_goal() { role_above } else { role };
        entry.label = entry.label.or(self.heading.take());
        self.claims.check(&mut entry, self.queue.is_goal(role));
        self.queue.push(entry, role);
    }

    /// Words are a title before the first board. After it they must say something of a board.
    fn take_words(&mut self, line: &Line) {
        if let Some(goal) = goal::in_words(line, self.role.is_goal()) {
            (self.heading, self.role) = (None, Role::Unknown);
            return self.queue.push_goal(line.number, goal);
        }
        let is_short =
            (line.cells.len() <= 3 && !line.gaps.contains(&Gap::Arrow)) || line.is_heading();
        let role = if is_short { Role::of(&line.text) } else { Role::Unknown };
        if line.text.trim_end().ends_with(':') || role.is_goal() || role == Role::Start {
            self.refuse_missing_goal();
            self.role = role;
            let is_label = role != Role::Start || line.text.trim_end().ends_with(':');
            self.heading = line.label_before(line.cells.len()).filter(|_| is_label);
        }
        let states_size = self.shape.note_sizes(line) || role.describes_board();
        self.last_form.take_if(|_| states_size);
        let is_like_puzzle_2 = matches!(line.cells[..], [Cell::Word, Cell::Number(_)])
            && matches!(role, Role::Board | Role::Label);
        let is_heading = line.is_heading() || is_like_puzzle_2 || role == Role::Start;
        let fault = grammar::cause::of_text(line, self.shape);
        if is_heading || states_size || !self.queue.had_board() {
            self.queue.push_title(line.number, fault);
        } else {
            self.queue.push_fault(Entry::new(line.number, Err(fault)));
        }
    }

    /// `Goal:` after a board must lead to a goal.
    fn refuse_missing_goal(&mut self) {
        if take(&mut self.role) == Role::Goal {
            self.queue.refuse_last(ParseError::NoBoard);
        }
    }
}
