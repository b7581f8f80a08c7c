//! Finds the board in a list of cells: `[id] tiles [notes]`, flat or in rows.

use std::ops::Range;

use super::cell::{self, Cell};
use super::packed;
use super::shape::ShapeHint;
use super::{line::Line, tokens::Gap};
use crate::{Board, ParseError, ParseError::EmptyCell, Size};

/// Where the tiles stand in lists that have other numbers too.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    /// How many numbers are no tiles.
    pub spare: usize,
    pub is_named: bool,
    pub ids: usize,
}

/// Which numbers besides the tiles a list may have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extras {
    /// None: the list is a cell of a table.
    Forbidden,
    /// An id and notes, as the list itself shows.
    Unknown,
    /// The same, and no other line will tell more.
    Undecided,
    /// As on other lines, if the list has as many numbers to spare.
    Like(Layout),
}

pub struct Reading {
    pub board: Board,
    /// The place of the first tile in the list.
    pub start: usize,
    pub layout: Option<Layout>,
}

/// Reads the tokens in `range`, which are one packed word or have no word among them.
pub fn read(
    line: &Line,
    range: &Range<usize>,
    shape: ShapeHint,
    extras: Extras,
) -> Result<Reading, ParseError> {
    if range.len() == 1 {
        let board = packed::read(line.spelling(range.start), shape)?;
        return Ok(Reading { board, start: 0, layout: None });
    }
    // A word that the end of a row joins to the list is a mistyped tile, and not a label or a note.
    let before = range.start.checked_sub(1).filter(|_| line.gaps[range.start] == Gap::Row);
    let ends_row = |&at: &usize| matches!(line.gaps.get(at), Some(Gap::Row | Gap::Wrap));
    let after = Some(range.end).filter(|&at| at < line.cells.len()).filter(ends_row);
    if let Some(word) = before.or(after) {
        return Err(ParseError::not_a_tile(line.spelling(word)));
    }
    let list = List { shape, extras, is_named: range.start > 0 && line.deepest == 0 };
    // Beside a written blank, empty cells at the ends or between tabs only lay the text out.
    let has_blank =
        line.cells[range.clone()].iter().any(|&cell| cell.is_blank() && cell != Cell::Empty);
    let is_padding = |at: usize| {
        let is_layout = || line.gaps[at] == Gap::Tab || at == range.start || at + 1 == range.end;
        line.cells[at] == Cell::Empty && has_blank && is_layout()
    };
    let kept = range.clone().filter(|&at| !is_padding(at));
    let (cells, gaps): (Vec<_>, Vec<_>) = kept.map(|at| (line.cells[at], line.gaps[at])).unzip();
    let as_written = list.read(&cells, &gaps);
    let separator = gaps[gaps.len() - 1];
    // With one more cell, the list would have the layout of the other lines.
    let is_short = match extras {
        Extras::Like(Layout { spare: spare @ 1.., .. }) => {
            shape.exact((cells.len() + 1).saturating_sub(spare)).is_some()
        }
        _ => false,
    };
    if separator == Gap::Space || (as_written.is_ok() && !is_short) {
        return as_written;
    }

    // A delimiter at either end of the line may stand for an empty cell, which is the blank.
    let with_blank = |at: usize| {
        let (mut cells, mut gaps) = (cells.clone(), gaps.clone());
        cells.insert(at, Cell::Empty);
        gaps.insert(at.max(1), separator);
        list.read(&cells, &gaps)
    };
    let first = (line.margins[0] > 0 && range.start == 0).then(|| with_blank(0));
    let last =
        (line.margins[1] > 0 && range.end == line.cells.len()).then(|| with_blank(cells.len()));
    let lacks_one = shape.exact(cells.len() + 1).is_some();
    match (first, last) {
        (Some(Ok(_)), Some(Ok(_))) => Err(ParseError::Ambiguous),
        (Some(Ok(reading)), _) | (_, Some(Ok(reading))) => Ok(reading),
        (Some(Err(EmptyCell)), _) | (_, Some(Err(EmptyCell))) if lacks_one => Err(EmptyCell),
        _ => as_written,
    }
}

