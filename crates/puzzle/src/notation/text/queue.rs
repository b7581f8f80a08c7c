//! The finished entries, with what other lines say about them: headings, sizes and goals.

use std::collections::VecDeque;

use super::counts::Counts;
use crate::notation::grammar::{cell::Cell, cell::MOST_CELLS, line::Line, shape::ShapeHint};
use crate::notation::{error::excerpt, names::Role};
use crate::{BoardError, Entry, Goal, ParseError};

/// What the lines before a board say about it.
#[derive(Default)]
pub struct Preamble {
    pub heading: Option<String>,
    pub is_start: bool,
    /// A line that is just a size.
    pub size: Option<Box<(Line, ShapeHint)>>,
    /// The smallest number after a `#` that may be meant as the blank.
    pub hash: Option<usize>,
}

impl Preamble {
    pub fn names_goal(&self) -> bool {
        self.heading.as_deref().is_some_and(|heading| Role::of(heading).is_goal())
    }

    fn apply(self, entry: &mut Entry) {
        let found = entry.board.as_ref().ok().map(|board| board.size());
        if self.hash.is_some_and(|next| found.is_none_or(|size| next == size.cells() + 1)) {
            entry.board = Err(ParseError::HashAsBlank);
        }
        if let Some((line, shape)) = self.size.as_deref() {
            let may_be_row = !line.cells.contains(&Cell::Word);
            // Where rows show the shape, the order of the sides does not matter.
            let shape = ShapeHint { is_unordered: true, ..*shape };
            let lacks_row =
                matches!(entry.board, Err(ParseError::Board(BoardError::TooLarge { .. })));
            let fault = found.and_then(|found| shape.check(found).err());
            if may_be_row && (lacks_row || fault.is_some()) {
                *entry = Entry::new(line.number, Err(ParseError::NotTheSize(excerpt(&line.text))));
            } else if let Some(fault) = fault {
                entry.board = Err(fault);
            }
        }
        if entry.label.is_none() {
            entry.label = self.heading;
        }
    }
}

#[derive(Default)]
pub struct Queue {
    ready: VecDeque<Entry>,
    pub counts: Counts,
    /// The place in `ready` of a grid that is whole only if the number above it is a true count.
    doubted: Option<usize>,
    /// The latest board, which its goal may still follow.
    held: Option<Entry>,
    /// What its label or a title above it called it.
    is_start: bool,
    is_end: bool,
    /// A goal that came before any board, or the latest after such a one. It is for those after it.
    leading_goal: Option<Result<Goal, ParseError>>,
    /// The line of that goal, until a board has used it.
    unused_goal: Option<usize>,
    /// What to give if no board follows: the first title as a fault, or a lone goal as the board.
    fallback: Option<Entry>,
    pub boards: usize,
    /// How many boards a goal has followed.
    paired: usize,
}

impl Queue {
    pub fn is_ready(&self) -> bool {
        self.doubted.unwrap_or(self.ready.len()) > 0
    }

    pub fn pop(&mut self) -> Option<Entry> {
        if let Some(place) = &mut self.doubted {
            *place = place.checked_sub(1)?;
        }
        self.ready.pop_front()
    }

    pub fn push(&mut self, mut entry: Entry, preamble: Preamble) {
        (self.is_start, self.is_end, self.unused_goal) = (preamble.is_start, false, None);
        preamble.apply(&mut entry);
        if let Some(goal) = &self.leading_goal
            && entry.goal.is_none()
        {
            entry.set_goal(goal.clone());
        }
        self.counts.count(&entry);
        self.boards += 1;
        self.release();
        self.held = Some(entry);
        if self.doubted.is_some() && self.counts.latest().1 > self.counts.latest().0 {
            self.settle_doubt();
        }
    }

    /// Adds a grid, which waits for the count above it to prove true if that could be its row.
    pub fn push_grid(&mut self, entry: Entry, preamble: Preamble) {
        if self.counts.may_be_row_of(&entry) {
            self.release();
            self.doubted = Some(self.ready.len());
        }
        self.push_board_or_goal(entry, preamble);
    }

