//! A line as cells and words.

use std::ops::Range;

use super::cell::{Cell, has_blank};
use super::tokens::{self, Gap};

/// The most bytes in a line: sixteen times what a 16x16 board needs.
pub const MAX_LINE: usize = 16_384;

/// A line's tokens: token `i` is `cells[i]`, follows `gaps[i]` and is written at `spans[i]`.
#[derive(Default)]
pub struct Line {
    pub number: usize,
    /// The text up to any comment.
    pub text: String,
    comment: String,
    pub cells: Vec<Cell>,
    /// There is one more, for what follows the last token.
    pub gaps: Vec<Gap>,
    spans: Vec<Range<usize>>,
    /// The numbers of delimiters before the first token and after the last.
    pub margins: [usize; 2],
    /// How many more brackets are open than before the line: at its deepest, and at its end.
    pub deepest: isize,
    pub nesting: isize,
}

impl Line {
    pub fn new(number: usize, text: &str) -> Line {
        let mut text = if text.is_ascii() { text.to_owned() } else { tokens::plain(text) };
        let (spans, end) = tokens::spans(&text);
        let (comment, room) = (text.split_off(end), spans.len() + 1);
        let (cells, gaps) = (Vec::with_capacity(room), Vec::with_capacity(room));
        let mut line = Line {
            number,
            comment,
            cells,
            gaps,
            spans: Vec::with_capacity(room),
            ..Line::default()
        };
        let mut passed = 0;
        for span in spans {
            let (gap, delimiters) = Gap::of(&text[passed..span.start]);
            if line.cells.is_empty() {
                line.margins[0] = delimiters;
            } else if delimiters > 1 {
                line.push(Cell::Empty, gap, span.start..span.start);
            }
            passed = span.end;
            line.push(Cell::parse(&text[span.clone()]), gap, span);
        }
        let (gap, delimiters) = Gap::of(&text[passed..]);
        line.gaps.push(gap);
        line.margins[1] = delimiters;
        for byte in text.bytes() {
            match byte {
                b'(' | b'[' | b'{' => line.nesting += 1,
                b')' | b']' | b'}' => line.nesting -= 1,
                _ => continue,
            }
            line.deepest = line.deepest.max(line.nesting);
        }
        line.text = text;
        line.mark_names();
        line
    }

    fn push(&mut self, cell: Cell, gap: Gap, span: Range<usize>) {
        self.cells.push(cell);
        self.gaps.push(gap);
        self.spans.push(span);
    }

    /// The `x` of `x = [..]` is no blank, and the `-` or `1.` that starts an item of a list is no cell.
    fn mark_names(&mut self) {
        for at in self.all() {
            let after = || &self.text[self.spans[at].end..];
            let is_name = match self.cells[at] {
                Cell::Blank if at == 0 && self.spelling(0) == "-" => {
                    self.cells.len() > 9
                        && self.gaps[1] == Gap::Space
                        && has_blank(&self.cells[1..])
                }
                Cell::Blank => {
                    self.gaps[at + 1] == Gap::Fence && after().trim_start().starts_with('=')
                }
                _ => at == 0 && self.spelling(0).ends_with('.') && !after().contains('.'),
            };
            if is_name {
                self.cells[at] = Cell::Word;
            }
        }
    }

    pub fn all(&self) -> Range<usize> {
        0..self.cells.len()
    }

    /// The tokens in `range` that are words.
    pub fn words(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        range.filter(|&at| self.cells[at] == Cell::Word)
    }

    /// How many tokens in `range` are no words.
    pub fn numbers(&self, range: Range<usize>) -> usize {
        range.len() - self.words(range).count()
    }

    /// The stretch between fences that has the most numbers.
    pub fn row(&self) -> Range<usize> {
        let parts = Line::split(self.all(), |at| self.gaps[at] == Gap::Fence);
        parts.max_by_key(|part| self.numbers(part.clone())).unwrap_or_default()
    }

    /// Cuts `range` before each token for which `starts_part` holds.
    pub fn split(
        range: Range<usize>,
        starts_part: impl Fn(usize) -> bool,
    ) -> impl Iterator<Item = Range<usize>> {
        let mut start = range.start;
        let ends =
            (range.start + 1..=range.end).filter(move |&at| at == range.end || starts_part(at));
        ends.map(move |end| std::mem::replace(&mut start, end)..end)
    }

