//! Memory for tables. Reads are scattered, so large pages save most of their address translations.
#![allow(unsafe_code)]

use std::{fs::File, io};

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

/// The bytes of `file` from `offset` on.
pub(crate) fn map(file: &File, offset: usize) -> io::Result<Mmap> {
    // SAFETY: the store never writes to a table file: it renames a new one over it, which leaves
    // this mapping as it was. Whatever the bytes are, every read of them is bounds-checked.
    let bytes = unsafe { MmapOptions::new().offset(offset as u64).map(file)? };
    #[cfg(target_os = "linux")]
    let _only_a_hint = bytes.advise(memmap2::Advice::HugePage);
    Ok(bytes)
}
