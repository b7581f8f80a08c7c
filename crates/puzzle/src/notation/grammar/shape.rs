//! What is known of a board's size, and the size that follows for its cells.

use super::cell::{self, Cell, MOST_CELLS};
use super::{line::Line, tokens::Gap};
use crate::notation::names::Role;
use crate::{Board, BoardError, ParseError, Size};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct ShapeHint {
    /// The size that the caller demands.
    pub given: Option<Size>,
    /// The sides that the input states. They shape the flat lists that they fit.
    pub width: Option<usize>,
    pub height: Option<usize>,
    /// The sides were two bare numbers, which may be rows and columns or the reverse.
    pub is_unordered: bool,
}

impl ShapeHint {
    pub fn new(given: Option<Size>) -> ShapeHint {
        ShapeHint { given, ..ShapeHint::default() }
    }

    /// The size that is all of `line`: `8x2`, or two numbers that may follow a word such as `size`.
    pub fn of_line(line: &Line) -> Option<ShapeHint> {
        let sides = match line.cells[..] {
            [Cell::Word, _, _] if Role::of(line.spelling(0)) == Role::Size => &line.cells[1..],
            _ => &line.cells[..],
        };
        match *sides {
            [Cell::Number(first), Cell::Number(second)] => {
                let size = Size::new(first as usize, second as usize).ok()?;
                Some(ShapeHint { is_unordered: first != second, ..ShapeHint::default().with(size) })
            }
            [_] | [_, _, _] => Some(ShapeHint::default().with(line.text.parse().ok()?)),
            _ => None,
        }
    }

    fn with(self, size: Size) -> ShapeHint {
        ShapeHint {
            width: Some(size.width()),
            height: Some(size.height()),
            ..ShapeHint::new(self.given)
        }
    }

    /// Takes note of the sizes among the words of a line, such as `8x2` or `width: 8`, and
    /// returns whether that changed anything.
    pub fn note_sizes(&mut self, line: &Line) -> bool {
        let before = *self;
        for at in line.words(line.all()) {
            let word = line.spelling(at);
            if let [Cell::Number(side)] | [Cell::Number(side), Cell::Word, ..] =
                line.cells[at + 1..]
            {
                match Role::of(word) {
                    Role::Width => self.width = Some(side as usize),
                    Role::Height => self.height = Some(side as usize),
                    _ => {}
                }
            }
            if word.starts_with(char::is_numeric)
                && let Ok(size) = word.parse()
                && !is_in_prose(line, at)
            {
                *self = self.with(size);
            }
        }
        *self != before
    }

    /// Fails unless `found` agrees with the stated sides.
    pub fn check(self, found: Size) -> Result<(), ParseError> {
        let size =
            Size::new(self.width.unwrap_or(found.width()), self.height.unwrap_or(found.height()))?;
        let is_turned = (size.width(), size.height()) == (found.height(), found.width());
        if size == found || (is_turned && self.is_unordered) {
            return Ok(());
        }
        Err(ParseError::OtherSize { found, given: size })
    }

    /// The stated size. If only one side is stated, `count` cells give the other.
    pub fn stated(self, count: usize) -> Option<Size> {
        let width = self.width.or_else(|| count.checked_div(self.height?))?;
        Size::new(width, self.height.or(count.checked_div(width))?).ok()
    }

    /// The size of a board that has `count` cells, or a few less.
    pub fn within(self, count: usize) -> Option<Size> {
        let side = count.isqrt();
        // One short of a square is a board that lacks a cell, not a small one with many notes.
        let square = Size::new(side, side).ok().filter(|_| count + 1 < (side + 1).pow(2));
        let stated =
            self.stated(count).filter(|size| (side * side..=count).contains(&size.cells()));
        self.given.or(stated).or(square).filter(|size| count / size.cells() == 1)
    }

    /// The size of a board that has exactly `count` cells.
    pub fn exact(self, count: usize) -> Option<Size> {
        self.within(count).filter(|size| size.cells() == count)
    }

    /// The board whose cells are exactly these, with nothing to show its rows.
    pub fn flat(self, cells: &[Cell]) -> Result<Board, ParseError> {
        let count = cells.len();
        let Some(size) = self.exact(count) else {
            let lacks_blank =
                count > 3 && self.exact(count + 1).is_some() && !cell::has_blank(cells);
            return Err(match self.given.or(self.stated(count)) {
                _ if lacks_blank => ParseError::NoBlank,
                _ if holds_two(cells) => ParseError::TwoBoards,
                Some(size) => BoardError::WrongCount { size, found: count }.into(),
                None if count > MOST_CELLS => ParseError::TooManyCells(count),
                None => ParseError::NoShape(count),
            });
        };
        match self.stated(count).filter(|stated| stated.cells() == count) {
            Some(_) if self.is_unordered && self.given.is_none() => Err(ParseError::UnorderedSides),
            Some(found) if found != size && !self.is_unordered => {
                Err(ParseError::OtherSize { found, given: size })
            }
            _ => cell::board(size, cells),
        }
    }

    /// The board whose rows have these lengths.
    pub fn rows(self, cells: &[Cell], lengths: &[usize]) -> Result<Board, ParseError> {
        let board = self.size_of_rows(cells, lengths).and_then(|size| cell::board(size, cells));
        board.map_err(|error| if holds_two(cells) { ParseError::TwoBoards } else { error })
    }

    fn size_of_rows(self, cells: &[Cell], lengths: &[usize]) -> Result<Size, ParseError> {
        let expected = lengths[0];
        if let Some(at) = lengths.iter().position(|&length| length != expected) {
            if cells.len() + 1 == expected.max(lengths[at]) * lengths.len()
                && !cell::has_blank(cells)
            {
                return Err(ParseError::NoBlank);
            }
            return Err(ParseError::Ragged { row: at + 1, found: lengths[at], expected });
        }
        let found = Size::new(expected, lengths.len())?;
        match self.given {
            Some(given) if given != found => Err(ParseError::OtherSize { found, given }),
            _ => Ok(found),
        }
    }
}

/// Whether the size at token `at` is only mentioned, as in `Faster than the 2x8 run`.
fn is_in_prose(line: &Line, at: usize) -> bool {
    let mut around = line.words(at.saturating_sub(2)..line.cells.len().min(at + 3));
    let is_about_boards = |at: usize| {
        let role = Role::of(line.spelling(at).trim_end_matches('s'));
        role.is_board() || role == Role::Size
    };
    line.words(line.all()).count() > 3
        && line.gaps[at] == Gap::Space
        && at > 0
        && !around.any(is_about_boards)
}

/// Whether `cells` have each tile of a board twice or more, besides a few ids and notes.
fn holds_two(cells: &[Cell]) -> bool {
    let times = |tile| cells.iter().filter(|cell| cell.value() == Some(tile)).count();
    let doubled = (0..MOST_CELLS).take_while(|&tile| times(tile) > 1).count();
    const MOST_NOTES: usize = 4;
    let copies = times(doubled.saturating_sub(1));
    doubled >= cell::FEWEST_CELLS && doubled * copies + MOST_NOTES >= cells.len()
}
