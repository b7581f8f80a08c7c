//! What is known of a board's size, and the board that follows for its cells.

use super::line::Line;
use super::token::{FEWEST_CELLS, Gap, Kind, MOST_CELLS, Token, has_blank};
use crate::notation::names::Role;
use crate::{Board, BoardError, ParseError, Size};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Shape {
    /// The size that the caller demands.
    pub given: Option<Size>,
    /// The sides that the input states. They shape the flat lists that they fit.
    pub width: Option<u32>,
    pub height: Option<u32>,
    /// The sides were two bare numbers, which may be rows and columns or the reverse.
    pub is_unordered: bool,
}

impl Shape {
    pub fn new(given: Option<Size>) -> Shape {
        Shape { given, ..Shape::default() }
    }

    fn with(self, size: Size) -> Shape {
        let (width, height) = (size.width() as u32, size.height() as u32);
        Shape { width: Some(width), height: Some(height), ..Shape::new(self.given) }
    }

    pub fn has_side(self) -> bool {
        self.width.or(self.height).is_some()
    }

    /// The shape after a line that is only a size: `8x2`, `4 4`, `size 4 4` or `size 8 x 2`.
    pub fn after_size(self, line: &Line) -> Option<Shape> {
        let is_named = line.words == 1
            && matches!(line.tokens.len(), 3 | 4)
            && Role::of(line.spelling(0)) == Role::Size;
        match line.tokens[usize::from(is_named)..] {
            [first, second] if first.is_number() && second.is_number() => {
                let size = Size::new(first.value(), second.value()).ok()?;
                Some(Shape { is_unordered: size.width() != size.height(), ..self.with(size) })
            }
            [_] | [_, _, _] if line.text.contains(['x', 'X', '×']) => {
                Some(self.with(line.text_from(is_named.into()).parse().ok()?))
            }
            _ => None,
        }
    }

    /// The shape after a line with sizes among its words, such as `8x2` or `width: 8`.
    pub fn after_words(mut self, line: &Line) -> Shape {
        for at in line.words_in(line.all()) {
            let word = line.spelling(at);
            if word.starts_with(char::is_numeric)
                && let Ok(size) = word.parse()
                && !is_in_prose(line, at)
            {
                self = self.with(size);
            }
            if let [side, after @ ..] = &line.tokens[at + 1..]
                && side.is_number()
                && after.first().is_none_or(|next| next.is_word())
            {
                self.state_side(Role::of(word), *side);
            }
        }
        self
    }

    /// Whether the line has a size in it, or could be one.
    pub fn is_in(line: &Line) -> bool {
        let unknown = Shape::default();
        unknown.after_size(line).is_some() || unknown.after_words(line).has_side()
    }

    /// Takes note of a number under a name such as `width`.
    pub fn state_side(&mut self, role: Role, side: Token) {
        match role {
            _ if !side.is_number() || side.is_blank() => {}
            Role::Width => self.width = Some(side.value() as u32),
            Role::Height => self.height = Some(side.value() as u32),
            _ => {}
        }
    }

    /// Fails unless `found` agrees with the stated sides.
    pub fn check(self, found: Size) -> Result<(), ParseError> {
        let width = self.width.map_or(found.width(), |side| side as usize);
        let size = Size::new(width, self.height.map_or(found.height(), |side| side as usize))?;
        let agrees = size == found || (self.is_unordered && size == found.transposed());
        if agrees { Ok(()) } else { Err(ParseError::OtherSize { found, given: size }) }
    }

    /// The stated size. If only one side is stated, `count` cells give the other.
    pub fn stated(self, count: usize) -> Option<Size> {
        let other = |side: u32| count as u32 / side;
        let width = self.width.or(self.height.map(other))?;
        Size::new(width as usize, self.height.or(self.width.map(other))? as usize).ok()
    }

    /// The size of a board that has `count` cells, or a few less.
    pub fn within(self, count: usize) -> Option<Size> {
        let side = count.isqrt();
        // One short of a square is a board that lacks a cell, not a small one with many notes.
        let square = || Size::new(side, side).ok().filter(|_| count + 1 < (side + 1).pow(2));
        let stated = self.stated(count).filter(|it| (side * side..=count).contains(&it.cells()));
        self.given
            .or(stated)
            .or_else(square)
            .filter(|it| (it.cells()..2 * it.cells()).contains(&count))
    }

