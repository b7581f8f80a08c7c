//! Finds the boards in one JSON value.

use std::borrow::Cow;

use super::columns::{Columns, Field};
use super::literal::{self, is_collection, text_of};
use crate::notation::grammar::{self, goal, shape::Shape};
use crate::notation::names::{self, Role};
use crate::notation::{error::excerpt, queue::Queue};
use crate::{Entry, ParseError};

pub const MAX_DEPTH: usize = 16;

pub struct Value<'a> {
    /// Empty for an element of a list.
    key: String,
    role: Role,
    line: usize,
    /// What a cell of a table would hold.
    text: Cow<'a, str>,
    json: &'a str,
    /// Those of an object or of a list of boards.
    members: Vec<Value<'a>>,
}

impl<'a> Value<'a> {
    /// The value that starts on `line`, or `None` if it is nested too deeply.
    pub fn parse(json: &'a str, line: usize) -> Option<Value<'a>> {
        Value::new(json, line).with_members(0)
    }

    pub fn has_members(&self) -> bool {
        !self.members.is_empty()
    }

    /// Queues the boards of a whole value, or the goal that is all of it.
    pub fn queue(&self, queue: &mut Queue) {
        if let [Value { role: Role::Goal, text, .. }] = &self.members[..] {
            let shape = queue.shape_for(|| Role::Goal);
            let goal = goal::named_or(text, || grammar::read_field(text, shape));
            return queue.push_goal(self.line, goal);
        }
        for entry in self.entries(&[], queue.shape) {
            queue.push_record(entry);
        }
    }

    fn new(json: &'a str, line: usize) -> Value<'a> {
        let (key, role, members) = Default::default();
        Value { key, role, line, text: text_of(json), json, members }
    }

    fn with_members(self, depth: usize) -> Option<Value<'a>> {
        let is_nested = self.json.starts_with('{')
            || (self.json.starts_with('[') && is_collection(self.json) == Some(true));
        if !is_nested {
            return Some(self);
        } else if depth > MAX_DEPTH {
            return None;
        }
        let parts = self.parts().into_iter();
        let members = parts.map(|part| part.with_members(depth + 1)).collect::<Option<_>>()?;
        Some(Value { members, ..self })
    }

    /// The members of any object or list, without their own.
    fn parts(&self) -> Vec<Value<'a>> {
        let members = literal::members(self.json).unwrap_or_default();
        let roles = Role::of_all(&Vec::from_iter(members.iter().map(|(key, _)| key)));
        let (mut parts, mut line, mut passed) = (Vec::new(), self.line, 0);
        for ((key, json), role) in members.into_iter().zip(roles) {
            // Each member is a slice of the whole, so its address tells how many lines precede it.
            let start = json.as_ptr().addr() - self.json.as_ptr().addr();
            line += self.json[std::mem::replace(&mut passed, start)..start].matches('\n').count();
            let role = if key == "rows" && json.starts_with('[') { Role::Board } else { role };
            parts.push(Value { key, role, ..Value::new(json, line) });
        }
        parts
    }

