//! Checks each count or size that stands alone on a line against the boards after it.

use crate::notation::error::excerpt;
use crate::notation::grammar::{cell::Cell, line::Line, shape::ShapeHint};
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

struct SizeLine {
    sides: ShapeHint,
    /// The line is only numbers, and so may be a damaged row.
    is_bare: bool,
    /// What to give if it is not the size of a board.
    fault: Entry,
}

#[derive(Default)]
pub struct Claims {
    /// The latest count, after any count that it followed directly.
    counts: Vec<Count>,
    size: Option<SizeLine>,
}

impl Claims {
    pub fn claim_size(&mut self, line: &Line, sides: ShapeHint) {
        let fault = Entry::new(line.number, Err(ParseError::NotTheSize(excerpt(&line.text))));
        // Where rows show the shape, the order of the sides does not matter.
        let sides = ShapeHint { is_unordered: true, ..sides };
        self.size = Some(SizeLine { sides, is_bare: !line.cells.contains(&Cell::Word), fault });
    }

    pub fn has_size(&self) -> bool {
        self.size.is_some()
    }

    /// Notes a count, and returns the fault of the one before it, if any.
    pub fn claim_count(&mut self, line: usize, announced: usize) -> Option<Entry> {
        let is_total = matches!(self.counts[..], [Count { found: 0, .. }]);
        let earlier = self.counts.pop_if(|_| !is_total);
        self.counts.push(Count { line, announced, found: 0, size: None });
        earlier?.fault()
    }

    /// The size that a number directly above the next board would give it.
    pub fn side(&self) -> Option<Size> {
        self.counts.last().filter(|count| count.found == 0)?.square()
    }

    /// Refuses a board that has another size than the one claimed, and counts it unless it `is_goal`.
    pub fn check(&mut self, entry: &mut Entry, is_goal: bool) {
        let size = entry.board.as_ref().ok().map(Board::size);
        if let Some(claim) = self.size.take() {
            let error = size.and_then(|size| claim.sides.check(size).err());
            let lacks_row =
                matches!(entry.board, Err(ParseError::Board(BoardError::TooLarge { .. })));
            if claim.is_bare && (lacks_row || error.is_some()) {
                *entry = claim.fault;
            } else if let Some(error) = error {
                entry.board = Err(error);
            }
        }
        if !is_goal {
            for count in &mut self.counts {
                (count.found, count.size) = (count.found + 1, size);
            }
        } else if self.side().is_some_and(|side| Some(side) == size) {
            self.counts.pop();
        }
    }

    /// The faults that show at the end of the input.
    pub fn finish(&mut self) -> impl Iterator<Item = Entry> {
        let size = self.size.take().map(|claim| claim.fault);
        size.into_iter().chain(self.counts.drain(..).filter_map(Count::fault))
    }
}
