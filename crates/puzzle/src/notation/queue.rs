//! The finished entries. Each board gets what the lines around it say: its label, its size and its
//! goal. A goal that stands by itself is for the board before it, or, if the first goal came before
//! any board, for those after it.

use std::collections::VecDeque;
use std::mem::take;

use super::{claims::Claims, grammar::shape::Shape, names::Role};
use crate::{Board, Entry, Goal, ParseError, Size};

#[derive(Default)]
pub struct Queue {
    /// The size that the caller gave and the one that the input has stated, for every format.
    pub shape: Shape,
    ready: VecDeque<Entry>,
    /// The latest board, which its goal may still follow, and what its label called it.
    held: Option<Entry>,
    held_role: Role,
    /// The label that a heading gives the next board, and what it calls it.
    heading: (Option<String>, Role),
    /// The line of an arrow whose goal has not come yet.
    arrow: Option<usize>,
    pub claims: Claims,
    /// The goal for the boards that come, and its line until one has.
    leading_goal: Option<Result<Goal, ParseError>>,
    unused_goal: Option<usize>,
    /// What to give if no board comes: the first title as a fault, or a lone goal as the board.
    fallback: Option<Entry>,
    boards: usize,
    /// How many boards a goal has followed.
    paired: usize,
}

impl Queue {
    pub fn new(given: Option<Size>) -> Queue {
        Queue { shape: Shape::new(given), ..Queue::default() }
    }

