//! The finished entries, with what other lines say about them: headings, sizes and goals.

use std::collections::VecDeque;

use super::counts::Counts;
use crate::notation::grammar::{line::Line, shape::Shape};
use crate::notation::{error::excerpt, names::Role};
use crate::{BoardError, Entry, Goal, ParseError};

/// What the lines before a board say about it.
#[derive(Default)]
pub struct Preamble {
    pub heading: Option<String>,
    pub is_start: bool,
    /// A line that is just a size.
    pub size: Option<Box<Line>>,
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
        if let Some(line) = self.size {
            let mut shape = Shape::default();
            shape.take_size(&line);
            // Where rows show the shape, the order of the sides does not matter.
            shape.is_unordered = true;
            let lacks_row =
                matches!(entry.board, Err(ParseError::Board(BoardError::TooLarge { .. })));
            if (lacks_row && line.cells.len() == 2)
                || found.is_some_and(|found| shape.check(found).is_err())
            {
                *entry = Entry::new(line.number, Err(ParseError::NotTheSize(excerpt(&line.text))));
            }
        }
        if entry.label.is_none() {
            entry.label = self.heading;
        }
    }
}

/// Numbered starts may share one goal, so they are no sign that a goal belongs to just one.
fn is_start(label: &str) -> bool {
    label.len() > 3 && !label.ends_with(char::is_numeric) && Role::of(label) == Role::Start
}

#[derive(Default)]
pub struct Queue {
    pub ready: VecDeque<Entry>,
    pub counts: Counts,
    /// The latest board, which its goal may still follow.
    held: Option<Entry>,
    /// It was called a start, by its label or by a title above it.
    is_start: bool,
    /// A goal that came before any board, or the latest after such a one. It is for those after it.
    leading_goal: Option<Entry>,
    /// The first title, which is a fault if no board follows.
    title: Option<Entry>,
    pub boards: usize,
    /// How many boards a goal has followed.
    paired: usize,
}

impl Queue {
    pub fn push(&mut self, mut entry: Entry, preamble: Preamble) {
        self.is_start = preamble.is_start || entry.label.as_deref().is_some_and(is_start);
        preamble.apply(&mut entry);
        if let Some(goal) = &self.leading_goal
            && entry.goal.is_none()
        {
            entry.set_goal(goal.board.clone().map(Goal::Board));
        }
        self.counts.count(&entry);
        self.boards += 1;
        self.release();
        self.held = Some(entry);
    }

    /// Adds a board of free text, whose label or heading may say that it is a goal.
    pub fn push_board_or_goal(&mut self, mut entry: Entry, preamble: Preamble) {
        // `end` and `final` are ordinary labels, unless they follow a start.
        let names_goal = |name: &String| match Role::of(name) {
            Role::Target => {
                self.is_start
                    || name.to_lowercase().contains("goal")
                    || name.to_lowercase().ends_with("target")
            }
            role => role == Role::Goal,
        };
        let is_goal = [&entry.label, &preamble.heading].into_iter().flatten().any(names_goal);
        if !is_goal || entry.goal.is_some() {
            return self.push(entry, preamble);
        }
        preamble.apply(&mut entry);
        // After several boards without goals, it could be meant for all of them.
        let is_pair = self.paired + 1 == self.boards || self.is_start;
        match &mut self.held {
            _ if self.boards == 0 || self.leading_goal.is_some() => self.leading_goal = Some(entry),
            Some(start) if is_pair && start.goal.is_none() => {
                start.set_goal(entry.board.map(Goal::Board));
                self.paired += 1;
                self.release();
            }
            _ => self.push_fault(Entry::new(entry.line, Err(ParseError::StrayGoal))),
        }
    }

    /// Adds a fault that does not count as a board.
    pub fn push_fault(&mut self, fault: Entry) {
        self.release();
        self.ready.push_back(fault);
    }

    pub fn push_title(&mut self, line: usize, fault: ParseError) {
        self.title.get_or_insert(Entry::new(line, Err(fault)));
    }

    /// Gives up waiting for a goal, unless the starts before this one had theirs.
    pub fn pause(&mut self) {
        if self.paired == 0 || !self.is_start {
            self.release();
        }
    }

    pub fn release(&mut self) {
        if let Some(entry) = self.held.take() {
            self.ready.push_back(entry);
        }
    }

    pub fn finish(&mut self) {
        match self.leading_goal.take() {
            Some(only) if self.boards == 0 => self.push(only, Preamble::default()),
            Some(goal) if self.held.as_ref().is_some_and(|last| last.line < goal.line) => {
                self.push_fault(Entry::new(goal.line, Err(ParseError::StrayGoal)));
            }
            _ => {}
        }
        self.release();
        self.ready.extend(self.title.take().filter(|_| self.boards == 0));
        self.ready.extend(self.counts.finish());
    }
}
