//! Free text. Its grammar is over [`lines`], which have no comments, rules or empty lines left:
//!
//! ```text
//! input = { size | count | words | arrow | board }
//! size  = `8x2` | `4 4`                   the next board must have it
//! count = `3`                             how many boards follow, or the side of the next
//! words = `Case 1:` | `Goal: first` | ..  a label for the next board, a goal, or a title
//! arrow = `->`                            the next board, or the next word, is a goal
//! board = row row { row }                 a `grid`
//!       | [label] tiles [notes]           one line, which the `grammar` module reads
//! ```
//!
//! Each rule is a function of the lines [`Ahead`]. One that needs a line that has not come is tried
//! again later from its start, so whatever it does before that must bear repeating.

pub mod ahead;
mod grid;
mod layouts;
pub mod lines;
mod narrow;
mod pattern;

use super::grammar::token::{Gap, has_blank};
use super::grammar::{self, cause, goal, line::Line, shape::Shape};
use super::{error::excerpt, names::Role, queue::Queue};
use crate::{Board, Entry, ParseError, Size};
use ahead::{Ahead, Input, Parsed};
use grid::Grid;
use layouts::Layouts;
use lines::{Class, TextLine};
use pattern::Pattern;

#[derive(Default)]
pub struct Parser {
    layouts: Layouts,
    /// The size of the last board, if it was a sound grid.
    last_grid: Option<Size>,
    /// How the last board of one line was written, unless words or a size have come since.
    pattern: Option<Pattern>,
    /// The next line is in a run of narrow rows that has been refused.
    is_in_refused_run: bool,
}

impl Parser {
    /// Takes as many items from the front of `lines` as they settle.
    pub fn parse(&mut self, lines: &mut Vec<TextLine>, input: Input, queue: &mut Queue) {
        let mut used = 0;
        while used < lines.len()
            && let Ok(length) = self.item(Ahead::new(&lines[used..], input), queue)
        {
            used += length;
        }
        lines.drain(..used);
    }

    /// Takes the lines that `text` starts with, from line `number`, if they and all the `lines`
    /// before them have the last board's pattern. Each repeats the tiles above it, and so ends a
    /// board. The last one is left, as a row may follow it. Returns how many bytes it took.
    pub fn skim(
        &mut self,
        lines: &mut Vec<TextLine>,
        text: &str,
        number: usize,
        queue: &mut Queue,
    ) -> Option<usize> {
        let pattern = self.pattern.as_ref()?;
        let next_line = |pattern: &Pattern, at: usize| {
            let (board, rest) = pattern.read(&text.as_bytes()[at..])?;
            rest.starts_with(b"\n").then(|| (board, text.len() - rest.len() + 1))
        };
        let are_alike = || !lines.is_empty() && lines.iter().all(|it| pattern.fits(&it.line));
        let (mut held, mut end) = next_line(pattern, 0).filter(|_| are_alike())?;
        self.parse(lines, Input::Ended, queue);
        let (pattern, mut start) = (self.pattern.as_ref()?, 0);
        for line in number.. {
            let Some((next, next_end)) = next_line(pattern, end) else { break };
            queue.push_board(Entry::new(line, Ok(held)), Role::Unknown);
            (held, start, end) = (next, end, next_end);
        }
        Some(start).filter(|&length| length > 0)
    }

    /// Takes the first item, and returns how many lines it has.
    fn item(&mut self, ahead: Ahead, queue: &mut Queue) -> Parsed<usize> {
        let TextLine { line, class, is_note, .. } = ahead.first();
        if self.is_in_refused_run {
            self.is_in_refused_run = narrow::goes_on(ahead, 1)?;
            return Ok(1);
        }
        // A line with an arrow of its own is the next start.
        let has_arrow =
            |next: &TextLine| next.class == Class::Arrow && next.line.number == line.number;
        if queue.is_after_arrow() && ahead.get(1).is_ok_and(|next| next.is_some_and(has_arrow)) {
            queue.refuse_missing_goal();
        }
        let role = || Role::of_label(line.text_before(line.label_end()));
        let shape = queue.shape_for(role);
        if !queue.is_after_arrow()
            && let Some(stated) = queue.shape.after_size(line)
            && let Some(size) = stated.stated(0)
            && line.deepest == 0
            && narrow::is_size(ahead, size, queue.shape, queue.claims.has_size())?
        {
            (queue.shape, self.pattern) = (stated, None);
            queue.claims.claim_size(line, stated);
            return Ok(1);
        }
        let expected = queue.claims.next_size().or(self.last_grid);
        if let Some(grid) = Grid::read(ahead, shape, expected)? {
            let (mut entry, length) = (grid.entry(), grid.lines());
            let is_under_size = queue.claims.next_size().is_some();
            if grid::is_cut_short(ahead, length)? {
                entry.board = entry.board.and(Err(ParseError::Unclosed));
            }
            if let Some(error) = narrow::refusal(ahead, &grid, shape, is_under_size)? {
                (entry.board, self.is_in_refused_run) = (Err(error), true);
                queue.claims.forget_counts();
            }
            self.take_board(entry, ahead.take(length), queue);
            return Ok(length);
        }
        match (class, &line.tokens[..]) {
            (Class::Arrow, _) => queue.push_arrow(line.number),
            (Class::Unread(error), _) => {
                queue.push_board(Entry::new(line.number, Err(*error.clone())), role());
            }
            _ if *is_note && !queue.demands_goal() => {}
            _ if lines::is_words(line, shape) => self.take_words(line, queue),
            (_, [count])
                if count.is_number()
                    && !queue.is_after_arrow()
                    && !grammar::has_list(line, shape) =>
            {
                return self.take_count(ahead, count.value(), queue);
            }
            _ => {
                let is_cut_short = grid::is_cut_short(ahead, 1)?;
                let mut entry = self.layouts.read(ahead, shape)?;
                if is_cut_short {
                    entry.board = Err(ParseError::Unclosed);
                }
                let board = entry.board.as_ref().ok().filter(|_| shape == queue.shape);
                self.pattern = board.and_then(|board| Pattern::of(line, board.size()));
                self.take_board(entry, ahead.take(1), queue);
            }
        }
        Ok(1)
    }

