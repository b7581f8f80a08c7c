//! Checks each number that stands alone on a line against the boards after it.

use super::{Entry, ParseError};
use crate::Size;

/// A count of the boards that follow, or the side of the one board that follows.
struct Announcement {
    line: usize,
    number: usize,
    found: usize,
    /// The last board's size, unless it was faulty.
    size: Option<Size>,
}

impl Announcement {
    fn check(self) -> Option<Entry> {
        let Announcement { line, number, found, size } = self;
        let square = Size::new(number, number).ok();
        let is_side = found == 1 && square.is_some() && (size.is_none() || size == square);
        let error = ParseError::WrongTally { announced: number, found };
        (found != number && !is_side).then(|| Entry::fault(line, error))
    }
}

#[derive(Default)]
pub struct Tally {
    /// A count that the size of the first board follows directly.
    total: Option<Announcement>,
    latest: Option<Announcement>,
}

impl Tally {
    /// Notes a number, and returns the fault of the one before it, if any.
    pub fn announce(&mut self, line: usize, number: usize) -> Option<Entry> {
        let earlier = self.latest.replace(Announcement { line, number, found: 0, size: None })?;
        if earlier.found == 0 && self.total.is_none() {
            self.total = Some(earlier);
            return None;
        }
        earlier.check()
    }

    pub fn count(&mut self, size: Option<Size>) {
        for announcement in self.total.iter_mut().chain(&mut self.latest) {
            announcement.found += 1;
            announcement.size = size;
        }
    }

    /// The number just before the board being read.
    pub fn side(&self) -> Option<usize> {
        self.latest.as_ref().filter(|latest| latest.found == 0).map(|latest| latest.number)
    }

    /// The faults that show at the end of the input.
    pub fn finish(&mut self) -> impl Iterator<Item = Entry> {
        [self.total.take(), self.latest.take()]
            .into_iter()
            .flatten()
            .filter_map(Announcement::check)
    }
}
