//! Which fields of a record hold the board, its goal, its size and its label. A record is a row of
//! a table or a JSON object.

use super::header::{self, Series};
use crate::notation::grammar::list::{Extras, List};
use crate::notation::grammar::{
    self, cell::Cell, cell::TileSet, goal, line::Line, shape::ShapeHint,
};
use crate::notation::{error::excerpt, names::Role};
use crate::{Board, Entry, Goal, ParseError, Size};

#[derive(Default)]
pub struct Columns {
    names: Vec<String>,
    pub roles: Vec<Role>,
    /// One column with the whole board, or one for each cell in reading order.
    pub board: Vec<usize>,
    /// Further boards with a column for each cell.
    others: Vec<Series>,
    width: Option<usize>,
    pub label: Option<usize>,
}

impl Columns {
    /// The columns that the names give. `fields` tell a `puzzle` that is an id from a board.
    pub fn named(names: &[&str], fields: &[&str], shape: ShapeHint) -> Option<Columns> {
        let mut columns = Columns::with_names(names);
        let mut series = header::series(names);
        let named: Vec<usize> =
            (0..names.len()).filter(|&at| columns.roles[at].is_board()).collect();
        let is_list =
            |&&at: &&usize| fields.get(at).is_some_and(|field| grammar::is_list(field, shape));
        let list = named.iter().find(is_list);
        if list.is_some() || series.is_empty() {
            columns.board = vec![*list.or(named.first())?];
            return Some(columns);
        }
        let tiles = series.remove(0);
        series.retain(|other| other.columns.len() == tiles.columns.len());
        if !columns.are_tiles(&tiles, &series, fields, shape) {
            return None;
        }
        for &at in series.iter().chain([&tiles]).flat_map(|series| &series.columns) {
            columns.roles[at] = Role::Unknown;
        }
        Some(Columns { board: tiles.columns, width: tiles.width, others: series, ..columns })
    }

    /// Whether the numbered columns `tiles` are the board. They may also be one of its rows, with
    /// the `others` of their length, or figures beside it.
    fn are_tiles(
        &self,
        tiles: &Series,
        others: &[Series],
        fields: &[&str],
        shape: ShapeHint,
    ) -> bool {
        let cell = |&at: &usize| fields.get(at).map_or(Cell::Empty, |field| Cell::of_field(field));
        let cells_of = |series: &Series| Vec::from_iter(series.columns.iter().map(cell));
        let (cells, count) = (cells_of(tiles), tiles.columns.len());
        let repeats = |other: &Series| TileSet::of(&cells).count_in(&cells_of(other));
        let is_row = |other: &Series| !other.is_goal && 2 * repeats(other) <= count;
        let words = cells.iter().filter(|&&cell| cell == Cell::Word).count();
        let is_free = |at: &usize| matches!(self.roles.get(*at), Some(Role::Unknown | Role::Label));
        let has_list =
            || (0..fields.len()).filter(is_free).any(|at| grammar::is_list(fields[at], shape));
        // A few numbered columns, such as four estimates, are the board only if nothing else is.
        let is_elsewhere = || has_list() || Columns::shown(&self.roles, fields, shape).is_some();
        2 * words <= count && !others.iter().any(is_row) && (count >= 9 || !is_elsewhere())
    }

    /// The columns of a table: by their names, or else as its first row shows them beyond doubt.
    pub fn of_table(names: &[&str], fields: &[&str], shape: ShapeHint) -> Option<Columns> {
        let mut columns = Columns::named(names, fields, shape).or_else(|| {
            let columns = Columns::with_names(names);
            Some(Columns { board: Columns::shown(&columns.roles, fields, shape)?, ..columns })
        })?;
        // The label is the first cell before the board.
        let is_free = |at: usize| columns.roles.get(at).is_none_or(|role| !role.describes_board());
        let is_filled = |at: usize| fields.get(at).is_some_and(|field| !field.trim().is_empty());
        let first = (0..*columns.board.iter().min()?).find(|&at| is_free(at) && is_filled(at));
        columns.label = first.or(columns.label);
        Some(columns)
    }

    fn shown(roles: &[Role], fields: &[&str], shape: ShapeHint) -> Option<Vec<usize>> {
        let is_goal = |at: usize| roles.get(at).is_some_and(|role| role.is_goal());
        let is_board = |&at: &usize| !is_goal(at) && grammar::read_value(fields[at], shape).is_ok();
        if let Some(at) = (0..fields.len()).filter(is_board).max_by_key(|&at| fields[at].len()) {
            // `1 2 3 4` is a board, but beside `5 6 7 8` it is a row.
            let cells = Line::new(0, fields[at]).cells;
            let is_next_row = |field: &&str| {
                let other = Line::new(0, field).cells;
                other.len() > 2
                    && !other.contains(&Cell::Word)
                    && other.len().abs_diff(cells.len()) <= 1
                    && TileSet::of(&cells).count_in(&other) < 2
            };
            return (!fields.iter().any(is_next_row)).then(|| vec![at]);
        }
        let mut cells: Vec<Cell> = fields.iter().map(|field| Cell::of_field(field)).collect();
        for (cell, _) in cells.iter_mut().zip(roles).filter(|(_, role)| **role != Role::Unknown) {
            *cell = Cell::Word;
        }
        while cells.pop_if(|last| *last == Cell::Empty).is_some() {}
        let runs = Line::split(0..cells.len(), |at| cells[at - 1..=at].contains(&Cell::Word));
        let run = runs.max_by_key(|run| run.len()).filter(|run| run.len() >= 9)?;
        // So many other numbers may be a second board.
        if cells.iter().filter(|cell| cell.is_tile_number()).count() + 2 >= 2 * run.len() {
            return None;
        }
        let list = List { shape, extras: Extras::Unknown, is_named: run.start > 0 };
        let reading = list.flat(&cells[run.clone()]).ok()?;
        Some(run.skip(reading.start).take(reading.board.tiles().len()).collect())
    }

