//! Boards of one line. One with two readings takes the layout that the lines around it show.

use super::ahead::{Ahead, Parsed};
use super::lines::Kind;
use crate::notation::grammar::list::{Extras, Layout};
use crate::notation::grammar::{self, shape::ShapeHint};
use crate::{Entry, ParseError};

#[derive(Default)]
pub struct Layouts {
    pub known: Option<Layout>,
    /// The number of the last line that was searched for a layout.
    searched_to: usize,
}

impl Layouts {
    /// The entry of the first line.
    pub fn read(&mut self, ahead: Ahead, shape: ShapeHint) -> Parsed<Entry> {
        let line = &ahead.first().line;
        let (mut entry, layout) = grammar::read(line, shape, self.extras());
        self.known = layout.or(self.known);
        if is_doubtful(&entry) && line.number > self.searched_to {
            self.search(ahead.until_pause(), shape)?;
            (entry, _) = grammar::read(line, shape, self.extras());
        }
        if entry.board == Err(ParseError::Ambiguous) {
            (entry, _) = grammar::read(line, shape, Extras::Undecided);
        }
        Ok(entry)
    }

    /// Takes the layout of the first line that is not in doubt.
    fn search(&mut self, ahead: Ahead, shape: ShapeHint) -> Parsed<()> {
        let (mut at, mut left_over, mut last) = (0, None, 0);
        while let Some(next) = ahead.get(at)? {
            if next.kind == Kind::Arrow {
                at += 2;
                continue;
            }
            let (entry, layout) = grammar::read(&next.line, shape, self.extras());
            let length = next.line.cells.len();
            // One number left over may be a slip, but on two lines it is a column of notes.
            if entry.board == Err(ParseError::LeftOver) && left_over.replace(length) == Some(length)
            {
                let spare = shape.within(length).map(|size| length - size.cells());
                self.known = spare.map(|spare| Layout { spare, is_named: false, ids: 0 });
                break;
            }
            if !is_doubtful(&entry) {
                self.known = layout.or(self.known);
                break;
            }
            (at, last) = (at + 1, next.line.number);
        }
        self.searched_to = last;
        Ok(())
    }

    fn extras(&self) -> Extras {
        self.known.map_or(Extras::Unknown, Extras::Like)
    }
}

/// Whether a layout could make a board of the entry.
fn is_doubtful(entry: &Entry) -> bool {
    use ParseError::{Ambiguous, LeftOver, Letters, NoShape, NotATile, Ragged};
    matches!(
        entry.board,
        Err(Ambiguous | LeftOver | Letters(_) | NoShape(_) | NotATile(_) | Ragged { .. })
    )
}