#[derive(Clone, Copy)]
pub struct List {
    pub shape: ShapeHint,
    pub extras: Extras,
    /// A name stands before the list.
    pub is_named: bool,
}

impl List {
    /// Reads `cells`, none of which is a word. Each follows the gap at the same place in `gaps`.
    fn read(mut self, cells: &[Cell], gaps: &[Gap]) -> Result<Reading, ParseError> {
        if gaps[1..].iter().all(|&gap| gap == gaps[1] && gap != Gap::Row) {
            return self.flat(cells);
        }
        let core = if self.extras == Extras::Forbidden { 0..cells.len() } else { core(gaps) };
        self.is_named |= core.start > 0;
        let (cells, gaps) = (&cells[core.clone()], &gaps[core.clone()]);
        let lengths: Vec<usize> = groups(gaps).map(|group| group.len()).collect();
        let separator = commonest(gaps);
        let is_marked = gaps[1..].iter().any(|&gap| gap != separator && gap >= Gap::Bar);
        // Too few cells for a 3x3 board are more likely rows than a 2x2 board with notes.
        let is_small = (5..9).contains(&cells.len()) && self.shape.exact(cells.len()).is_none();
        let is_even = lengths.iter().all(|&length| length == lengths[0]);
        let may_be_rows = lengths.len() > 1 && (is_even || (is_small && lengths[1] > 1));
        let has_rows = is_marked || (may_be_rows && self.shape.flat(cells).is_err());
        let reading = if has_rows { self.rows(cells, lengths)? } else { self.flat(cells)? };
        Ok(Reading { start: core.start + reading.start, ..reading })
    }

    /// The first row may start with an id, and the last may end with notes.
    fn rows(self, cells: &[Cell], mut lengths: Vec<usize>) -> Result<Reading, ParseError> {
        let error = match self.shape.rows(cells, &lengths) {
            Ok(board) => return Ok(Reading { board, start: 0, layout: None }),
            Err(error) => error,
        };
        let last = lengths.len() - 1;
        let width = lengths[0].min(lengths[1]);
        let ids = usize::from(lengths[0] == width + 1);
        let notes = lengths[last].saturating_sub(width);
        let tiles = ids..cells.len() - notes;
        let allows_notes = self.is_named || ids > 0 || are_large(&cells[tiles.end..], cells.len());
        // `4 1 2/3 0` may be a 3x2 board that lacks a tile, unless other lines have ids too.
        let layout = Layout { spare: ids + notes, is_named: self.is_named, ids };
        let lacks_tile = ids + notes >= last.min(2)
            && (ids > 0 || !self.is_named)
            && cell::are_distinct(cells, cells.len());
        // So may `O 1 2/3 0 5`, whose first tile is mistyped.
        let has_tile_as_name = last == 1
            && notes > 0
            && cell::are_distinct(&cells[ids..=tiles.end], tiles.len() + 2 * notes - 1);
        let is_one_board = (lacks_tile || has_tile_as_name) && self.extras != Extras::Like(layout);
        if self.extras == Extras::Forbidden || !allows_notes || is_one_board || notes >= tiles.len()
        {
            return Err(error);
        }
        lengths[0] -= ids;
        lengths[last] -= notes;
        let board = self.shape.rows(&cells[tiles], &lengths).map_err(|_| error)?;
        Ok(Reading { board, start: ids, layout: Some(layout) })
    }

