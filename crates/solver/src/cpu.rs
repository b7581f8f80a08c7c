//! Processor features, picked at run time because installs are built for the oldest processors.
//! The same source is compiled once for each level.
#![allow(unsafe_code)]

/// How far a solver may go beyond the instructions that it was built for. The results are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Instructions {
    /// Not at all.
    Portable,
    /// Up to AVX2, where the processor has it.
    Avx2,
    /// As far as the processor allows: up to AVX-512.
    #[default]
    Best,
}

/// A level that the processor has been found to support.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cpu(Instructions);

impl Cpu {
    pub fn detect(allowed: Instructions) -> Cpu {
        #[cfg(target_arch = "x86_64")]
        let supported = x86::supported();
        #[cfg(not(target_arch = "x86_64"))]
        let supported = Instructions::Portable;
        Cpu(allowed.min(supported))
    }

    /// Runs `work` with the newer instructions enabled, in as much of it as is inlined.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `detect` found these features.
            Instructions::Avx2 | Instructions::Best => unsafe { x86::run_with_avx2(work) },
            _ => work(),
        }
    }

    /// Calls `work` on the items of three slices, with the widest vectors. The compiler makes vector
    /// code only if it knows that they do not overlap, which it does for the arguments of a real call.
    #[inline(always)]
    pub fn each<A, B, C>(self, a: &mut [A], b: &[B], c: &mut [C], work: impl Work<A, B, C>) {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `detect` found these features.
            Instructions::Best => unsafe { x86::each_with_avx512(a, b, c, work) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `detect` found these features.
            Instructions::Avx2 => unsafe { x86::each_with_avx2(a, b, c, work) },
            _ => each_as_built(a, b, c, work),
        }
    }
}

/// The body of a loop over three slices.
pub(crate) trait Work<A, B, C>: Fn(&mut A, &B, &mut C) {}

impl<A, B, C, F: Fn(&mut A, &B, &mut C)> Work<A, B, C> for F {}

#[inline(always)]
pub(crate) fn side_by_side<A, B, C>(a: &mut [A], b: &[B], c: &mut [C], work: impl Work<A, B, C>) {
    for index in 0..a.len().min(b.len()).min(c.len()) {
        work(&mut a[index], &b[index], &mut c[index]);
    }
}

#[inline(never)]
fn each_as_built<A, B, C>(a: &mut [A], b: &[B], c: &mut [C], work: impl Work<A, B, C>) {
    side_by_side(a, b, c, work)
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use super::{Instructions, Work, side_by_side};

    pub fn supported() -> Instructions {
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        // Asking for the population count also leaves out the processors that AVX-512 slows down.
        let avx512 = is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vpopcntdq");
        match (avx2, avx512) {
            (true, true) => Instructions::Best,
            (true, false) => Instructions::Avx2,
            (false, _) => Instructions::Portable,
        }
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn run_with_avx2<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(never)]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub fn each_with_avx2<A, B, C>(a: &mut [A], b: &[B], c: &mut [C], work: impl Work<A, B, C>) {
        side_by_side(a, b, c, work)
    }

    #[inline(never)]
    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512vl,avx512bw,avx512dq,avx512vpopcntdq")]
    pub fn each_with_avx512<A, B, C>(a: &mut [A], b: &[B], c: &mut [C], work: impl Work<A, B, C>) {
        side_by_side(a, b, c, work)
    }
}
