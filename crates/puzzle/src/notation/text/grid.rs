//! Which lines are the rows of one board, and what board they make.

use super::ahead::{Ahead, Parsed};
use super::lines::{End, Kind, TextLine};
use crate::Size;
use crate::notation::error::excerpt;
use crate::notation::grammar::cell::{self, Cell, TileSet};
use crate::notation::grammar::{self, shape::ShapeHint};
use crate::notation::grammar::{line::Line, tokens::Gap};
use crate::{Board, Entry, ParseError};

/// From this many cells on, a line is more likely a board, whole or damaged, than a row.
const LONG_ROW: usize = 8;

pub struct Grid<'a> {
    rows: &'a [TextLine],
    /// 1 if a line above the rows numbers the columns and each row starts with its own number, as
    /// pandas prints them. Otherwise 0.
    index: usize,
    /// The fault of a line that stands where a further row would.
    unread: Option<&'a ParseError>,
    shape: ShapeHint,
}

impl<'a> Grid<'a> {
    /// The grid of two or more rows that starts at the first line. At a pause, one that is shorter
    /// than `expected` waits for more.
    pub fn read(
        ahead: Ahead<'a>,
        shape: ShapeHint,
        expected: Option<Size>,
    ) -> Parsed<Option<Grid<'a>>> {
        let is_packed = |it: &TextLine| it.row.len() == 1 && grammar::has_list(&it.line, shape);
        if ahead.get(0)?.is_none_or(|first| first.kind != Kind::Row || is_packed(first)) {
            return Ok(None);
        }
        let index = usize::from(is_column_numbers(ahead)?);
        let ahead = ahead.skip(index);
        let mut grid = Grid { rows: ahead.take(1), index, unread: None, shape };
        while grid.last().end != End::Bracket && grid.rows.len() <= cell::MOST_CELLS {
            let below = ahead.skip(grid.rows.len());
            let may_stop = below.get(0).is_err() && grid.looks_whole(expected);
            let Some(next) = (if may_stop { below.until_pause() } else { below }).get(0)? else {
                break;
            };
            if let (Kind::Unread(error), End::Nothing) = (&next.kind, grid.last().end) {
                grid.unread = Some(error);
            }
            if !grid.is_continued_by(below)? {
                break;
            }
            grid.rows = ahead.take(grid.rows.len() + 1);
        }
        // Grids of two columns that follow each other directly are told apart only by their tiles.
        // After a faulty one, that could find boards that were never written.
        if grid.width() == 2
            && grid.rows.len() > 1
            && grid.unread.is_none()
            && grid.board().is_err()
        {
            while grid.last().end == End::Nothing
                && ahead
                    .until_pause()
                    .get(grid.rows.len())?
                    .is_some_and(|it| it.kind == Kind::Row && it.row.len() == 2)
            {
                grid.rows = ahead.take(grid.rows.len() + 1);
            }
        }
        // Two lone numbers are a count and a side.
        Ok((grid.rows.len() + index > if grid.is_column() { 2 } else { 1 }).then_some(grid))
    }

    /// How many lines the grid takes.
    pub fn lines(&self) -> usize {
        self.index + self.rows.len() + usize::from(self.unread.is_some())
    }

    fn last(&self) -> &'a TextLine {
        &self.rows[self.rows.len() - 1]
    }

    fn cells_of(&self, row: &'a TextLine) -> &'a [Cell] {
        &row.cells()[self.index.min(row.row.len())..]
    }

    fn cells(&self) -> impl Iterator<Item = &'a Cell> {
        self.rows.iter().flat_map(|row| self.cells_of(row))
    }

    fn width(&self) -> usize {
        self.cells_of(&self.rows[0]).len()
    }

    fn is_column(&self) -> bool {
        self.rows.iter().all(|row| row.row.len() == 1)
    }

    /// Whether the first line `below` is the next row, right or wrong, and starts nothing else.
    fn is_continued_by(&self, below: Ahead<'a>) -> Parsed<bool> {
        let (first, next) = (&self.rows[0], below.first());
        let (width, height, length) = (self.width(), self.rows.len(), self.cells_of(next).len());
        let repeats = TileSet::of(self.cells()).count_in(self.cells_of(next));
        let fits = length > 1 && length == width && repeats == 0 && self.last().end == End::Nothing;
        let is_mistyped_row = next.kind == Kind::Words
            && fits
            && (next.line.has_number() || next.line.has_only_short_words());
        if next.kind != Kind::Row && !is_mistyped_row {
            return Ok(false);
        }
        if self.last().end == End::EmptyLine {
            let is_double_spaced = self.rows.iter().all(|row| row.end == End::EmptyLine);
            return Ok(is_double_spaced && width > 1 && length.abs_diff(width) <= 1 && repeats < 2);
        }
        if self.is_column() {
            // A lone number is a count, unless a bracket or an empty cell makes it a row.
            let is_row = first.line.deepest > 0 || first.line.margins.iter().sum::<usize>() == 1;
            return Ok(length == 1 || (length == 2 && is_row));
        }
        if height == 1 && first.line.is_text() {
            return Ok(length == width);
        }
        if self.ends_above_other_width(below)? {
            return Ok(false);
        }
        if length == 1 {
            // A lone number is a damaged row where rows are still due, and otherwise a count.
            let lacks_rows = height < width && (height > 1 || width < 4);
            return Ok(repeats == 0 && (width == 2 || lacks_rows));
        }
        // A slip repeats one tile, and the next board most of them.
        let starts_board = repeats > 1 && (2 * repeats > length || length.abs_diff(width) > 1);
        Ok(!starts_board || self.is_beside_another(next))
    }

    /// Whether the grid is a board, and `below` starts with one of another width or with its size.
    fn ends_above_other_width(&self, below: Ahead) -> Parsed<bool> {
        let next = below.first();
        let is_unlike = next.row.len() != self.width() + self.index || next.row.len() == 2;
        if !is_unlike || self.rows.len() < 2 {
            return Ok(false);
        }
        let after = below.until_pause().get(1)?.filter(|after| after.kind == Kind::Row);
        let width = after.map_or(0, |after| after.row.len());
        let is_size = next.row.len() <= 2
            && width != self.width()
            && next.cells().contains(&Cell::Number(width as u32));
        let is_row = next.row.len() == width && next.end == End::Nothing;
        let has_other_width = |board: Board| board.size().width() != width;
        Ok(width > 1 && (is_size || is_row) && self.board().is_ok_and(has_other_width))
    }

    /// Whether the rows with `next` are those of two square grids side by side.
    fn is_beside_another(&self, next: &TextLine) -> bool {
        let side = self.width() / 2;
        let is_distinct_from = |column: usize| {
            let rows = self.rows.iter().chain([next]);
            let half = rows.flat_map(|row| row.cells().iter().skip(column).take(side));
            cell::are_distinct(half, side * side)
        };
        let fits = (3..=5).contains(&side) && self.rows.len() < side && next.row.len() == 2 * side;
        fits && self.shape.given.is_none() && is_distinct_from(0) && is_distinct_from(side)
    }

    /// Whether the rows so far look like all of a board, right or wrong.
    fn looks_whole(&self, expected: Option<Size>) -> bool {
        let (width, height, first) = (self.width(), self.rows.len(), &self.rows[0].line);
        let is_named = first.cells[0] == Cell::Word && first.nesting == 0;
        let is_as_stated = self.shape.stated(0).is_some_and(|size| size.cells() == width * height);
        if self.last().end == End::EmptyLine
            || is_as_stated
            || (height == 1 && width >= cell::FEWEST_CELLS && is_named)
        {
            return true;
        }
        if let Some(size) = self.shape.given {
            // A flat list may lack a cell, and a row may have one too many.
            return height >= size.height() || (width + 1 >= size.cells() && width > size.width());
        }
        if expected.is_some_and(|size| size.width() == width && size.height() > height) {
            return false;
        }
        let small = self.cells().filter(|cell| cell.value() <= Some(width * height)).count();
        if height == 1 {
            return width >= LONG_ROW && small + 1 >= LONG_ROW;
        }
        // Distinct tiles that are too large for the square belong to a taller board.
        height == width
            && (small == self.cells().count() || !cell::are_distinct(self.cells(), usize::MAX))
    }

    pub fn entry(&self) -> Entry {
        let TextLine { line, row, .. } = &self.rows[0];
        let is_named = line.words(0..row.start).next().is_some();
        let label = if is_named { line.label_before(row.start) } else { None };
        let board = self.unread.cloned().map_or_else(|| self.board(), Err);
        Entry { label, ..Entry::new(line.number, board) }
    }

    pub fn board(&self) -> Result<Board, ParseError> {
        let first = &self.rows[0];
        for TextLine { line, row, .. } in self.rows {
            if let Some(word) = line.words(row.clone()).next() {
                return Err(ParseError::not_a_tile(line.spelling(word)));
            }
        }
        if self.is_column() {
            return match first.line.spelling(first.row.start) {
                packed if packed.len() > 2 && !packed.contains('.') => {
                    Err(ParseError::Unseparated(excerpt(packed)))
                }
                _ => self.shape.flat(&Vec::from_iter(self.cells().copied())),
            };
        }
        let (cells, lengths) = self.filled_rows();
        self.shape.rows(&cells, &lengths)
    }

    /// All cells, and the length of each row. An empty cell is the blank if there is no other, even
    /// at the edge, where only its delimiter shows it. Otherwise it may be padding.
    fn filled_rows(&self) -> (Vec<Cell>, Vec<usize>) {
        let blanks = self.cells().filter(|cell| cell.is_blank()).count();
        let width = self.rows.iter().map(|row| self.cells_of(row).len()).max().unwrap_or(0);
        let is_uneven =
            |row: &TextLine| self.cells_of(row).len() != width || row.line.gaps.contains(&Gap::Tab);
        let is_padded = blanks > 1 && self.rows.iter().any(is_uneven);
        let is_kept = |cell: &&Cell| !is_padded || **cell != Cell::Empty;
        let is_wider = |line: &Line, side: usize| {
            self.rows.iter().any(|other| line.margins[side] > other.line.margins[side])
        };
        let (mut cells, mut lengths) = (Vec::with_capacity(width * self.rows.len()), Vec::new());
        for TextLine { line, row, .. } in self.rows {
            // A list in brackets may have several rows on a line.
            let starts_row = |at: usize| line.gaps[at] == Gap::Row;
            for part in Line::split(row.start + self.index..row.end, starts_row) {
                let start = cells.len();
                cells.extend(line.cells[part].iter().filter(is_kept));
                let lacks_blank = blanks == 0 && cells.len() - start + 1 == width;
                if lacks_blank && is_wider(line, 0) {
                    cells.insert(start, Cell::Empty);
                } else if lacks_blank && is_wider(line, 1) {
                    cells.push(Cell::Empty);
                }
                lengths.push(cells.len() - start);
            }
        }
        (cells, lengths)
    }
}

/// Whether the first line is the column numbers that pandas prints above a grid.
fn is_column_numbers(ahead: Ahead) -> Parsed<bool> {
    let TextLine { line, .. } = ahead.first();
    let counts_up = line.cells.iter().zip(0..).all(|(&cell, number)| cell == Cell::Number(number));
    if !counts_up || line.cells.len() < 2 || !line.text.starts_with([' ', '\t', ',', ';']) {
        return Ok(false);
    }
    let has_index = |next: &TextLine| {
        next.row.len() == line.cells.len() + 1 && next.cells()[0] == Cell::Number(0)
    };
    Ok(ahead.until_pause().get(1)?.is_some_and(has_index))
}
