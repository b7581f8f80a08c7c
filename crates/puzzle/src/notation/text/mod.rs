//! Free text: decides what each line is, and which lines make one board.

mod counts;
mod grid;
mod layouts;
mod queue;

use std::mem::take;

use super::error::excerpt;
use super::grammar::cell::{self, Cell};
use super::grammar::{self, goal, line::Line, plain, shape::ShapeHint};
use super::names::Role;
use crate::{Board, Entry, Goal, ParseError, Size};
use grid::{Grid, LONG_ROW, Row};
use layouts::Layouts;
use queue::{Preamble, Queue};

/// The most bytes in a line: sixteen times what a 16x16 board needs.
pub const MAX_LINE: usize = 16_384;

#[derive(Default)]
pub struct Text {
    pub queue: Queue,
    shape: ShapeHint,
    layouts: Layouts,
    preamble: Preamble,
    grid: Grid,
    /// How many brackets are open, now and at the cells of the grid's first row.
    depth: isize,
    grid_depth: isize,
    /// The first line number and the text of a list that goes on in the next line.
    wrapped: Option<(usize, String)>,
    after_empty_line: bool,
    /// The rows start with the index that pandas prints.
    is_indexed: bool,
    /// The size of the board on the line before, if that was plain.
    last_plain: Option<Size>,
    /// The size of the last board, if it was a grid.
    last_grid: Option<Size>,
}

impl Text {
    pub fn new(given: Option<Size>) -> Text {
        Text { shape: ShapeHint::new(given), ..Text::default() }
    }

    pub fn is_in_brackets(&self) -> bool {
        self.depth > 0 || self.wrapped.is_some()
    }

    /// Whether nothing but titles and counts has come so far.
    pub fn is_before_boards(&self) -> bool {
        let is_in_board =
            self.grid.width() > 1 || self.layouts.is_waiting() || self.is_in_brackets();
        self.queue.boards == 0 && !is_in_board
    }

    /// Takes the next line of the input.
    pub fn parse_line(&mut self, number: usize, text: &str) {
        if let Some((first, start)) = self.wrapped.take() {
            let joined = start + "\n" + &Line::new(number, text).text;
            if joined.len() > MAX_LINE || text.trim().is_empty() {
                self.refuse(first, ParseError::Unclosed);
            } else if text.contains([')', ']', '}']) {
                self.add_tokens(Line::new(first, &joined));
            } else {
                self.wrapped = Some((first, joined));
            }
        } else if let Some((board, id)) = self.read_plain(text) {
            self.after_empty_line = false;
            self.add(Entry { label: id.map(String::from), ..Entry::new(number, Ok(board)) });
        } else {
            self.add_tokens(Line::new(number, text));
        }
    }

    /// Queues the rows and lines that were waiting for what comes next.
    fn settle(&mut self) {
        self.end_grid();
        self.layouts.decide(&mut self.queue);
    }

    /// Adds an entry that is complete in itself.
    pub fn add(&mut self, entry: Entry) {
        self.settle();
        let preamble = Preamble { hash: None, ..take(&mut self.preamble) };
        if preamble.names_goal() {
            self.queue.push_board_or_goal(entry, preamble);
        } else {
            self.queue.push(entry, preamble);
        }
    }

    /// Adds a goal that stands by itself.
    pub fn add_goal(&mut self, line: usize, goal: Result<Goal, ParseError>) {
        self.settle();
        self.preamble.heading = None;
        self.queue.push_goal(line, goal);
    }

    /// Adds a fault that leaves a line unread. If that may be a row, it is its grid's fault.
    pub fn refuse(&mut self, line: usize, error: ParseError) {
        if self.grid.rows.len() > 1 && !self.after_empty_line {
            self.grid = Grid::default();
        }
        self.end_grid();
        (self.depth, self.wrapped) = (0, None);
        self.add(Entry::new(line, Err(error)));
        self.queue.flush();
    }

    /// No more input is at hand, and whoever sends it may be waiting for an answer.
    pub fn pause(&mut self) {
        while let Some(height) = self.grid.doubtful_height() {
            let is_whole = self.grid.looks_whole(self.shape)
                && cell::are_distinct(&self.grid.cells, usize::MAX);
            if self.grid.rows.len() <= height && !is_whole && !self.after_empty_line {
                break;
            }
            self.settle_first_row(height);
        }
        let (width, height) = (self.grid.width(), self.grid.rows.len());
        let expected = self.queue.counts.size().or(self.shape.stated(0)).or(self.last_grid);
        let lacks_rows =
            expected.is_some_and(|size| size.width() == width && size.height() > height);
        let is_as_stated =
            self.shape.stated(0).is_some_and(|size| size.cells() == self.grid.cells.len());
        let is_whole = is_as_stated || (self.grid.looks_whole(self.shape) && !lacks_rows);
        if self.after_empty_line || (is_whole && self.grid.doubtful_height().is_none()) {
            self.end_grid();
        }
        self.layouts.decide(&mut self.queue);
        if !self.preamble.names_goal() {
            self.queue.pause();
        }
    }

