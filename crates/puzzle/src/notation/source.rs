//! Turns a stream of bytes into text with LF line ends, and counts the lines.

use std::io::{self, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

const READ_SIZE: usize = 1 << 16;

/// The text that has been read but not yet parsed.
#[derive(Default)]
pub struct Window {
    text: String,
    start: usize,
    lines_passed: usize,
    /// No more text will come.
    pub is_last: bool,
}

impl Window {
    pub fn rest(&self) -> &str {
        &self.text[self.start..]
    }

    /// The number of the line that [`Window::rest`] starts in.
    pub fn line(&self) -> usize {
        self.lines_passed + 1
    }

    pub fn consume(&mut self, length: usize) {
        let passed = &self.rest().as_bytes()[..length];
        self.lines_passed +=
            passed.iter().map(|&byte| u32::from(byte == b'\n')).sum::<u32>() as usize;
        self.start += length;
    }
}

pub struct Source<R> {
    decoder: DecodeReaderBytes<R, Vec<u8>>,
    buffer: Vec<u8>,
    /// How many bytes at the start of the buffer are the first part of a character.
    carried: usize,
    after_cr: bool,
    /// The input stopped being text at the end of the window.
    pub is_broken: bool,
}

impl<R: Read> Source<R> {
    pub fn new(input: R) -> Source<R> {
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Source {
            decoder,
            buffer: vec![0; READ_SIZE],
            carried: 0,
            after_cr: false,
            is_broken: false,
        }
    }

    pub fn is_inside_character(&self) -> bool {
        self.carried > 0
    }

    /// Adds what one read brings to the window, and returns how many bytes that was.
    pub fn fill(&mut self, window: &mut Window) -> io::Result<usize> {
        window.text.drain(..std::mem::take(&mut window.start));
        let length = self.decoder.read(&mut self.buffer[self.carried..])?;
        let bytes = &self.buffer[..self.carried + length];
        let (text, is_invalid) = match str::from_utf8(bytes) {
            Ok(text) => (text, false),
            Err(error) => {
                let valid = str::from_utf8(&bytes[..error.valid_up_to()]).unwrap_or_default();
                (valid, error.error_len().is_some() || length == 0)
            }
        };
        let nul = text.find('\0');
        let mut new = &text[..nul.unwrap_or(text.len())];
        if self.after_cr {
            new = new.strip_prefix('\n').unwrap_or(new);
        }
        if new.contains('\r') {
            window.text += &new.replace("\r\n", "\n").replace('\r', "\n");
        } else {
            window.text += new;
        }
        self.after_cr = text.ends_with('\r');
        self.is_broken = is_invalid || nul.is_some();
        if length == 0 && !self.is_broken {
            window.text.push('\n');
            window.is_last = true;
        }
        let unused = text.len()..bytes.len();
        self.carried = unused.len();
        self.buffer.copy_within(unused, 0);
        Ok(length)
    }
}
