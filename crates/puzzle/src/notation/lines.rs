//! Cuts a stream of bytes into numbered lines, in bounded memory.

use super::ParseError;

/// The most bytes in a line: sixteen times what a 16x16 board needs.
pub const MAX_LINE: usize = 16_384;

/// Lines end with LF, CRLF or CR.
#[derive(Default)]
pub struct Lines {
    finished: usize,
    /// The start of a line whose end has not arrived.
    partial: Vec<u8>,
    /// The current line was refused, and the rest of it is being dropped.
    refused: bool,
    after_cr: bool,
}

impl Lines {
    /// Visits each line that `bytes` complete. One that is too long is reported without waiting.
    pub fn feed(
        &mut self,
        mut bytes: &[u8],
        mut visit: impl FnMut(usize, Result<&[u8], ParseError>),
    ) {
        while let Some(&first) = bytes.first() {
            if std::mem::take(&mut self.after_cr) && first == b'\n' {
                bytes = &bytes[1..];
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let mut line = &bytes[..end.unwrap_or(bytes.len())];
            if !self.refused && self.partial.len() + line.len() > MAX_LINE {
                self.refused = true;
                visit(self.finished + 1, Err(ParseError::LongLine));
            }
            if !self.refused && (end.is_none() || !self.partial.is_empty()) {
                self.partial.extend_from_slice(line);
                line = &self.partial;
            }
            let Some(end) = end else { return };
            self.finished += 1;
            if !std::mem::take(&mut self.refused) {
                visit(self.finished, Ok(line));
            }
            self.partial.clear();
            self.after_cr = bytes[end] == b'\r';
            bytes = &bytes[end + 1..];
        }
    }

    /// Whether the bytes so far stop in the middle of a line.
    pub fn is_mid_line(&self) -> bool {
        !self.partial.is_empty()
    }
}
