//! Finds the end and the fields of one record at a time, so that each is answered as it comes.

use std::io::{Cursor, SeekFrom};

use crate::notation::grammar::line::MAX_LINE;

pub struct Splitter {
    pub delimiter: char,
    csv: csv::Reader<Cursor<String>>,
    record: csv::StringRecord,
}

impl Splitter {
    pub fn new(delimiter: char) -> Splitter {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(delimiter as u8).has_headers(false).flexible(true);
        let csv = builder.from_reader(Cursor::default());
        Splitter { delimiter, csv, record: csv::StringRecord::new() }
    }

    pub fn split<'a>(&'a mut self, line: &'a str) -> Vec<&'a str> {
        let delimiter = self.delimiter;
        if delimiter == ' ' {
            return line.split_whitespace().collect();
        }
        // Without quotes, each delimiter ends a field, and nothing needs to be copied.
        if delimiter != '|' && !line.contains('"') {
            let mut fields = Vec::with_capacity(line.len() / 2 + 1);
            fields.extend(line.split([delimiter]));
            return fields;
        }
        let text = self.csv.get_mut().get_mut();
        line.clone_into(text);
        // A space after the delimiter would hide an opening quote.
        if line.contains(" \"") && line.split(delimiter).next().is_some_and(|it| !it.contains('"'))
        {
            *text = line.replace(&format!("{delimiter} \""), &format!("{delimiter}\""));
        }
        let start = self.csv.seek_raw(SeekFrom::Start(0), csv::Position::new());
        start.and_then(|()| self.csv.read_record(&mut self.record)).expect("it is in memory");
        // A drawn table pads its cells.
        self.record.iter().map(|it| if delimiter == '|' { it.trim() } else { it }).collect()
    }
}

/// In a table, `#1` is an id.
pub fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with("# ") || line.starts_with("//")
}

/// Where the record that starts `text` ends: at `line_end`, unless a quoted field goes on there.
pub fn record_end(text: &str, line_end: usize) -> Option<usize> {
    let line = &text[..line_end];
    let quotes = memchr::memchr_iter(b'"', line.as_bytes()).count();
    if quotes.is_multiple_of(2) || is_comment(line) || line.trim() == r#""""""# {
        return Some(line_end);
    }
    // A quote that does not start a field is an inch mark, or part of source code.
    let starts_word =
        |rest: &str| rest.starts_with(|c: char| !",;|\"".contains(c) && !c.is_whitespace());
    let (mut is_quoted, mut may_open) = (false, true);
    for (at, byte) in text.bytes().enumerate().take(MAX_LINE + 1) {
        match byte {
            b'\n' if !is_quoted => return Some(at),
            // This opens a field of a later record, so the first quote was a slip.
            b'"' if is_quoted && at > line_end && starts_word(&text[at + 1..]) => {
                return Some(line_end);
            }
            b'"' if is_quoted || may_open => (is_quoted, may_open) = (!is_quoted, true),
            _ => may_open = b",;\t".contains(&byte),
        }
    }
    None
}
