//! Finds the boards in one JSON value.

use std::borrow::Cow;

use super::columns::Columns;
use super::literal::{self, Member, is_collection, text_of};
use crate::notation::grammar::{self, goal, shape::ShapeHint};
use crate::notation::{error::excerpt, names::Role, text::Text};
use crate::{Entry, ParseError, Size};

pub const MAX_DEPTH: usize = 16;

pub struct Values {
    pub given: Option<Size>,
}

impl Values {
    /// Takes a whole value, which holds boards or is just a goal.
    pub fn take(&self, value: &str, line: usize, out: &mut Text) {
        let entries = self.read(value, line, &[], 0);
        if entries.is_empty()
            && let [(key, goal)] = &members(value)[..]
            && Role::of(key) == Role::Goal
        {
            let goal = text_of(goal);
            let board = || grammar::read_value(&goal, ShapeHint::new(self.given));
            return out.add_goal(line, goal::named_or(&goal, board));
        }
        or_no_board(entries, line).into_iter().for_each(|entry| out.add_entry(entry));
    }

    /// The boards of a value that starts on `line`. `outer` has the goal, size and label of the
    /// objects around it.
    fn read(&self, value: &str, mut line: usize, outer: &[Member], depth: usize) -> Vec<Entry> {
        if depth > MAX_DEPTH {
            return vec![Entry::new(line, Err(ParseError::Json("it is nested too deeply".into())))];
        }
        let own = members(value);
        if let Some(rows) = rows(&own) {
            let read =
                |row: &Vec<Member>| self.read_record(&[outer, row].concat(), &[], line, depth);
            if let Some(entries) = rows.iter().map(read).collect() {
                return entries;
            }
        }
        let mut record = fields(&own, depth);
        let is_own = |role| record.iter().any(|(key, _)| Role::of(key) == role);
        let inherited: Vec<Member> =
            outer.iter().filter(|(key, _)| !is_own(Role::of(key))).cloned().collect();
        record.splice(0..0, inherited);
        if let Some(entry) = self.read_record(&record, &own, line, depth) {
            return vec![entry];
        }

        // With no board under a usual key, the boards are in whichever members hold any.
        record = with_roles(record, |role| role.describes_board() || role == Role::Label);
        let is_board =
            |value| grammar::read_value(&text_of(value), ShapeHint::new(self.given)).is_ok();
        let is_map = own.iter().any(|(key, value)| {
            !key.is_empty() && Role::of(key) == Role::Unknown && is_board(value)
        });
        let (mut entries, mut passed) = (Vec::new(), 0);
        for member @ (key, inner) in &own {
            // Each member is a slice of `value`, so its address tells how many lines precede it.
            let start = inner.as_ptr().addr() - value.as_ptr().addr();
            line += value[std::mem::replace(&mut passed, start)..start].matches('\n').count();
            if key.is_empty() {
                entries.extend(or_no_board(self.read(inner, line, &record, depth + 1), line));
            } else if holds_boards(member, self.given, depth)
                || (is_map && Role::hints_at_note(key) && is_board(inner))
            {
                let mut found = self.read(inner, line, &record, depth + 1);
                if let [only] = &mut found[..]
                    && (!Role::of(key).is_board() || is_numbered(key))
                {
                    only.label.get_or_insert_with(|| key.clone());
                }
                entries.extend(found);
            }
        }
        entries
    }

    /// The entry of an object that has one board under a usual key.
    fn read_record(
        &self,
        record: &[Member],
        own: &[Member],
        line: usize,
        depth: usize,
    ) -> Option<Entry> {
        let names: Vec<&str> = record.iter().map(|(key, _)| key.as_str()).collect();
        let texts: Vec<Cow<str>> = record.iter().map(|(_, value)| text_of(value)).collect();
        let fields: Vec<&str> = texts.iter().map(Cow::as_ref).collect();
        let columns = Columns::named(&names, &fields, ShapeHint::new(self.given))?;
        let mut entry = columns.read(line, &fields, self.given);
        if let ([at], Err(_)) = (&columns.board[..], &entry.board) {
            // `"puzzle": "8-puzzle"` is a title, and `puzzle1` one of several boards.
            let digits = fields[*at].matches(char::is_numeric).count();
            let is_title = digits < 3 && !fields[*at].is_empty() && !fields[*at].starts_with('[');
            if (is_title || is_numbered(names[*at]))
                && own.iter().any(|it| it.0 != names[*at] && holds_boards(it, self.given, depth))
            {
                return None;
            }
        }
        let mut nested = own.iter().filter(|(key, value)| {
            has_members(value) && Role::of(key) != Role::Note && !Role::of(key).describes_board()
        });
        let is_sound = |member: &&Member| {
            self.read(member.1, line, &[], depth + 1).iter().any(|it| it.board.is_ok())
        };
        if let Some((key, _)) = nested.find(is_sound) {
            entry.board = Err(ParseError::SecondBoard(excerpt(key)));
        }
        Some(entry)
    }
}