    pub fn is_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.ready.pop_front()
    }

    pub fn had_board(&self) -> bool {
        self.boards > 0
    }

    pub fn is_after_arrow(&self) -> bool {
        self.arrow.is_some()
    }

    pub fn awaits_goal(&self) -> bool {
        self.is_after_arrow() || self.heading.1.is_goal()
    }

    /// Whether nothing but a goal may come next. `End` may as well close a board.
    pub fn demands_goal(&self) -> bool {
        self.is_after_arrow() || matches!(self.heading.1, Role::Goal | Role::Target)
    }

    fn is_goal_label(&self, role: Role) -> bool {
        role.is_goal() && (role != Role::End || self.held_role.is_start())
    }

    /// The shape for the next board, whose label has `role`. A goal has the size of its start.
    pub fn shape_for(&self, role: impl FnOnce() -> Role) -> Shape {
        let start = self.held.as_ref().and_then(|it| it.board.as_ref().ok()).map(Board::size);
        // A square goal shows its own size, which spares most boards a look at their label.
        let is_own_goal = self.is_after_arrow()
            || (start.is_some_and(|size| size.width() != size.height())
                && self.leading_goal.is_none()
                && [self.heading.1, role()].into_iter().any(|it| self.is_goal_label(it)));
        if is_own_goal { Shape::new(start.or(self.shape.given)) } else { self.shape }
    }

    /// Adds the board of a record. Its field calls it a board, so only a start can make it a goal.
    pub fn push_record(&mut self, mut entry: Entry) {
        let id = entry.label.as_deref().filter(|_| entry.goal.is_none());
        let role = id.map_or(Role::Unknown, Role::of_id);
        // Unlike a goal above free text, this is for one start only.
        if let Some(end) = self.held.take_if(|_| self.held_role == Role::End && role.is_start()) {
            entry.set_goal(end.board.map(Goal::Board));
            self.boards -= 1;
        }
        self.push_board(entry, if role.is_goal() { Role::End } else { role });
    }

    /// Adds a board whose own label calls it `role`.
    pub fn push_board(&mut self, mut entry: Entry, role: Role) {
        let (label, role_above) = take(&mut self.heading);
        let role = if role == Role::Unknown || role_above.is_goal() { role_above } else { role };
        let is_goal = self.is_goal_label(role) || self.is_after_arrow();
        entry.label = entry.label.or(label);
        self.claims.check(&mut entry, is_goal);
        if is_goal {
            if !self.is_after_arrow() {
                self.fallback = Some(entry.clone());
            }
            return self.push_goal(entry.line, entry.board.map(Goal::Board));
        }
        if self.held_role == Role::End
            && role.is_start()
            && let Some(end) = self.held.take()
        {
            self.leading_goal = Some(end.board.map(Goal::Board));
            self.boards -= 1;
        }
        self.release();
        (self.held, self.held_role, self.unused_goal) = (Some(entry), role, None);
        self.boards += 1;
    }

    pub fn push_goal(&mut self, line: usize, goal: Result<Goal, ParseError>) {
        self.heading = Default::default();
        let arrow = self.arrow.take();
        if arrow.is_none() && (self.boards == 0 || self.leading_goal.is_some()) {
            self.release();
            let is_second = self.unused_goal.is_some() && self.leading_goal != Some(goal.clone());
            self.leading_goal = Some(if is_second { Err(ParseError::SeveralBoards) } else { goal });
            self.unused_goal = Some(line);
            self.fallback.take_if(|_| is_second);
            return;
        }
        // After several boards without goals, it could be meant for all of them.
        let is_own =
            arrow.is_some() || self.paired + 1 == self.boards || self.held_role == Role::Start;
        match self.held.as_mut().filter(|it| is_own || (it.board.is_ok() && it.goal.is_none())) {
            Some(start) if !is_own => start.board = Err(ParseError::StrayGoal),
            Some(start) if start.goal.is_some() => start.set_goal(Err(ParseError::SeveralBoards)),
            Some(start) => {
                start.set_goal(goal);
                self.paired += 1;
            }
            None => self.push_fault(Entry::new(arrow.unwrap_or(line), Err(ParseError::StrayGoal))),
        }
    }

    /// Whatever comes next is the goal of the latest board, or else the goal's fault.
    pub fn push_arrow(&mut self, line: usize) {
        self.arrow = Some(line);
    }

    pub fn push_heading(&mut self, label: Option<String>, role: Role) {
        if !self.demands_goal() {
            self.heading = (label, role);
        }
    }

    /// An arrow, or `Goal:` after a board, must lead to a goal.
    pub fn refuse_missing_goal(&mut self) {
        if let Some(line) = self.arrow {
            self.push_goal(line, Err(ParseError::NoBoard));
        } else if let (Some(start), Role::Goal) = (&mut self.held, self.heading.1) {
            start.set_goal(Err(ParseError::NoBoard));
        }
    }

    /// Adds a fault that does not count as a board.
    pub fn push_fault(&mut self, fault: Entry) {
        self.release();
        self.ready.push_back(fault);
    }

    /// Makes `error` the last entry, even if it fell in a goal or in a grid with another fault.
    pub fn end_with(&mut self, line: usize, error: ParseError) {
        if self.ready.back().is_none_or(|last| last.board.as_ref() != Err(&error)) {
            self.push_fault(Entry::new(line, Err(error)));
        }
    }

    pub fn push_title(&mut self, line: usize, fault: impl FnOnce() -> ParseError) {
        self.fallback.get_or_insert_with(|| Entry::new(line, Err(fault())));
    }

    /// Gives up waiting for a goal, unless one is announced or the starts before had theirs.
    pub fn pause(&mut self) {
        let has_goal = self.held.as_ref().is_some_and(|it| it.goal.is_some() || it.board.is_err());
        if !self.awaits_goal() && (has_goal || self.paired == 0 || !self.held_role.is_start()) {
            self.release();
        }
    }

    pub fn release(&mut self) {
        let Some(mut entry) = self.held.take() else { return };
        if let (None, Some(goal)) = (&entry.goal, &self.leading_goal) {
            entry.set_goal(goal.clone());
        }
        self.ready.push_back(entry);
    }

    /// Adds the faults that only the end of the input shows.
    pub fn finish(&mut self) {
        self.refuse_missing_goal();
        self.release();
        let stray = self.unused_goal.map(|line| Entry::new(line, Err(ParseError::StrayGoal)));
        self.ready.extend(self.fallback.take().filter(|_| self.boards == 0).or(stray));
        self.ready.extend(self.claims.finish());
    }
}
