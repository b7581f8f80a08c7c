//! Finds the tokens of a text, and the punctuation between them.

use std::ops::Range;

use super::cell::Cell;

/// What stands before a token, from the weakest separator to the strongest.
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
    /// `->` or `=>`.
    Arrow,
}

impl Gap {
    /// The gap that `punctuation` makes, and how many delimiters it has. Two make an empty cell.
    pub fn of(punctuation: &str) -> (Gap, usize) {
        let count = |marks: &[u8]| punctuation.bytes().filter(|byte| marks.contains(byte)).count();
        let (gap, delimiters) = match punctuation {
            "" | " " | "  " => return (Gap::Space, 0),
            "\t" => return (Gap::Tab, 1),
            "," | ", " => return (Gap::Comma, 1),
            _ if punctuation.contains("->") || punctuation.contains("=>") => (Gap::Arrow, 0),
            _ if count(b":=>") > 0 => (Gap::Fence, 0),
            _ if count(b"/") > 0 => (Gap::Row, 0),
            _ if count(b";|") > 0 => (Gap::Bar, count(b";|")),
            _ if count(b"\n") > 0 => (Gap::Wrap, 0),
            _ if count(b",") > 0 => (Gap::Comma, count(b",")),
            _ if count(b"\t") > 0 => (Gap::Tab, count(b"\t")),
            _ => (Gap::Space, 0),
        };
        match (count(b")]}"), count(b"([{")) {
            // Two quotes are those of two quoted cells, as in `"1","2"`.
            (0, 0) if count(b"\"'") != 1 => (gap, delimiters),
            (0, 0) => (gap.max(Gap::Fence), delimiters),
            (1, 1) => (gap.max(Gap::Row), 0),
            _ => (gap.max(Gap::Fence), 0),
        }
    }
}

/// Where each token of `text` is, and where its comment starts.
pub fn spans(text: &str) -> (Vec<Range<usize>>, usize) {
    let mut spans: Vec<Range<usize>> = Vec::with_capacity(text.len() / 2 + 1);
    let (mut at, mut in_quotes) = (0, false);
    while at < text.len() {
        match text.as_bytes()[at..] {
            [b' ', ..] => {}
            [b'#', ..] if !in_quotes && !is_in_word(text, at, spans.last()) => break,
            [b'/', b'/', ..] if !in_quotes => break,
            [b'"', ..] => in_quotes = !in_quotes,
            [b'-', b'>', ..] | [b'-', b'-', b'>', ..] | [b'/' | b':', ..] => {}
            [byte, ..] if is_punctuation(byte) => {}
            _ => {
                let end = at + word_length(&text[at..]);
                spans.push(at..end);
                at = end - 1;
            }
        }
        at += 1;
    }
    (spans, at)
}

fn is_punctuation(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\n' | b',' | b';' | b'|' | b'"' | b'\'' | b'=' | b'>')
        || matches!(byte, b'(' | b')' | b'[' | b']' | b'{' | b'}')
}

/// The length of the word that starts `text`. A name may be a path or a URL, or have a `#` in it.
fn word_length(text: &str) -> usize {
    let mut letters = 0;
    for (at, byte) in text.bytes().enumerate() {
        let ends = match byte {
            b'0'..=b'9' => continue,
            b'/' => {
                letters < 2 && (letters == 0 || !text[at + 1..].starts_with(char::is_alphabetic))
            }
            b'#' => letters == 0,
            b':' => letters < 2 || !text[at..].starts_with("://"),
            b'-' => text[at..].starts_with("->") || text[at..].starts_with("-->"),
            _ => is_punctuation(byte),
        };
        if ends && at > 0 {
            return at;
        }
        letters += usize::from(byte.is_ascii_alphabetic() && !matches!(byte, b'x' | b'X'));
    }
    text.len()
}

/// Whether the `#` at `at` starts a word: the number of `Korf #1`, or a spreadsheet's `#N/A`.
fn is_in_word(text: &str, at: usize, last: Option<&Range<usize>>) -> bool {
    let follows_name = last.is_some_and(|last| Cell::parse(&text[last.clone()]) == Cell::Word);
    (follows_name && text[at + 1..].starts_with(char::is_numeric))
        || (text[..at].ends_with(',') && text[at + 1..].starts_with(char::is_alphanumeric))
        || is_spreadsheet_error(&text[at..])
}

/// Whether `text` starts with a value such as `#N/A` or `#DIV/0!`.
pub fn is_spreadsheet_error(text: &str) -> bool {
    let errors = ["#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!"];
    errors.iter().any(|error| text.starts_with(error))
}

/// The text with ASCII for the punctuation of word processors and drawn boxes.
pub fn plain(text: &str) -> String {
    let ascii = |symbol| match symbol {
        '│' | '┃' | '║' => '|',
        '\u{2500}'..='\u{257f}' | '–' | '—' | '−' => '-',
        '⇒' | '↓' | '⇓' | '⇨' | '⟶' | '⟹' | '⬇' | '⮕' | '\u{2794}'..='\u{27be}' => {
            '→'
        }
        '“' | '”' => '"',
        '‘' | '’' => '\'',
        '，' | '、' => ',',
        '\u{feff}' | '\u{200b}' | '\u{fe0f}' => ' ',
        _ if symbol.is_whitespace() && !symbol.is_ascii() => ' ',
        _ => symbol,
    };
    text.chars().map(ascii).collect::<String>().replace('→', "->")
}
