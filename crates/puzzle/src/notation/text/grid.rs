//! Collects the lines that may be the rows of one board.

use std::ops::Range;

use crate::notation::error::excerpt;
use crate::notation::grammar::cell::{self, Cell};
use crate::notation::grammar::goal;
use crate::notation::grammar::line::{Gap, Line};
use crate::notation::grammar::shape::ShapeHint;
use crate::{Board, Entry, ParseError};

/// From this many cells on, a line is more likely a board, whole or damaged, than a row.
pub const LONG_ROW: usize = 8;

pub struct Row {
    pub line: Line,
    /// The tokens between a name such as `board = [` and whatever follows the closing bracket.
    pub range: Range<usize>,
    pub follows_empty_line: bool,
    /// The line is `h 2` or `2 h`, and may yet prove to be the size of a grid with this height.
    pub height_if_size: Option<usize>,
}

impl Row {
    pub fn new(line: Line, follows_empty_line: bool) -> Row {
        let parts = Line::split(line.all(), |at| line.gaps[at] == Gap::Fence);
        let numbers = |part: &Range<usize>| part.len() - line.words(part.clone()).count();
        let range = parts.max_by_key(numbers).unwrap_or_default();
        let height_if_size = match line.cells[..] {
            [Cell::Number(2), Cell::Number(height @ 3..=16)]
            | [Cell::Number(height @ 3..=16), Cell::Number(2)]
                if line.deepest == 0 =>
            {
                Some(height as usize)
            }
            _ => None,
        };
        Row { line, range, follows_empty_line, height_if_size }
    }

    pub fn cells(&self) -> &[Cell] {
        &self.line.cells[self.range.clone()]
    }

    pub fn len(&self) -> usize {
        self.range.len()
    }

    /// The line's rows, of which a list in brackets may have several.
    pub fn parts(&self) -> impl Iterator<Item = &[Cell]> {
        let parts = Line::split(self.range.clone(), |at| self.line.gaps[at] == Gap::Row);
        parts.map(|part| &self.line.cells[part])
    }
}

#[derive(Default)]
pub struct Grid {
    pub rows: Vec<Row>,
    /// The cells of all the rows.
    pub cells: Vec<Cell>,
}

impl Grid {
    pub fn push(&mut self, row: Row) {
        self.cells.extend(row.cells());
        self.rows.push(row);
    }

    pub fn pop(&mut self) -> Option<Row> {
        let row = self.rows.pop()?;
        self.cells.truncate(self.cells.len() - row.len());
        Some(row)
    }

    /// Whether the rows make one entry. A lone row, or a count and a side, do not.
    pub fn is_one_board(&self) -> bool {
        self.rows.len() > if self.is_column() { 2 } else { 1 }
    }

    /// Whether no line after an empty one could be a further row, or claim the last one.
    pub fn ends_at_empty_line(&self) -> bool {
        let is_regular = |row: &Row| row.len() == self.width() && !row.follows_empty_line;
        self.width() > 2 && self.rows.len() > 1 && self.rows[1..].iter().all(is_regular)
    }

    fn is_column(&self) -> bool {
        self.cells.len() == self.rows.len()
    }

    pub fn width(&self) -> usize {
        self.rows.first().map_or(0, Row::len)
    }

    /// The height that the first row states, while it is open whether that is a size or a row.
    pub fn doubtful_height(&self) -> Option<usize> {
        self.rows.first()?.height_if_size
    }

    /// Whether the first row is the size of the `height` rows below it. Those then have each tile
    /// but for one slip, and so repeat a number of the first row, as rows of its board would not.
    pub fn starts_with_size(&self, height: usize) -> bool {
        let Some(below) = self.rows.get(1..=height) else { return false };
        let cells: Vec<Cell> = below.iter().flat_map(Row::cells).copied().collect();
        let count = 2 * height;
        let has = |tile| cells.iter().any(|cell| cell.value() == Some(tile));
        let found =
            (1..count).filter(|&tile| has(tile)).count() + usize::from(has(0) || has(count));
        // The repeat may as well start a second board.
        let two_boards = || after_board(&self.rows).and_then(after_board);
        found + 1 >= count && two_boards().is_none()
    }

    /// Whether `row` is the next row of this grid, right or wrong, and not the start of another.
    pub fn is_continued_by(&self, row: &Row, shape: ShapeHint) -> bool {
        let Some(first) = self.rows.first().filter(|_| self.rows.len() <= cell::MOST_CELLS) else {
            return false;
        };
        let (width, height, length) = (first.len(), self.rows.len(), row.len());
        let repeats = cell::repeats(&self.cells, row.cells());
        if row.follows_empty_line {
            let is_double_spaced = self.rows[1..].iter().all(|row| row.follows_empty_line);
            return is_double_spaced && width > 1 && length.abs_diff(width) <= 1 && repeats < 2;
        }
        if self.is_column() {
            // Lone numbers are counts, unless brackets or an empty cell make the first a row.
            let is_row = first.line.deepest > 0 || first.line.margins.iter().sum::<usize>() == 1;
            return length == 1 || (length == 2 && is_row);
        }
        // A size or a short title stands above a grid of another width.
        let is_size = ShapeHint::of_line(&first.line).is_some() && first.line.deepest == 0;
        if height == 1 && (is_size || first.line.is_text()) {
            let is_worded_size = is_size && self.cells[0] == Cell::Word && width == 3;
            return length == width
                && !is_worded_size
                && (first.line.is_text() || self.cells[0] != self.cells[width - 1]);
        }
        if length == 1 {
            // A lone number is a damaged row where rows are still due, and otherwise a count.
            let is_short = height < width && (height > 1 || width < 4);
            return repeats == 0 && (width == 2 || is_short);
        }
        // A slip repeats one tile, and the next board most of them.
        let starts_board = repeats > 1 && (2 * repeats > length || length != width);
        !starts_board || (shape.given.is_none() && self.is_beside_another(row))
    }

