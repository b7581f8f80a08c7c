//! Finds the board on a line of the form `[label] board [notes]`.

use std::ops::Range;

use super::{
    ParseError, cells,
    error::excerpt,
    packed,
    tokens::{Kind, Line, Token, fields, gap},
};
use crate::{Board, BoardError, Size};

const FEWEST_CELLS: usize = 4;

/// How many numbers stand before and after the tiles with nothing to set them apart.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Layout {
    ids: usize,
    notes: usize,
}

struct Reading {
    board: Board,
    layout: Layout,
}

/// Reads line after line. Of two ways to read one, it takes the layout of the line before.
pub struct OneLine {
    given: Option<Size>,
    previous: Option<Layout>,
}

impl OneLine {
    pub fn new(given: Option<Size>) -> OneLine {
        OneLine { given, previous: None }
    }

    /// The words of the line that are meant as packed boards.
    pub fn packed<'a>(&self, line: &'a Line) -> impl Iterator<Item = &'a Token> + use<'a> {
        // Beside a list of tiles, a long number is only a note.
        let is_list = line.tokens.iter().filter(|token| token.is_small_number()).nth(5).is_some();
        let is_list = is_list || line.gaps & gap::ROW != 0;
        let (alone, given) = (line.tokens.len() == 1, self.given);
        let candidates = if is_list { &[] } else { line.tokens };
        candidates.iter().filter(move |token| packed::is_packed(line.spelling(token), alone, given))
    }

    /// The label and the board of a line that has tokens.
    pub fn read(&mut self, line: &Line) -> (Option<String>, Result<Board, ParseError>) {
        let tokens = line.tokens;
        let is_bare = line.words == 0 && line.gaps & (gap::ROW | gap::FENCE) == 0;
        if is_bare
            && line.margins.left + line.margins.right == 0
            && let Ok(size) = cells::flat_size(tokens.len(), self.given)
            && let Ok(board) = cells::board(size, tokens)
        {
            self.previous = Some(Layout::default());
            return (None, Ok(board));
        }

        let mut packed = self.packed(line);
        if let Some(word) = packed.next() {
            let board = match packed.next() {
                None => packed::read(line.spelling(word), self.given),
                Some(_) => Err(ParseError::SeveralBoards),
            };
            return (line.label_before(word), board);
        }

        let list = narrow(tokens);
        match self.read_list(line, list.clone()) {
            Ok(Reading { board, layout }) => {
                self.previous = Some(layout);
                // In `name.txt 3 ..` the 3 is the size, and in `Puzzle 3 ..` part of the name.
                let is_size = list.start == 1
                    && tokens[1].value as usize == board.size().width()
                    && !line.spelling(&tokens[0]).iter().all(u8::is_ascii_alphabetic);
                let first = list.start + if is_size { 0 } else { layout.ids };
                (line.label_before(&tokens[first]), Ok(board))
            }
            Err(error) => match self.mistyped(line).filter(|_| !is_repeat(&error)) {
                Some(word) => (None, Err(ParseError::NotATile(excerpt(line.spelling(word))))),
                None => {
                    (tokens.get(list.start).and_then(|first| line.label_before(first)), Err(error))
                }
            },
        }
    }

    /// A word that stands where a tile belongs.
    fn mistyped<'a>(&self, line: &Line<'a>) -> Option<&'a Token> {
        let tokens = line.tokens;
        let fills_board = line.words == 1 && cells::flat_size(tokens.len(), self.given).is_ok();
        let first = tokens.iter().position(Token::is_small_number)?;
        let last = tokens.iter().rposition(Token::is_small_number)?;
        let suspects = if fills_board { tokens } else { &tokens[first..last] };
        suspects.iter().find(|token| token.is_word())
    }

    /// Reads the tokens at `range`, in which an empty cell may be the blank or mean nothing.
    fn read_list(&self, line: &Line, range: Range<usize>) -> Result<Reading, ParseError> {
        let list = &line.tokens[range.clone()];
        let cut_at = |at: usize| at > 0 && line.tokens.get(at).is_some_and(Token::starts_row);
        if list.is_empty() || cut_at(range.start) || cut_at(range.end) {
            let word = line.tokens.iter().find(|token| token.is_word()).unwrap_or(&line.tokens[0]);
            return Err(ParseError::NotATile(excerpt(line.spelling(word))));
        }
        let read = |list: &[Token]| match list.iter().skip(1).any(Token::starts_row) {
            true => self.rows(list, range.start > 0),
            false => self.flat(line, list, &range),
        };
        let as_written = read(list);
        let is_table = list.last().is_some_and(|last| last.gap & gap::CELL != 0);
        if !is_table
            || as_written
                .as_ref()
                .is_ok_and(|reading| self.previous.is_none_or(|layout| layout == reading.layout))
        {
            return as_written;
        }
        let blank_first = (line.margins.left > 0 && range.start == 0)
            .then(|| read(&[&[Token::EMPTY], list].concat()).ok().filter(|it| it.layout.ids == 0));
        let blank_last = (line.margins.right > 0 && range.end == line.tokens.len())
            .then(|| read(&[list, &[Token::EMPTY]].concat()).ok());
        match (as_written, blank_first.flatten(), blank_last.flatten()) {
            (_, _, Some(reading))
                if self.previous == Some(reading.layout) && reading.layout.ids > 0 =>
            {
                Ok(reading)
            }
            (Ok(reading), ..) => Ok(reading),
            (_, Some(first), Some(last)) if first.board != last.board => Err(ParseError::Ambiguous),
            (_, Some(reading), _) | (_, _, Some(reading)) => Ok(reading),
            (Err(error), None, None) => {
                let filled: Vec<Token> =
                    list.iter().copied().filter(|token| token.kind != Kind::Empty).collect();
                read(&filled).map_err(|_| error)
            }
        }
    }

    /// Rows on one line. The first may start with an id, and then the last may end with notes.
    fn rows(&self, list: &[Token], labelled: bool) -> Result<Reading, ParseError> {
        let mut lengths: Vec<usize> =
            fields(list, 0..list.len(), gap::ROW).map(|row| row.len()).collect();
        let as_written = cells::size_of_rows(lengths.iter().copied(), self.given);
        let (width, last) = (lengths[1], lengths.len() - 1);
        let ids = usize::from(lengths[0] == width + 1);
        let notes = if labelled || ids > 0 { lengths[last].saturating_sub(width) } else { 0 };
        lengths[0] -= ids;
        lengths[last] -= notes;
        let board = cells::size_of_rows(lengths.into_iter(), self.given)
            .and_then(|size| cells::board(size, &list[ids..list.len() - notes]))
            .map_err(|error| as_written.err().unwrap_or(error))?;
        Ok(Reading { board, layout: Layout { ids, notes } })
    }

    /// A flat list: the given size or the largest square that fits, perhaps between other numbers.
    fn flat(
        &self,
        line: &Line,
        list: &[Token],
        range: &Range<usize>,
    ) -> Result<Reading, ParseError> {
        let count = list.len();
        let no_shape = match cells::flat_size(count, self.given) {
            Ok(size) if !has_further_tiles(line, size, 3) => {
                return Ok(Reading { board: cells::board(size, list)?, layout: Layout::default() });
            }
            Ok(_) => return Err(ParseError::NoShape(line.tokens.len())),
            Err(error) => error,
        };
        if list.iter().skip(1).any(|token| token.gap & gap::WRAP != 0) {
            let rows = fields(list, 0..count, gap::WRAP).map(|row| row.len());
            let size = cells::size_of_rows(rows, self.given).map_err(|_| no_shape)?;
            return Ok(Reading { board: cells::board(size, list)?, layout: Layout::default() });
        }
        let side = count.isqrt();
        let square = Size::new(side, side).ok().filter(|_| count + 1 < (side + 1).pow(2));
        let fits = |size: &Size| (size.cells()..2 * size.cells()).contains(&count);
        let Some(size) = self.given.or(square).filter(fits) else { return Err(no_shape) };

        let read = |ids: usize| {
            let layout = Layout { ids, notes: count - size.cells() - ids };
            let board = cells::board(size, &list[ids..][..size.cells()])?;
            Ok::<_, ParseError>(Reading { board, layout })
        };
        let is_familiar = |reading: &Reading| self.previous == Some(reading.layout);
        let labelled = range.start > 0;
        // Without a label, a number after the tiles must be too large to be a stray one.
        let ends_in_length = count == size.cells() + 1
            && list[count - 1].value as usize > count
            && self.previous.is_none_or(|layout| layout.ids == 0);
        let after_id = read(1).and_then(|reading| match list[0].kind {
            Kind::Number => Ok(reading),
            _ => Err(no_shape.clone()),
        });
        let at_start = read(0).ok().filter(|it| labelled || ends_in_length || is_familiar(it));
        let reading = match (after_id, at_start) {
            (Ok(reading), _) if is_familiar(&reading) => reading,
            (_, Some(reading)) if is_familiar(&reading) => reading,
            (Ok(_), Some(_)) => return Err(ParseError::Ambiguous),
            (Ok(reading), None) | (Err(_), Some(reading)) => reading,
            (Err(error), None) => {
                let has_id = self
                    .previous
                    .is_some_and(|it| it.ids + it.notes + size.cells() == count && it.ids > 0);
                let has_notes = list[count - 1].value as usize > count + 1 && !labelled;
                return Err(if has_id || has_notes { error } else { no_shape });
            }
        };
        let is_rectangle = (2..=Size::MAX_SIDE)
            .any(|width| Size::new(width, count / width).is_ok_and(|size| size.cells() == count));
        let suspicious = match self.given.is_some() || labelled || is_familiar(&reading) {
            true => 3,
            false if is_rectangle && list.iter().all(|token| (token.value as usize) < count) => 1,
            false => 2,
        };
        if has_further_tiles(line, size, suspicious) { Err(no_shape) } else { Ok(reading) }
    }
}

