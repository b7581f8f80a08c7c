//! Which fields of a record hold the board, its goal, its size and its label. A record is a row of
//! a table or a JSON object.

use super::header::{self, Series};
use crate::notation::grammar::token::{TileSet, Token};
use crate::notation::grammar::{self, goal, lexer::lex, list::List, shape::Shape};
use crate::notation::{error::excerpt, names::Role};
use crate::{Board, Entry, Goal, ParseError, Size};

#[derive(Clone, Copy)]
pub struct Field<'a> {
    pub name: &'a str,
    pub role: Role,
    pub text: &'a str,
}

#[derive(Default)]
pub struct Columns {
    /// One column with the whole board, or one for each cell in reading order.
    pub board: Vec<usize>,
    width: Option<u32>,
    /// Further boards with a column for each cell.
    others: Vec<Series>,
    label: Option<usize>,
    /// The columns that are none of these.
    rest: Vec<usize>,
}

impl Columns {
    /// The columns of an object, by their names.
    pub fn of_object(fields: &[Field], shape: Shape) -> Option<Columns> {
        Some(Columns::named(fields, shape)?.with_label(fields, None))
    }

    /// The columns of a table: by their names, or else as its first row shows them beyond doubt.
    pub fn of_table(fields: &[Field], shape: Shape) -> Option<Columns> {
        let columns = Columns::named(fields, shape).or_else(|| Columns::shown(fields, shape))?;
        let before_board = &fields[..*columns.board.iter().min()?];
        let is_label = |it: &Field| !it.role.describes_board() && !it.text.trim().is_empty();
        Some(columns.with_label(fields, before_board.iter().position(is_label)))
    }

    fn at(board: Vec<usize>) -> Columns {
        Columns { board, ..Columns::default() }
    }

    fn with_label(mut self, fields: &[Field], label: Option<usize>) -> Columns {
        self.label = label.or(fields.iter().position(|field| field.role == Role::Label));
        let in_series = |at: &usize| self.others.iter().any(|series| series.columns.contains(at));
        self.rest =
            (0..fields.len()).filter(|at| !self.board.contains(at) && !in_series(at)).collect();
        self
    }

    fn named(fields: &[Field], shape: Shape) -> Option<Columns> {
        let mut series = header::series(fields.iter().map(|field| field.name));
        let named = || (0..fields.len()).filter(|&at| fields[at].role.is_board());
        // Among several, the value tells a `puzzle` that is an id from the board.
        let has_rival = named().count() + series.len() > 1;
        let list = named().find(|&at| !has_rival || grammar::is_list(fields[at].text, shape));
        if list.is_some() || series.is_empty() {
            return Some(Columns::at(vec![list.or(named().next())?]));
        }
        let Series { columns: board, width, .. } = series.remove(0);
        series.retain(|other| other.columns.len() == board.len());
        // A few numbered columns may be a row of the board, or figures such as four estimates.
        let is_only_one = || {
            let is_free = |field: &&Field| matches!(field.role, Role::Unknown | Role::Label);
            series.iter().all(|other| other.is_goal)
                && !fields.iter().filter(is_free).any(|field| grammar::is_list(field.text, shape))
                && Columns::shown(fields, shape).is_none()
        };
        let words = board.iter().filter(|&&at| Token::of_field(fields[at].text).is_word()).count();
        let are_tiles = 2 * words <= board.len() && (board.len() >= 9 || is_only_one());
        are_tiles.then(|| Columns { width, others: series, ..Columns::at(board) })
    }

    /// The longest field that is a board, or else the tiles among the columns with unknown names.
    fn shown(fields: &[Field], shape: Shape) -> Option<Columns> {
        let is_board = |&at: &usize| {
            !fields[at].role.is_goal() && grammar::read_field(fields[at].text, shape).is_ok()
        };
        if let Some(at) = (0..fields.len()).filter(is_board).max_by_key(|&at| fields[at].text.len())
        {
            // `1 2 3 4` is a board, but beside `5 6 7 8` it is a row.
            let cells = lex(0, fields[at].text).tokens;
            let is_next_row = |field: &Field| {
                let other = lex(0, field.text);
                other.words == 0
                    && other.tokens.len() + 1 >= cells.len().max(4)
                    && TileSet::of(&cells).count_in(&other.tokens) < 2
            };
            return (!fields.iter().any(is_next_row)).then(|| Columns::at(vec![at]));
        }
        let cell = |it: &Field| {
            if it.role == Role::Unknown { Token::of_field(it.text) } else { Token::WORD }
        };
        let filled = fields.iter().rposition(|field| !field.text.trim().is_empty())?;
        let cells = Vec::from_iter(fields[..=filled].iter().map(cell));
        let run = cells.split(|cell| cell.is_word()).max_by_key(|run| run.len())?;
        // So many other numbers may be a second board.
        if run.len() < 9 || cells.iter().filter(|cell| cell.is_tile()).count() + 2 >= 2 * run.len()
        {
            return None;
        }
        let start =
            cells.windows(run.len()).position(|it| it.iter().all(|cell| !cell.is_word()))?;
        let reading = List { shape, is_named: start > 0, ..List::default() }.flat(run).ok()?;
        let tiles = (start + reading.start..).take(reading.board.tiles().len());
        reading.doubt.is_none().then(|| Columns::at(tiles.collect()))
    }

