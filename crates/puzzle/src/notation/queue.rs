//! The finished entries. A goal that stands by itself is for the board before it, or, if the first
//! goal came before any board, for those after it.

use std::collections::VecDeque;

use super::names::Role;
use crate::{Board, Entry, Goal, ParseError, Size};

#[derive(Default)]
pub struct Queue {
    ready: VecDeque<Entry>,
    /// The latest board, which its goal may still follow.
    held: Option<Entry>,
    /// What its label or heading called it.
    last_role: Role,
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
    pub fn is_ready(&self) -> bool {
        !self.ready.is_empty()
    }

    pub fn pop(&mut self) -> Option<Entry> {
        self.ready.pop_front()
    }

    pub fn had_board(&self) -> bool {
        self.boards > 0
    }

    pub fn last_size(&self) -> Option<Size> {
        self.held.as_ref()?.board.as_ref().ok().map(Board::size)
    }

    /// Whether a board that is called `role` is a goal here. `end` is one only next to a start.
    pub fn is_goal(&self, role: Role) -> bool {
        role.is_goal() && (role != Role::End || self.last_role == Role::Start)
    }

    pub fn push(&mut self, entry: Entry, role: Role) {
        if self.is_goal(role) {
            self.push_goal(entry.line, entry.board.clone().map(Goal::Board));
            self.fallback = Some(entry);
            return;
        }
        if let Some(end) = self.held.take_if(|_| self.last_role == Role::End && role == Role::Start)
        {
            self.leading_goal = Some(end.board.map(Goal::Board));
            self.boards -= 1;
        }
        self.release();
        (self.held, self.last_role, self.unused_goal) = (Some(entry), role, None);
        self.boards += 1;
    }

    pub fn push_goal(&mut self, line: usize, goal: Result<Goal, ParseError>) {
        if self.boards == 0 || self.leading_goal.is_some() {
            self.release();
            let is_second = self.unused_goal.is_some() && self.leading_goal != Some(goal.clone());
            self.leading_goal = Some(if is_second { Err(ParseError::SeveralBoards) } else { goal });
            self.unused_goal = Some(line);
        } else if self.paired + 1 == self.boards || self.last_role == Role::Start {
            self.push_own_goal(line, goal);
        } else {
            // After several boards without goals, it could be meant for all of them.
            self.push_fault(Entry::new(line, Err(ParseError::StrayGoal)));
        }
    }

    /// Adds a goal that can only be for the latest board.
    pub fn push_own_goal(&mut self, line: usize, goal: Result<Goal, ParseError>) {
        let Some(start) = self.held.as_mut().filter(|start| start.goal.is_none()) else {
            return self.push_fault(Entry::new(line, Err(ParseError::StrayGoal)));
        };
        start.set_goal(goal);
        self.paired += 1;
    }

    /// Refuses the latest board, if there is one, for a fault of its goal.
    pub fn refuse_last(&mut self, error: ParseError) {
        if let Some(start) = &mut self.held {
            start.set_goal(Err(error));
        }
    }

    /// Adds a fault that does not count as a board.
    pub fn push_fault(&mut self, fault: Entry) {
        self.release();
        self.ready.push_back(fault);
    }

    pub fn push_title(&mut self, line: usize, fault: ParseError) {
        self.fallback.get_or_insert(Entry::new(line, Err(fault)));
    }

    /// Gives up waiting for a goal, unless the starts before this one had theirs.
    pub fn pause(&mut self) {
        let has_goal = self.held.as_ref().is_some_and(|it| it.goal.is_some() || it.board.is_err());
        if has_goal || self.paired == 0 || self.last_role != Role::Start {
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

    /// Ends the queue with the `faults` that only the end of the input shows.
    pub fn finish(&mut self, faults: impl Iterator<Item = Entry>) {
        self.release();
        let stray = self.unused_goal.map(|line| Entry::new(line, Err(ParseError::StrayGoal)));
        self.ready.extend(self.fallback.take().filter(|_| self.boards == 0).or(stray));
        self.ready.extend(faults);
    }
}
