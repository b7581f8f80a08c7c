//! The lines that a rule of the grammar may look at.

use super::lines::TextLine;

/// How far a rule sees, which bounds the memory that lines take.
pub const MOST_AHEAD: usize = 1000;

/// What is known of the input after the lines at hand.
#[derive(Clone, Copy, PartialEq)]
pub enum Input {
    Continues,
    /// A read would block, and the sender may be waiting for an answer.
    Paused,
    Ended,
}

/// A rule needs a line that has not come yet.
pub struct NeedsMore;

pub type Parsed<T> = Result<T, NeedsMore>;

#[derive(Clone, Copy)]
pub struct Ahead<'a> {
    lines: &'a [TextLine],
    input: Input,
}

impl<'a> Ahead<'a> {
    pub fn new(lines: &'a [TextLine], input: Input) -> Ahead<'a> {
        match lines.get(..=MOST_AHEAD) {
            Some(lines) => Ahead { lines, input: Input::Ended },
            None => Ahead { lines, input },
        }
    }

    pub fn first(self) -> &'a TextLine {
        &self.lines[0]
    }

    /// The first `count` lines, which the rule has seen.
    pub fn take(self, count: usize) -> &'a [TextLine] {
        &self.lines[..count]
    }

    pub fn skip(self, count: usize) -> Ahead<'a> {
        Ahead { lines: &self.lines[count..], ..self }
    }

    /// The line at `at`, or `None` past the end of the input.
    pub fn get(self, at: usize) -> Parsed<Option<&'a TextLine>> {
        match self.lines.get(at) {
            None if self.input != Input::Ended => Err(NeedsMore),
            line => Ok(line),
        }
    }

    /// The same lines, for a rule that takes a pause as the end.
    pub fn until_pause(self) -> Ahead<'a> {
        Ahead { input: if self.input == Input::Paused { Input::Ended } else { self.input }, ..self }
    }
}
