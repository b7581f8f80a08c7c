//! Lines that are boards by themselves. One with two readings waits for others to show the layout.

use super::queue::{Preamble, Queue};
use crate::ParseError;
use crate::notation::grammar::list::{Extras, Layout};
use crate::notation::grammar::{self, line::Line, shape::ShapeHint};

const MOST_UNDECIDED: usize = 1000;

#[derive(Default)]
pub struct Layouts {
    pub known: Option<Layout>,
    undecided: Vec<(Line, ShapeHint, Preamble)>,
    /// The length of an undecided line that has a number left over after its tiles.
    left_over: Option<usize>,
}

impl Layouts {
    pub fn is_waiting(&self) -> bool {
        !self.undecided.is_empty()
    }

    pub fn take(&mut self, line: Line, shape: ShapeHint, preamble: Preamble, queue: &mut Queue) {
        let (entry, layout) = grammar::read(&line, shape, self.extras());
        let length = line.cells.len();
        let is_settled = match entry.board {
            // One number left over may be a slip, but on two lines it is a column of notes.
            Err(ParseError::LeftOver) if self.left_over.replace(length) == Some(length) => {
                let spare = shape.within(length).map(|size| length - size.cells());
                self.known = spare.map(|spare| Layout { spare, is_named: false, ids: 0 });
                true
            }
            Err(
                ParseError::Ambiguous
                | ParseError::LeftOver
                | ParseError::NoShape(_)
                | ParseError::Ragged { .. },
            ) => false,
            _ => {
                self.known = layout.or(self.known);
                self.decide(queue);
                return queue.push_board_or_goal(entry, preamble);
            }
        };
        self.undecided.push((line, shape, preamble));
        if is_settled || self.undecided.len() >= MOST_UNDECIDED {
            self.decide(queue);
        }
    }

    /// Reads the undecided lines by the layout that is known now, or refuses them.
    pub fn decide(&mut self, queue: &mut Queue) {
        self.left_over = None;
        let extras = self.extras();
        for (line, shape, preamble) in self.undecided.drain(..) {
            let (mut entry, _) = grammar::read(&line, shape, extras);
            if entry.board == Err(ParseError::Ambiguous) {
                (entry, _) = grammar::read(&line, shape, Extras::Undecided);
            }
            queue.push_board_or_goal(entry, preamble);
        }
    }

    fn extras(&self) -> Extras {
        self.known.map_or(Extras::Unknown, Extras::Like)
    }
}
