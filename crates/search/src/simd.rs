//! The vectors that searches compute with, and the choice of instructions for them.
//!
//! Vector code is generic over `S: Simd`, and `fearless_simd::dispatch!` compiles it once for each
//! instruction set. Whatever it calls must be `#[inline(always)]` to get those instructions too.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{Level, mask32x16, u32x16};

/// The nodes that a vector holds. It is the same on every processor, and so are the node counts.
pub(crate) const LANES: usize = 16;

/// One word of each of [`LANES`] nodes.
pub(crate) type Vector<S> = u32x16<S>;

/// A yes or no for each of [`LANES`] nodes.
pub(crate) type Mask<S> = mask32x16<S>;

/// The widest vectors that a search may use. The results are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Instructions {
    /// Those of 128 bits, which every processor has: up to SSE4.2 on x86, and NEON on Arm.
    Portable,
    /// Up to AVX2, where the processor has it.
    Avx2,
    /// As far as the processor allows: up to AVX-512.
    #[default]
    Best,
}

/// Instructions that the processor has been found to have. The default is its best.
#[derive(Clone, Copy, Debug)]
pub struct Processor(pub(crate) Level);

impl Processor {
    /// The best instructions that are `allowed`.
    pub fn new(allowed: Instructions) -> Processor {
        let best = Level::new();
        Processor(match allowed {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Instructions::Portable => best.as_sse4_2().map_or(best, Level::Sse4_2),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Instructions::Avx2 => best.as_avx2().map_or(best, Level::Avx2),
            _ => best,
        })
    }
}

impl Default for Processor {
    fn default() -> Processor {
        Processor::new(Instructions::Best)
    }
}

/// The index of the first node of each vector that `len` nodes take. The last vector may hold
/// leftovers beyond `len`, so vector code must be harmless on any words at all.
#[inline(always)]
pub(crate) fn vectors(len: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(LANES)).map(|vector| vector * LANES)
}

/// The same for the nodes with those indices.
#[inline(always)]
pub(crate) fn vectors_of(nodes: Range<usize>) -> impl Iterator<Item = usize> {
    vectors(nodes.end - nodes.start).map(move |offset| nodes.start + offset)
}

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, words: &[u32], first: usize) -> Vector<S> {
    Vector::from_slice(simd, &words[first..first + LANES])
}

#[inline(always)]
pub(crate) fn store<S: Simd>(vector: Vector<S>, words: &mut [u32], first: usize) {
    vector.store_slice(&mut words[first..first + LANES]);
}

/// `first`, `first + 1`, and so on.
#[inline(always)]
pub(crate) fn counting_from<S: Simd>(simd: S, first: usize) -> Vector<S> {
    Vector::from_fn(simd, |lane| lane as u32) + first as u32
}

/// The lanes of the vector at `first` that hold one of `len` nodes.
#[inline(always)]
pub(crate) fn in_use<S: Simd>(simd: S, first: usize, len: usize) -> Mask<S> {
    counting_from(simd, first).simd_lt(len as u32)
}

/// Some lanes of a vector, to be stored without gaps. This is how nodes are filtered without a
/// branch for each.
#[derive(Clone, Copy)]
pub(crate) struct Selection<S: Simd> {
    simd: S,
    bits: u64,
}

impl<S: Simd> Selection<S> {
    #[inline(always)]
    pub fn new(mask: Mask<S>) -> Selection<S> {
        Selection { simd: mask.token(), bits: mask.to_bitmask() }
    }

    #[inline(always)]
    pub fn count(self) -> usize {
        self.bits.count_ones() as usize
    }

    /// Writes the selected lanes from `first` on, and anything to the rest of a vector's length.
    #[inline(always)]
    pub fn store(self, vector: Vector<S>, words: &mut [u32], first: usize) {
        let words = &mut words[first..first + LANES];
        for (lanes, packed) in self.registers() {
            let part = S::u32s::from_slice(self.simd, &vector.as_slice()[lanes.clone()]);
            part.compress(self.mask_from(lanes.start)).store_slice(&mut words[packed]);
        }
    }

    /// The reverse: copies words from `next` on to the selected lanes of the vector at `first`.
    #[inline(always)]
    pub fn spread(self, source: &[u32], next: usize, target: &mut [u32], first: usize) {
        let (source, target) = (&source[next..next + LANES], &mut target[first..first + LANES]);
        for (lanes, packed) in self.registers() {
            let (mask, target) = (self.mask_from(lanes.start), &mut target[lanes]);
            let others = S::u32s::from_slice(self.simd, target);
            S::u32s::from_slice(self.simd, &source[packed])
                .expand_merge(mask, others)
                .store_slice(target);
        }
    }

    /// Closing gaps is one instruction within a register, but slow across registers. So this gives
    /// the lanes of each register, and as many from where its selected ones lie once they are packed.
    #[inline(always)]
    fn registers(self) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        let (bits, width) = (self.bits, S::u32s::LEN);
        (0..LANES / width).map(
            #[inline(always)]
            move |register| {
                let lane = register * width;
                let before = ((bits & ((1 << lane) - 1)).count_ones() as usize).min(lane);
                (lane..lane + width, before..before + width)
            },
        )
    }

    #[inline(always)]
    fn mask_from(self, lane: usize) -> S::mask32s {
        S::mask32s::from_bitmask(self.simd, self.bits >> lane)
    }
}
