//! Which fields of a record hold the board, its goal, its size and its label. A record is a row of
//! a table or a JSON object.

use super::header::{self, Series};
use crate::notation::grammar::list::{Extras, List};
use crate::notation::grammar::{self, cell::Cell, line::Line, shape::Shape};
use crate::notation::names::Role;
use crate::{Board, Entry, Goal, ParseError, Size};

#[derive(Default)]
pub struct Columns {
    pub roles: Vec<Role>,
    /// One column with the whole board, or one for each cell in reading order.
    pub board: Vec<usize>,
    /// A second board with a column for each cell.
    second: Option<Series>,
    width: Option<usize>,
    pub label: Option<usize>,
}

impl Columns {
    /// The columns that the names give. `fields` tell a `puzzle` that is an id from a board.
    pub fn named(names: &[&str], fields: &[&str], shape: Shape) -> Option<Columns> {
        let mut columns = Columns::with_names(names);
        let mut series = header::series(names).into_iter();
        let tiles = series.next();
        let named: Vec<usize> =
            (0..names.len()).filter(|&at| columns.roles[at].is_board()).collect();
        let is_list =
            |&&at: &&usize| fields.get(at).is_some_and(|field| grammar::is_list(field, shape));
        let is_only = named.len() == 1 && tiles.is_none();
        match (named.iter().find(|at| is_only || is_list(at)), tiles) {
            (None, Some(tiles)) => {
                columns.second = series.find(|other| other.columns.len() == tiles.columns.len());
                for &at in columns.second.iter().chain([&tiles]).flat_map(|series| &series.columns)
                {
                    columns.roles[at] = Role::Unknown;
                }
                (columns.board, columns.width) = (tiles.columns, tiles.width);
            }
            (list, _) => columns.board = vec![*list.or(named.first())?],
        }
        Some(columns)
    }

    /// The columns that one row shows beyond doubt, under names that do not tell.
    pub fn shown(names: &[&str], fields: &[&str], shape: Shape) -> Option<Columns> {
        let columns = Columns::with_names(names);
        let is_goal = |at: usize| columns.roles.get(at).is_some_and(|role| role.is_goal());
        let is_board = |&at: &usize| !is_goal(at) && grammar::read_value(fields[at], shape).is_ok();
        if let Some(at) = (0..fields.len()).filter(is_board).max_by_key(|&at| fields[at].len()) {
            return Some(Columns { board: vec![at], ..columns });
        }
        let mut cells: Vec<Cell> = fields.iter().map(|field| Cell::of_field(field)).collect();
        for (cell, _) in
            cells.iter_mut().zip(&columns.roles).filter(|(_, role)| **role != Role::Unknown)
        {
            *cell = Cell::Word;
        }
        while cells.pop_if(|last| *last == Cell::Empty).is_some() {}
        let runs = Line::split(0..cells.len(), |at| cells[at - 1..=at].contains(&Cell::Word));
        let run = runs.max_by_key(|run| run.len()).filter(|run| run.len() >= 9)?;
        let list = List { shape, extras: Extras::Unknown, is_named: run.start > 0 };
        let reading = list.flat(&cells[run.clone()]).ok()?;
        let board = run.skip(reading.start).take(reading.board.tiles().len()).collect();
        Some(Columns { board, ..columns })
    }

    fn with_names(names: &[&str]) -> Columns {
        let mut roles: Vec<Role> = names.iter().map(|name| Role::of(name)).collect();
        // Alone, these are more likely a weight and an estimate.
        if let [Some(w), Some(h)] =
            ["w", "h"].map(|letter| names.iter().position(|&name| name == letter))
        {
            (roles[w], roles[h]) = (Role::Width, Role::Height);
        }
        let label = roles.iter().position(|&role| role == Role::Label);
        Columns { roles, label, ..Columns::default() }
    }

    pub fn read(&self, line: usize, fields: &[&str], given: Option<Size>) -> Entry {
        let mut entry = Entry::new(line, self.read_board(fields, given));
        entry.label = self.label.map(|at| fields[at].to_owned()).filter(|label| !label.is_empty());
        let Ok(board) = &entry.board else { return entry };
        let shape = Shape::new(Some(board.size()));
        let (mut goals, mut has_second) = (Vec::new(), false);
        if let Some(Series { columns, is_goal, .. }) = &self.second {
            let second = read_cells(fields, columns, shape);
            has_second = !is_goal && second.is_ok();
            goals.extend(is_goal.then_some(second.map(Goal::Board)));
        }
        for (at, field) in fields.iter().enumerate().filter(|(_, field)| !field.trim().is_empty()) {
            let board = || grammar::read_value(field, shape);
            match self.roles.get(at) {
                Some(Role::Target)
                    if !grammar::is_list(field, shape) && Goal::named(field).is_none() => {}
                Some(Role::Goal | Role::Target) => goals.push(Goal::named_or(field, board)),
                Some(Role::Note) if Cell::of_field(field).is_number() => {}
                _ if field.len() < 6 || self.board.contains(&at) || self.label == Some(at) => {}
                _ => has_second |= board().is_ok(),
            }
        }
        goals.dedup();
        if has_second || goals.len() > 1 {
            entry.board = Err(ParseError::TwoBoards);
        } else if let Some(goal) = goals.pop() {
            entry.set_goal(goal);
        }
        entry
    }

    fn read_board(&self, fields: &[&str], given: Option<Size>) -> Result<Board, ParseError> {
        let mut shape = Shape { width: self.width, ..Shape::new(given) };
        for (role, field) in self.roles.iter().zip(fields) {
            let side = || Cell::of_field(field).value().filter(|&side| side > 0);
            match role {
                Role::Width => shape.width = side().or(shape.width),
                Role::Height => shape.height = side().or(shape.height),
                Role::Size => {
                    let size = Line::new(0, field);
                    shape.take_size(&size);
                    shape.note_sizes(&size);
                }
                _ => {}
            }
        }
        let board = match self.board[..] {
            [at] => grammar::read_value(fields[at], shape)?,
            _ => read_cells(fields, &self.board, shape)?,
        };
        shape.check(board.size())?;
        Ok(board)
    }
}

fn read_cells(fields: &[&str], columns: &[usize], shape: Shape) -> Result<Board, ParseError> {
    let cells: Vec<Cell> = columns.iter().map(|&at| Cell::of_field(fields[at])).collect();
    match cells.iter().position(|&cell| cell == Cell::Word) {
        Some(word) => Err(ParseError::not_a_tile(fields[columns[word]].trim())),
        None => shape.flat(&cells),
    }
}
