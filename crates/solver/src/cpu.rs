//! Processor features, picked at run time because installs are built for the oldest processors.
//! The same source is compiled once for each level.
#![allow(unsafe_code)]

/// The instructions that a search may use. Only [`Cpu::detect`] makes a level above the first.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
pub(crate) struct Cpu(Instructions);

/// How far a solver may go beyond the instructions that it was built for. The results are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Instructions {
    /// Not at all.
    Portable,
    /// Up to AVX2, where the processor has it.
    Avx2,
    /// As far as the processor allows.
    #[default]
    Best,
}

#[cfg(target_arch = "x86_64")]
impl Cpu {
    pub fn detect(allowed: Instructions) -> Cpu {
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        // Asking for the population count also leaves out the processors that AVX-512 slows down.
        let avx512 = is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512dq")
            && is_x86_feature_detected!("avx512vpopcntdq");
        Cpu(allowed.min(match (avx2, avx512) {
            (true, true) => Instructions::Best,
            (true, false) => Instructions::Avx2,
            (false, _) => Instructions::Portable,
        }))
    }

    /// Runs `work` with the newer instructions enabled, in as much of it as is inlined.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `detect` found these features.
        if self.0 >= Instructions::Avx2 { unsafe { with_avx2(work) } } else { work() }
    }

    /// Calls `work` on the items of three slices, with the widest vectors. The compiler makes vector code only
    /// if it knows that they do not overlap, which it does for the arguments of a real call.
    #[inline(always)]
    pub fn each<A, B, C>(
        self,
        a: &mut [A],
        b: &[B],
        c: &mut [C],
        work: impl Fn(&mut A, &B, &mut C),
    ) {
        #[inline(never)]
        #[target_feature(
            enable = "avx2,bmi1,bmi2,popcnt,avx512vl,avx512bw,avx512dq,avx512vpopcntdq"
        )]
        fn with_avx512<A, B, C>(
            a: &mut [A],
            b: &[B],
            c: &mut [C],
            work: impl Fn(&mut A, &B, &mut C),
        ) {
            side_by_side(a, b, c, work)
        }
        #[inline(never)]
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<A, B, C>(
            a: &mut [A],
            b: &[B],
            c: &mut [C],
            work: impl Fn(&mut A, &B, &mut C),
        ) {
            side_by_side(a, b, c, work)
        }
        match self.0 {
            // SAFETY: `detect` found these features.
            Instructions::Best => unsafe { with_avx512(a, b, c, work) },
            // SAFETY: likewise.
            Instructions::Avx2 => unsafe { with_avx2(a, b, c, work) },
            Instructions::Portable => as_built(a, b, c, work),
        }
    }
}

#[inline(never)]
fn as_built<A, B, C>(a: &mut [A], b: &[B], c: &mut [C], work: impl Fn(&mut A, &B, &mut C)) {
    side_by_side(a, b, c, work)
}

#[inline(always)]
pub(crate) fn side_by_side<A, B, C>(
    a: &mut [A],
    b: &[B],
    c: &mut [C],
    work: impl Fn(&mut A, &B, &mut C),
) {
    for index in 0..a.len().min(b.len()).min(c.len()) {
        work(&mut a[index], &b[index], &mut c[index]);
    }
}

#[cfg(not(target_arch = "x86_64"))]
impl Cpu {
    pub fn detect(_allowed: Instructions) -> Cpu {
        Cpu(Instructions::Portable)
    }

    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    pub fn each<A, B, C>(
        self,
        a: &mut [A],
        b: &[B],
        c: &mut [C],
        work: impl Fn(&mut A, &B, &mut C),
    ) {
        as_built(a, b, c, work)
    }
}
