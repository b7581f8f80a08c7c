//! Cuts a line into cells and words, and notes what stands between them.

use std::{mem::take, ops::Range};

use super::cell::{Cell, has_blank};

/// What stands before a cell, from the weakest separator to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    Space,
    Tab,
    Comma,
    /// A line break inside brackets or quotes.
    Wrap,
    /// `;` or `|`.
    Bar,
    /// `/`, or the turn from one bracketed list to the next.
    Row,
    /// A bracket, a quote, `:` or `=`, which sets a board off from the text around it.
    Fence,
    /// `->`, which leads to a goal.
    Arrow,
}

/// The punctuation since the last cell.
#[derive(Default)]
struct Punctuation {
    strongest: Gap,
    /// How often the strongest delimiter came. Twice makes an empty cell.
    delimiters: usize,
    opened: usize,
    closed: usize,
    quotes: usize,
}

impl Punctuation {
    fn add(&mut self, gap: Gap) {
        if gap > self.strongest {
            (self.strongest, self.delimiters) = (gap, 0);
        }
        let is_delimiter = matches!(gap, Gap::Tab | Gap::Comma | Gap::Bar);
        self.delimiters += usize::from(is_delimiter && gap == self.strongest);
    }

    fn gap(&self) -> Gap {
        self.strongest.max(match (self.closed, self.opened) {
            // Two quotes are those of two quoted cells, as in `"1","2"`.
            (0, 0) if self.quotes != 1 => Gap::Space,
            (1, 1) => Gap::Row,
            _ => Gap::Fence,
        })
    }

    fn empty_cells(&self) -> usize {
        if self.opened + self.closed == 0 { self.delimiters } else { 0 }
    }
}

/// A line's tokens: token `i` is `cells[i]`, follows `gaps[i]` and is written at `spans[i]`.
#[derive(Default)]
pub struct Line {
    pub number: usize,
    /// The text up to any comment.
    pub text: String,
    pub comment: Option<String>,
    pub cells: Vec<Cell>,
    pub gaps: Vec<Gap>,
    spans: Vec<Range<usize>>,
    /// The numbers of delimiters before the first token and after the last.
    pub margins: [usize; 2],
    /// How many more brackets are open than before the line: at its deepest, and at its end.
    pub deepest: isize,
    pub nesting: isize,
    /// The first token after the last bracket or quote.
    pub innermost: usize,
}

impl Line {
    pub fn new(number: usize, text: &str) -> Line {
        let text =
            if text.is_ascii() { text.to_owned() } else { text.chars().map(plain).collect() };
        let most = text.len() / 2 + 1;
        let (cells, gaps) = (Vec::with_capacity(most), Vec::with_capacity(most));
        let mut line =
            Line { number, cells, gaps, spans: Vec::with_capacity(most), ..Line::default() };
        let (mut at, mut passed, mut in_quotes) = (0, Punctuation::default(), false);
        while at < text.len() {
            match text.as_bytes()[at..] {
                [b' ', ..] => {}
                // Nearly every token is one of these two, which need no search for their end.
                [ones @ b'0'..=b'9', b' ' | b',', ..] => {
                    line.push(Cell::Number((ones - b'0').into()), at..at + 1, take(&mut passed));
                }
                [tens @ b'0'..=b'9', ones @ b'0'..=b'9', b' ' | b',', ..] => {
                    let number = 10 * (tens - b'0') + (ones - b'0');
                    line.push(Cell::Number(number.into()), at..at + 2, take(&mut passed));
                    at += 1;
                }
                [b'\t', ..] => passed.add(Gap::Tab),
                [b',', ..] => passed.add(Gap::Comma),
                [b'\n', ..] => passed.add(Gap::Wrap),
                [b';' | b'|', ..] => passed.add(Gap::Bar),
                [b'#', ..] | [b'/', b'/', ..] if !in_quotes && !line.takes_hash(&text, at) => {
                    line.comment = Some(text[at..].to_owned());
                    break;
                }
                [b'/', ..] => passed.add(Gap::Row),
                [b'-' | b'=', b'>', ..] | [b'>', ..] => passed.add(Gap::Arrow),
                [b'-', b'-', b'>', ..] => {}
                [b':' | b'=', ..] => passed.add(Gap::Fence),
                [mark @ (b'(' | b'[' | b'{' | b')' | b']' | b'}' | b'"' | b'\''), ..] => {
                    let (opens, closes) = (b"([{".contains(&mark), b")]}".contains(&mark));
                    passed.opened += usize::from(opens);
                    passed.closed += usize::from(closes);
                    passed.quotes += usize::from(!opens && !closes);
                    in_quotes ^= mark == b'"';
                    line.nesting += isize::from(opens) - isize::from(closes);
                    line.deepest = line.deepest.max(line.nesting);
                    line.innermost = line.cells.len();
                }
                _ => {
                    let span = at..at + word_length(&text[at..]);
                    at = span.end;
                    line.push(Cell::parse(&text[span.clone()]), span, take(&mut passed));
                    continue;
                }
            }
            at += 1;
        }
        line.margins[1] = passed.empty_cells();
        line.text = text;
        line.text.truncate(at);
        line.mark_names();
        line
    }

    #[inline(always)]
    fn push(&mut self, cell: Cell, span: Range<usize>, before: Punctuation) {
        if self.cells.is_empty() {
            self.margins[0] = before.empty_cells();
        } else if before.empty_cells() > 1 {
            self.cells.push(Cell::Empty);
            self.gaps.push(before.gap());
            self.spans.push(span.start..span.start);
        }
        self.cells.push(cell);
        self.gaps.push(before.gap());
        self.spans.push(span);
    }

