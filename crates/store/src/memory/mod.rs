//! How much more memory this process may take.

#[cfg(target_os = "linux")]
mod cgroup;
#[cfg(target_os = "linux")]
mod kernel_file;
#[cfg(target_os = "linux")]
mod linux;

use crate::error::Error;

/// The bytes of memory that this process can still take; `None` if that is unknown.
///
/// On Linux it is the least that the machine, the process's cgroups and its `ulimit`s allow.
pub fn available_memory() -> Option<u64> {
    #[cfg(target_os = "linux")]
    return linux::available(std::path::Path::new("/proc"));
    #[cfg(not(target_os = "linux"))]
    {
        let mut system = sysinfo::System::new();
        system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
        Some(system.available_memory()).filter(|&bytes| bytes > 0)
    }
}

/// The bytes that this process can still map, used or not; `None` if there is no known limit.
pub(crate) fn address_space_left() -> Option<u64> {
    #[cfg(target_os = "linux")]
    return linux::address_space_left(std::path::Path::new("/proc"));
    #[cfg(not(target_os = "linux"))]
    None
}

/// Fails if it is known that the process cannot take `needed` more bytes.
pub fn require_memory(needed: u64) -> Result<(), Error> {
    // Asking takes longer than building a table this small.
    if needed < 16 << 20 {
        return Ok(());
    }
    match available_memory() {
        Some(available) if available < needed => Err(Error::NoMemory { needed, available }),
        _ => Ok(()),
    }
}
