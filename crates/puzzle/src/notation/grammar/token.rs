//! The numbers, blanks and words of a line, and sets of tiles.

use std::ops::Range;

use crate::Size;

pub const FEWEST_CELLS: usize = 4;
pub const MOST_CELLS: usize = Size::MAX_SIDE * Size::MAX_SIDE;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Number,
    /// A mark for the blank, such as `x`.
    Blank,
    /// Nothing between two delimiters.
    Empty,
    Word,
}

/// What stands before a token, from the weakest separator to the strongest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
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

#[derive(Clone, Copy)]
pub struct Token {
    pub kind: Kind,
    pub gap: Gap,
    value: u32,
    start: u32,
    end: u32,
}

impl Token {
    pub const EMPTY: Token = Token::new(Kind::Empty, 0);
    pub const WORD: Token = Token::new(Kind::Word, u32::MAX);

    pub const fn new(kind: Kind, value: u32) -> Token {
        Token { kind, value, gap: Gap::Space, start: 0, end: 0 }
    }

    pub fn parse(word: &str) -> Token {
        if word.is_empty() {
            return Token::EMPTY;
        }
        if let Ok(number) = word.parse() {
            return Token::new(Kind::Number, number);
        }
        let is_mark = word.len() <= 2 && word.bytes().all(|byte| b"xX_.-".contains(&byte));
        if is_mark || word == "null" || word == "None" {
            return Token::new(Kind::Blank, 0);
        }
        // Numerical libraries write 7 as `7.`, `7.0` or `7.000e+00`, but `7e0` may be hexadecimal.
        let is_decimal = word.starts_with(|c: char| c.is_ascii_digit())
            && (word.contains(['.', '+']) || !word.contains(['e', 'E']));
        match is_decimal.then(|| word.parse::<f64>()) {
            Some(Ok(number)) if number.fract() == 0.0 => Token::new(Kind::Number, number as u32),
            _ => Token::WORD,
        }
    }

    /// A field of a table, which may have spaces around it and a comment after it.
    pub fn of_field(field: &str) -> Token {
        match Token::parse(field) {
            token if token.is_word() => {
                Token::parse(field.split_once(" #").map_or(field, |(value, _)| value).trim())
            }
            token => token,
        }
    }

    pub fn placed(self, gap: Gap, span: Range<usize>) -> Token {
        Token { gap, start: span.start as u32, end: span.end as u32, ..self }
    }

    pub fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The number, saturated. It is 0 for the blank, and larger than any tile for a word.
    pub fn value(self) -> usize {
        self.value as usize
    }

    pub fn is_number(self) -> bool {
        self.kind == Kind::Number
    }

    pub fn is_word(self) -> bool {
        self.kind == Kind::Word
    }

    pub fn is_blank(self) -> bool {
        self.value == 0
    }

    /// Whether this is the blank or a number that some board has.
    pub fn is_tile(self) -> bool {
        self.value() <= MOST_CELLS
    }
}

pub fn has_blank(tokens: &[Token]) -> bool {
    tokens.iter().any(|token| token.is_blank())
}

/// Whether the numbers all differ and none is above `largest`, as the tiles of one board.
pub fn are_distinct(tokens: &[Token], largest: usize) -> bool {
    let mut seen = TileSet::default();
    let mut numbers = tokens.iter().filter(|token| !token.is_word());
    numbers.all(|&token| token.value() <= largest && seen.insert(token))
}

pub struct TileSet([bool; MOST_CELLS + 1]);

impl Default for TileSet {
    fn default() -> TileSet {
        TileSet([false; MOST_CELLS + 1])
    }
}

impl TileSet {
    pub fn of(tokens: &[Token]) -> TileSet {
        let mut set = TileSet::default();
        set.extend(tokens);
        set
    }

    pub fn extend(&mut self, tokens: &[Token]) {
        for &token in tokens {
            self.insert(token);
        }
    }

    /// Returns whether the token is a tile that the set lacked.
    fn insert(&mut self, token: Token) -> bool {
        self.0.get_mut(token.value()).is_some_and(|is_in| !std::mem::replace(is_in, true))
    }

    pub fn has(&self, tile: usize) -> bool {
        self.0.get(tile) == Some(&true)
    }

    /// How many of `tokens` are in the set.
    pub fn count_in(&self, tokens: &[Token]) -> usize {
        tokens.iter().filter(|token| self.has(token.value())).count()
    }
}
