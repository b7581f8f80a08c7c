//! Cuts a line into tokens.

use super::line::Line;
use super::token::{Gap, Kind, Token, has_blank};

pub fn lex(number: usize, text: &str) -> Line {
    let mut text = if text.is_ascii() { text.to_owned() } else { with_ascii_punctuation(text) };
    let mut line =
        Line { number, tokens: Vec::with_capacity(text.len() / 2 + 1), ..Line::default() };
    let mut lexer = Lexer { text: &text, at: 0, in_quotes: false };
    loop {
        let (gap, delimiters) = lexer.gap(&mut line);
        if line.tokens.is_empty() {
            line.margins[0] = delimiters;
        }
        if lexer.rest().is_empty() {
            (line.last_gap, line.margins[1]) = (gap, delimiters);
            break;
        } else if delimiters > 1 && !line.tokens.is_empty() {
            line.tokens.push(Token::EMPTY.placed(gap, lexer.at..lexer.at));
        }
        line.strongest = line.strongest.max(gap);
        if !lexer.numbers(gap, &mut line) {
            lexer.word(gap, &mut line);
        }
    }
    let end = lexer.text.len();
    if end < text.len() {
        line.comment = text.split_off(end);
    }
    line.text = text;
    if starts_with_bullet(&line) {
        line.tokens[0] = Token::WORD.placed(line.tokens[0].gap, line.tokens[0].span());
        line.words += 1;
    }
    line
}

struct Lexer<'a> {
    /// It is cut off where a comment starts.
    text: &'a str,
    at: usize,
    in_quotes: bool,
}

impl Lexer<'_> {
    fn rest(&self) -> &[u8] {
        &self.text.as_bytes()[self.at..]
    }

    /// Takes numbers of one or two digits for as long as a space or a comma joins them, which is
    /// nearly all of any input. Returns whether there was one.
    fn numbers(&mut self, mut gap: Gap, line: &mut Line) -> bool {
        let (first, length, mut rest) =
            (self.at, self.text.len(), &self.text.as_bytes()[self.at..]);
        let mut passed = first;
        while let Some((value, after)) = short_number(rest) {
            let (next_gap, next) = match after {
                [b' ', next @ ..] => (Gap::Space, next),
                [b',', b' ', next @ ..] | [b',', next @ ..] => (Gap::Comma, next),
                [] | [b'\t' | b'/' | b']', ..] => (Gap::Space, after),
                _ => break,
            };
            passed = length - after.len();
            line.tokens.push(
                Token::new(Kind::Number, value.into()).placed(gap, length - rest.len()..passed),
            );
            (gap, rest) = (next_gap, next);
        }
        self.at = passed;
        passed > first
    }

    fn word(&mut self, gap: Gap, line: &mut Line) {
        let rest = &self.text[self.at..];
        let (word, after) = rest.split_at(word_length(rest));
        let mut token = Token::parse(word);
        // The `x` of `x = [..]` is no blank.
        let is_assigned =
            || after.trim_start().strip_prefix('=').is_some_and(|it| !it.starts_with('>'));
        if token.kind == Kind::Blank && is_assigned() {
            token = Token::WORD;
        }
        line.words += usize::from(token.is_word());
        line.tokens.push(token.placed(gap, self.at..self.at + word.len()));
        self.at += word.len();
    }

    /// Passes the punctuation up to the next token. Returns its gap, and how many delimiters it has.
    fn gap(&mut self, line: &mut Line) -> (Gap, usize) {
        let (mut gap, mut count, mut quotes, mut opened, mut closed) = (Gap::Space, 0, 0, 0, 0);
        loop {
            let starts_comment = match self.rest() {
                [b'#', ..] => !is_in_word(self.text, self.at, line.tokens.last()),
                rest => rest.starts_with(b"//"),
            };
            if starts_comment && !self.in_quotes {
                self.text = &self.text[..self.at];
            }
            let mut mark = Gap::Space;
            match *self.rest() {
                [b' ', ..] => {}
                [b'\t', ..] => mark = Gap::Tab,
                [b',', ..] => mark = Gap::Comma,
                [b'\n', ..] => mark = Gap::Wrap,
                [b';' | b'|', ..] => mark = Gap::Bar,
                [b'/', ..] => mark = Gap::Row,
                [b'-' | b'=', b'>', ..] | [b'-', b'-', b'>', ..] => mark = Gap::Arrow,
                [b':' | b'=' | b'>', ..] => mark = Gap::Fence,
                [quote @ (b'"' | b'\''), ..] => {
                    quotes += 1;
                    self.in_quotes ^= quote == b'"';
                }
                [b'(' | b'[' | b'{', ..] => opened += 1,
                [b')' | b']' | b'}', ..] => closed += 1,
                _ => break,
            }
            line.deepest = line.deepest.max(line.nesting + opened - closed);
            count = if mark > gap { 1 } else { count + usize::from(mark == gap) };
            gap = gap.max(mark);
            self.at += 1;
        }
        line.nesting += opened - closed;
        let delimiters = if matches!(gap, Gap::Tab | Gap::Comma | Gap::Bar) { count } else { 0 };
        match (closed, opened) {
            // Two quotes are those of two quoted cells, as in `"1","2"`.
            (0, 0) if quotes != 1 => (gap, delimiters),
            (0, 0) => (gap.max(Gap::Fence), delimiters),
            (1, 1) => (gap.max(Gap::Row), 0),
            _ => (gap.max(Gap::Fence), 0),
        }
    }
}