    fn take_count(&mut self, ahead: Ahead, count: usize, queue: &mut Queue) -> Parsed<usize> {
        let line = ahead.first().line.number;
        let is_under_sides = queue.claims.has_size() && queue.shape.is_unordered;
        let rows = narrow::rows_under_cut(ahead, count, queue.shape, is_under_sides)?;
        if rows.is_some() {
            // The grid's last row is left, to show whether the run goes on.
            self.is_in_refused_run = true;
            let error = ParseError::NotTheSize(count.to_string());
            queue.push_board(Entry::new(line, Err(error)), Role::Unknown);
        } else if let Some(fault) = queue.claims.claim_count(line, count) {
            queue.push_fault(fault);
        }
        Ok(rows.unwrap_or(1))
    }

    fn take_board(&mut self, mut entry: Entry, rows: &[TextLine], queue: &mut Queue) {
        let (size, is_grid) = (entry.board.as_ref().ok().map(Board::size), rows.len() > 1);
        // With `#` for the blank, the rest of its line is lost, and what is left may be a board.
        let is_lost = |tile| size.is_none_or(|size| tile == size.cells() + 1);
        let lost =
            |it: &TextLine| lines::lost_to_hash(&it.line).or(it.hash_nearby.filter(|_| is_grid));
        if rows.iter().filter_map(lost).any(is_lost)
            && !rows.iter().any(|it| has_blank(&it.line.tokens))
        {
            entry.board = Err(ParseError::HashAsBlank);
        }
        self.last_grid = size.filter(|_| is_grid);
        let role = entry.label.as_deref().map_or(Role::Unknown, Role::of_label);
        queue.push_board(entry, role);
    }

    /// Words are a title before the first board. After it they must say something of a board.
    fn take_words(&mut self, line: &Line, queue: &mut Queue) {
        let before = queue.shape;
        (queue.shape, self.pattern) = (before.after_words(line), None);
        let is_aside = line.text.trim().starts_with('(') && line.text.trim().ends_with(')');
        if is_aside && queue.demands_goal() && !goal::is_mentioned(&line.text) {
            return;
        }
        if let Some(goal) = goal::in_words(line, queue.awaits_goal()) {
            return queue.push_goal(line.number, goal);
        }
        let is_short = line.tokens.len() <= 3 && line.strongest < Gap::Arrow;
        let role =
            if is_short || line.is_heading() { Role::of_label(&line.text) } else { Role::Unknown };
        // `goal =`, `array([` or a size may stand between `Goal:` and its tiles.
        let opens_goal = match line.is_heading() {
            true => role.is_goal() || (line.nesting > 0 && !role.is_start()),
            false => Shape::is_in(line) && !queue.is_after_arrow(),
        };
        if queue.demands_goal() && !opens_goal {
            return queue.push_goal(line.number, Err(ParseError::UnknownGoal(excerpt(&line.text))));
        }
        // `Target: 12` has its value, and says nothing of the next board.
        let before_last = line.text_in(0..line.tokens.len().saturating_sub(1));
        let has_value = role != Role::Goal && !opens_goal && before_last.contains([':', '=', ',']);
        let is_label = line.text.trim_end().ends_with(':') || (role.is_goal() && !has_value);
        if is_label || role.is_start() {
            queue.push_heading(line.label_before(line.tokens.len()).filter(|_| is_label), role);
        }
        let is_like_puzzle_2 = matches!(role, Role::Board | Role::Label)
            && matches!(line.tokens[..], [_, number] if number.is_number());
        let is_heading = line.is_heading() || is_like_puzzle_2 || role.is_start();
        let fault = || cause::of_text(line, before);
        if is_heading || role.describes_board() || queue.shape != before || !queue.had_board() {
            queue.push_title(line.number, fault);
        } else {
            queue.push_fault(Entry::new(line.number, Err(fault())));
        }
    }
}
