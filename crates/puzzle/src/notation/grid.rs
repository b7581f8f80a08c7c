//! Collects the lines that may be the rows of one board.

use super::{
    Entry, ParseError, cells,
    error::excerpt,
    tokens::{Kind, Line, Margins, Token, gap},
};
use crate::{Board, Size};

/// From this many cells on, a line is more likely a board, whole or damaged, than a row.
pub const LONG_ROW: usize = 8;

/// A line that could be a row.
pub struct Row<'a> {
    line: &'a Line<'a>,
    /// The tokens after a name such as `board = [`.
    cells: &'a [Token],
    values: Values,
}

impl<'a> Row<'a> {
    pub fn new(line: &'a Line<'a>) -> Option<Row<'a>> {
        let tokens = line.tokens;
        let is_fenced = |token: &Token| token.gap & gap::FENCE != 0;
        let mut cells = tokens;
        if line.gaps & gap::FENCE != 0 && tokens[0].is_word() {
            cells = &tokens[tokens.iter().rposition(is_fenced)?..];
        }
        // Each cell of a row may be in quotes, but a row has no other punctuation.
        let is_uneven =
            |pair: &[Token]| pair[1].starts_row() || is_fenced(&pair[1]) != is_fenced(&cells[1]);
        let is_punctuated =
            line.gaps & (gap::ROW | gap::FENCE) != 0 && cells.windows(2).any(is_uneven);
        let is_short =
            cells.iter().filter(|cell| cell.kind != Kind::Empty).nth(Size::MAX_SIDE).is_none();
        (is_short && !is_punctuated && !(cells.len() == 1 && tokens.len() > 1)).then(|| Row {
            line,
            cells,
            values: Values::of(cells),
        })
    }

    pub fn is_named(&self) -> bool {
        self.cells.len() < self.line.tokens.len()
    }

    /// The first cell that is not a tile.
    pub fn word(&self) -> Option<&Token> {
        self.cells.iter().take_while(|_| self.line.words > 0).find(|cell| cell.is_word())
    }
}

/// A set of tiles.
#[derive(Clone, Copy, Default)]
struct Values([u64; 4]);

impl Values {
    fn of(cells: &[Token]) -> Values {
        let mut values = Values::default();
        for cell in cells.iter().filter(|cell| cell.value < 256 && !cell.is_word()) {
            values.0[cell.value as usize / 64] |= 1 << (cell.value % 64);
        }
        values
    }

    fn combine(self, other: Values, operation: fn(u64, u64) -> u64) -> Values {
        Values(std::array::from_fn(|word| operation(self.0[word], other.0[word])))
    }

    fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }
}

/// The rows so far.
#[derive(Default)]
pub struct Grid {
    given: Option<Size>,
    /// What the first line means if no other joins it.
    alone: Option<Entry>,
    name: Option<String>,
    cells: Vec<Token>,
    rows: Vec<(usize, Margins)>,
    values: Values,
    mistyped: Option<String>,
}

impl Grid {
    pub fn new(given: Option<Size>) -> Grid {
        Grid { given, ..Grid::default() }
    }

    /// The length of the longest row, and the number of rows.
    pub fn shape(&self) -> (usize, usize) {
        (self.rows.iter().map(|row| row.0).max().unwrap_or(0), self.rows.len())
    }

    /// Whether `row`, which may also be a board by itself, continues this grid.
    pub fn is_continued_by(&self, row: &Row, is_board: bool) -> bool {
        let (width, height) = self.shape();
        let length = row.cells.len();
        // A slip repeats one tile, and the next board most of them.
        let repeats = self.values.combine(row.values, |a, b| a & b).len();
        if height == 0 || row.is_named() || (repeats > 1 && 2 * repeats > length) {
            return false;
        }
        length == width || !(self.looks_whole() || (is_board && length >= LONG_ROW))
    }

    /// Adds a row. `alone` is the line's meaning by itself.
    pub fn push(&mut self, row: &Row, alone: Entry) {
        if self.alone.is_none() {
            self.alone = Some(alone);
            self.name = row.is_named().then(|| row.line.label_before(&row.cells[0])).flatten();
        }
        if self.mistyped.is_none() {
            self.mistyped = row.word().map(|word| excerpt(row.line.spelling(word)));
        }
        self.cells.extend_from_slice(row.cells);
        self.rows.push((row.cells.len(), row.line.margins));
        self.values = self.values.combine(row.values, |a, b| a | b);
    }

    /// Whether the rows so far look like all of a board, right or wrong.
    pub fn looks_whole(&self) -> bool {
        let (width, height) = self.shape();
        let has_fault = self.mistyped.is_some() || self.values.len() < self.cells.len();
        let all_within = |count: usize| self.cells.iter().all(|cell| cell.value as usize <= count);
        match (&self.alone, self.given) {
            (None, _) => false,
            (Some(_), Some(size)) => {
                height >= size.height() || width + 1 >= size.cells().max(size.width() + 2)
            }
            (Some(alone), None) if height == 1 => {
                let lacks_one = cells::flat_size(width + 1, None).is_ok() && all_within(width + 1);
                width >= LONG_ROW && (alone.board.is_ok() || has_fault || lacks_one)
            }
            (Some(_), None) => height == width && (has_fault || all_within(width * height)),
        }
    }

    /// Ends the grid, if one is open.
    pub fn finish(&mut self) -> Option<Entry> {
        let mut entry = self.alone.take()?;
        let (name, mistyped) = (self.name.take(), self.mistyped.take());
        if self.rows.len() > 1 {
            entry.label = name;
            entry.board = match mistyped {
                Some(word) => Err(ParseError::NotATile(word)),
                None => self.board(),
            };
        }
        self.cells.clear();
        self.rows.clear();
        self.values = Values::default();
        Some(entry)
    }

    fn board(&mut self) -> Result<Board, ParseError> {
        let (width, _) = self.shape();
        let blanks = self.cells.iter().filter(|cell| cell.value == 0).count();
        let indent = self.rows.iter().map(|row| row.1.left).min().unwrap_or(0);
        let mut start = 0;
        // An empty cell is the blank if there is no other, and padding otherwise.
        for (length, margins) in &mut self.rows {
            if blanks > 1 {
                let padding =
                    self.cells.extract_if(start..start + *length, |cell| cell.kind == Kind::Empty);
                *length -= padding.count();
            } else if blanks == 0
                && *length + 1 == width
                && (margins.left > indent || margins.right > 0)
            {
                self.cells.insert(
                    if margins.left > indent { start } else { start + *length },
                    Token::EMPTY,
                );
                *length += 1;
            }
            start += *length;
        }
        let size = cells::size_of_rows(self.rows.iter().map(|row| row.0), self.given)?;
        cells::board(size, &self.cells)
    }
}
