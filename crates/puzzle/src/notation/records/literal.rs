//! The syntax of one value: JSON, or a literal as Python prints it.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer as _, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::notation::grammar::token::{FEWEST_CELLS, TileSet};
use crate::notation::grammar::{self, lexer::lex, shape::Shape};

/// A key and its value's JSON. The elements of a list have empty keys.
pub type Member<'a> = (String, &'a str);

/// The JSON of the value that starts `text`, and its length there. `None` if the text ends inside it.
pub fn first_value(text: &str) -> serde_json::Result<Option<(Cow<'_, str>, usize)>> {
    let error = match first_json(text) {
        Ok(value) => return Ok(value.map(|value| (value.into(), value.len()))),
        Err(error) => error,
    };
    // A broken value ends, at the latest, where a line starts another.
    let end = text.match_indices('\n').find(|(at, _)| text[at + 1..].starts_with(['{', '[']));
    let (json, length) = translate(&text[..end.map_or(text.len(), |(at, _)| at + 1)]);
    match first_json(&json)? {
        None if end.is_some() => Err(error),
        value => Ok(value.map(|value| (value.to_owned().into(), length))),
    }
}

fn first_json(text: &str) -> serde_json::Result<Option<&str>> {
    // A number or a word at the very end may have more to come.
    let text = text.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || ".+-".contains(c));
    match serde_json::Deserializer::from_str(text).into_iter::<&RawValue>().next().transpose() {
        Err(error) if error.is_eof() => Ok(None),
        value => Ok(value?.map(RawValue::get)),
    }
}

/// JSON for the literal that starts `text`, and the literal's length. Tuples and words such as
/// `NaN` become strings, which are read as the cells of a table are.
fn translate(text: &str) -> (String, usize) {
    let (mut json, mut at, mut depth) = (String::new(), 0, 0);
    let string = |text: &str| serde_json::Value::from(text).to_string();
    while let Some(length) = token_length(&text[at..]) {
        let token = &text[at..at + length];
        match token.as_bytes()[0] {
            _ if ["None", "null"].contains(&token) => json += "null",
            b'\'' => json += &string(&token[1..length - 1]),
            b'(' | b'A'..=b'Z' | b'a'..=b'z' => json += &string(token),
            // Python allows a comma before a closing bracket, which may be yet to come.
            b',' if matches!(
                text[at + 1..].bytes().find(|it| !b" \t\r\n".contains(it)),
                None | Some(b']' | b'}')
            ) => {}
            _ => json += token,
        }
        depth += i32::from(["[", "{"].contains(&token)) - i32::from(["]", "}"].contains(&token));
        at += length;
        if depth <= 0 {
            return (json + " ", at);
        }
    }
    (json, at)
}

/// The length of the string, tuple, word or other character that starts `text`, if it has all come.
fn token_length(text: &str) -> Option<usize> {
    let (mut depth, mut is_escaped) = (0, false);
    let last = match text.chars().next()? {
        quote @ ('"' | '\'') => {
            text[1..].find(|c| {
                let ends = c == quote && !is_escaped;
                is_escaped = c == '\\' && !is_escaped;
                ends
            })? + 1
        }
        '(' => text.find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        })?,
        first if !first.is_ascii_alphanumeric() => return Some(first.len_utf8()),
        _ => return text.find(|c: char| !c.is_ascii_alphanumeric() && c != '_'),
    };
    Some(last + 1)
}

/// Whether the list that starts `text` holds boards, and not the rows or cells of one board, or
/// `None` if it is too early to tell.
pub fn is_collection(text: &str) -> Option<bool> {
    let inside = text[1..].trim_start();
    match inside.bytes().next()? {
        b'{' if inside[1..].trim_start().chars().next()? == '"' => return Some(true),
        b'{' | b'[' | b'(' | b'"' | b'\'' => {}
        _ => return Some(false),
    }
    let Ok(first) = first_value(inside) else { return Some(false) };
    let (first, length) = first?;
    // The first board may be damaged, so its tokens count whatever they are.
    let has_rows = first.strip_prefix('[').is_some_and(|it| it.trim_start().starts_with('['));
    let is_list = has_rows
        || grammar::is_list(&first, Shape::default())
        || (first.starts_with('[') && first.matches(',').count() + 1 >= FEWEST_CELLS);
    let has_object = first.trim_start_matches(['[', ' ', '\t', '\n']).starts_with('{');
    let after = inside[length..].trim_start_matches([',', ' ', '\t', '\n']);
    if after.bytes().next()? == b']' || !is_list || has_object {
        return Some(is_list || has_object);
    }
    // Rows have no tile in common, and boards have most.
    let Ok(second) = first_value(after) else { return Some(false) };
    let (second, _) = second?;
    // In `[board, cost]` and `[board, "name"]`, the second is a note.
    let is_name = second.starts_with('"') && !second.contains(char::is_numeric);
    if (is_name || second.parse::<f64>().is_ok()) && !grammar::is_list(&second, Shape::default()) {
        return Some(false);
    }
    let [first, second] = [first, second].map(|element| lex(0, &text_of(&element)).tokens);
    Some(
        first.len() == 1
            || second.is_empty()
            || 2 * TileSet::of(&first).count_in(&second) > first.len().min(second.len()),
    )
}

/// A value as a cell of a table would hold it.
pub fn text_of(value: &str) -> Cow<'_, str> {
    match value {
        "null" => "".into(),
        _ if value.starts_with('"') => serde_json::from_str(value).map_or(value.into(), Cow::Owned),
        _ => value.into(),
    }
}

/// The members of an object or a list in order, with any that repeat a key.
pub fn members(value: &str) -> Option<Vec<Member<'_>>> {
    let mut json = serde_json::Deserializer::from_str(value);
    json.deserialize_any(Members).ok().filter(|_| json.end().is_ok())
}

struct Members;

impl<'a> Visitor<'a> for Members {
    type Value = Vec<Member<'a>>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object or a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some(value) = list.next_element::<&RawValue>()? {
            members.push((String::new(), value.get()));
        }
        Ok(members)
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            members.push((key, value.get()));
        }
        Ok(members)
    }
}
