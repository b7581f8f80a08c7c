//! Builds tables in memory, and says how much that takes.

use bytes::Bytes;
use fifteen_pdb::{BuildMemory, Builder, Header, Pattern, Progress, Table};

use crate::error::Error;
use crate::memory::require_memory;
use crate::{mapping, pins};

/// The most bytes in use at once while these tables are built in turn and kept. It is an estimate,
/// right to within a few percent, and takes well under a millisecond a table.
pub fn memory_to_build(patterns: &[Pattern]) -> u64 {
    let (mut kept, mut peak) = (0, 0);
    for pattern in patterns {
        let memory = BuildMemory::estimate(pattern);
        peak = peak.max(kept + memory.peak);
        kept += memory.table;
    }
    peak
}

/// Builds a table without writing a file, on rayon's current pool. A preset's table is checked
/// against its pinned checksum.
pub fn build_in_memory(pattern: &Pattern, progress: Progress) -> Result<Table, Error> {
    let (header, body) = build(pattern, progress)?;
    pins::check(&header).map_err(|_| Error::Miscomputed(*pattern))?;
    Ok(Table::new(pattern, header.rows, body))
}

/// The two parts of a table's file, as yet unchecked.
pub(crate) fn build(pattern: &Pattern, progress: Progress) -> Result<(Header, Bytes), Error> {
    require_memory(BuildMemory::estimate(pattern).peak)?;
    let built = run_builder(pattern, progress);
    mapping::trim_heap();
    built
}

fn run_builder(pattern: &Pattern, progress: Progress) -> Result<(Header, Bytes), Error> {
    let builder = Builder::new(pattern);
    let mut table = mapping::zeroed(builder.buffer_bytes())?;
    let mut spare = mapping::zeroed(builder.buffer_bytes())?;
    if !builder.run(&mut table, &mut spare, progress) {
        return Err(Error::Cancelled);
    }
    drop(spare);
    let body = mapping::truncate(table, builder.table_bytes())?;
    Ok((Header::of(pattern, builder.rows(), &body), Bytes::from_owner(body)))
}