/// The one or two digits that start `text` as a number, and the text after them.
#[inline]
pub fn short_number(text: &[u8]) -> Option<(u8, &[u8])> {
    match text {
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9', after @ ..] => {
            Some((10 * (tens - b'0') + (ones - b'0'), after))
        }
        [ones @ b'0'..=b'9', after @ ..] => Some((ones - b'0', after)),
        _ => None,
    }
}

/// The length of the word that starts `text`. A name may be a path or a URL, or have a `#` in it.
fn word_length(text: &str) -> usize {
    let mut letters = 0;
    for (at, byte) in text.bytes().enumerate() {
        let ends = match byte {
            b' ' | b'\t' | b'\n' | b',' | b';' | b'|' | b'"' | b'\'' | b'=' | b'>' => true,
            b'(' | b')' | b'[' | b']' | b'{' | b'}' => true,
            b'/' => {
                letters < 2 && (letters == 0 || !text[at + 1..].starts_with(char::is_alphabetic))
            }
            b'#' => letters == 0,
            b':' => letters < 2 || !text[at..].starts_with("://"),
            b'-' => text[at..].starts_with("->") || text[at..].starts_with("-->"),
            _ => false,
        };
        if ends && at > 0 {
            return at;
        }
        letters += usize::from(byte.is_ascii_alphabetic() && !matches!(byte, b'x' | b'X'));
    }
    text.len()
}

/// Whether the first token is the `-` or `1.` that starts an item of a list, and so no cell.
fn starts_with_bullet(line: &Line) -> bool {
    let [first, rest @ ..] = &line.tokens[..] else { return false };
    match line.spelling(0) {
        "-" => rest.len() >= 9 && rest[0].gap == Gap::Space && has_blank(rest),
        word => first.is_number() && word.ends_with('.') && !line.text_from(1).contains('.'),
    }
}

/// Whether the `#` at `at` starts a word, such as the number of `Korf #1` or a spreadsheet's `#N/A`.
fn is_in_word(text: &str, at: usize, last: Option<&Token>) -> bool {
    let after = &text[at + 1..];
    let is_number = last.is_some_and(|last| last.is_word()) && after.starts_with(char::is_numeric);
    let is_cell = text[..at].ends_with(',') && after.starts_with(char::is_alphanumeric);
    is_number || is_cell || is_spreadsheet_error(&text[at..])
}

/// Whether `text` starts with a value such as `#N/A` or `#DIV/0!`.
pub fn is_spreadsheet_error(text: &str) -> bool {
    let errors = ["#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"];
    errors.iter().any(|error| text.starts_with(error))
}

/// Replaces the punctuation of word processors and drawn boxes.
fn with_ascii_punctuation(text: &str) -> String {
    const ARROWS: &str = "⇒↓⇓⇨⟶⟹⬇⮕";
    let ascii = |symbol| match symbol {
        '│' | '┃' | '║' => '|',
        '\u{2500}'..='\u{257f}' | '–' | '—' | '−' => '-',
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '，' | '、' => ',',
        '\u{feff}' | '\u{200b}' | '\u{fe0f}' => ' ',
        _ if ARROWS.contains(symbol) || ('\u{2794}'..='\u{27be}').contains(&symbol) => '→',
        _ if symbol.is_whitespace() && !symbol.is_ascii() => ' ',
        _ => symbol,
    };
    text.chars().map(ascii).collect::<String>().replace('→', "->")
}
