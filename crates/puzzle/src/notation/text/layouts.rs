//! Boards of one line. One that is in doubt takes the layout that the lines around it show.

use super::ahead::{Ahead, Parsed};
use crate::notation::grammar::list::{Layout, List, Reading};
use crate::notation::grammar::{self, line::Line, shape::Shape};
use crate::{Entry, ParseError};

#[derive(Default)]
pub struct Layouts {
    known: Option<Layout>,
    /// The number of the last line that was searched for a layout.
    searched_to: usize,
    /// That search ended at a pause, so lines that settle the doubt may be yet to come.
    was_paused: bool,
}

impl Layouts {
    /// The entry of the first line.
    pub fn read(&mut self, ahead: Ahead, shape: Shape) -> Parsed<Entry> {
        let line = &ahead.first().line;
        let mut reading = self.reading(line, shape);
        if reading.as_ref().is_ok_and(|it| it.doubt.is_some()) && line.number > self.searched_to {
            self.search(ahead, shape)?;
            reading = self.reading(line, shape);
        }
        if let Ok(Reading { layout: Some(layout), doubt, .. }) = &mut reading {
            match doubt {
                None => self.known = Some(*layout),
                // `id board length` is far commoner than a board with two notes and no label.
                Some(ParseError::Ambiguous) if !layout.is_named && layout.notes > 0 => {
                    doubt.take_if(|_| !self.was_paused);
                }
                Some(_) => {}
            }
        }
        Ok(grammar::entry(line, reading, shape))
    }

    /// Takes the layout of the first board that is not in doubt.
    fn search(&mut self, ahead: Ahead, shape: Shape) -> Parsed<()> {
        let (mut at, mut left_over, mut last) = (0, None, 0);
        while let Some(next) = ahead.until_pause().get(at)? {
            (at, last) = (at + 1, next.line.number);
            let Ok(Reading { layout, doubt, .. }) = self.reading(&next.line, shape) else {
                continue;
            };
            // One number left over may be a slip, but on two lines it is a column of notes.
            let is_column =
                doubt == Some(ParseError::LeftOver) && left_over.replace(layout) == Some(layout);
            let is_goal = at > 1 && ahead.take(at)[at - 2].line.number == last;
            if is_column || (doubt.is_none() && !is_goal) {
                self.known = layout.or(self.known);
                (self.searched_to, self.was_paused) = (last, false);
                return Ok(());
            }
        }
        (self.searched_to, self.was_paused) = (last, ahead.get(at).is_err());
        Ok(())
    }

    fn reading(&self, line: &Line, shape: Shape) -> Result<Reading, ParseError> {
        grammar::read(line, List { shape, known: self.known, ..List::default() })
    }
}