    /// The token after the last is the end of the line.
    pub fn text_before(&self, at: usize) -> &str {
        &self.text[..self.spans.get(at).map_or(self.text.len(), |span| span.start)]
    }

    pub fn text_from(&self, at: usize) -> &str {
        &self.text[self.text_before(at).len()..]
    }

    pub fn spelling(&self, at: usize) -> &str {
        &self.text[self.spans[at].clone()]
    }

    /// The text on each side of the arrow before token `at`.
    pub fn around_arrow(&self, at: usize) -> [&str; 2] {
        let (before, _) = self.text_before(at).rsplit_once('>').expect("an arrow has a head");
        [before.trim_end_matches(['-', '=', '>']), &self.text[before.len() + 1..]]
    }

    /// The first cell of the text before token `at`, without the punctuation around it.
    pub fn label_before(&self, at: usize) -> Option<String> {
        let text = self
            .text_before(at)
            .trim_start_matches([' ', '\t', ',', ';', '|', '(', '[', '{', '\'']);
        let label = match text.strip_prefix('"') {
            Some(quoted) => quoted.replace("\"\"", "\0").split('"').next()?.replace('\0', "\""),
            None => {
                let cell = text.split([',', ';', '|', '\t', '\n']).next()?;
                cell.trim_end_matches([' ', ':', '=', '(', '[', '{', '"', '\'']).to_owned()
            }
        };
        Some(label).filter(|label| !matches!(label.trim(), "" | "-"))
    }

    /// Whether the line is more than punctuation and a comment.
    pub fn has_content(&self) -> bool {
        self.text.contains(char::is_alphanumeric)
    }

    /// Whether the line is empty, or a spreadsheet's row of empty cells.
    pub fn is_empty(&self) -> bool {
        self.comment.is_empty() && self.text.chars().all(|c| " \t,;\"".contains(c))
    }

    pub fn has_number(&self) -> bool {
        self.cells.iter().any(|cell| cell.is_number()) || self.text.starts_with(char::is_numeric)
    }

    /// Whether each word could be a mistyped tile.
    pub fn has_only_short_words(&self) -> bool {
        let mut words = self.words(self.all()).map(|at| self.spelling(at));
        words.all(|word| word.len() <= 2 || word == "NaN" || !word.contains(char::is_alphabetic))
    }

    /// Whether the line has too few numbers to be a mistyped board.
    pub fn is_text(&self) -> bool {
        let words = self.words(self.all()).count();
        let most_numbers = if self.nesting == 0 { words.min(3) } else { 0 };
        words > 0 && self.cells.iter().filter(|it| it.is_tile_number()).nth(most_numbers).is_none()
    }

    /// Whether the line introduces what follows it, as `Case 1:` and `board = [` do.
    pub fn is_heading(&self) -> bool {
        let text = self.text.trim_end();
        match self.cells.contains(&Cell::Word) {
            true => text.ends_with([':', '=', '>', '(', '[', '{']),
            false => text.ends_with(':') && self.cells.len() < 2,
        }
    }

    /// Whether tiles, and nothing else, follow the last bracket or quote.
    pub fn ends_in_tiles(&self) -> bool {
        let mark = self.text.rfind(['(', '[', '{', ')', ']', '}', '"', '\'']).unwrap_or(0);
        let cells = &self.cells[self.spans.partition_point(|span| span.start < mark)..];
        !cells.is_empty() && cells.iter().all(|cell| cell.is_tile_number() || cell.is_blank())
    }

    /// If only numbers follow a `#`, it may be meant as the blank. Gives the smallest, or 0.
    pub fn hash_as_blank(&self) -> Option<usize> {
        let after = Line::new(0, &self.comment.strip_prefix('#')?.replace('#', "z"));
        let numbers: Option<Vec<usize>> = after.cells.iter().map(|cell| cell.value()).collect();
        numbers?.into_iter().min().or((!self.cells.is_empty()).then_some(0))
    }
}