    fn field(&self) -> Field<'_> {
        Field { name: &self.key, role: self.role, text: &self.text }
    }

    /// The fields of an object, with any goal or size in a member such as `options`.
    fn fields(&self, shape: Shape) -> Vec<Field<'_>> {
        let (mut nested, mut own) = (Vec::new(), Vec::new());
        for member in self.members.iter().filter(|member| !member.key.is_empty()) {
            if member.members.is_empty() || member.role.is_goal() {
                own.push(member.field());
            } else if member.role != Role::Note && !member.holds_boards(shape) {
                let inner = member.fields(shape).into_iter();
                nested.extend(inner.filter(|field| field.role.describes_board()));
            }
        }
        nested.append(&mut own);
        nested
    }

    /// Whether the value is meant as a board, or has any inside.
    fn holds_boards(&self, shape: Shape) -> bool {
        match self.role {
            role if role.describes_board() => false,
            _ if self.has_members() => self.members.iter().any(|it| it.holds_boards(shape)),
            Role::Note if !self.has_numbered_key() => false,
            role => {
                (role.is_board() && self.json.starts_with('['))
                    || grammar::is_list(self.json, shape)
            }
        }
    }

    fn has_numbered_key(&self) -> bool {
        self.key.ends_with(char::is_numeric)
    }

    /// At least one entry. `outer` has the goal, size and label of the objects around the value.
    fn entries(&self, outer: &[Field], shape: Shape) -> Vec<Entry> {
        let mut fields = self.fields(shape);
        if self.members.is_empty() {
            fields.push(Field { name: "", role: Role::Board, text: &self.text });
        }
        let inherited =
            outer.iter().filter(|outer| fields.iter().all(|own| own.role != outer.role));
        fields.extend(Vec::from_iter(inherited.copied()));
        let is_names = |it: &Value| it.key == "columns" && it.json.starts_with('[');
        if self.members.iter().any(is_names) {
            let advice = "its names stand apart from its data: write an object for each board";
            return vec![Entry::new(self.line, Err(ParseError::Json(advice.into())))];
        } else if let Some(entries) = self.table(outer, shape) {
            return entries;
        } else if let Some(entry) = self.record(&fields, shape) {
            return vec![entry];
        }
        // With no board under a usual key, the boards are in whichever members hold any.
        fields.retain(|field| field.role.describes_board() || field.role == Role::Label);
        let is_board =
            |it: &Value| it.members.is_empty() && grammar::read_field(&it.text, shape).is_ok();
        let is_map = || self.members.iter().any(|it| it.role == Role::Unknown && is_board(it));
        let mut entries = Vec::new();
        for member in &self.members {
            // Beside `easy`, `two_moves` is the name of a board too.
            let may_be_name = member.role == Role::Note && names::words(&member.key).count() > 1;
            if member.key.is_empty()
                || member.holds_boards(shape)
                || (may_be_name && is_board(member) && is_map())
            {
                let mut found = member.entries(&fields, shape);
                let is_label = !member.key.is_empty()
                    && (!member.role.is_board() || member.has_numbered_key());
                if let ([only], true) = (&mut found[..], is_label) {
                    only.label.get_or_insert_with(|| member.key.clone());
                }
                entries.extend(found);
            }
        }
        if entries.is_empty() {
            vec![Entry::new(self.line, Err(ParseError::NoBoard))]
        } else {
            entries
        }
    }

    /// The entry of an object that has one board under a usual key.
    fn record(&self, fields: &[Field], shape: Shape) -> Option<Entry> {
        let columns = Columns::of_object(fields, shape)?;
        let mut entry = columns.read(self.line, fields, shape);
        if let ([at], Err(_)) = (&columns.board[..], &entry.board) {
            // `"puzzle": "8-puzzle"` is a title, and `puzzle1` one of several boards.
            let Field { name, text, .. } = fields[*at];
            let is_title = text.contains(char::is_alphabetic) && !grammar::is_list(text, shape);
            let is_rival = |other: &Value| other.key != name && other.holds_boards(shape);
            if (is_title || name.ends_with(char::is_numeric)) && self.members.iter().any(is_rival) {
                return None;
            }
        }
        let has_boards = |member: &&Value| {
            member.has_members()
                && member.role != Role::Note
                && member.holds_boards(shape)
                && member.entries(&[], shape).iter().any(|entry| entry.board.is_ok())
        };
        if let Some(nested) = self.members.iter().find(has_boards) {
            entry.board = Err(ParseError::SecondBoard(excerpt(&nested.key)));
        }
        Some(entry)
    }

    /// The entries of a table as pandas writes it, with a member for each column.
    fn table(&self, outer: &[Field], shape: Shape) -> Option<Vec<Entry>> {
        let boards = self.members.iter().find(|it| it.role.is_board() && it.has_members())?;
        // The keys of a column number its rows, and those of a record name its fields.
        let is_cell = |it: &Value| !it.has_members() && !it.key.contains(char::is_alphabetic);
        let mut columns = Vec::new();
        for column in &self.members {
            let cells = column.parts();
            let is_for_all =
                (column.role.is_goal() || column.role == Role::Size) && !column.has_members();
            let is_alike =
                cells.iter().map(|it| &it.key).eq(boards.members.iter().map(|it| &it.key));
            if is_for_all || !is_alike || !column.members.iter().all(is_cell) {
                return None;
            }
            columns.push((column.field(), cells));
        }
        let read = |row: usize| {
            let mut fields = outer.to_vec();
            fields
                .extend(columns.iter().map(|(it, cells)| Field { text: &cells[row].text, ..*it }));
            Some(Columns::of_object(&fields, shape)?.read(self.line, &fields, shape))
        };
        (0..boards.members.len()).map(read).collect()
    }
}