    /// The size of a board that has exactly `count` cells.
    pub fn exact(self, count: usize) -> Option<Size> {
        self.within(count).filter(|size| size.cells() == count)
    }

    /// The board whose cells are exactly these, with nothing to show its rows.
    pub fn flat(self, cells: &[Token]) -> Result<Board, ParseError> {
        let count = cells.len();
        let Some(size) = self.exact(count) else { return Err(self.misfit(cells)) };
        match self.stated(count).filter(|stated| stated.cells() == count) {
            Some(_) if self.is_unordered && self.given.is_none() => Err(ParseError::UnorderedSides),
            Some(found) if found != size && !self.is_unordered => {
                Err(ParseError::OtherSize { found, given: size })
            }
            _ => board(size, cells),
        }
    }

    /// What is wrong with a flat list that has no board's length.
    pub fn misfit(self, cells: &[Token]) -> ParseError {
        let count = cells.len();
        match self.given.or(self.stated(count)) {
            _ if count > 3 && self.exact(count + 1).is_some() && !has_blank(cells) => {
                ParseError::NoBlank
            }
            _ if holds_two(cells) => ParseError::TwoBoards,
            Some(size) => BoardError::WrongCount { size, found: count }.into(),
            None if count > MOST_CELLS => ParseError::TooManyCells(count),
            None => ParseError::NoShape(count),
        }
    }

    /// The board whose rows have these lengths.
    pub fn rows(self, cells: &[Token], lengths: &[usize]) -> Result<Board, ParseError> {
        let board = self.size_of_rows(cells, lengths).and_then(|size| board(size, cells));
        board.map_err(|error| if holds_two(cells) { ParseError::TwoBoards } else { error })
    }

    fn size_of_rows(self, cells: &[Token], lengths: &[usize]) -> Result<Size, ParseError> {
        let expected = lengths[0];
        if let Some(at) = lengths.iter().position(|&length| length != expected) {
            if cells.len() + 1 == expected.max(lengths[at]) * lengths.len() && !has_blank(cells) {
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

/// A board of `cells`, none of which is a word. The cell count is the blank if nothing else is.
fn board(size: Size, cells: &[Token]) -> Result<Board, ParseError> {
    let count = size.cells();
    let largest = if has_blank(cells) { count - 1 } else { count };
    let mut tiles = vec![0; count];
    for (tile, cell) in tiles.iter_mut().zip(cells) {
        match cell.value() {
            value if value < count => *tile = value as u8,
            value if value > largest => Err(BoardError::TooLarge { size, tile: value })?,
            _ => {}
        }
    }
    Board::new(size, tiles).map_err(|error| {
        let has_empty = cells.iter().any(|cell| cell.kind == Kind::Empty);
        let has_two_blanks = has_empty && cells.iter().filter(|cell| cell.is_blank()).count() > 1;
        if has_two_blanks { ParseError::EmptyCell } else { error.into() }
    })
}

/// Whether the size at token `at` is only mentioned, as in `Faster than the 2x8 run`.
fn is_in_prose(line: &Line, at: usize) -> bool {
    let mut around = line.words_in(at.saturating_sub(2)..line.tokens.len().min(at + 3));
    let is_about_boards = |at: usize| {
        let role = Role::of(line.spelling(at).trim_end_matches('s'));
        role.is_board() || role == Role::Size
    };
    line.words > 3 && at > 0 && line.gap(at) == Gap::Space && !around.any(is_about_boards)
}

/// Whether `cells` have each tile of a board twice or more, besides a few ids and notes.
fn holds_two(cells: &[Token]) -> bool {
    const MOST_NOTES: usize = 4;
    let times = |tile| cells.iter().filter(|cell| cell.value() == tile).count();
    let doubled = (0..MOST_CELLS).take_while(|&tile| times(tile) > 1).count();
    doubled >= FEWEST_CELLS && doubled * times(doubled - 1) + MOST_NOTES >= cells.len()
}