    /// Whether the rows with `row` are those of two square grids side by side.
    fn is_beside_another(&self, row: &Row) -> bool {
        let side = self.width() / 2;
        if !(3..=5).contains(&side) || self.rows.len() >= side || row.len() != 2 * side {
            return false;
        }
        let half = |which: usize| -> Vec<Cell> {
            let rows = self.rows.iter().chain([row]);
            rows.flat_map(|row| row.cells().iter().skip(which * side).take(side)).copied().collect()
        };
        (0..2).all(|which| cell::are_distinct(&half(which), side * side))
    }

    /// Whether the last row, which is unlike those above it, starts a board that `row` continues.
    pub fn has_next_board(&self, row: &Row, shape: ShapeHint) -> bool {
        let [above @ .., last] = &self.rows[..] else { return false };
        let is_size = last.len() <= 2 && last.cells().contains(&Cell::Number(row.len() as u32));
        let is_new = row.len() != self.width() && (last.len() == row.len() || is_size);
        is_new && above.len() > 1 && board(above, shape).is_ok()
    }

    /// Whether `row` shows the only row so far to be the column numbers that pandas prints.
    pub fn is_column_numbers(&self, row: &Row) -> bool {
        let counts_up =
            self.cells.iter().enumerate().all(|(at, &cell)| cell == Cell::Number(at as u32));
        let is_indented = |first: &Row| first.line.text.starts_with([' ', '\t', ',', ';']);
        let has_index = row.len() == self.width() + 1 && row.cells()[0] == Cell::Number(0);
        self.rows.len() == 1
            && self.width() > 1
            && has_index
            && counts_up
            && is_indented(&self.rows[0])
    }

    /// Whether the rows so far look like all of a board, right or wrong.
    pub fn looks_whole(&self, shape: ShapeHint) -> bool {
        let (width, height) = (self.width(), self.rows.len());
        let small = self.cells.iter().filter(|cell| cell.value() <= Some(width * height)).count();
        let is_named = self
            .rows
            .first()
            .is_some_and(|row| row.line.cells[0] == Cell::Word && row.line.nesting == 0);
        if height == 1 && width >= cell::FEWEST_CELLS && is_named {
            return true;
        }
        if let Some(size) = shape.given {
            // A flat list may lack a cell, and a row may have one too many.
            let is_flat = width + 1 >= size.cells() && width > size.width();
            return is_flat || height >= size.height();
        }
        if height == 1 {
            return width >= LONG_ROW && small + 1 >= LONG_ROW;
        }
        // Distinct tiles that are too large for the square belong to a taller board.
        height == width
            && (small == self.cells.len() || !cell::are_distinct(&self.cells, usize::MAX))
    }

    /// The entry of a grid with several rows.
    pub fn entry(&self, shape: ShapeHint) -> Entry {
        let Row { line, range, .. } = &self.rows[0];
        let is_named = line.words(0..range.start).next().is_some();
        let label = line.label_before(range.start).filter(|_| is_named);
        let mut entry = Entry { label, ..Entry::new(line.number, board(&self.rows, shape)) };
        for Row { line, range, .. } in &self.rows {
            if let Some(goal) = goal::beside(line, range, |_| Err(ParseError::NoBoard)) {
                entry.set_goal(goal);
            }
        }
        entry
    }
}

/// The rows after the whole board that `rows` start with, if they do.
fn after_board(rows: &[Row]) -> Option<&[Row]> {
    let is_board = |&height: &usize| board(&rows[..height], ShapeHint::default()).is_ok();
    (2..=rows.len()).rfind(is_board).map(|height| &rows[height..])
}

fn board(rows: &[Row], shape: ShapeHint) -> Result<Board, ParseError> {
    for Row { line, range, .. } in rows {
        if let Some(word) = line.words(range.clone()).next() {
            return Err(ParseError::not_a_tile(line.spelling(word)));
        }
    }
    if rows[2..].iter().any(|row| row.follows_empty_line != rows[1].follows_empty_line) {
        return Err(ParseError::EmptyLine);
    }
    let written = || rows.iter().flat_map(Row::cells);
    if rows.iter().all(|row| row.len() == 1) {
        return match rows[0].line.spelling(rows[0].range.start) {
            packed if packed.len() > 2 => Err(ParseError::Unseparated(excerpt(packed))),
            _ => shape.flat(&written().copied().collect::<Vec<_>>()),
        };
    }
    // An empty cell is the blank if there is no other. Otherwise it may be padding.
    let blanks = written().filter(|cell| cell.is_blank()).count();
    let width = rows.iter().map(Row::len).max().unwrap_or(0);
    let is_padded = blanks > 1
        && rows.iter().any(|row| row.len() != width || row.line.gaps.contains(&Gap::Tab));
    let margin = |side: usize| rows.iter().map(|row| row.line.margins[side]).min().unwrap_or(0);
    let (mut cells, mut lengths) = (Vec::new(), Vec::new());
    for row in rows {
        for part in row.parts() {
            let start = cells.len();
            cells.extend(part.iter().filter(|&&cell| !is_padded || cell != Cell::Empty));
            if blanks == 0 && part.len() + 1 == width {
                if row.line.margins[0] > margin(0) {
                    cells.insert(start, Cell::Empty);
                } else if row.line.margins[1] > margin(1) {
                    cells.push(Cell::Empty);
                }
            }
            lengths.push(cells.len() - start);
        }
    }
    shape.rows(&cells, &lengths)
}