    /// The input has ended.
    pub fn finish(&mut self) {
        if let Some((first, _)) = self.wrapped {
            self.refuse(first, ParseError::Unclosed);
        }
        self.settle();
        if let Some((line, _)) = self.preamble.size.take().as_deref() {
            self.refuse(line.number, ParseError::NotTheSize(excerpt(&line.text)));
        }
        self.queue.finish();
    }

    /// The board and id of a plain line that cannot be a row: it has rows of its own, or it repeats
    /// the tiles of the line before.
    fn read_plain<'a>(&mut self, text: &'a str) -> Option<(Board, Option<&'a str>)> {
        let before = self.last_plain.take();
        if self.depth > 0 || self.is_indexed {
            return None;
        }
        let layout = self.layouts.known;
        let (board, id) = match layout.and_then(|layout| plain::read_like(text, layout, self.shape))
        {
            Some(found) => found,
            None => match plain::read(text, b'/', self.shape)? {
                (board, true) => {
                    self.last_plain = Some(board.size());
                    return Some((board, None));
                }
                (board, false) => (board, None),
            },
        };
        self.last_plain = Some(board.size());
        (before == self.last_plain && board.tiles().len() > LONG_ROW).then_some((board, id))
    }

    /// A fast lane for a plain grid like the last one, between empty lines at the start of `text`.
    /// Returns how many bytes it took.
    pub fn parse_plain_grid(&mut self, number: usize, text: &str) -> Option<usize> {
        let size = self.last_grid.filter(|size| self.after_empty_line && size.width() > 2)?;
        if !self.grid.rows.is_empty() || self.is_in_brackets() || self.preamble.hash.is_some() {
            return None;
        }
        let end = memchr::memchr_iter(b'\n', text.as_bytes()).nth(size.height() - 1)?;
        if !text[end..].starts_with("\n\n") {
            return None;
        }
        let (board, _) =
            plain::read(&text[..end], b'\n', self.shape).filter(|it| it.0.size() == size)?;
        self.last_plain = None;
        self.add(Entry::new(number, Ok(board)));
        Some(end + 2)
    }

    /// Keeps track of brackets, empty lines and comments, and passes on any other line.
    fn add_tokens(&mut self, line: Line) {
        let depth = (self.depth + line.nesting).max(0);
        let open_list = &line.cells[line.innermost..];
        let is_tile = |cell: &Cell| cell.is_tile_number() || cell.is_blank();
        if depth > 0 && !open_list.is_empty() && open_list.iter().all(is_tile) {
            self.wrapped = Some((line.number, line.text));
            return;
        }
        let hash = line.hash_as_blank();
        if line.text.contains(char::is_alphanumeric) && !line.cells.is_empty() {
            let row = Row::new(line, self.after_empty_line);
            self.add_row_or_line(row);
            self.after_empty_line = false;
        } else if line.text.trim_end().ends_with('>') {
            self.end_grid();
            self.preamble.heading = Some("goal".to_owned());
        } else if line.comment.is_none() && line.text.chars().all(|c| " \t,;\"".contains(c)) {
            (self.after_empty_line, self.is_indexed) = (true, false);
            if depth == 0 && self.grid.ends_at_empty_line() {
                self.end_grid();
            }
        }
        self.preamble.hash = self.preamble.hash.or(hash);
        self.depth = depth;
        // One bracket closes a row, and the next one its grid.
        if depth + 2 <= self.grid_depth {
            self.end_grid();
        }
    }

    fn add_row_or_line(&mut self, mut row: Row) {
        // A row with a tile too many is still a row.
        if row.len() > Size::MAX_SIDE + 1 && self.depth + row.line.nesting <= 0 {
            self.end_grid();
            return self.add_line(row.line);
        }
        let lists = grammar::lists(&row.line, self.shape);
        let is_text = row.line.is_heading() || (row.line.is_text() && !self.is_mistyped(&row));
        let is_in_list = self.depth + row.line.nesting > 0 || self.grid_depth > 1;
        let has_all_rows = row.parts().count() > 1 && !is_in_list;
        let is_packed = lists.iter().any(|list| list.len() == 1);
        if is_text || has_all_rows || is_packed || lists.len() > 1 {
            self.end_grid();
            return self.add_line(row.line);
        }
        if self.grid.is_column_numbers(&row) {
            (self.grid, self.is_indexed) = (Grid::default(), true);
        }
        if self.is_indexed && row.len() > 1 {
            row.range.start += 1;
        }
        if self.shape.given.is_some_and(|size| Some(size.height()) != row.height_if_size) {
            row.height_if_size = None;
        }
        self.add_row(row);
    }

    fn add_row(&mut self, row: Row) {
        while let Some(height) = self.grid.doubtful_height() {
            let rows = self.grid.rows.len();
            let is_next = row.len() <= 2 && (rows == 1 || !row.follows_empty_line);
            if is_next && rows < height + Size::MAX_SIDE {
                return self.grid.push(row);
            }
            self.settle_first_row(height);
        }
        if self.grid.has_next_board(&row, self.shape) {
            let first = self.grid.pop().expect("the next board has a row");
            self.end_grid();
            self.grid.push(Row { height_if_size: None, ..first });
        }
        if !self.grid.is_continued_by(&row, self.shape) {
            self.end_grid();
            self.grid_depth = self.depth + row.line.deepest;
        }
        self.grid.push(row);
    }

    /// Takes the rows that were collected under `h 2` again, with that line as a size or as a row.
    fn settle_first_row(&mut self, height: usize) {
        let is_size = self.grid.starts_with_size(height);
        let mut rows = take(&mut self.grid).rows.into_iter().peekable();
        let first = rows.next().expect("a row is in doubt");
        if is_size {
            self.add_line(first.line);
            for row in rows.by_ref().take(height) {
                self.grid.push(Row { height_if_size: None, ..row });
            }
            if rows.peek().is_some_and(|next| next.height_if_size.is_some()) {
                self.end_grid();
            }
        } else {
            self.grid.push(Row { height_if_size: None, ..first });
        }
        rows.for_each(|row| self.add_row(row));
    }

    /// Whether a line with few numbers is a row with odd cells, and not a title or a remark.
    fn is_mistyped(&self, row: &Row) -> bool {
        let line = &row.line;
        let is_cell_like = line
            .words(line.all())
            .map(|at| line.spelling(at))
            .all(|word| word.len() <= 2 || word == "NaN" || !word.contains(char::is_alphabetic));
        let has_number = line.cells.iter().any(|cell| cell.is_number())
            || line.text.starts_with(char::is_numeric);
        let fits_grid = row.len() > 1
            && row.len() == self.grid.width()
            && !row.follows_empty_line
            && cell::repeats(&self.grid.cells, row.cells()) == 0;
        (is_cell_like && has_number) || (fits_grid && (is_cell_like || has_number))
    }

    pub fn end_grid(&mut self) {
        while let Some(height) = self.grid.doubtful_height() {
            self.settle_first_row(height);
        }
        if self.grid.rows.is_empty() {
            return;
        }
        let grid = take(&mut self.grid);
        self.grid_depth = 0;
        self.preamble.hash.take_if(|_| cell::has_blank(&grid.cells));
        if !grid.is_one_board() {
            return grid.rows.into_iter().for_each(|row| self.add_line(row.line));
        }
        let entry = grid.entry(self.shape);
        self.last_grid = entry.board.as_ref().ok().map(Board::size);
        self.layouts.decide(&mut self.queue);
        self.queue.push_grid(entry, take(&mut self.preamble));
    }

    /// Takes a line that is no row: a size, a count, some text or a whole board.
    fn add_line(&mut self, line: Line) {
        let has_list = !grammar::lists(&line, self.shape).is_empty();
        if let Some(shape) = ShapeHint::of_line(&line) {
            self.shape = ShapeHint { given: self.shape.given, ..shape };
            self.preamble.size = Some(Box::new((line, shape)));
        } else if !has_list && (line.is_heading() || line.is_text()) {
            self.add_words(&line);
        } else if let [Cell::Number(count)] = line.cells[..]
            && !has_list
        {
            self.layouts.decide(&mut self.queue);
            self.queue.push_count(line.number, count as usize);
        } else {
            self.last_grid = None;
            self.preamble.hash = line.hash_as_blank().filter(|_| !cell::has_blank(&line.cells));
            self.layouts.take(line, self.shape, take(&mut self.preamble), &mut self.queue);
        }
    }

    /// Text is a title before the first board. After it, only a heading or a size is no fault.
    fn add_words(&mut self, line: &Line) {
        self.layouts.decide(&mut self.queue);
        let under_heading = goal::named(&line.text).filter(|_| self.preamble.names_goal());
        if let Some(goal) = under_heading.map(Ok).or_else(|| goal::alone(line)) {
            return self.add_goal(line.number, goal);
        }
        if line.nesting > 0 && line.spelling(0).eq_ignore_ascii_case("goals") {
            return self.add_goal(line.number, Err(ParseError::SeveralBoards));
        }
        let before = self.shape;
        self.shape.note_sizes(line);
        let role = if line.cells.len() <= 3 || line.is_heading() {
            Role::of(&line.text)
        } else {
            Role::Unknown
        };
        if line.text.trim_end().ends_with(':') || role.is_goal() {
            self.preamble.heading = line.label_before(line.cells.len());
        }
        self.preamble.is_start = role == Role::Start;
        let is_numbered = matches!(line.cells[..], [Cell::Word, Cell::Number(_)]);
        let is_expected = line.is_heading()
            || (is_numbered && matches!(role, Role::Board | Role::Label))
            || role == Role::Start
            || role.describes_board()
            || self.shape != before;
        let fault = grammar::fault_of_text(line, self.shape);
        if self.queue.boards == 0 || is_expected {
            self.queue.push_title(line.number, fault);
        } else {
            self.queue.push_fault(Entry::new(line.number, Err(fault)));
        }
    }
}