    fn settle_doubt(&mut self) {
        let (announced, found) = self.counts.latest();
        if let Some(place) = self.doubted.take().filter(|_| found != announced)
            && let Some(grid) = self.ready.get_mut(place).or(self.held.as_mut())
        {
            grid.board = Err(ParseError::NotTheSize(announced.to_string()));
        }
    }

    /// Adds a number that stands alone on a line.
    pub fn push_count(&mut self, line: usize, count: usize) {
        self.settle_doubt();
        if let Some(fault) = self.counts.announce(line, count) {
            self.push_fault(fault);
        }
    }

    /// Adds a board of free text, whose label or heading may say that it is a goal.
    pub fn push_board_or_goal(&mut self, mut entry: Entry, mut preamble: Preamble) {
        let roles = [&entry.label, &preamble.heading].map(|name| name.as_deref().map(Role::of));
        let is = |role| entry.goal.is_none() && roles.contains(&Some(role));
        // `end` and `final` are ordinary labels, unless they stand next to a start.
        let is_end = is(Role::End);
        if is(Role::Goal) || is(Role::Target) || (is_end && self.is_start) {
            preamble.apply(&mut entry);
            self.push_goal(entry.line, entry.board.clone().map(Goal::Board));
            self.fallback = Some(entry);
            return;
        }
        // Numbered starts may share one goal, so they are no sign that a goal belongs to just one.
        let is_numbered = entry.label.as_ref().is_some_and(|it| it.ends_with(char::is_numeric));
        preamble.is_start |= roles[0] == Some(Role::Start) && !is_numbered;
        if let Some(end) = self.held.take_if(|_| self.is_end && preamble.is_start) {
            self.leading_goal = Some(end.board.map(Goal::Board));
            self.boards -= 1;
        }
        self.push(entry, preamble);
        self.is_end = is_end;
    }

    pub fn push_goal(&mut self, line: usize, goal: Result<Goal, ParseError>) {
        let is_leading = self.boards == 0 || self.leading_goal.is_some();
        // After several boards without goals, it could be meant for all of them.
        let is_pair = self.paired + 1 == self.boards || self.is_start;
        match &mut self.held {
            _ if is_leading
                && self.unused_goal.is_some()
                && self.leading_goal != Some(goal.clone()) =>
            {
                self.leading_goal = Some(Err(ParseError::SeveralBoards));
            }
            _ if is_leading => (self.leading_goal, self.unused_goal) = (Some(goal), Some(line)),
            Some(start) if is_pair && start.goal.is_none() => {
                start.set_goal(goal);
                self.paired += 1;
                self.release();
            }
            _ => self.push_fault(Entry::new(line, Err(ParseError::StrayGoal))),
        }
    }

    /// Adds a fault that does not count as a board.
    pub fn push_fault(&mut self, fault: Entry) {
        self.release();
        self.ready.push_back(fault);
        // Faults do not count towards the count, so any number of them could pile up.
        if self.ready.len() > MOST_CELLS {
            self.settle_doubt();
        }
    }

    pub fn push_title(&mut self, line: usize, fault: ParseError) {
        self.fallback.get_or_insert(Entry::new(line, Err(fault)));
    }

    /// Gives up waiting for a goal, unless the starts before this one had theirs.
    pub fn pause(&mut self) {
        let (announced, found) = self.counts.latest();
        self.doubted.take_if(|_| found == announced);
        if self.paired == 0 || !self.is_start {
            self.release();
        }
    }

    pub fn release(&mut self) {
        if let Some(entry) = self.held.take() {
            self.ready.push_back(entry);
        }
    }

    /// Gives out all that waits, since nothing more will be read.
    pub fn flush(&mut self) {
        self.settle_doubt();
        self.release();
    }

    pub fn finish(&mut self) {
        self.flush();
        match self.fallback.take().filter(|_| self.boards == 0) {
            Some(only) => {
                if only.board.is_ok() {
                    self.counts.count(&only);
                }
                self.ready.push_back(only);
            }
            None => {
                let stray = |line| Entry::new(line, Err(ParseError::StrayGoal));
                self.ready.extend(self.unused_goal.map(stray));
            }
        }
        self.ready.extend(self.counts.finish());
    }
}
