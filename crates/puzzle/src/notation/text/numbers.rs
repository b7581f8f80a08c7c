//! Tells a size or a count from a short first row of the grid below it.

use super::ahead::{Ahead, Parsed};
use super::grid::Grid;
use super::lines::{End, Kind, TextLine};
use crate::notation::grammar::{self, cell::Cell, cell::TileSet, shape::ShapeHint};

/// The size that the first line states, unless that line is a row, as `3 2` and `3 x 2` may be.
pub fn size(ahead: Ahead, shape: ShapeHint, is_under_size: bool) -> Parsed<Option<ShapeHint>> {
    let line = &ahead.first().line;
    let stated = ShapeHint::of_line(line).filter(|_| line.deepest == 0);
    let Some(size) = stated.and_then(|stated| stated.stated(0)) else { return Ok(None) };
    let (width, height, length) = (size.width(), size.height(), line.cells.len());
    if width == height || line.cells.contains(&Cell::Word) {
        return Ok(stated);
    }
    // With an empty cell for the blank, `5,3,` is a row of three.
    if line.margins != [0, 0] && after_board(ahead, shape)?.is_some() {
        return Ok(None);
    }
    let is_alike = |next: &TextLine| {
        let is_cut = next.row.len() == 1 && width.min(height) == 2;
        next.kind != Kind::Single && (next.row.len() == length || is_cut)
    };
    if !ahead.get(1)?.is_some_and(is_alike) {
        return Ok(stated);
    }
    // Under `3 2`, a row of two and then a row of three are a damaged grid, and not a 2x2 board.
    let rest = ahead.until_pause().skip(2);
    if length == 2
        && ahead.get(1)?.is_some_and(|row| row.end == End::Nothing)
        && (width == 3 || height == 3)
        && rest.get(0)?.is_some_and(|row| row.kind == Kind::Row && row.row.len() == 3)
        && after_board(rest, shape)?.is_none()
    {
        return Ok(stated);
    }
    let rows = size.cells() / length;
    let fits =
        [width, height].contains(&length) && shape.given.is_none_or(|it| it.height() == rows);
    let is_size = fits && !is_under_size && is_above_board(ahead, rows, shape)?;
    Ok(stated.filter(|_| is_size))
}

/// Whether the `height` rows under the first line have every tile, but for one slip. They then
/// repeat a number of that line, as the rows under a row do only where the next board starts.
fn is_above_board(ahead: Ahead, height: usize, shape: ShapeHint) -> Parsed<bool> {
    let after_first = after_board(ahead.until_pause(), shape)?;
    let ahead = if after_first.is_some() { ahead.until_pause() } else { ahead };
    if ahead.get(height)?.is_none_or(|last| last.kind == Kind::Single) {
        return Ok(false);
    }
    let (rows, count) = (ahead.skip(1).take(height), height * ahead.first().row.len());
    let tiles = TileSet::of(rows.iter().flat_map(TextLine::cells));
    let is_missing = |&tile: &usize| !tiles.has(tile) && (tile > 0 || !tiles.has(count));
    Ok((0..count).filter(is_missing).count() <= 1
        && rows[..height - 1].iter().all(|row| row.end == rows[0].end)
        && after_first.map_or(Ok(None), |rest| after_board(rest, shape))?.is_none())
}

/// The lines after the sound grid that `ahead` starts with, if it does.
fn after_board(ahead: Ahead, shape: ShapeHint) -> Parsed<Option<Ahead>> {
    let grid = Grid::read(ahead, ShapeHint::new(shape.given), None)?;
    Ok(grid.filter(|grid| grid.board().is_ok()).map(|grid| ahead.skip(grid.lines())))
}

/// The height of the grid under the first line, if the `number` there is no count but what is left
/// of a row of two. If the rows below make a board, only the right number of boards shows it to be a
/// count. A 2 may also be their side.
pub fn rows_under_cut(ahead: Ahead, number: usize, shape: ShapeHint) -> Parsed<Option<usize>> {
    let mut rest = ahead.skip(1);
    if ahead.first().end != End::Nothing || rest.get(0)?.is_none_or(|row| row.row.len() != 2) {
        return Ok(None);
    }
    let Some(grid) = Grid::read(rest, shape, None)? else { return Ok(None) };
    if grid.board().is_err() || number > 2 * grid.lines() + 1 || number == 2 {
        return Ok(None);
    }
    let mut boards = 0;
    while boards <= number {
        let next = if boards == number { rest.until_pause().get(0)? } else { rest.get(0)? };
        let Some(next) = next.filter(|it| it.row.len() > 1 || it.kind != Kind::Row) else { break };
        boards += usize::from(!grammar::is_words(&next.line, shape));
        rest = rest.skip(Grid::read(rest, shape, None)?.map_or(1, |grid| grid.lines()));
    }
    Ok((boards != number).then_some(grid.lines()))
}
