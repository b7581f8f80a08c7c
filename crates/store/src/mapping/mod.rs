//! Memory for tables. Reads are scattered, so large pages save most of their address translations.
#![allow(unsafe_code)]

#[cfg(unix)]
mod bus_error;

use std::fs::File;
use std::io;
use std::sync::Arc;

use bytes::Bytes;
use memmap2::{Mmap, MmapMut, MmapOptions};

use crate::error::Error;

/// Zeroed memory.
pub(crate) fn zeroed(bytes: usize) -> Result<MmapMut, Error> {
    let memory =
        MmapMut::map_anon(bytes).map_err(|cause| Error::Allocation { needed: bytes, cause })?;
    #[cfg(target_os = "linux")]
    let _only_a_hint = memory.advise(memmap2::Advice::HugePage);
    Ok(memory)
}

/// Keeps the first `bytes` of `memory`, and gives the rest back to the system.
#[cfg(target_os = "linux")]
pub(crate) fn truncate(mut memory: MmapMut, bytes: usize) -> Result<MmapMut, Error> {
    // SAFETY: the memory is anonymous, so no file could be shorter than it.
    unsafe { memory.remap(bytes, memmap2::RemapOptions::new()) }
        .map_err(|cause| Error::Allocation { needed: bytes, cause })?;
    Ok(memory)
}

/// Keeps the first `bytes` of `memory`, and gives the rest back to the system.
#[cfg(not(target_os = "linux"))]
pub(crate) fn truncate(memory: MmapMut, bytes: usize) -> Result<MmapMut, Error> {
    let mut kept = zeroed(bytes)?;
    kept.copy_from_slice(&memory[..bytes]);
    Ok(kept)
}

/// Gives freed small allocations back to the system, which glibc does not do unasked.
pub(crate) fn trim_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it has no preconditions.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Part of a file, mapped. If the file is truncated or its disk fails, it reads as zeros.
pub(crate) struct MappedFile {
    map: Arc<GuardedMap>,
    bytes: Bytes,
}

/// Windows needs no guard: it does not let a mapped file be truncated.
struct GuardedMap {
    /// First, so that it is dropped while the addresses are still the map's.
    #[cfg(unix)]
    guard: bus_error::Guard,
    map: Mmap,
}

/// Keeps the map and its guard for as long as any [`Bytes`] points into it.
struct Owner(Arc<GuardedMap>);

impl AsRef<[u8]> for Owner {
    fn as_ref(&self) -> &[u8] {
        &self.0.map
    }
}

impl MappedFile {
    pub fn new(file: &File, offset: usize, bytes: usize) -> io::Result<MappedFile> {
        // SAFETY: the store never writes to a table file: it renames a new one over it. If another
        // program does, every read is still bounds-checked, and `TableFile` reports the change.
        let map = unsafe { MmapOptions::new().offset(offset as u64).len(bytes).map(file)? };
        #[cfg(target_os = "linux")]
        let _only_a_hint = map.advise(memmap2::Advice::HugePage);
        let map = Arc::new(GuardedMap {
            // SAFETY: the guard is dropped before the map.
            #[cfg(unix)]
            guard: unsafe { bus_error::Guard::new(&map)? },
            map,
        });
        Ok(MappedFile { bytes: Bytes::from_owner(Owner(map.clone())), map })
    }

    pub fn bytes(&self) -> &Bytes {
        &self.bytes
    }

    /// False once zeros have taken the place of the file's bytes.
    pub fn is_intact(&self) -> bool {
        #[cfg(unix)]
        if self.map.guard.has_faulted() {
            return false;
        }
        true
    }
}
