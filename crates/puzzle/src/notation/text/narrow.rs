//! Lines of one or two numbers. A row of a grid with two columns looks like a size, and with a tile
//! missing like a count. Only their tiles tell such grids apart, and after a slip other rows may
//! make a board by chance. So one is answered only if what follows it bears it out.

use super::ahead::{Ahead, MOST_AHEAD, Parsed};
use super::grid::Grid;
use super::lines::{Class, End, TextLine};
use crate::notation::grammar::{shape::Shape, token::TileSet};
use crate::{ParseError, Size};

fn is_narrow(line: &TextLine) -> bool {
    line.class == Class::Row && line.row.len() <= 2
}

/// Whether line `at` stands directly under the one before it, and is a narrow row but for a slip.
pub fn goes_on(ahead: Ahead, at: usize) -> Parsed<bool> {
    let is_like_row = |line: &TextLine| line.class == Class::Row && line.row.len() <= 3;
    Ok(ahead.take(at)[at - 1].end == End::Nothing && ahead.get(at)?.is_some_and(is_like_row))
}

/// Why the `grid` that starts `ahead` is refused, with the narrow lines directly under it.
pub fn refusal(
    ahead: Ahead,
    grid: &Grid,
    shape: Shape,
    is_under_size: bool,
) -> Parsed<Option<ParseError>> {
    if grid.width() > 2 || !goes_on(ahead.until_pause(), grid.lines())? {
        return Ok(None);
    }
    let board = match grid.board() {
        Ok(board) => board,
        Err(error) => return Ok(Some(error)),
    };
    let rest = ahead.skip(grid.lines());
    let next = Grid::read(rest, shape, Some(board.size()))?;
    // `1 2/3 0` stands above `0 1/2 3`, or above `3` and a 3x3 grid.
    if next.as_ref().is_some_and(|next| bears_out(grid, next))
        || heads_board(rest, shape, is_under_size)?
    {
        return Ok(None);
    }
    Ok(Some(next.and_then(|next| next.board().err()).unwrap_or(ParseError::NarrowGrids)))
}

/// Whether all the rows after the first `height` lines make boards of that height. If so, the
/// first line starts a faulty grid, as in `2 2/3 0/1 2/3 0`, and is no size or count.
fn is_in_step(ahead: Ahead, height: usize, shape: Shape) -> Parsed<bool> {
    let (ahead, mut at) = (ahead.until_pause(), height);
    while at + height < MOST_AHEAD && goes_on(ahead, at)? && ahead.skip(at).first().row.len() == 2 {
        let grid = Grid::read(ahead.skip(at), shape, None)?;
        if grid.is_none_or(|grid| grid.lines() != height || grid.board().is_err()) {
            return Ok(false);
        }
        at += height;
    }
    Ok(at > height)
}

/// Whether `next` is a board too, and writes its blank as `grid` does.
fn bears_out(grid: &Grid, next: &Grid) -> bool {
    (next.tiles.has(0) == grid.tiles.has(0) || next.width() > 2) && next.board().is_ok()
}

/// Whether the first line is a count or a size above a wider board, or above a narrow one if such
/// lines are `usual` here. A 0 may also end the input.
fn heads_board(ahead: Ahead, shape: Shape, usual: bool) -> Parsed<bool> {
    let (first, rest) = (ahead.first(), ahead.skip(1));
    let sides = first.cells();
    Ok(match rest.get(0)? {
        _ if sides.len() > 1 && shape.after_size(&first.line).is_none() => false,
        Some(next) if is_narrow(next) => {
            usual && Grid::read(rest, shape, None)?.is_some_and(|grid| grid.board().is_ok())
        }
        Some(next) => {
            let is_square = sides.iter().all(|side| side.value() == sides[0].value());
            is_square || sides.iter().any(|side| side.value() == next.row.len())
        }
        None => sides[0].is_blank(),
    })
}

/// Whether the first line, which reads as `size`, is no row, as `3 2`, `3 x 2` and `5,3,` may be.
pub fn is_size(ahead: Ahead, size: Size, shape: Shape, is_under_size: bool) -> Parsed<bool> {
    let (first, shape) = (ahead.first(), Shape::new(shape.given));
    // `3x2`, `size 3 2`
    if first.line.words > 0 {
        return Ok(true);
    }
    let Some(next) = ahead.get(1)? else { return Ok(true) };
    if size.width() == size.height() && [first, next].iter().any(|it| it.row.len() != 2) {
        // `4 4` can only be a row with a slip, and only of two columns.
        return Ok(true);
    } else if next.row.len() > first.row.len() + first.line.margins[1] {
        // `3 2` is a size over `1 2 3`, but `,5,3` is a row over `8,6,1`.
        return Ok(first.line.margins[0] <= next.line.margins[0]);
    }
    let is_over_two = first.row.len() == 2 && is_narrow(next);
    let so_far = if is_over_two { ahead.until_pause() } else { ahead };
    if let Some(grid) = Grid::read(so_far, shape, None)?
        && grid.board().is_ok()
        && refusal(so_far, &grid, shape, false)?.is_none()
    {
        // `3 2/0 1` is a board.
        return Ok(false);
    }
    // Over two columns, the rows below must have every tile, but for one slip.
    let height = size.cells() / 2;
    let fits = size.width().min(size.height()) == 2 && !is_under_size;
    if !is_over_two || !fits || ahead.get(height)?.is_none() {
        // `3 x 2` is a size over `1 2 3/4 5 0`, but `4 3` is none over `1 2`.
        return Ok(!is_over_two);
    }
    let mut tiles = TileSet::default();
    ahead.skip(1).take(height).iter().for_each(|row| tiles.extend(row.cells()));
    let has_tiles = (0..=size.cells()).filter(|&tile| tiles.has(tile)).count() + 1 >= size.cells();
    Ok(has_tiles && !is_in_step(ahead, height, shape)?)
}

/// The height of the grid under the first line, if the `number` there is no count but what is left
/// of its first row: a tile that the grid lacks, while no like grid follows. Under two sides, which
/// come again above the next grid and could fill this one, any tile is.
pub fn rows_under_cut(
    ahead: Ahead,
    number: usize,
    shape: Shape,
    is_under_sides: bool,
) -> Parsed<Option<usize>> {
    let rest = ahead.skip(1);
    if ahead.first().end != End::Nothing || rest.get(0)?.is_none_or(|row| row.row.len() != 2) {
        return Ok(None);
    }
    let Some(grid) = Grid::read(rest, shape, None)? else { return Ok(None) };
    if number > 2 * grid.lines() + 1 || grid.board().is_err() {
        // `9` is too large to be a tile over `1 2/3 0`.
        return Ok(None);
    } else if is_under_sides || is_in_step(ahead, grid.lines(), shape)? {
        return Ok(Some(grid.lines()));
    } else if grid.tiles.has(number) {
        // `1` is a count over `1 2/3 0`.
        return Ok(None);
    }
    // `4` is a count over `1 2/3 0` only if more grids follow.
    let after = rest.skip(grid.lines());
    let is_followed = Grid::read(after, shape, None)?.is_some_and(|next| bears_out(&grid, &next));
    let is_run = grid.last().end == End::Nothing && after.get(0)?.is_some_and(is_narrow);
    Ok((!is_followed && !is_run).then_some(grid.lines()))
}
