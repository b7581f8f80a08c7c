//! Which lines are the rows of one board, and what board they make.

use super::ahead::{Ahead, Parsed};
use super::lines::{Class, End, TextLine, has_number, has_only_short_words};
use crate::notation::error::excerpt;
use crate::notation::grammar::shape::Shape;
use crate::notation::grammar::token::{self, Gap, Kind, TileSet, Token, are_distinct};
use crate::{Board, Entry, ParseError, Size};

/// From this many cells on, a line is more likely a board, whole or damaged, than a row.
const LONG_ROW: usize = 8;

pub struct Grid<'a> {
    pub rows: &'a [TextLine],
    /// 1 if a line above the rows numbers the columns and each row starts with its own number, as
    /// pandas prints them. Otherwise 0.
    index: usize,
    pub tiles: TileSet,
    shape: Shape,
}

impl<'a> Grid<'a> {
    /// The grid of two or more rows that starts at the first line. At a pause, one that is shorter
    /// than `expected` waits for more.
    pub fn read(
        ahead: Ahead<'a>,
        shape: Shape,
        expected: Option<Size>,
    ) -> Parsed<Option<Grid<'a>>> {
        if ahead.get(0)?.is_none_or(|first| first.class != Class::Row) {
            return Ok(None);
        }
        let index = usize::from(is_column_numbers(ahead)?);
        let ahead = ahead.skip(index);
        let mut grid = Grid { rows: ahead.take(1), index, tiles: TileSet::default(), shape };
        loop {
            grid.tiles.extend(grid.cells_of(grid.last()));
            let below = ahead.skip(grid.rows.len());
            let is_over = grid.last().end == End::Bracket || grid.rows.len() > token::MOST_CELLS;
            let may_stop = below.get(0).is_err() && grid.looks_whole(expected);
            let next = if may_stop { below.until_pause() } else { below };
            if is_over || next.get(0)?.is_none() || !grid.is_continued_by(below)? {
                break;
            }
            grid.rows = ahead.take(grid.rows.len() + 1);
        }
        // Two lone numbers are a count and a side.
        Ok((grid.lines() > if grid.is_column() { 2 } else { 1 }).then_some(grid))
    }

    /// How many lines the grid takes.
    pub fn lines(&self) -> usize {
        self.index + self.rows.len()
    }

    pub fn last(&self) -> &'a TextLine {
        &self.rows[self.rows.len() - 1]
    }

    fn cells_of(&self, row: &'a TextLine) -> &'a [Token] {
        &row.cells()[self.index.min(row.row.len())..]
    }

    fn cells(&self) -> Vec<Token> {
        self.rows.iter().flat_map(|row| self.cells_of(row)).copied().collect()
    }

    pub fn width(&self) -> usize {
        self.cells_of(&self.rows[0]).len()
    }

    fn is_column(&self) -> bool {
        self.rows.iter().all(|row| row.row.len() == 1)
    }

    /// Whether the first line `below` is the next row, right or wrong, and starts nothing else.
    fn is_continued_by(&self, below: Ahead<'a>) -> Parsed<bool> {
        let (first, next) = (&self.rows[0].line, below.first());
        let (width, height, length) = (self.width(), self.rows.len(), self.cells_of(next).len());
        let repeats = self.tiles.count_in(self.cells_of(next));
        let is_adjacent = self.last().end == End::Nothing;
        let fits = is_adjacent && length > 1 && length == width && repeats == 0;
        match next.class {
            Class::Row => {}
            Class::Words
                if fits && (has_number(&next.line) || has_only_short_words(&next.line)) => {}
            Class::Unread(_) => return Ok(is_adjacent && height > 1),
            _ => return Ok(false),
        }
        Ok(if !is_adjacent {
            let is_double_spaced = self.rows.iter().all(|row| row.end == End::EmptyLine);
            is_double_spaced && width > 1 && length.abs_diff(width) <= 1 && repeats < 2
        } else if self.is_column() {
            // A lone number is a count, unless a bracket or an empty cell makes it a row.
            let is_row = first.deepest > 0 || first.margins[0] + first.margins[1] == 1;
            length == 1 || (length == 2 && is_row)
        } else if height == 1 && first.is_text() {
            length == width
        } else if self.ends_above_other_width(below)? {
            false
        } else if length == 1 {
            // A lone number is a damaged row where rows are still due, and otherwise a count.
            repeats == 0 && (width == 2 || (height < width && (height > 1 || width < 4)))
        } else {
            // A slip repeats one tile, and the next board most of them.
            let starts_board = repeats > 1 && (2 * repeats > length || length.abs_diff(width) > 1);
            !starts_board || self.is_beside_another(next)
        })
    }

    /// Whether the grid is a board, and `below` starts with one of another width or with its size.
    fn ends_above_other_width(&self, below: Ahead) -> Parsed<bool> {
        let (next, length) = (below.first(), below.first().row.len());
        if self.rows.len() < 2 || (length == self.width() + self.index && length > 2) {
            return Ok(false);
        }
        let after = below.until_pause().get(1)?.filter(|after| after.class == Class::Row);
        let width = after.map_or(0, |after| after.row.len());
        let is_size = length <= 2 && next.cells().iter().any(|side| side.value() == width);
        let is_row = length == width && next.end == End::Nothing;
        let has_other_width = |board: Board| board.size().width() != width;
        let is_other = width > 1 && width != self.width() && (is_size || is_row);
        Ok(is_other && self.board().is_ok_and(has_other_width))
    }

    /// Whether the rows with `next` are those of two square grids side by side.
    fn is_beside_another(&self, next: &TextLine) -> bool {
        let side = self.width() / 2;
        let is_distinct_from = |column: usize| {
            let rows = self.rows.iter().chain([next]);
            let half = rows.flat_map(|row| row.cells().iter().skip(column).take(side));
            are_distinct(&Vec::from_iter(half.copied()), side * side)
        };
        let fits = (3..=5).contains(&side) && self.rows.len() < side && next.row.len() == 2 * side;
        fits && self.shape.given.is_none() && is_distinct_from(0) && is_distinct_from(side)
    }

    /// Whether the rows so far look like all of a board, right or wrong.
    fn looks_whole(&self, expected: Option<Size>) -> bool {
        let (width, height, first) = (self.width(), self.rows.len(), &self.rows[0].line);
        let is_named = first.tokens[0].is_word() && first.nesting == 0;
        let cells = self.cells();
        let small = cells.iter().filter(|it| it.is_word() || it.value() <= width * height).count();
        if self.last().end == End::EmptyLine
            || self.shape.stated(0).is_some_and(|size| size.cells() == width * height)
            || (height == 1 && width >= token::FEWEST_CELLS && is_named)
        {
            true
        } else if let Some(size) = self.shape.given {
            // A flat list may lack a cell, and a row may have one too many.
            height >= size.height() || (width + 1 >= size.cells() && width > size.width())
        } else if expected.is_some_and(|size| size.width() == width && size.height() > height) {
            false
        } else if height == 1 {
            width >= LONG_ROW && small + 1 >= LONG_ROW
        } else {
            // Distinct tiles that are too large for the square belong to a taller board.
            height == width && (small == cells.len() || !are_distinct(&cells, usize::MAX))
        }
    }

    pub fn entry(&self) -> Entry {
        let line = &self.rows[0].line;
        let label = line.words_in(0..line.label_end()).next();
        let label = label.and_then(|_| line.label_before(line.label_end()));
        Entry { label, ..Entry::new(line.number, self.board()) }
    }

    pub fn board(&self) -> Result<Board, ParseError> {
        for TextLine { line, row, class, .. } in self.rows {
            if let Class::Unread(error) = class {
                return Err(*error.clone());
            } else if let Some(word) = line.words_in(row.clone()).next() {
                return Err(ParseError::not_a_tile(line.spelling(word)));
            }
        }
        if self.is_column() {
            return match self.rows[0].line.spelling(self.rows[0].row.start) {
                packed if packed.len() > 2 && !packed.contains('.') => {
                    Err(ParseError::Unseparated(excerpt(packed)))
                }
                _ => self.shape.flat(&self.cells()),
            };
        }
        // Empty cells that make no board may only lay the rows out.
        let has_empty = |row: &TextLine| row.cells().iter().any(|cell| cell.kind == Kind::Empty);
        self.board_with(true).or_else(|error| match self.rows.iter().any(has_empty) {
            true => self.board_with(false).or(Err(error)),
            false => Err(error),
        })
    }

    /// The board with or without its empty cells. At an edge, only a delimiter shows one.
    fn board_with(&self, keeps_empty: bool) -> Result<Board, ParseError> {
        let width = self.rows.iter().map(|row| self.cells_of(row).len()).max().unwrap_or(0);
        let (mut cells, mut lengths) = (Vec::with_capacity(width * self.rows.len()), Vec::new());
        for row in self.rows {
            let has_margin = |side: usize| {
                self.rows.iter().any(|other| row.line.margins[side] > other.line.margins[side])
            };
            // A list in brackets may have several rows on a line.
            for part in self.cells_of(row).chunk_by(|_, next| next.gap != Gap::Row) {
                let start = cells.len();
                cells.extend(part.iter().filter(|cell| keeps_empty || cell.kind != Kind::Empty));
                let lacks_cell = keeps_empty && part.len() + 1 == width;
                if lacks_cell && has_margin(0) {
                    cells.insert(start, Token::EMPTY);
                } else if lacks_cell && has_margin(1) {
                    cells.push(Token::EMPTY);
                }
                lengths.push(cells.len() - start);
            }
        }
        if lengths.is_empty() {
            Err(ParseError::NoBoard)
        } else {
            self.shape.rows(&cells, &lengths)
        }
    }
}

