//! Cuts a line into numbers, blanks and words, and notes what stands between them.

use std::{hint::select_unpredictable, ops::Range};

use crate::Size;

/// The bits of [`Token::gap`]. Spaces alone set none.
pub mod gap {
    pub const COMMA: u8 = 1;
    pub const TAB: u8 = 2;
    /// `;` or `|`.
    pub const SEMICOLON: u8 = 4;
    /// A quote, a bracket, `:` or `=`, which sets a board off from the text around it.
    pub const FENCE: u8 = 8;
    /// `/`, the turn from one bracketed list to the next, or `;` between lists.
    pub const ROW: u8 = 16;
    /// A line break inside brackets or quotes.
    pub const WRAP: u8 = 32;
    /// Whatever ends a cell of a table.
    pub const CELL: u8 = COMMA | TAB | SEMICOLON;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Number,
    /// `x`, `_`, `.` or `-`.
    Blank,
    /// A cell of a table with nothing in it.
    Empty,
    Word,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    /// What stands between this token and the one before.
    pub gap: u8,
    /// A number's value, saturated; otherwise 0.
    pub value: u32,
    pub start: u16,
    pub end: u16,
}

impl Token {
    pub const EMPTY: Token = Token { kind: Kind::Empty, gap: 0, value: 0, start: 0, end: 0 };

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    /// Whether this is a number that some board has.
    pub fn is_small_number(&self) -> bool {
        self.kind == Kind::Number && self.value as usize <= Size::MAX_SIDE.pow(2)
    }

    pub fn starts_row(&self) -> bool {
        self.gap & gap::ROW != 0
    }
}

/// The numbers of empty cells before a line's first token and after its last.
#[derive(Clone, Copy, Default)]
pub struct Margins {
    pub left: usize,
    pub right: usize,
}

/// A line and its tokens.
pub struct Line<'a> {
    /// The line without a comment at its end.
    pub text: &'a [u8],
    pub tokens: &'a [Token],
    pub margins: Margins,
    /// Opening brackets less closing ones.
    pub nesting: isize,
    pub in_quotes: bool,
    /// Where the tokens after the last bracket or quote start.
    pub innermost: usize,
    /// Every kind of gap between two tokens.
    pub gaps: u8,
    pub words: usize,
}

/// What was passed since the last token.
#[derive(Clone, Copy, Default)]
struct Between {
    gap: u8,
    delimiters: usize,
    closed: bool,
    named: bool,
}

impl Between {
    fn delimit(&mut self, delimiter: u8) {
        // A tab beside another delimiter, or beside a line break, only lays the text out.
        if self.gap & gap::CELL == gap::TAB && delimiter != gap::TAB {
            (self.gap, self.delimiters) = (self.gap & !gap::TAB, 0);
        }
        if delimiter != gap::TAB || self.gap & (gap::COMMA | gap::SEMICOLON | gap::WRAP) == 0 {
            self.gap |= delimiter;
            self.delimiters += 1;
        }
    }
}

const ENDS_TOKEN: [bool; 256] = {
    let (mut table, separators, mut at) = ([false; 256], b" \t\n,;|/()[]{}\"':=#", 0);
    while at < separators.len() {
        table[separators[at] as usize] = true;
        at += 1;
    }
    table
};

impl<'a> Line<'a> {
    /// Cuts up `text`, which is at most `u16::MAX` bytes long, using `tokens` for storage.
    pub fn new(mut text: &'a [u8], tokens: &'a mut Vec<Token>) -> Line<'a> {
        tokens.clear();
        let (mut nesting, mut in_quotes, mut innermost) = (0, false, 0);
        let (mut margins, mut gaps, mut words) = (Margins::default(), 0, 0);
        let mut between = Between::default();
        let mut at = 0;
        while let Some(&byte) = text.get(at) {
            if !ENDS_TOKEN[byte as usize] {
                let mut token = read_token(text, at);
                token.gap = between.gap;
                if tokens.is_empty() {
                    margins.left = between.delimiters;
                } else {
                    gaps |= token.gap;
                    if between.delimiters > 1 && !token.starts_row() {
                        tokens.push(Token {
                            kind: Kind::Empty,
                            value: 0,
                            end: token.start,
                            ..token
                        });
                    }
                }
                words += usize::from(token.is_word());
                tokens.push(token);
                between = Between::default();
                at = read_spaced_tiles(text, token.end as usize, tokens);
                continue;
            }
            let next = text.get(at + 1).copied().unwrap_or(b' ');
            match byte {
                b',' => between.delimit(gap::COMMA),
                b'\t' => between.delimit(gap::TAB),
                b';' | b'|' => between.delimit(gap::SEMICOLON),
                b'\n' => between.gap |= gap::WRAP,
                // The `#` of `Korf #1` belongs to the name.
                b'#' if in_quotes || (next.is_ascii_digit() && words > 0) => {}
                // A spreadsheet's `#N/A` is a cell.
                b'#' if next != b' ' && text[..at].ends_with(b",") => {}
                b'#' => text = &text[..at],
                b'/' if next == b'/' && !in_quotes => text = &text[..at],
                b'/' => between.gap |= gap::ROW,
                b'(' | b'[' | b'{' => {
                    (nesting, innermost) = (nesting + 1, tokens.len());
                    between.gap = match between.closed && !between.named {
                        true => gap::ROW,
                        false => between.gap | gap::FENCE,
                    };
                }
                b')' | b']' | b'}' => {
                    (nesting, innermost) = (nesting - 1, tokens.len());
                    (between.gap, between.closed) = (between.gap | gap::FENCE, true);
                }
                b'"' => {
                    (in_quotes, innermost) = (!in_quotes, tokens.len());
                    between.gap |= gap::FENCE;
                }
                b'\'' | b':' | b'=' => {
                    (between.gap, between.named) = (between.gap | gap::FENCE, true)
                }
                _ => {}
            }
            at += 1;
        }
        margins.right = if between.closed { 0 } else { between.delimiters };
        if gaps & gap::SEMICOLON != 0 && mark_semicolon_rows(tokens) {
            gaps |= gap::ROW;
        }
        Line { text, tokens, margins, nesting, in_quotes, innermost, gaps, words }
    }

    /// A token as it was written.
    pub fn spelling(&self, token: &Token) -> &'a [u8] {
        &self.text[token.start as usize..token.end as usize]
    }

    /// The first cell of the text before `token`, without the punctuation around it.
    pub fn label_before(&self, token: &Token) -> Option<String> {
        let text = &self.text[..token.start as usize];
        let first = text.iter().position(|byte| !b" \t,;|([{'".contains(byte))?;
        let text = String::from_utf8_lossy(&text[first..]);
        let label = match text.strip_prefix('"') {
            // Inside the quotes of CSV, a quote is doubled.
            Some(quoted) => quoted.replace("\"\"", "\0").split('"').next()?.replace('\0', "\""),
            None => {
                let cell = text.split([',', ';', '|', '\t', '\n']).next()?;
                cell.trim_end_matches([' ', ':', '=', '(', '[', '{', '"', '\'']).to_owned()
            }
        };
        Some(label).filter(|label| !label.trim().is_empty())
    }
}

