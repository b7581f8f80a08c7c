//! JSON and JSON Lines. A list of boards is read an element at a time, so it may have any length.

use super::literal::{first_value, is_collection};
use super::value::{MAX_DEPTH, Value};
use crate::notation::{names::Role, queue::Queue, source::Window};
use crate::{Entry, ParseError};

/// The most bytes in a value that is not a list of boards.
const MAX_VALUE: usize = 1 << 22;
/// How far to look for the end of a line, which may hold any number of values.
const SHORT_LINE: usize = 1024;

#[derive(Default)]
pub struct Json {
    /// The lines on which the lists that are being read open.
    open_lists: Vec<usize>,
    /// The rest of a broken value is being dropped.
    is_skipping: bool,
    /// The spaces since the last line end between values.
    indent: usize,
}

/// Whether the window starts with an object or a list of boards, or `None` if it is too early to
/// tell. A single board in brackets is free text, which reads source code too.
pub fn starts(window: &Window, in_brackets: bool) -> Option<bool> {
    let text = window.rest().trim_start_matches([' ', '\t', '\u{feff}']);
    let verdict = match text.as_bytes().first() {
        Some(b'{') => is_object(text),
        Some(b'[') if !in_brackets => is_collection(text),
        _ => Some(false),
    };
    verdict.or((window.is_last || text.len() > MAX_VALUE).then_some(false))
}

/// An object that starts as JSON is one even if it is broken. Any other must be sound.
fn is_object(text: &str) -> Option<bool> {
    let inside = text[1..].trim_start();
    if inside.chars().next()? != '"' {
        return first_value(text).map_or(Some(false), |object| Some(object?.0.contains(':')));
    }
    let Ok(key) = first_value(inside) else { return Some(false) };
    inside[key?.1..].trim_start().chars().next().map(|next| next == ':')
}

/// Where the list starts in a line such as `boards = [(..), (..)]`.
pub fn assigned_list(line: &str) -> Option<usize> {
    let (name, value) = line.trim_end_matches([' ', ';']).strip_suffix(']')?.split_once("= [")?;
    let list = &line[name.len() + "= ".len()..];
    let is_name = !name.contains(['(', '#', '/', ',']) && !Role::of(name).describes_board();
    let is_whole = first_value(list).is_ok_and(|it| it.is_some_and(|it| it.1 == value.len() + 2));
    (is_name && is_whole && is_collection(list)?).then_some(line.len() - list.len())
}

impl Json {
    pub fn is_active(&self) -> bool {
        self.is_skipping || !self.open_lists.is_empty()
    }

    /// Parses one value or the punctuation before it. Returns false if it needs more text.
    pub fn parse_some(&mut self, window: &mut Window, queue: &mut Queue) -> bool {
        let (line, text) = (window.line(), window.rest());
        let may_open = self.open_lists.len() < MAX_DEPTH;
        let length = match text.chars().next() {
            None if window.is_last && !self.open_lists.is_empty() => {
                let fault = Entry::new(self.open_lists[0], Err(ParseError::Unclosed));
                queue.push_board(fault, Role::Unknown);
                self.open_lists.clear();
                return true;
            }
            None => 0,
            _ if self.is_skipping => self.skip(text),
            Some(space @ (',' | ' ' | '\t' | '\n' | '\u{feff}')) => {
                self.indent = if space == '\n' { 0 } else { self.indent + 1 };
                space.len_utf8()
            }
            // A list in source code may have comments between its boards.
            Some('#' | '/') => text.find('\n').unwrap_or(0),
            Some(']') if self.open_lists.pop().is_some() => 1,
            Some('[') if may_open && is_collection(text) == Some(true) => {
                self.open_lists.push(line);
                1
            }
            _ => match Json::take_value(text, line, queue) {
                Ok(Some(length)) => {
                    self.indent = 0;
                    length
                }
                Ok(None) if !window.is_last && text.len() <= MAX_VALUE => 0,
                result => {
                    let error = fault(result.err(), line, text.len());
                    queue.push_board(Entry::new(line, Err(error)), Role::Unknown);
                    self.is_skipping = true;
                    self.open_lists.clear();
                    return true;
                }
            },
        };
        window.consume(length);
        length > 0
    }

    /// Takes the value that starts `text`, if it has all come, and returns its length.
    fn take_value(text: &str, line: usize, queue: &mut Queue) -> serde_json::Result<Option<usize>> {
        // An object that is a whole line needs no search for its end.
        let line_end = memchr::memchr(b'\n', &text.as_bytes()[..text.len().min(SHORT_LINE)]);
        if let Some(json) = line_end.map(|end| &text[..end]).filter(|it| it.ends_with('}'))
            && let Some(object) = Value::parse(json, line).filter(Value::has_members)
        {
            object.queue(queue);
            return Ok(line_end);
        }
        let Some((json, length @ ..=MAX_VALUE)) = first_value(text)? else { return Ok(None) };
        if let Some(value) = Value::parse(&json, line) {
            value.queue(queue);
        } else {
            let error = ParseError::Json("it is nested too deeply".into());
            queue.push_board(Entry::new(line, Err(error)), Role::Unknown);
        }
        Ok(Some(length))
    }

    /// How much to drop of a broken value. It goes on through lines that are indented or close it, up
    /// to the next value that is indented as it was.
    fn skip(&mut self, text: &str) -> usize {
        let Some(next_line) = text.strip_prefix('\n') else {
            return text.find('\n').unwrap_or(text.len());
        };
        let content = next_line.trim_start_matches([' ', '\t']);
        if content.is_empty() {
            return 0;
        }
        let is_sibling =
            next_line.len() - content.len() == self.indent && content.starts_with(['{', '[']);
        self.is_skipping = !is_sibling && next_line.starts_with([' ', '\t', '\n', '"', '}', ']']);
        if !self.is_skipping {
            self.indent = 0;
        }
        1
    }
}

fn fault(error: Option<serde_json::Error>, line: usize, length: usize) -> ParseError {
    match error {
        Some(error) => {
            // The message counts lines from the start of the value.
            let message = error.to_string();
            let cause = message.split(" at line ").next().unwrap_or_default();
            let (line, column) = (line + error.line() - 1, error.column());
            ParseError::Json(format!("{cause} in line {line}, column {column}"))
        }
        None if length <= MAX_VALUE => ParseError::Unclosed,
        None => {
            ParseError::Json("it is over 4 MiB long, which only a list of boards may be".into())
        }
    }
}
