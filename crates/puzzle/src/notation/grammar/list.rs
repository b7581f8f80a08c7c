//! Finds the board in a list of numbers: `[id] tiles [notes]`, flat or in rows.

use std::ops::Range;

use super::shape::Shape;
use super::token::{Gap, Kind, Token, are_distinct};
use crate::{Board, ParseError, Size};

/// Which numbers of a list are no tiles.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Layout {
    /// A name stands before the list.
    pub is_named: bool,
    pub ids: usize,
    pub notes: usize,
}

pub struct Reading {
    pub board: Board,
    /// The place of the first tile.
    pub start: usize,
    /// `None` if the list is only tiles, or punctuation sets them off.
    pub layout: Option<Layout>,
    /// Why the list may mean something else. Only other lines in this layout can lift the doubt.
    pub doubt: Option<ParseError>,
}

impl From<Board> for Reading {
    fn from(board: Board) -> Reading {
        Reading { board, start: 0, layout: None, doubt: None }
    }
}

/// What is known of a list from outside it.
#[derive(Clone, Copy, Default)]
pub struct List {
    pub shape: Shape,
    /// It is a field of a record, and so has no id or notes.
    pub is_field: bool,
    pub is_named: bool,
    /// The layout of the other lines.
    pub known: Option<Layout>,
}

impl List {
    /// Reads `cells`, none of which is a word. Where it `has_margin`, at its start or its end, a
    /// delimiter may stand for an empty cell.
    pub fn read(self, cells: &[Token], has_margin: [bool; 2]) -> Result<Reading, ParseError> {
        let separator = cells[cells.len() - 1].gap;
        if separator == Gap::Space && cells[0].kind != Kind::Empty {
            return self.read_cells(cells);
        }
        if cells.iter().any(|cell| cell.is_blank() && cell.kind != Kind::Empty) {
            if has_margin != [false; 2] && self.shape.exact(cells.len() + 1).is_some() {
                return self.read_cells(cells).or(Err(ParseError::EmptyCell));
            }
            // Beside a written blank, empty cells at the ends or between tabs only lay the text out.
            let is_padding = |at: usize| {
                cells[at].kind == Kind::Empty
                    && (cells[at].gap == Gap::Tab || at == 0 || at + 1 == cells.len())
            };
            let kept = (0..cells.len()).filter(|&at| !is_padding(at));
            return self.read_cells(&Vec::from_iter(kept.map(|at| cells[at])));
        }
        let with_blank = |at: usize| {
            let mut cells = cells.to_vec();
            cells[0].gap = separator;
            cells.insert(at, Token::EMPTY.placed(separator, 0..0));
            self.read_cells(&cells).ok()
        };
        let first = has_margin[0].then(|| with_blank(0)).flatten();
        let last = has_margin[1].then(|| with_blank(cells.len())).flatten();
        let as_written = self.read_cells(cells);
        let is_sound = as_written.as_ref().is_ok_and(|reading| reading.doubt.is_none());
        let is_as_known =
            |reading: &Reading| reading.layout.is_some_and(|it| self.known == Some(it));
        match (first, last) {
            (Some(_), Some(_)) if !is_sound => Err(ParseError::Ambiguous),
            (Some(it), _) | (_, Some(it)) if !is_sound || is_as_known(&it) => Ok(it),
            _ => as_written,
        }
    }

    fn read_cells(mut self, cells: &[Token]) -> Result<Reading, ParseError> {
        if cells[1..].iter().all(|cell| cell.gap == cells[1].gap && cell.gap != Gap::Row) {
            return self.flat(cells);
        }
        let core = if self.is_field { 0..cells.len() } else { core(cells) };
        self.is_named |= core.start > 0;
        let cells = &cells[core.clone()];
        let (separator, lengths) = groups(cells);
        let is_marked = cells[1..].iter().any(|it| it.gap != separator && it.gap >= Gap::Bar);
        // Too few cells for a 3x3 board are more likely rows than a 2x2 board with notes.
        let is_small = (5..9).contains(&cells.len()) && self.shape.exact(cells.len()).is_none();
        let is_even = lengths.iter().all(|&length| length == lengths[0]);
        let may_be_rows = lengths.len() > 1 && (is_even || (is_small && lengths[1] > 1));
        let has_rows = is_marked || (may_be_rows && self.shape.flat(cells).is_err());
        let reading = if has_rows { self.rows(cells, lengths)? } else { self.flat(cells)? };
        Ok(Reading { start: core.start + reading.start, ..reading })
    }

    /// The first row may start with an id, and the last may end with notes.
    fn rows(self, cells: &[Token], mut lengths: Vec<usize>) -> Result<Reading, ParseError> {
        let error = match self.shape.rows(cells, &lengths) {
            Ok(board) => return Ok(board.into()),
            Err(error) => error,
        };
        let (last, width) = (lengths.len() - 1, lengths[0].min(lengths[1]));
        let (ids, notes) =
            (usize::from(lengths[0] == width + 1), lengths[last].saturating_sub(width));
        let layout = Layout { is_named: self.is_named, ids, notes };
        let tiles = ids..cells.len() - notes;
        lengths[0] -= ids;
        lengths[last] -= notes;
        let may_have_more = !self.is_field && notes < tiles.len() && allows_notes(cells, layout);
        let (Ok(board), true) = (self.shape.rows(&cells[tiles.clone()], &lengths), may_have_more)
        else {
            return Err(error);
        };
        // `4 1 2/3 0` may be a 3x2 board that lacks a tile, and `O 1 2/3 0 5` one with a slip.
        let with_first_note = &cells[..cells.len().min(tiles.end + 1)];
        let may_be_wider = (last == 1 || (ids > 0 && notes > 0))
            && are_distinct(with_first_note, with_first_note.len());
        let doubt = (may_be_wider && self.known != Some(layout)).then_some(error);
        Ok(Reading { board, start: ids, layout: Some(layout), doubt })
    }

