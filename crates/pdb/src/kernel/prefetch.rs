//! Asks for memory ahead of its use.
#![allow(unsafe_code)]

/// Starts loading `byte` into the cache.
#[inline(always)]
#[allow(unused_unsafe, unused_variables, clippy::not_unsafe_ptr_arg_deref)]
pub fn prefetch(byte: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch of any address is harmless, and every x86-64 processor has it.
    unsafe {
        std::arch::x86_64::_mm_prefetch(byte.cast(), std::arch::x86_64::_MM_HINT_T0)
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch of any address is harmless, and every AArch64 processor has it.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) byte, options(nostack, readonly, preserves_flags))
    }
}