    /// Whether the `#` at `at` starts a word: the number of `Korf #1`, or a spreadsheet's `#N/A`.
    fn takes_hash(&self, text: &str, at: usize) -> bool {
        let Some(after) = text[at..].strip_prefix('#') else { return false };
        let is_number = after.starts_with(|c: char| c.is_ascii_digit());
        (is_number && self.cells.last() == Some(&Cell::Word))
            || is_spreadsheet_error(&text[at..])
            || (text[..at].ends_with(',') && after.starts_with(char::is_alphanumeric))
    }

    /// The `x` of `x = [..]` is no blank, and the `-` or `1.` that starts an item of a list is no cell.
    fn mark_names(&mut self) {
        for at in self.all() {
            let after = || self.text[self.spans[at].end..].trim_start();
            let is_name = match self.cells[at] {
                Cell::Blank if at == 0 && self.spelling(0) == "-" => {
                    self.cells.len() > 9
                        && self.gaps[1] == Gap::Space
                        && has_blank(&self.cells[1..])
                }
                Cell::Blank => after().starts_with('='),
                Cell::Number(_) => {
                    at == 0 && self.spelling(0).ends_with('.') && !after().contains('.')
                }
                _ => false,
            };
            if is_name {
                self.cells[at] = Cell::Word;
            }
        }
    }

    pub fn spelling(&self, at: usize) -> &str {
        &self.text[self.spans[at].clone()]
    }

    pub fn text_from(&self, at: usize) -> &str {
        &self.text[self.spans[at].start..]
    }

    /// The tokens in `range` that are words.
    pub fn words(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        range.filter(|&at| self.cells[at] == Cell::Word)
    }

    pub fn all(&self) -> Range<usize> {
        0..self.cells.len()
    }

    /// Whether the line has too few numbers to be a mistyped board.
    pub fn is_text(&self) -> bool {
        let words = self.words(self.all()).count();
        let numbers = || self.cells.iter().filter(|cell| cell.is_tile_number()).count();
        words > 0 && numbers() <= if self.nesting == 0 { words.min(3) } else { 0 }
    }

    /// Whether the line introduces what follows it, as `Case 1:` and `board = [` do.
    pub fn is_heading(&self) -> bool {
        let text = self.text.trim_end();
        text.ends_with(':')
            || (text.ends_with(['=', '(', '[', '{']) && self.cells.contains(&Cell::Word))
    }

    /// If only numbers follow a `#`, it may be meant as the blank. Gives the smallest, or 0.
    pub fn hash_as_blank(&self) -> Option<usize> {
        let after = Line::new(0, &self.comment.as_ref()?.strip_prefix('#')?.replace('#', "z"));
        let numbers: Option<Vec<usize>> = after.cells.iter().map(|cell| cell.value()).collect();
        numbers?.into_iter().min().or((!self.cells.is_empty()).then_some(0))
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

    /// The first cell of the text before token `at`, without the punctuation around it.
    pub fn label_before(&self, at: usize) -> Option<String> {
        let end = self.spans.get(at).map_or(self.text.len(), |span| span.start);
        let text =
            self.text[..end].trim_start_matches([' ', '\t', ',', ';', '|', '(', '[', '{', '\'']);
        let label = match text.strip_prefix('"') {
            Some(quoted) => quoted.replace("\"\"", "\0").split('"').next()?.replace('\0', "\""),
            None => {
                let cell = text.split([',', ';', '|', '\t', '\n']).next()?;
                cell.trim_end_matches([' ', ':', '=', '(', '[', '{', '"', '\'']).to_owned()
            }
        };
        Some(label).filter(|label| !matches!(label.trim(), "" | "-"))
    }
}

/// Whether `text` starts with a value such as `#N/A` or `#DIV/0!`.
pub fn is_spreadsheet_error(text: &str) -> bool {
    ["#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"]
        .iter()
        .any(|error| text.starts_with(error))
}

/// The length of the word that starts `text`. A name may be a path or a URL, or have a `#` in it.
fn word_length(text: &str) -> usize {
    let mut letters = 0;
    for (at, &byte) in text.as_bytes().iter().enumerate() {
        let ends = match byte {
            b'0'..=b'9' => false,
            b'/' => {
                letters < 2 && (letters == 0 || !text[at + 1..].starts_with(char::is_alphabetic))
            }
            b'#' => letters == 0,
            b':' => letters < 2 || !text[at..].starts_with("://"),
            b'-' => text[at..].starts_with("->") || text[at..].starts_with("-->"),
            _ => b" \t\n,;|()[]{}\"'=>".contains(&byte),
        };
        if ends && at > 0 {
            return at;
        }
        letters += usize::from(byte.is_ascii_alphabetic() && !b"xX".contains(&byte));
    }
    text.len()
}

/// The ASCII for the punctuation of word processors and drawn boxes.
fn plain(symbol: char) -> char {
    match symbol {
        '│' | '┃' | '║' => '|',
        '\u{2500}'..='\u{257f}' | '–' | '—' | '−' => '-',
        '→' | '⇒' => '>',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '，' | '、' => ',',
        '\u{feff}' | '\u{200b}' => ' ',
        _ if symbol.is_whitespace() && !symbol.is_ascii() => ' ',
        _ => symbol,
    }
}