/// The members of an object or a list of boards. Any other value is its own only member.
fn members(value: &str) -> Vec<Member<'_>> {
    let parsed = Some(value).filter(|value| has_members(value)).and_then(literal::members);
    let mut members = parsed.unwrap_or_else(|| vec![("board".into(), value)]);
    for (key, value) in &mut members {
        if key == "rows" && value.starts_with('[') {
            *key = "board".into();
        }
    }
    members
}

/// The plain members of an object, after any goal or size in a member such as `options`.
fn fields<'a>(own: &[Member<'a>], depth: usize) -> Vec<Member<'a>> {
    let (mut nested, mut plain) = (Vec::new(), Vec::new());
    for member @ (key, value) in own.iter().filter(|(key, _)| !key.is_empty()) {
        if !has_members(value) || Role::of(key).is_goal() {
            plain.push(member.clone());
        } else if value.starts_with('{')
            && depth < MAX_DEPTH
            && Role::of(key) != Role::Note
            && !holds_boards(member, None, depth)
        {
            nested.extend(with_roles(fields(&members(value), depth + 1), Role::describes_board));
        }
    }
    nested.extend(plain);
    nested
}

fn with_roles(members: Vec<Member>, is_wanted: impl Fn(Role) -> bool) -> Vec<Member> {
    let roles = Role::of_all(&Vec::from_iter(members.iter().map(|(key, _)| key.as_str())));
    members.into_iter().zip(roles).filter(|&(_, role)| is_wanted(role)).map(|it| it.0).collect()
}

/// Whether a member is meant as a board, or has any inside. One nested too deeply may have.
fn holds_boards((key, value): &Member, given: Option<Size>, depth: usize) -> bool {
    let role = Role::of(key);
    if role.describes_board() {
        false
    } else if has_members(value) {
        depth > MAX_DEPTH || members(value).iter().any(|it| holds_boards(it, given, depth + 1))
    } else if role == Role::Note && !is_numbered(key) {
        false
    } else {
        (role.is_board() && value.starts_with('['))
            || grammar::is_list(value, ShapeHint::new(given))
    }
}

fn is_numbered(key: &str) -> bool {
    key.ends_with(char::is_numeric)
}

fn has_members(value: &str) -> bool {
    value.starts_with('{') || (value.starts_with('[') && is_collection(value) == Some(true))
}

fn or_no_board(entries: Vec<Entry>, line: usize) -> Vec<Entry> {
    if entries.is_empty() { vec![Entry::new(line, Err(ParseError::NoBoard))] } else { entries }
}

/// The rows of a table as pandas writes it: a member for each column, or `columns` and `data`.
fn rows<'a>(own: &[Member<'a>]) -> Option<Vec<Vec<Member<'a>>>> {
    let list = |name: &str| literal::members(own.iter().find(|(key, _)| key == name)?.1);
    if let (Some(names), Some(data)) = (list("columns"), list("data")) {
        let name_cells = |cells: Vec<Member<'a>>| {
            names.iter().zip(cells).map(|(name, cell)| (text_of(name.1).into(), cell.1)).collect()
        };
        return data.iter().map(|(_, row)| literal::members(row).map(name_cells)).collect();
    }
    let has_boards = own.iter().any(|(key, value)| Role::of(key).is_board() && has_members(value));
    let has_tiles = own.len() >= 9 && own.iter().all(|(_, value)| value.starts_with('{'));
    let index = literal::members(own.first().filter(|_| has_boards || has_tiles)?.1)?;
    // The keys of a column number its rows, and those of a record name its fields.
    let is_number = |key: &str| key.bytes().all(|byte| byte.is_ascii_digit());
    let mut rows = vec![Vec::new(); index.len()];
    for (name, column) in own {
        let is_column = |cells: &Vec<Member>| {
            cells.iter().map(|cell| &cell.0).eq(index.iter().map(|cell| &cell.0))
                && cells.iter().all(|(key, cell)| is_number(key) && !has_members(cell))
                && (has_members(column) || !Role::of(name).describes_board())
        };
        let cells = literal::members(column).filter(is_column).filter(|_| !name.is_empty())?;
        rows.iter_mut().zip(cells).for_each(|(row, (_, cell))| row.push((name.clone(), cell)));
    }
    Some(rows)
}
