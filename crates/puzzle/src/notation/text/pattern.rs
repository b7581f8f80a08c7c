//! A shortcut for long lists. A line that differs from a board above it only in the order of its
//! tiles is read as that one was, so it need not go through the grammar.

use crate::notation::grammar::{lexer::short_number, line::Line};
use crate::{Board, Size};

pub struct Pattern {
    /// The line with a `0` for each tile.
    outline: Vec<u8>,
    size: Size,
}

impl Pattern {
    /// The pattern of a line that was read as a board of `size`, if it has only tiles. Shorter lines
    /// are left out, since they may be rows.
    pub fn of(line: &Line, size: Size) -> Option<Pattern> {
        let is_only_tiles = line.tokens.len() == size.cells()
            && line.tokens.iter().all(|token| token.is_number())
            && (line.margins, line.nesting) == ([0, 0], 0)
            && !line.text.contains(['.', '\n']);
        let outline = || {
            let pieces =
                line.text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit());
            pieces.map(|it| if it[0].is_ascii_digit() { b'0' } else { it[0] }).collect()
        };
        (is_only_tiles && size.cells() >= 9).then(|| Pattern { outline: outline(), size })
    }

    pub fn fits(&self, line: &Line) -> bool {
        self.read(line.text.as_bytes()).is_some_and(|(_, rest)| rest.is_empty())
    }

    /// The board that `text` starts with in this pattern, and the text after it.
    pub fn read<'a>(&self, text: &'a [u8]) -> Option<(Board, &'a [u8])> {
        let (mut rest, mut tiles) = (text, Vec::with_capacity(self.size.cells()));
        for &mark in &self.outline {
            if mark == b'0' {
                let (tile, after) = short_number(rest)?;
                tiles.push(tile);
                rest = after;
            } else {
                rest = rest.strip_prefix(&[mark])?;
            }
        }
        Some((Board::new(self.size, tiles).ok()?, rest))
    }
}