    /// The board is the known size or the largest square that fits, with at most one id before it.
    pub fn flat(self, cells: &[Cell]) -> Result<Reading, ParseError> {
        let length = cells.len();
        let size = self.shape.within(length).filter(|size| size.cells() < length);
        let Some(size) = size.filter(|_| self.extras != Extras::Forbidden) else {
            return Ok(Reading { board: self.shape.flat(cells)?, start: 0, layout: None });
        };
        let layout = |ids| Layout { spare: length - size.cells(), is_named: self.is_named, ids };
        let after = |ids: usize| {
            let board = self.shape.flat(&cells[ids..][..size.cells()])?;
            Ok::<_, ParseError>(Reading { board, start: ids, layout: Some(layout(ids)) })
        };
        if let Some(ids) = (0..2).find(|&ids| self.extras == Extras::Like(layout(ids))) {
            return after(ids);
        }
        let no_shape = || self.shape.flat(cells).err().unwrap_or(ParseError::NoShape(length));
        if self.is_larger_board(cells, size) {
            return Err(no_shape());
        }
        let rest = &cells[size.cells()..];
        // An id with notes is the commoner layout, and a 0 is the blank sooner than a 9 on 3x3.
        let favours_id = (self.extras == Extras::Undecided && !self.is_named && rest.len() > 1)
            || cells[0].value() == Some(size.cells());
        let (without_id, with_id) = (after(0), after(1));
        if without_id.is_ok() && with_id.is_ok() && !favours_id {
            return Err(ParseError::Ambiguous);
        }
        if with_id.is_ok() && cells[0].is_number() {
            return with_id;
        }
        // If neither reading is a board, the fault is that of the one whose notes are plain.
        let ends_in_note = are_large(&cells[length - 1..], length);
        match without_id {
            Ok(reading) if self.is_named || are_large(rest, length) => Ok(reading),
            Ok(_) => Err(ParseError::LeftOver),
            Err(error) if ends_in_note && rest.len() == 1 => Err(error),
            Err(_) if ends_in_note && with_id.is_err() => with_id,
            Err(EmptyCell) => Err(EmptyCell),
            Err(_) => Err(no_shape()),
        }
    }

    /// Whether the numbers look like the tiles of one larger board, whole or damaged.
    fn is_larger_board(self, cells: &[Cell], size: Size) -> bool {
        let length = cells.len();
        let is_whole = |cells: &[Cell]| {
            let count = cells.len();
            let fits = |width| Size::new(width, count / width).is_ok_and(|it| it.cells() == count);
            (2..=Size::MAX_SIDE).any(fits) && cell::are_distinct(cells, count - 1)
        };
        // The fewer numbers are to spare, the more likely they are distinct by chance.
        match length - size.cells() {
            3.. => cell::are_distinct(cells, length) || is_whole(&cells[1..]),
            _ if self.shape.given.is_some() => false,
            2 if !self.is_named => cell::are_distinct(cells, length),
            1 if self.is_named => false,
            _ => is_whole(cells),
        }
    }
}

/// Whether all of `notes` are too large to be stray tiles of a list of `length` cells.
fn are_large(notes: &[Cell], length: usize) -> bool {
    notes.iter().all(|note| note.value() > Some(length))
}

/// The tiles' own separator is the commonest one, and the weakest of equals.
fn commonest(gaps: &[Gap]) -> Gap {
    let count = |kind: &Gap| gaps[1..].iter().filter(|&gap| gap == kind).count();
    let kinds = [Gap::Bar, Gap::Wrap, Gap::Comma, Gap::Tab, Gap::Space];
    kinds.into_iter().max_by_key(count).unwrap_or_default()
}

/// The stretches of cells that only the tiles' own separator joins.
fn groups(gaps: &[Gap]) -> impl Iterator<Item = Range<usize>> {
    let separator = commonest(gaps);
    Line::split(0..gaps.len(), move |at| gaps[at] != separator)
}

/// The list without the short groups at its ends that a separator of their own sets off, as in
/// `7,1 2 3 0,25`.
fn core(gaps: &[Gap]) -> Range<usize> {
    let mut long: Vec<_> = groups(gaps).collect();
    let longest = long.iter().map(Range::len).max().unwrap_or(0);
    long.retain(|group| 2 * group.len() > longest);
    let (start, end) = (long[0].start, long[long.len() - 1].end);
    let sets_off = |at: usize| {
        let is_own =
            |gap| !matches!(gap, Gap::Row | Gap::Wrap) && !gaps[start + 1..end].contains(&gap);
        gaps.get(at).copied().is_some_and(is_own)
    };
    (if sets_off(start) { start } else { 0 })..(if sets_off(end) { end } else { gaps.len() })
}
