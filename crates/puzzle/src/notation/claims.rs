//! Checks each count or size that stands alone on a line against the boards after it.

use super::error::excerpt;
use super::grammar::{line::Line, shape::Shape};
use crate::{Board, BoardError, Entry, ParseError, Size};

/// The count of the boards that follow, or the side of the one board that follows.
struct Count {
    line: usize,
    announced: usize,
    found: usize,
    /// The last board's size, unless it was faulty.
    size: Option<Size>,
}

impl Count {
    fn square(&self) -> Option<Size> {
        Size::new(self.announced, self.announced).ok()
    }

    fn fault(self) -> Option<Entry> {
        let Count { line, announced, found, size } = self;
        let is_side = found == 1 && self.square().is_some_and(|it| size.unwrap_or(it) == it);
        let error = ParseError::WrongTally { announced, found };
        (found != announced && !is_side).then(|| Entry::new(line, Err(error)))
    }
}

#[derive(Default)]
pub struct Claims {
    /// The latest count, after any count that it followed directly.
    counts: Vec<Count>,
    /// The size of the next board, and what to give if it is none.
    size: Option<(Shape, Entry)>,
}

impl Claims {
    pub fn claim_size(&mut self, line: &Line, shape: Shape) {
        let fault = Entry::new(line.number, Err(ParseError::NotTheSize(excerpt(&line.text))));
        // Where rows show the shape, the order of the sides does not matter.
        self.size = Some((Shape { is_unordered: true, ..shape }, fault));
    }

    /// Notes a count, and returns the fault of the one before it, if any.
    pub fn claim_count(&mut self, line: usize, announced: usize) -> Option<Entry> {
        let is_total = matches!(self.counts[..], [Count { found: 0, .. }]);
        let earlier = self.counts.pop_if(|_| !is_total);
        self.counts.push(Count { line, announced, found: 0, size: None });
        earlier?.fault()
    }

    /// The size that the line directly above the next board would give it.
    pub fn next_size(&self) -> Option<Size> {
        let side = || self.counts.last().filter(|count| count.found == 0)?.square();
        self.size.as_ref().map_or_else(side, |(shape, _)| shape.stated(0))
    }

    /// An unknown number of boards were refused as one.
    pub fn forget_counts(&mut self) {
        self.counts.clear();
    }

    pub fn has_size(&self) -> bool {
        self.size.is_some()
    }

    /// Refuses a board that has another size than the one claimed, and counts it unless it `is_goal`.
    pub fn check(&mut self, entry: &mut Entry, is_goal: bool) {
        let size = entry.board.as_ref().ok().map(Board::size);
        if let Some((shape, fault)) = self.size.take() {
            let is_wrong = match entry.board {
                Ok(ref board) => shape.check(board.size()).is_err(),
                // The size may be the first row with a tile missing, if the tile would fit with it.
                Err(ParseError::Board(BoardError::TooLarge { size, tile })) => {
                    tile <= size.cells() + size.width()
                }
                Err(_) => false,
            };
            if is_wrong {
                *entry = fault;
            }
        }
        if !is_goal {
            for count in &mut self.counts {
                (count.found, count.size) = (count.found + 1, size);
            }
        } else if size.is_some() && self.next_size() == size {
            self.counts.pop();
        }
    }

    /// The faults that show at the end of the input.
    pub fn finish(&mut self) -> impl Iterator<Item = Entry> {
        let size = self.size.take().map(|(_, fault)| fault);
        size.into_iter().chain(self.counts.drain(..).filter_map(Count::fault))
    }
}
