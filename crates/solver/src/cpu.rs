//! Processor features, picked at run time because installs are built for the oldest processors.
#![allow(unsafe_code)]

/// The instructions that a search may use.
pub(crate) trait Cpu: Copy + Send + Sync + 'static {
    /// Runs `work` with those instructions enabled, in as much of it as is inlined.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;

    /// For the nibbles of `board` whose top bit is set in `marks`: which they are, one bit each,
    /// and their three low bits, packed in order.
    fn gather(self, board: u64, marks: u64) -> (u32, u64);
}

/// The top bit of every nibble.
pub(crate) const NIBBLE_TOPS: u64 = 0x8888_8888_8888_8888;

/// Any processor.
#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn gather(self, board: u64, mut marks: u64) -> (u32, u64) {
        let mut cells = marks >> 3;
        for (shift, mask) in [
            (3, 0x0303_0303_0303_0303),
            (6, 0x000f_000f_000f_000f),
            (12, 0x0000_00ff_0000_00ff),
            (24, 0xffff),
        ] {
            cells = (cells | cells >> shift) & mask;
        }
        // A fixed count, at most eight marks, leaves no branch to mispredict.
        let mut labels = 0;
        for place in 0..8 {
            labels |= (board.unbounded_shr(marks.trailing_zeros() & !3) & 7) << (3 * place);
            marks &= marks.wrapping_sub(1);
        }
        (cells as u32, labels)
    }
}

#[cfg(target_arch = "x86_64")]
pub(crate) use x86::Bmi2 as Fastest;

#[cfg(not(target_arch = "x86_64"))]
pub(crate) use Portable as Fastest;

#[cfg(not(target_arch = "x86_64"))]
impl Portable {
    pub fn detect() -> Option<Portable> {
        Some(Portable)
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__cpuid, _pext_u64};
    use std::sync::LazyLock;

    use super::{Cpu, NIBBLE_TOPS};

    /// Proof that the processor has AVX2, BMI and a fast `pext`.
    #[derive(Clone, Copy)]
    pub(crate) struct Bmi2(());

    impl Bmi2 {
        pub fn detect() -> Option<Bmi2> {
            let present = is_x86_feature_detected!("avx2")
                && is_x86_feature_detected!("bmi1")
                && is_x86_feature_detected!("bmi2")
                && is_x86_feature_detected!("popcnt");
            // `cpuid` is slow in a virtual machine.
            static SLOW_PEXT: LazyLock<bool> = LazyLock::new(has_slow_pext);
            (present && !*SLOW_PEXT).then_some(Bmi2(()))
        }
    }

    /// Before Zen 3 (family 0x19), AMD's and Hygon's `pext` takes hundreds of cycles.
    #[allow(unused_unsafe)]
    fn has_slow_pext() -> bool {
        // SAFETY: every x86-64 processor answers these two leaves.
        let (vendor, version) = unsafe { (__cpuid(0).ebx, __cpuid(1).eax) };
        let family = (version >> 8 & 0xf) + (version >> 20 & 0xff);
        matches!(&vendor.to_le_bytes(), b"Auth" | b"Hygo") && family < 0x19
    }

    impl Cpu for Bmi2 {
        #[inline(always)]
        fn run<T>(self, work: impl FnOnce() -> T) -> T {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn enabled<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: `self` proves that the features are there.
            unsafe { enabled(work) }
        }

        #[inline(always)]
        fn gather(self, board: u64, marks: u64) -> (u32, u64) {
            // SAFETY: `self` proves that BMI2 is there.
            unsafe {
                (_pext_u64(marks, NIBBLE_TOPS) as u32, _pext_u64(board, marks - (marks >> 3)))
            }
        }
    }
}
