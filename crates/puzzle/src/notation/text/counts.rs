//! Checks each number that stands alone on a line against the boards after it.

use crate::{Entry, ParseError, Size};

/// The count of the boards that follow, or the side of the one board that follows.
struct Count {
    line: usize,
    announced: usize,
    found: usize,
    /// The last board's size, unless it was faulty.
    size: Option<Size>,
}

impl Count {
    fn fault(self) -> Option<Entry> {
        let Count { line, announced, found, size } = self;
        let square = Size::new(announced, announced).ok();
        let is_side = found == 1 && square.is_some() && (size.is_none() || size == square);
        let error = ParseError::WrongTally { announced, found };
        (found != announced && !is_side).then(|| Entry::new(line, Err(error)))
    }
}

/// The latest count, after any count that it followed directly.
#[derive(Default)]
pub struct Counts(Vec<Count>);

impl Counts {
    /// Notes a number, and returns the fault of the one before it, if any.
    pub fn announce(&mut self, line: usize, announced: usize) -> Option<Entry> {
        let is_total = matches!(self.0[..], [Count { found: 0, .. }]);
        let earlier = self.0.pop_if(|_| !is_total);
        self.0.push(Count { line, announced, found: 0, size: None });
        earlier?.fault()
    }

    pub fn count(&mut self, entry: &Entry) {
        for count in &mut self.0 {
            count.found += 1;
            count.size = entry.board.as_ref().ok().map(|board| board.size());
        }
    }

    /// The size that the number just before the board being read would give it.
    pub fn size(&self) -> Option<Size> {
        let side = self.0.last().filter(|count| count.found == 0)?.announced;
        Size::new(side, side).ok()
    }

    /// Whether the latest number stands directly above `entry` and may as well be what is left of the
    /// first row of a board with two columns. The other rows make a board only if that row had
    /// two of the blank and the two largest tiles.
    pub fn may_be_row_of(&self, entry: &Entry) -> bool {
        let (Some(count), Ok(board)) = (self.0.last(), &entry.board) else { return false };
        let cells = board.tiles().len();
        board.size().width() == 2
            && count.line + 1 == entry.line
            && [0, cells, cells + 1].contains(&count.announced)
    }

    /// The latest number, and how many boards have followed it.
    pub fn latest(&self) -> (usize, usize) {
        self.0.last().map_or((0, 0), |count| (count.announced, count.found))
    }

    /// The faults that show at the end of the input.
    pub fn finish(&mut self) -> impl Iterator<Item = Entry> {
        self.0.drain(..).filter_map(Count::fault)
    }
}
