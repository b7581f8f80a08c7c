//! Reads boards from a stream, and hands each part of it to the parser of its format.

use std::io::{self, Read};
use std::time::Duration;

use super::records::json::{self, Json};
use super::records::{splitter, table::Row, table::Tables};
use super::source::{Source, Window};
use super::text::{Parser, ahead::Input, lines::Lines};
use super::{Entry, ParseError, grammar::line::MAX_LINE, queue::Queue};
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
    /// The lines that are neither JSON nor a table, and their parser.
    lines: Lines,
    text: Parser,
    /// How many lines to collect before the parser tries again.
    batch: usize,
    queue: Queue,
    /// The rest of a line that was too long is being dropped.
    in_long_line: bool,
    failure: Option<io::Error>,
    has_ended: bool,
    heeds_pauses: bool,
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
            json: Json::default(),
            tables: Tables::new("\t;|, ", false),
            lines: Lines::default(),
            text: Parser::default(),
            batch: 0,
            queue: Queue::new(size),
            in_long_line: false,
            failure: None,
            has_ended: false,
            heeds_pauses: true,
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
        (self.format, self.tables) = (format, Tables::new(delimiters, true));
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

    /// Makes the entries depend on the text alone: a board waits for the next line however long the
    /// sender pauses.
    pub fn ignoring_pauses(self) -> Self {
        BoardReader { heeds_pauses: false, ..self }
    }

    /// Whether the next entry is already parsed, so that [`Iterator::next`] cannot block.
    pub fn is_ready(&self) -> bool {
        self.queue.is_ready()
    }

    /// Parses until an entry is ready, the input ends, or it would block and may not.
    fn advance(&mut self, may_block: bool) {
        while !self.is_ready() && !self.has_ended {
            if self.parse_some() {
                continue;
            }
            self.has_ended = self.window.is_last || self.source.is_broken;
            if self.source.is_broken {
                self.refuse_line(ParseError::NotText);
                return self.queue.end_with(self.window.line(), ParseError::NotText);
            } else if self.window.is_last {
                self.lines.refuse_wrapped();
                self.end_text();
                return self.queue.finish();
            }
            let has_input = self.poll.as_ref().map(|poll| poll(self.patience));
            let is_inside_line =
                !self.window.rest().trim().is_empty() || self.source.is_inside_character();
            if has_input.unwrap_or(self.after_bulk) || is_inside_line || !self.heeds_pauses {
                self.parse_text(Input::Continues);
            } else {
                self.parse_text(Input::Paused);
                self.queue.pause();
            }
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
                self.parse_text(Input::Paused);
                self.queue.release();
                (self.failure, self.has_ended) = (Some(error), true);
            }
        }
    }

    /// Parses one line or one JSON value. Returns false if the window does not hold all of it.
    fn parse_some(&mut self) -> bool {
        let is_json = match self.format {
            _ if self.json.is_active() => Some(true),
            InputFormat::Auto if !self.in_long_line && !self.tables.is_in_table() => {
                json::starts(&self.window, self.lines.is_in_brackets())
            }
            format => Some(format == InputFormat::Json),
        };
        match is_json {
            Some(true) => {
                self.end_text();
                self.json.parse_some(&mut self.window, &mut self.queue)
            }
            Some(false) => self.parse_line(),
            None => false,
        }
    }

    fn parse_line(&mut self) -> bool {
        let (number, rest, shape) = (self.window.line(), self.window.rest(), self.queue.shape);
        let line_end = memchr::memchr(b'\n', rest.as_bytes());
        let length = line_end.unwrap_or(rest.len());
        if length > MAX_LINE || self.in_long_line {
            if !self.in_long_line {
                self.refuse_line(ParseError::LongLine(MAX_LINE));
            }
            self.in_long_line = line_end.is_none();
            self.window.consume(length + usize::from(line_end.is_some()));
            return line_end.is_some() || self.is_ready();
        }
        let Some(line_end) = line_end else { return false };
        let may_be_code = self.format == InputFormat::Auto && !self.tables.is_in_table();
        if !self.tables.has_table()
            && !self.lines.is_in_brackets()
            && let Some(length) =
                self.text.skim(&mut self.lines.pending, rest, number, &mut self.queue)
        {
            self.window.consume(length);
        } else if may_be_code && let Some(list) = json::assigned_list(&rest[..line_end]) {
            self.window.consume(list);
        } else if let Some(end) = splitter::record_end(rest, line_end) {
            // Files that were joined have a byte-order mark at the start of each.
            let line = rest[..end].trim_start_matches('\u{feff}');
            match self.tables.take(number, line, &mut self.lines, shape) {
                Row::Text => self.lines.add(number, line, shape),
                Row::Skipped => {
                    self.parse_text(Input::Ended);
                    self.queue.push_title(number, || ParseError::NoBoard);
                }
                Row::Board(entry) => {
                    self.end_text();
                    if self.queue.shape != shape {
                        // `8 x 2` above the row has proved to be a size, so the row is read again.
                        return true;
                    }
                    self.queue.push_record(entry);
                }
            }
            // A size cannot wait for its batch, since the next line is read with it.
            if self.lines.pending.len() >= self.batch || self.lines.may_hold_size() {
                self.parse_text(Input::Continues);
            }
            self.window.consume(end + 1);
        } else if rest.len() > MAX_LINE || self.window.is_last {
            self.refuse_line(ParseError::Unclosed);
            self.window.consume(line_end + 1);
        } else {
            return false;
        }
        true
    }

    fn parse_text(&mut self, input: Input) {
        self.text.parse(&mut self.lines.pending, input, &mut self.queue);
        // Growing with the lines that wait keeps the time for all the tries linear.
        self.batch = 2 * self.lines.pending.len() + 16;
    }

    /// A board in another format comes next, or nothing does.
    fn end_text(&mut self) {
        self.tables.withdraw_header(&mut self.lines, self.queue.shape);
        self.parse_text(Input::Ended);
        self.lines.had_tiles = true;
    }

    fn refuse_line(&mut self, error: ParseError) {
        self.lines.add_fault(self.window.line(), error);
        self.parse_text(Input::Ended);
        self.queue.release();
    }
}

impl<R: Read> Iterator for BoardReader<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<io::Result<Entry>> {
        self.advance(true);
        let Some(entry) = self.queue.pop() else {
            return self.failure.take().map(Err);
        };
        self.advance(false);
        Some(Ok(entry))
    }
}