    /// The board is the known size or the largest square that fits, with at most one id before it.
    pub fn flat(self, cells: &[Token]) -> Result<Reading, ParseError> {
        let length = cells.len();
        let size = self.shape.within(length).filter(|size| size.cells() < length && !self.is_field);
        let Some(size) = size else { return self.shape.flat(cells).map(Reading::from) };
        let spare = length - size.cells();
        let layout = |ids| Layout { is_named: self.is_named, ids, notes: spare - ids };
        let after = |ids: usize| {
            let board = self.shape.flat(&cells[ids..][..size.cells()])?;
            Ok(Reading { board, start: ids, layout: Some(layout(ids)), doubt: None })
        };
        if let Some(ids) = (0..2).find(|&ids| self.known == Some(layout(ids))) {
            return after(ids);
        }
        // A 0 is the blank sooner than a 9 on 3x3.
        let must_be_id = cells[0].value() == size.cells();
        let (reading, doubt) = match (after(0), after(1)) {
            (Ok(_), Ok(with_id)) if !must_be_id => (with_id, Some(ParseError::Ambiguous)),
            (_, Ok(with_id)) if cells[0].is_number() => (with_id, None),
            (Ok(without), _) => {
                (without, (!allows_notes(cells, layout(0))).then_some(ParseError::LeftOver))
            }
            // The fault is that of the reading in which a large number at the end is a note.
            (Err(error), _) if spare == 1 && cells[length - 1].value() > length => {
                return Err(error);
            }
            (_, Err(error)) if cells[length - 1].value() > length => return Err(error),
            (Err(ParseError::EmptyCell), _) => return Err(ParseError::EmptyCell),
            _ => return Err(self.shape.misfit(cells)),
        };
        let larger = self.may_be_larger(cells, spare).then(|| self.shape.misfit(cells));
        Ok(Reading { doubt: larger.or(doubt), ..reading })
    }

    /// Whether the numbers look like the tiles of one larger board, whole or damaged.
    fn may_be_larger(self, cells: &[Token], spare: usize) -> bool {
        let is_whole = |cells: &[Token]| {
            let count = cells.len();
            let fits = |width| Size::new(width, count / width).is_ok_and(|it| it.cells() == count);
            are_distinct(cells, count - 1) && (2..=Size::MAX_SIDE).any(fits)
        };
        // The fewer numbers are to spare, the more likely they are distinct by chance.
        match (spare, self.is_named) {
            (3.., _) => are_distinct(cells, cells.len()) || is_whole(&cells[1..]),
            _ if self.shape.given.is_some() => false,
            (2, false) => are_distinct(cells, cells.len()),
            (1, true) => false,
            _ => is_whole(cells),
        }
    }
}

/// Notes need a label, unless they are too large to be stray tiles.
fn allows_notes(cells: &[Token], Layout { is_named, ids, notes }: Layout) -> bool {
    is_named || ids > 0 || cells.iter().rev().take(notes).all(|note| note.value() > cells.len())
}

/// The tiles' own separator, which is the commonest one and the weakest of equals, and the lengths
/// of the groups of cells that it joins.
fn groups(cells: &[Token]) -> (Gap, Vec<usize>) {
    let mut counts = [0; Gap::Arrow as usize + 1];
    cells[1..].iter().for_each(|cell| counts[cell.gap as usize] += 1);
    let gaps = [Gap::Bar, Gap::Wrap, Gap::Comma, Gap::Tab, Gap::Space];
    let separator = gaps.into_iter().max_by_key(|&gap| counts[gap as usize]).unwrap_or_default();
    (separator, cells.chunk_by(|_, next| next.gap == separator).map(<[_]>::len).collect())
}

/// The list without the short groups at its ends that a separator of their own sets off, as in
/// `7,1 2 3 0,25`.
fn core(cells: &[Token]) -> Range<usize> {
    let (_, lengths) = groups(cells);
    let longest = lengths.iter().copied().max().unwrap_or(0);
    let is_short = |length: &&usize| 2 * **length <= longest;
    let start: usize = lengths.iter().take_while(is_short).sum();
    let end = cells.len() - lengths.iter().rev().take_while(is_short).sum::<usize>();
    let is_own = |gap| {
        !matches!(gap, Gap::Row | Gap::Wrap) && cells[start + 1..end].iter().all(|it| it.gap != gap)
    };
    let sets_off = |at: usize| 0 < at && at < cells.len() && is_own(cells[at].gap);
    (if sets_off(start) { start } else { 0 })..(if sets_off(end) { end } else { cells.len() })
}