/// A fast lane for most of any input: numbers of one or two digits, with single spaces around
/// them. It does not branch on their lengths, which are unpredictable. Returns where it stopped.
fn read_spaced_tiles(text: &[u8], mut at: usize, tokens: &mut Vec<Token>) -> usize {
    while let Some(&[b' ', first @ b'0'..=b'9', second, third]) = text[at..].first_chunk() {
        let is_long = second.is_ascii_digit();
        if select_unpredictable(is_long, third, second) != b' ' {
            break;
        }
        let (first, second) = (u32::from(first - b'0'), u32::from(second.wrapping_sub(b'0')));
        let value = select_unpredictable(is_long, 10 * first + second, first);
        let start = at as u16 + 1;
        at += 2 + usize::from(is_long);
        tokens.push(Token { kind: Kind::Number, gap: 0, value, start, end: at as u16 });
    }
    at
}

fn read_token(text: &[u8], start: usize) -> Token {
    let (mut end, mut value) = (start, 0u32);
    while let Some(digit @ b'0'..=b'9') = text.get(end) {
        value = value.saturating_mul(10).saturating_add(u32::from(digit - b'0'));
        end += 1;
    }
    let digits_end = end;
    while text.get(end).is_some_and(|&byte| !ENDS_TOKEN[byte as usize]) {
        end += 1;
    }
    let (kind, value) = match (digits_end > start, &text[digits_end..end]) {
        // Data frames write whole numbers as `7.0` in a column that has an empty cell.
        (true, b"" | b".0" | b".00") => (Kind::Number, value),
        // The `x` of `x = [..]` is a name.
        _ if text[end..].trim_ascii_start().starts_with(b"=") => (Kind::Word, 0),
        (false, mark) if mark.len() <= 2 && mark.iter().all(|&byte| is_blank_mark(byte)) => {
            (Kind::Blank, 0)
        }
        _ => (Kind::Word, 0),
    };
    Token { kind, gap: 0, value, start: start as u16, end: end as u16 }
}

pub fn is_blank_mark(byte: u8) -> bool {
    b"xX_.-".contains(&byte)
}

/// The stretches of `range` between the gaps that have any of the bits of `separator`.
pub fn fields(
    tokens: &[Token],
    range: Range<usize>,
    separator: u8,
) -> impl Iterator<Item = Range<usize>> {
    let mut end = range.start;
    tokens[range].chunk_by(move |_, next| next.gap & separator == 0).map(move |field| {
        end += field.len();
        end - field.len()..end
    })
}

/// Semicolons end rows if two lists meet at one, and otherwise the cells of a table.
fn mark_semicolon_rows(tokens: &mut [Token]) -> bool {
    let inside = |token: &Token| token.gap & (gap::SEMICOLON | gap::FENCE) == 0;
    let lists_meet = tokens.windows(4).any(|around| {
        around[2].gap & (gap::SEMICOLON | gap::FENCE) == gap::SEMICOLON
            && inside(&around[1])
            && inside(&around[3])
            && !around.iter().any(Token::is_word)
    });
    for at in (1..tokens.len()).filter(|_| lists_meet) {
        let ends_row = tokens[at].gap & (gap::SEMICOLON | gap::FENCE) == gap::SEMICOLON;
        if ends_row && !tokens[at - 1].is_word() && !tokens[at].is_word() {
            tokens[at].gap = gap::ROW;
        }
    }
    lists_meet
}