    fn with_names(names: &[&str]) -> Columns {
        let roles = Role::of_all(names);
        let names = names.iter().map(|name| excerpt(name)).collect();
        let label = roles.iter().position(|&role| role == Role::Label);
        Columns { names, roles, label, ..Columns::default() }
    }

    pub fn read(&self, line: usize, fields: &[&str], given: Option<Size>) -> Entry {
        let mut entry = Entry::new(line, self.read_board(fields, given));
        entry.label = self.label.map(|at| fields[at].to_owned()).filter(|label| !label.is_empty());
        let Ok(board) = &entry.board else { return entry };
        let shape = ShapeHint::new(Some(board.size()));
        let (mut goals, mut second) = (Vec::new(), None);
        for Series { columns, is_goal, .. } in &self.others {
            match read_cells(fields, columns, shape) {
                board if *is_goal => goals.push(board.map(Goal::Board)),
                Ok(_) => second = Some(columns[0]),
                Err(_) => {}
            }
        }
        for (at, field) in fields.iter().enumerate() {
            let role = self.roles.get(at).copied().unwrap_or(Role::Unknown);
            let is_figure = field.len() <= 2 && !role.is_goal() && !field.ends_with('>');
            if is_figure || self.board.contains(&at) {
                continue;
            }
            if self.label == Some(at) {
                // A board may serve as its own id.
                let is_other = |other: Board| other != *board;
                let is_id =
                    role == Role::Label || field.len() < 6 || Cell::of_field(field).is_number();
                if !is_id && grammar::read_value(field, shape).is_ok_and(is_other) {
                    second = Some(at);
                }
            } else if let Some(goal) = goal_in(field, role, shape) {
                goals.push(goal);
            } else if is_second_board(field, role, shape) {
                second = Some(at);
            }
        }
        goals.dedup();
        if let Some(at) = second {
            let name = self.names.get(at).cloned();
            entry.board = Err(name.map_or(ParseError::TwoBoards, ParseError::SecondBoard));
        } else if goals.len() > 1 {
            entry.set_goal(Err(ParseError::SeveralBoards));
        } else if let Some(goal) = goals.pop() {
            entry.set_goal(goal);
        }
        entry
    }

    fn read_board(&self, fields: &[&str], given: Option<Size>) -> Result<Board, ParseError> {
        let mut shape = ShapeHint { width: self.width, ..ShapeHint::new(given) };
        for (role, field) in self.roles.iter().zip(fields) {
            let side = || Cell::of_field(field).value().filter(|&side| side > 0);
            match role {
                Role::Width => shape.width = side().or(shape.width),
                Role::Height => shape.height = side().or(shape.height),
                _ if *role == Role::Size || (*role == Role::Board && is_width_by_height(field)) => {
                    let size = Line::new(0, field);
                    shape = ShapeHint::of_line(&size)
                        .map_or(shape, |stated| ShapeHint { given, ..stated });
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

fn is_width_by_height(field: &str) -> bool {
    field.len() > 2 && field.contains('x') && field.trim().parse::<Size>().is_ok()
}

/// The goal that a field states, by its `role` or in its own words.
fn goal_in(field: &str, role: Role, shape: ShapeHint) -> Option<Result<Goal, ParseError>> {
    let read = |text: &str| goal::named_or(text, || grammar::read_value(text, shape));
    if let Some(after_arrow) = field.trim_start().strip_prefix("->") {
        Some(read(after_arrow))
    } else if role.is_goal() {
        let is_value = || grammar::is_list(field, shape) || goal::is_mentioned(field);
        (!field.trim().is_empty() && (role == Role::Goal || is_value())).then(|| read(field))
    } else if field.contains("goal") || field.contains("Goal") {
        goal::in_words(&Line::new(0, field), false).filter(Result::is_ok)
    } else {
        None
    }
}

/// Whether a field beside a board of `shape` is a board too.
fn is_second_board(field: &str, role: Role, shape: ShapeHint) -> bool {
    let cells = |shape| grammar::read_value(field, shape).map_or(0, |board| board.tiles().len());
    match role {
        _ if field.len() < 6 => false,
        // A count of nodes or a solution is a board only by chance.
        Role::Note => !Cell::of_field(field).is_number() && cells(shape) > 0,
        _ => cells(shape) > 0 || cells(ShapeHint::default()) >= 9,
    }
}

fn read_cells(fields: &[&str], columns: &[usize], shape: ShapeHint) -> Result<Board, ParseError> {
    let cells: Vec<Cell> = columns.iter().map(|&at| Cell::of_field(fields[at])).collect();
    match cells.iter().position(|&cell| cell == Cell::Word) {
        Some(word) => Err(ParseError::not_a_tile(fields[columns[word]].trim())),
        None => shape.flat(&cells),
    }
}
