//! How one cell is spelled, and how cells become a board.

use crate::{Board, BoardError, ParseError, Size};

pub const FEWEST_CELLS: usize = 4;
pub const MOST_CELLS: usize = Size::MAX_SIDE * Size::MAX_SIDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// A whole number, saturated.
    Number(u32),
    /// A mark for the blank, such as `x`.
    Blank,
    /// Nothing between two delimiters.
    Empty,
    /// Anything else.
    Word,
}

impl Cell {
    pub fn parse(word: &str) -> Cell {
        let is_mark = |byte| b"xX_.-".contains(&byte);
        if word.is_empty() {
            return Cell::Empty;
        }
        if word.bytes().all(|byte| byte.is_ascii_digit()) {
            let append = |number: u32, digit: u8| {
                number.saturating_mul(10).saturating_add((digit - b'0').into())
            };
            return Cell::Number(word.bytes().fold(0, append));
        }
        if (word.len() <= 2 && word.bytes().all(is_mark)) || ["null", "None"].contains(&word) {
            return Cell::Blank;
        }
        // Numerical libraries write 7 as `7.`, `7.0` or `7.000e+00`.
        let is_decimal =
            word.starts_with(|c: char| c.is_ascii_digit()) && word.contains(['.', '+']);
        match word.parse::<f64>() {
            Ok(number) if is_decimal && number.fract() == 0.0 => Cell::Number(number as u32),
            _ => Cell::Word,
        }
    }

    /// A field of a table, which may have spaces around it and a comment after it.
    pub fn of_field(field: &str) -> Cell {
        match Cell::parse(field) {
            Cell::Word => Cell::parse(field.split(" #").next().unwrap_or(field).trim()),
            cell => cell,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Cell::Number(_))
    }

    /// The tile's number, with 0 for the blank.
    pub fn value(self) -> Option<usize> {
        match self {
            Cell::Number(number) => Some(number as usize),
            Cell::Blank | Cell::Empty => Some(0),
            Cell::Word => None,
        }
    }

    pub fn is_blank(self) -> bool {
        self.value() == Some(0)
    }

    /// Whether this is a number that some board has.
    pub fn is_tile_number(self) -> bool {
        matches!(self, Cell::Number(number) if number as usize <= MOST_CELLS)
    }
}

/// A board of `cells`, none of which is a word. The cell count is the blank if nothing else is.
pub fn board(size: Size, cells: &[Cell]) -> Result<Board, ParseError> {
    let count = size.cells();
    let values = cells.iter().map(|cell| cell.value().unwrap_or(0));
    let is_too_large = |&tile: &usize| tile > count || (tile == count && has_blank(cells));
    let board = match values.clone().find(is_too_large) {
        Some(tile) => Err(BoardError::TooLarge { size, tile }),
        None => {
            Board::new(size, Vec::from_iter(values.map(|it| if it < count { it as u8 } else { 0 })))
        }
    };
    board.map_err(|error| {
        let blanks = cells.iter().filter(|cell| cell.is_blank()).count();
        if blanks > 1 && cells.contains(&Cell::Empty) {
            ParseError::EmptyCell
        } else {
            error.into()
        }
    })
}

pub fn has_blank(cells: &[Cell]) -> bool {
    cells.iter().any(|cell| cell.is_blank())
}

pub struct TileSet([bool; MOST_CELLS + 1]);

impl TileSet {
    pub fn of<'a>(cells: impl IntoIterator<Item = &'a Cell>) -> TileSet {
        let mut set = TileSet([false; MOST_CELLS + 1]);
        let tiles = cells.into_iter().filter_map(|cell| cell.value());
        tiles.filter(|&tile| tile <= MOST_CELLS).for_each(|tile| set.0[tile] = true);
        set
    }

    pub fn has(&self, tile: usize) -> bool {
        self.0.get(tile) == Some(&true)
    }

    /// How many of `cells` are in the set.
    pub fn count_in(&self, cells: &[Cell]) -> usize {
        cells.iter().filter(|cell| cell.value().is_some_and(|tile| self.has(tile))).count()
    }
}

/// Whether the numbers all differ and none is above `largest`, as the tiles of one board.
pub fn are_distinct<'a>(cells: impl IntoIterator<Item = &'a Cell>, largest: usize) -> bool {
    let mut seen = [false; MOST_CELLS + 1];
    let mut values = cells.into_iter().filter_map(|cell| cell.value());
    values.all(|tile| tile <= largest.min(MOST_CELLS) && !std::mem::replace(&mut seen[tile], true))
}
