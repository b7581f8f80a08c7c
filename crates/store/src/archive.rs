//! The zstd-compressed tar file that carries tables between machines.

use std::cell::Cell;
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::SystemTime;

use bytes::Bytes;
use fifteen_pdb::{Header, Pattern, TableSet};

use crate::error::Error;
use crate::file_state::since_1970;
use crate::memory::require_memory;
use crate::table_file::TableFile;
use crate::{mapping, pins};

/// The bits are nearly random, so a fast level is the one to use.
const COMPRESSION_LEVEL: i32 = -1;
/// The most that may stand before, between or after the tables. `tar` reads a name whole, however long.
const MOST_OTHER_BYTES: u64 = 1 << 20;

/// Writes tables, and the empty files called `records`. `path` is for messages.
pub(crate) fn write(
    output: &mut dyn Write,
    path: &Path,
    tables: impl Iterator<Item = Result<TableFile, Error>>,
    records: &[String],
    proceed: &dyn Fn() -> bool,
) -> Result<(), Error> {
    let failed = |cause| if proceed() { Error::io("write", path)(cause) } else { Error::Cancelled };
    let mut tar = tar::Builder::new(compressor(output, compression_threads()).map_err(failed)?);
    for table in tables {
        let table = table?;
        let header = table.header().to_bytes();
        let bytes = (header.len() + table.body().len()) as u64;
        let content = Interruptible { reader: header.chain(&table.body()[..]), proceed };
        let name = table.header().pattern.file_name();
        tar.append_data(&mut tar_header(bytes), name, content).map_err(failed)?;
        table.check_unchanged()?;
    }
    for name in records {
        tar.append_data(&mut tar_header(0), name, io::empty()).map_err(failed)?;
    }
    tar.into_inner().and_then(zstd::Encoder::finish).map_err(failed)?;
    Ok(())
}

/// As many as rayon's pool has, if the system lets that many more start. With 0, zstd uses the caller's.
fn compression_threads() -> u32 {
    let threads = rayon::current_num_threads() as u32;
    let trial = compressor(io::sink(), threads).and_then(|mut encoder| encoder.write_all(&[0]));
    if trial.is_ok() { threads } else { 0 }
}

fn compressor<W: Write>(output: W, threads: u32) -> io::Result<zstd::Encoder<'static, W>> {
    let mut encoder = zstd::Encoder::new(output, COMPRESSION_LEVEL)?;
    encoder.include_checksum(true)?;
    encoder.multithread(threads)?;
    Ok(encoder)
}

fn tar_header(bytes: u64) -> tar::Header {
    let mut header = tar::Header::new_gnu();
    header.set_size(bytes);
    header.set_mode(0o444);
    header.set_mtime(since_1970(SystemTime::now()).as_secs());
    header
}

/// A file in an archive. Its name is parsed, never used as a path, so it cannot lead anywhere else.
pub(crate) enum Member {
    /// A table that has passed its checks.
    Table(Header, Bytes),
    /// The record of a user's partition.
    Partition(TableSet),
}

/// Hands each member to `accept` in turn. `path` is for messages.
pub(crate) fn read(
    input: impl Read,
    path: &Path,
    proceed: &dyn Fn() -> bool,
    mut accept: impl FnMut(Member) -> Result<(), Error>,
) -> Result<(), Error> {
    let faults = Faults { path, proceed };
    let unreadable = |cause: io::Error| faults.unusable(cause);
    let decoder = zstd::Decoder::new(input).map_err(unreadable)?;
    let allowance = Cell::new(MOST_OTHER_BYTES);
    let reader = Interruptible { reader: decoder, proceed };
    let mut tar = tar::Archive::new(Limited { reader, allowance: &allowance });
    for entry in tar.entries().map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        let (name, bytes) =
            (String::from_utf8_lossy(&entry.path_bytes()).into_owned(), entry.size());
        allowance.set(bytes.saturating_add(MOST_OTHER_BYTES));
        match TableSet::from_record_name(&name) {
            Some(set) if bytes == 0 => accept(Member::Partition(set))?,
            _ => accept(read_table(entry, &name, bytes, &faults)?)?,
        }
        allowance.set(MOST_OTHER_BYTES);
    }
    // The archive's own checksum comes after tar's padding.
    let mut padding = tar.into_inner().reader.take(MOST_OTHER_BYTES);
    if io::copy(&mut padding, &mut io::sink()).map_err(unreadable)? == MOST_OTHER_BYTES {
        return Err(faults.unusable("it goes on after its last file"));
    }
    Ok(())
}

fn read_table(
    mut file: impl Read,
    name: &str,
    bytes: u64,
    faults: &Faults,
) -> Result<Member, Error> {
    let unreadable = |cause: io::Error| faults.unusable(cause);
    let damaged = |damage| faults.unusable(format_args!("{name} {damage}"));
    let Some(pattern) = Pattern::from_file_name(name) else {
        return Err(faults.unusable(format_args!("{name:?} is not a table")));
    };
    let mut start = [0; Header::BYTES];
    file.read_exact(&mut start).map_err(unreadable)?;
    let header = Header::parse(&start).map_err(damaged)?;
    header.expect(&pattern, bytes).map_err(damaged)?;

    require_memory(bytes)?;
    let mut body = mapping::zeroed(header.body_bytes())?;
    file.read_exact(&mut body).map_err(unreadable)?;
    let body = Bytes::from_owner(body);
    header.check(&body).map_err(damaged)?;
    pins::check_or_verify(&header, &body).map_err(damaged)?;
    Ok(Member::Table(header, body))
}

/// Makes the errors of one archive.
struct Faults<'a> {
    path: &'a Path,
    proceed: &'a dyn Fn() -> bool,
}

impl Faults<'_> {
    /// An interruption comes back from `tar` as an error like any other.
    fn unusable(&self, cause: impl ToString) -> Error {
        if !(self.proceed)() {
            return Error::Cancelled;
        }
        Error::Archive { path: self.path.to_owned(), cause: cause.to_string() }
    }
}

/// A reader that fails once `proceed` says to stop.
struct Interruptible<'a, R> {
    reader: R,
    proceed: &'a dyn Fn() -> bool,
}

impl<R: Read> Read for Interruptible<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if (self.proceed)() {
            self.reader.read(buffer)
        } else {
            Err(io::Error::other("called off"))
        }
    }
}

/// Like `Read::take`, with a limit that can be raised while `tar` holds the reader.
struct Limited<'a, R> {
    reader: R,
    allowance: &'a Cell<u64>,
}

impl<R: Read> Read for Limited<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.reader.read(buffer)?;
        let left = self.allowance.get().checked_sub(bytes as u64);
        self.allowance.set(left.ok_or_else(|| io::Error::other("a file's header is too long"))?);
        Ok(bytes)
    }
}
