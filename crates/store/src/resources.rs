//! Whether there is room for a job, asked before it starts.

use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

use crate::error::Error;

/// The bytes of memory that this process can still take, within its container if it has one.
pub fn available_memory() -> u64 {
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    // A container's own "free" figure counts its file cache as used.
    let contained =
        system.cgroup_limits().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    system.available_memory().min(contained.unwrap_or(u64::MAX))
}

pub(crate) fn require_memory(needed: u64) -> Result<(), Error> {
    // Asking takes longer than building a table this small.
    if needed < 16 << 20 {
        return Ok(());
    }
    let available = available_memory();
    if needed > available { Err(Error::NoMemory { needed, available }) } else { Ok(()) }
}

pub(crate) fn require_disk(directory: &Path, needed: u64) -> Result<(), Error> {
    let available = fs4::available_space(directory).map_err(Error::io("measure", directory))?;
    if needed > available {
        return Err(Error::NoDisk { directory: directory.to_owned(), needed, available });
    }
    Ok(())
}
