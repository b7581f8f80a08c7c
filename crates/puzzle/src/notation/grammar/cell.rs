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
    #[inline]
    pub fn of_field(field: &str) -> Cell {
        // Nearly every field is a tile.
        if let [first @ b'0'..=b'9', ref rest @ ..] = *field.as_bytes() {
            match *rest {
                [] => return Cell::Number((first - b'0').into()),
                [ones @ b'0'..=b'9'] => {
                    return Cell::Number((10 * (first - b'0') + (ones - b'0')).into());
                }
                _ => {}
            }
        }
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
    let blanks = cells.iter().filter(|cell| cell.is_blank()).count();
    if blanks > 1 && cells.contains(&Cell::Empty) {
        return Err(ParseError::EmptyCell);
    }
    let mut tiles = Vec::with_capacity(cells.len());
    for tile in cells.iter().filter_map(|cell| cell.value()) {
        if tile > size.cells() || (tile == size.cells() && blanks > 0) {
            return Err(BoardError::TooLarge { size, tile }.into());
        }
        tiles.push(if tile == size.cells() { 0 } else { tile as u8 });
    }
    Ok(Board::new(size, tiles)?)
}

pub fn has_blank(cells: &[Cell]) -> bool {
    cells.iter().any(|cell| cell.is_blank())
}

/// How many of `cells` have a value that `earlier` has too.
pub fn repeats(earlier: &[Cell], cells: &[Cell]) -> usize {
    let mut seen = [false; MOST_CELLS + 1];
    let tile = |cell: &Cell| cell.value().filter(|&tile| tile <= MOST_CELLS);
    earlier.iter().filter_map(tile).for_each(|tile| seen[tile] = true);
    cells.iter().filter_map(tile).filter(|&tile| seen[tile]).count()
}

/// Whether the numbers all differ and none is above `largest`, as the tiles of one board.
pub fn are_distinct(cells: &[Cell], largest: usize) -> bool {
    let mut seen = [false; MOST_CELLS + 1];
    let mut values = cells.iter().filter_map(|cell| cell.value());
    values.all(|tile| tile <= largest.min(MOST_CELLS) && !std::mem::replace(&mut seen[tile], true))
}