/// A repeated tile among the right number of cells is the cause, whatever words are around.
fn is_repeat(error: &ParseError) -> bool {
    matches!(error, ParseError::Board(BoardError::Repeated { .. }))
}

/// Whether the line's numbers look like the tiles of one board with `extra` or more cells beyond
/// `size`: all differ, and none is too large for it.
fn has_further_tiles(line: &Line, size: Size, extra: usize) -> bool {
    let count = line.tokens.len();
    let cells =
        || line.tokens.iter().filter(|token| matches!(token.kind, Kind::Number | Kind::Blank));
    if count < size.cells() + extra || cells().any(|cell| cell.value as usize > count) {
        return false;
    }
    let mut values: Vec<u32> = cells().map(|cell| cell.value).collect();
    values.sort_unstable();
    values.len() >= size.cells() + extra && values.windows(2).all(|pair| pair[0] != pair[1])
}

/// The tokens that hold the board: at each level of punctuation the one field that is long
/// enough, if there is just one, and within that the longest stretch without a word.
fn narrow(tokens: &[Token]) -> Range<usize> {
    let mut range = 0..tokens.len();
    for separator in [gap::FENCE, gap::TAB, gap::SEMICOLON, gap::COMMA] {
        let is_cell = |token: &&Token| matches!(token.kind, Kind::Number | Kind::Blank);
        let mut long = fields(tokens, range.clone(), separator).filter(|field| {
            tokens[field.clone()].iter().filter(is_cell).nth(FEWEST_CELLS - 1).is_some()
        });
        if let (Some(field), None) = (long.next(), long.next()) {
            range = field;
        }
    }
    let (mut start, mut longest) = (range.start, range.start..range.start);
    for stretch in tokens[range].split(Token::is_word) {
        if stretch.len() > longest.len() {
            longest = start..start + stretch.len();
        }
        start += stretch.len() + 1;
    }
    longest
}