/// Whether the first `count` lines break off inside the bracket around their rows. Boards in a list
/// need no brackets of their own, so the next one may end them.
pub fn is_cut_short(ahead: Ahead, count: usize) -> Parsed<bool> {
    if !ahead.take(count)[count - 1].is_open {
        return Ok(false);
    }
    let Some(next) = ahead.get(count)? else { return Ok(true) };
    let opens = |it: &TextLine| it.line.nesting > 0;
    // `name='x')` is the rest of a call, and closes it.
    let closes = next.class != Class::Row && next.line.nesting < 0;
    Ok(count > 1 && !closes && (opens(ahead.first()) || opens(next) || next.class != Class::Row))
}

/// Whether the first line is the column numbers that pandas prints above a grid.
fn is_column_numbers(ahead: Ahead) -> Parsed<bool> {
    let line = &ahead.first().line;
    let counts_up = line.tokens.iter().zip(0..).all(|(it, at)| it.is_number() && it.value() == at);
    if !counts_up || line.tokens.len() < 2 || !line.text.starts_with([' ', '\t', ',', ';']) {
        return Ok(false);
    }
    let has_index =
        |next: &TextLine| next.row.len() == line.tokens.len() + 1 && next.cells()[0].is_blank();
    Ok(ahead.until_pause().get(1)?.is_some_and(has_index))
}
