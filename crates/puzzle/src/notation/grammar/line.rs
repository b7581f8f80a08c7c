//! A line as tokens.

use std::ops::Range;

use super::token::{Gap, Token};
use crate::notation::names::Role;

/// The most bytes in a line: sixteen times what a 16x16 board needs.
pub const MAX_LINE: usize = 16_384;

#[derive(Default)]
pub struct Line {
    pub number: usize,
    /// The text up to any comment.
    pub text: String,
    pub comment: String,
    pub tokens: Vec<Token>,
    /// How many of the tokens are words.
    pub words: usize,
    /// No gap before a token is stronger than this one, or than a comma.
    pub strongest: Gap,
    /// The gap after the last token.
    pub last_gap: Gap,
    /// The numbers of delimiters before the first token and after the last.
    pub margins: [usize; 2],
    /// How many more brackets are open than before the line: at its deepest, and at its end.
    pub deepest: isize,
    pub nesting: isize,
}

impl Line {
    pub fn all(&self) -> Range<usize> {
        0..self.tokens.len()
    }

    /// The gap before token `at`. Here and below, the token after the last is the end of the line.
    pub fn gap(&self, at: usize) -> Gap {
        self.tokens.get(at).map_or(self.last_gap, |token| token.gap)
    }

    pub fn text_before(&self, at: usize) -> &str {
        &self.text[..self.tokens.get(at).map_or(self.text.len(), |token| token.span().start)]
    }

    pub fn text_from(&self, at: usize) -> &str {
        self.text_in(at..self.tokens.len())
    }

    pub fn text_in(&self, tokens: Range<usize>) -> &str {
        &self.text_before(tokens.end)[self.text_before(tokens.start).len()..]
    }

    pub fn spelling(&self, at: usize) -> &str {
        &self.text[self.tokens[at].span()]
    }

    /// The tokens in `range` that are words.
    pub fn words_in(&self, range: Range<usize>) -> impl Iterator<Item = usize> {
        let range = if self.words == 0 { 0..0 } else { range };
        range.filter(|&at| self.tokens[at].is_word())
    }

    /// How many tokens in `range` are no words.
    pub fn numbers_in(&self, range: Range<usize>) -> usize {
        range.len() - self.words_in(range).count()
    }

    /// The stretches between fences.
    pub fn parts(&self) -> impl Iterator<Item = Range<usize>> {
        self.cut(self.strongest >= Gap::Fence, |_, next| next.gap == Gap::Fence)
    }

    /// The stretches between fences and words. Each word is a run of its own.
    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        let ends_run =
            |it: Token, next: Token| next.gap >= Gap::Fence || it.is_word() || next.is_word();
        self.cut(self.strongest >= Gap::Fence || self.words > 0, ends_run)
    }

    fn cut(
        &self,
        may_cut: bool,
        is_cut: impl Fn(Token, Token) -> bool,
    ) -> impl Iterator<Item = Range<usize>> {
        let (mut start, length) = (0, self.tokens.len());
        std::iter::from_fn(move || {
            let mut places = start + 1..if may_cut { length } else { 0 };
            let end = places.find(|&at| is_cut(self.tokens[at - 1], self.tokens[at]));
            let end = end.unwrap_or(length);
            (start < end).then(|| std::mem::replace(&mut start, end)..end)
        })
    }

    /// The part that has the most numbers: what stands between `board = [` and its closing bracket.
    pub fn row(&self) -> Range<usize> {
        self.parts().max_by_key(|part| self.numbers_in(part.clone())).unwrap_or_default()
    }

    /// Where the label ends even if the tiles are mistyped: at a fence, or after words like `goal`.
    pub fn label_end(&self) -> usize {
        let is_name = |it: &str| it.len() > 2 && it.starts_with(char::is_alphabetic) && it != "NaN";
        let names = self.all().take_while(|&at| is_name(self.spelling(at))).count();
        match self.row().start {
            0 if Role::of(self.text_before(names)) != Role::Unknown => names,
            start => start,
        }
    }

    /// The first cell of the text before token `at`, without the punctuation around it.
    pub fn label_before(&self, at: usize) -> Option<String> {
        let text = self.text_before(at);
        let text = text.trim_start_matches([' ', '\t', ',', ';', '|', '(', '[', '{', '\'']);
        let label = match text.strip_prefix('"') {
            Some(quoted) => quoted.replace("\"\"", "\0").split('"').next()?.replace('\0', "\""),
            None => {
                let cell = text.split([',', ';', '|', '\t', '\n']).next()?;
                cell.trim_end_matches([' ', ':', '=', '(', '[', '{', '"', '\'']).to_owned()
            }
        };
        Some(label).filter(|label| !matches!(label.trim(), "" | "-"))
    }

    /// Whether the line has too few numbers to be a mistyped board.
    pub fn is_text(&self) -> bool {
        let most_numbers = if self.nesting == 0 { self.words.min(3) } else { 0 };
        let numbers = self.tokens.iter().filter(|token| token.is_number() && token.is_tile());
        self.words > 0 && numbers.count() <= most_numbers
    }

    /// Whether the line introduces what follows it, as `Case 1:` and `board = [` do.
    pub fn is_heading(&self) -> bool {
        let ends_with = |marks: &[char]| self.text.trim_end().ends_with(marks);
        match self.words {
            0 => self.tokens.len() < 2 && ends_with(&[':']),
            _ => ends_with(&[':', '=', '>', '(', '[', '{']),
        }
    }
}
