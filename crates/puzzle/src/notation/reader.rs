//! Reads boards from a stream, and hands each part of it to the parser of its format.

use std::io::{self, Read};
use std::time::Duration;

use super::records::json::{self, Json};
use super::records::{splitter, table::Tables};
use super::source::{Source, Window};
use super::{Entry, ParseError, grammar::line::MAX_LINE, text::Text};
use crate::Size;

/// How long a sender may stall in the middle of what it meant to send at once.
const STALL: Duration = Duration::from_millis(50);
/// A read of this many bytes comes from a sender that fills buffers, and waits for no answer.
const BULK: usize = 4096;

/// How an input is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputFormat {
    /// Whichever of the others the text shows.
    #[default]
    Auto,
    /// Lists and grids, with labels and notes.
    Text,
    /// A table with commas or semicolons, whose first line is a header unless it is a board.
    Csv,
    /// The same with tabs.
    Tsv,
    /// JSON or JSON Lines.
    Json,
}

impl InputFormat {
    /// Every format.
    pub const ALL: [InputFormat; 5] = [Self::Auto, Self::Text, Self::Csv, Self::Tsv, Self::Json];

    /// The name that the command takes.
    pub fn name(self) -> &'static str {
        ["auto", "text", "csv", "tsv", "json"][self as usize]
    }
}

/// The boards of a text, in any of the forms that people write. It carries on after a bad board,
/// and ends after an I/O error or bytes that are not text.
///
/// ```
/// use fifteen_puzzle::BoardReader;
///
/// let text = "id,board\n007,\"1 2 3 4 5 6 7 0 8\"\n";
/// let entry = BoardReader::new(text.as_bytes(), None).next().unwrap()?;
/// assert_eq!((entry.line, entry.label.as_deref()), (2, Some("007")));
/// assert_eq!(entry.board?.to_string(), "1 2 3/4 5 6/7 0 8");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct BoardReader<R> {
    source: Source<R>,
    window: Window,
    poll: Option<Box<dyn Fn(Duration) -> bool + Send + Sync>>,
    /// How long to wait for more input before taking what has come as complete.
    patience: Duration,
    after_bulk: bool,
    format: InputFormat,
    json: Json,
    tables: Tables,
    /// Takes the lines that are neither JSON nor a table, and queues the entries of all three.
    text: Text,
    /// The rest of a line that was too long is being dropped.
    in_long_line: bool,
    failure: Option<io::Error>,
    has_ended: bool,
}

impl<R: Read> BoardReader<R> {
    /// Reads boards of `size`, or of whatever size each one shows.
    pub fn new(input: R, size: Option<Size>) -> BoardReader<R> {
        BoardReader {
            source: Source::new(input),
            window: Window::default(),
            poll: None,
            patience: STALL,
            after_bulk: false,
            format: InputFormat::Auto,
            json: Json::new(size),
            tables: Tables::new(size, "\t;|, ", false),
            text: Text::new(size),
            in_long_line: false,
            failure: None,
            has_ended: false,
        }
    }

    /// Reads this format, in place of the one that the text shows.
    pub fn with_format(mut self, format: InputFormat) -> BoardReader<R> {
        let delimiters: &str = match format {
            InputFormat::Auto => return self,
            InputFormat::Csv => ";,",
            InputFormat::Tsv => "\t",
            InputFormat::Text | InputFormat::Json => "",
        };
        (self.format, self.tables) = (format, Tables::new(self.json.given, delimiters, true));
        self
    }

    /// Tells the reader when a read would block: `poll` waits at most the time given, and returns
    /// whether input or its end has arrived. For a file that is `|_| true`.
    ///
    /// A further row or a goal may follow any board. So a board is given only once the next line
    /// has come, or once `poll` has said that none is coming. Without a `poll`, a read of less than
    /// 4 KiB that ends a line is taken to say so.
    pub fn with_poll(mut self, poll: impl Fn(Duration) -> bool + Send + Sync + 'static) -> Self {
        self.poll = Some(Box::new(poll));
        self
    }

    /// Whether the next entry is already parsed, so that [`Iterator::next`] cannot block.
    pub fn is_ready(&self) -> bool {
        self.text.is_ready()
    }

    /// Parses until an entry is ready, the input ends, or it would block and may not.
    fn advance(&mut self, may_block: bool) {
        while !self.is_ready() && !self.has_ended {
            if self.parse_some() {
                continue;
            }
            self.has_ended = self.window.is_last || self.source.is_broken;
            if self.source.is_broken {
                return self.text.add_fault(self.window.line(), ParseError::NotText);
            } else if self.window.is_last {
                self.tables.finish(&mut self.text);
                return self.text.finish();
            }
            let has_input = self.poll.as_ref().map(|poll| poll(self.patience));
            let is_inside_line =
                !self.window.rest().trim().is_empty() || self.source.is_inside_character();
            self.text.catch_up(!has_input.unwrap_or(self.after_bulk) && !is_inside_line);
            if self.is_ready() {
                self.patience = Duration::ZERO;
            } else if may_block || has_input == Some(true) {
                self.read();
            } else {
                return;
            }
        }
    }

    fn read(&mut self) {
        match self.source.fill(&mut self.window) {
            Ok(length) if length >= BULK => (self.after_bulk, self.patience) = (true, STALL),
            Ok(_) => self.after_bulk = false,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => {
                self.text.abort();
                (self.failure, self.has_ended) = (Some(error), true);
            }
        }
    }

    /// Parses one line or one JSON value. Returns false if the window does not hold all of it.
    fn parse_some(&mut self) -> bool {
        let is_json = match self.format {
            _ if self.json.is_active() => Some(true),
            InputFormat::Auto if !self.in_long_line && !self.tables.is_in_table() => {
                json::starts(&self.window, self.text.is_in_brackets())
            }
            format => Some(format == InputFormat::Json),
        };
        match is_json {
            Some(true) => self.json.parse_some(&mut self.window, &mut self.text),
            Some(false) => self.parse_line(),
            None => false,
        }
    }

    fn parse_line(&mut self) -> bool {
        let (number, rest) = (self.window.line(), self.window.rest());
        let line_end = memchr::memchr(b'\n', rest.as_bytes());
        let length = line_end.unwrap_or(rest.len());
        if length > MAX_LINE || self.in_long_line {
            if !self.in_long_line {
                self.text.add_fault(number, ParseError::LongLine(MAX_LINE));
            }
            self.in_long_line = line_end.is_none();
            self.window.consume(length + usize::from(line_end.is_some()));
            return line_end.is_some() || self.is_ready();
        }
        let Some(line_end) = line_end else { return false };
        let is_free_text = !self.tables.is_in_table();
        let length = if is_free_text && let Some(length) = self.text.add_plain(number, rest) {
            length
        } else if is_free_text
            && self.format == InputFormat::Auto
            && let Some(list) = json::assigned_list(&rest[..line_end])
        {
            list
        } else if let Some(end) = splitter::record_end(rest, line_end) {
            // Files that were joined have a byte-order mark at the start of each.
            let line = rest[..end].trim_start_matches('\u{feff}');
            if !self.tables.take(number, line, &mut self.text) {
                self.text.add_line(number, line);
            }
            end + 1
        } else if rest.len() > MAX_LINE || self.window.is_last {
            self.text.add_fault(number, ParseError::Unclosed);
            line_end + 1
        } else {
            return false;
        };
        self.window.consume(length);
        true
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<io::Result<Entry>> {
        self.advance(true);
        let Some(entry) = self.text.pop() else {
            return self.failure.take().map(Err);
        };
        self.advance(false);
        Some(Ok(entry))
    }
}
