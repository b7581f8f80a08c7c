//! Lines of one or two numbers. A row of a grid with two columns looks like a size, and with a tile
//! missing like a count. Only their tiles tell such grids apart, and after a slip other rows may
//! make a board by chance. So one is answered only if what follows it bears it out.

use super::ahead::{Ahead, Parsed};
use super::grid::Grid;
use super::lines::{Class, End, TextLine};
use crate::notation::grammar::{shape::Shape, token::TileSet};
use crate::{ParseError, Size};

fn is_narrow(line: &TextLine) -> bool {
    line.class == Class::Row && line.row.len() <= 2
}

/// Why the `grid` that starts `ahead` is refused for the narrow lines directly under it, and how
/// many lines that takes in all.
pub fn refusal(
    ahead: Ahead,
    grid: &Grid,
    shape: Shape,
    is_under_size: bool,
) -> Parsed<Option<(ParseError, usize)>> {
    let is_like_row = |line: &TextLine| line.class == Class::Row && line.row.len() <= 3;
    let goes_on = |at: usize| {
        let is_adjacent = ahead.take(at)[at - 1].end == End::Nothing;
        Ok(is_adjacent && ahead.until_pause().get(at)?.is_some_and(is_like_row))
    };
    if grid.width() > 2 || !goes_on(grid.lines())? {
        return Ok(None);
    }
    let error = match grid.board() {
        Err(error) => error,
        Ok(board) => {
            let rest = ahead.skip(grid.lines());
            let next = Grid::read(rest, shape, Some(board.size()))?;
            if next.as_ref().is_some_and(|next| bears_out(grid, next))
                || heads_board(rest, shape, is_under_size)?
            {
                return Ok(None);
            }
            next.and_then(|next| next.board().err()).unwrap_or(ParseError::NarrowGrids)
        }
    };
    let mut lines = grid.lines();
    while goes_on(lines)? {
        lines += 1;
    }
    Ok(Some((error, lines)))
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
    if size.width() == size.height() || first.line.words > 0 {
        return Ok(true);
    }
    let Some(next) = ahead.get(1)? else { return Ok(true) };
    if next.row.len() > first.row.len() + first.line.margins[1] {
        // An empty first cell that the next line lacks is part of a row.
        return Ok(first.line.margins[0] <= next.line.margins[0]);
    }
    let is_over_two = first.row.len() == 2 && is_narrow(next);
    let so_far = if is_over_two { ahead.until_pause() } else { ahead };
    if let Some(grid) = Grid::read(so_far, shape, None)?
        && grid.board().is_ok()
        && refusal(so_far, &grid, shape, false)?.is_none()
    {
        return Ok(false);
    }
    // Over two columns, the rows below must have every tile, but for one slip.
    let height = size.cells() / 2;
    let fits = size.width().min(size.height()) == 2 && !is_under_size;
    if !is_over_two || !fits || ahead.get(height)?.is_none() {
        return Ok(!is_over_two);
    }
    let mut tiles = TileSet::default();
    ahead.skip(1).take(height).iter().for_each(|row| tiles.extend(row.cells()));
    Ok((0..=size.cells()).filter(|&tile| tiles.has(tile)).count() + 1 >= size.cells())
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
        return Ok(None);
    } else if is_under_sides || grid.tiles.has(number) {
        return Ok(is_under_sides.then_some(grid.lines()));
    }
    let after = rest.skip(grid.lines());
    let is_followed = Grid::read(after, shape, None)?.is_some_and(|next| bears_out(&grid, &next));
    let is_run = grid.last().end == End::Nothing && after.get(0)?.is_some_and(is_narrow);
    Ok((!is_followed && !is_run).then_some(grid.lines()))
}
