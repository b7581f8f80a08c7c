//! Makes a board of tokens that are known to be its cells.

use super::{ParseError, tokens::Token};
use crate::{Board, BoardError, Size};

/// The size of a flat list of `count` cells.
pub fn flat_size(count: usize, given: Option<Size>) -> Result<Size, ParseError> {
    let side = count.isqrt();
    match given {
        Some(size) if size.cells() == count => Ok(size),
        Some(size) => Err(BoardError::WrongCount { size, found: count }.into()),
        None if count > Size::MAX_SIDE.pow(2) => Err(ParseError::TooManyCells(count)),
        None if side < 2 || side * side != count => Err(ParseError::NoShape(count)),
        None => Ok(Size::new(side, side)?),
    }
}

/// The size of a board whose rows have these lengths.
pub fn size_of_rows(
    mut lengths: impl Iterator<Item = usize>,
    given: Option<Size>,
) -> Result<Size, ParseError> {
    let (width, mut height) = (lengths.next().unwrap_or(0), 1);
    for length in lengths {
        height += 1;
        if length != width {
            return Err(ParseError::Ragged { row: height, found: length, expected: width });
        }
    }
    let found = Size::new(width, height)?;
    match given {
        Some(given) if given != found => Err(ParseError::OtherSize { found, given }),
        _ => Ok(found),
    }
}

/// The cell count stands for the blank on a board that has no other.
pub fn board(size: Size, cells: &[Token]) -> Result<Board, ParseError> {
    let count = size.cells() as u32;
    let too_large = |cell: &&Token| {
        cell.value > count || (cell.value == count && cells.iter().any(|cell| cell.value == 0))
    };
    if let Some(cell) = cells.iter().find(too_large) {
        return Err(BoardError::TooLarge { size, tile: cell.value as usize }.into());
    }
    let tile = |cell: &Token| if cell.value == count { 0 } else { cell.value as u8 };
    Ok(Board::new(size, cells.iter().map(tile).collect::<Vec<u8>>())?)
}