    pub fn read(&self, line: usize, fields: &[Field], shape: Shape) -> Entry {
        let mut entry = Entry::new(line, self.read_board(fields, shape));
        entry.label = self.label.map(|at| fields[at].text.to_owned()).filter(|it| !it.is_empty());
        let Ok(board) = &entry.board else { return entry };
        let shape = Shape::new(Some(board.size()));
        let (mut goals, mut second) = (Vec::new(), None);
        for Series { columns, is_goal, .. } in &self.others {
            match read_cells(fields, columns, shape) {
                board if *is_goal => goals.push(board.map(Goal::Board)),
                Ok(_) => second = Some(columns[0]),
                Err(_) => {}
            }
        }
        for &at in &self.rest {
            let is_label = self.label == Some(at);
            match goal_in(fields[at], shape).filter(|_| !is_label) {
                Some(goal) => goals.push(goal),
                None if is_second_board(fields[at], board, is_label) => second = Some(at),
                None => {}
            }
        }
        goals.dedup();
        match second.map(|at| fields[at].name) {
            Some("") => entry.board = Err(ParseError::TwoBoards),
            Some(name) => entry.board = Err(ParseError::SecondBoard(excerpt(name))),
            None if goals.len() > 1 => entry.set_goal(Err(ParseError::SeveralBoards)),
            None => goals.into_iter().for_each(|goal| entry.set_goal(goal)),
        }
        entry
    }

    fn read_board(&self, fields: &[Field], outer: Shape) -> Result<Board, ParseError> {
        let mut shape = Shape { width: self.width, ..Shape::new(outer.given) };
        for Field { role, text, .. } in self.rest.iter().map(|&at| fields[at]) {
            if role == Role::Size || (role == Role::Board && text.parse::<Size>().is_ok()) {
                let size = lex(0, text);
                shape = shape.after_size(&size).unwrap_or(shape.after_words(&size));
            } else if role.describes_board() {
                shape.state_side(role, Token::of_field(text));
            }
        }
        // The record's own size must fit. One from outside only shapes the lists that it fits.
        let known = if shape.has_side() { shape } else { outer };
        let board = match self.board[..] {
            [at] => grammar::read_field(fields[at].text, known)?,
            _ => read_cells(fields, &self.board, known)?,
        };
        shape.check(board.size())?;
        Ok(board)
    }
}

/// The goal that a field states, by its role or in its own words.
fn goal_in(Field { role, text, .. }: Field, shape: Shape) -> Option<Result<Goal, ParseError>> {
    let read = |text: &str| goal::named_or(text, || grammar::read_field(text, shape));
    if let Some(after_arrow) = text.trim_start().strip_prefix("->") {
        Some(read(after_arrow))
    } else if role.is_goal() && !text.trim().is_empty() {
        let is_goal =
            role.demands_goal(text) || grammar::is_list(text, shape) || goal::is_mentioned(text);
        is_goal.then(|| read(text))
    } else if text.len() > 8 && text.to_ascii_lowercase().contains("goal") {
        goal::in_words(&lex(0, text), false).filter(Result::is_ok)
    } else {
        None
    }
}

/// Whether a field beside `board` is a board too.
fn is_second_board(Field { role, text, .. }: Field, board: &Board, is_label: bool) -> bool {
    let read = |size| grammar::read_field(text, Shape::new(size));
    let is_number = || Token::of_field(text).is_number();
    match role {
        _ if text.len() < 6 => false,
        // A board may serve as its own id.
        _ if is_label => {
            role != Role::Label
                && !is_number()
                && read(Some(board.size())).is_ok_and(|it| it != *board)
        }
        // A count of nodes or a solution is a board only by chance.
        Role::Note => !is_number() && read(Some(board.size())).is_ok(),
        _ => read(Some(board.size())).is_ok() || read(None).is_ok_and(|it| it.tiles().len() >= 9),
    }
}

fn read_cells(fields: &[Field], columns: &[usize], shape: Shape) -> Result<Board, ParseError> {
    let cells = Vec::from_iter(columns.iter().map(|&at| Token::of_field(fields[at].text)));
    match cells.iter().position(|cell| cell.is_word()) {
        Some(word) => Err(ParseError::not_a_tile(fields[columns[word]].text.trim())),
        None => shape.flat(&cells),
    }
}
