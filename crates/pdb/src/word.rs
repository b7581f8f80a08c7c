//! Lets one piece of bit arithmetic serve both a single integer and a vector of them.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

/// An unsigned integer, or a vector of them whose lanes are worked on side by side.
pub trait Word:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<Self, Output = Self>
    + Shr<Self, Output = Self>
{
    /// The most tiles whose order fits in one lane.
    const MAX_TILES: usize;

    /// A word of the same kind with the low bits of `value` in every lane. It takes `self` because
    /// a vector carries the proof that the processor has its instructions.
    fn constant(self, value: u64) -> Self;

    /// The number of bits that are set, lane by lane.
    fn bit_count(self) -> Self;

    /// The two's complement, lane by lane.
    fn negated(self) -> Self;

    /// The lowest bit that is set, alone; 0 if there is none.
    #[inline(always)]
    fn lowest_bit(self) -> Self {
        self & self.negated()
    }
}

impl Word for u32 {
    const MAX_TILES: usize = 8;

    #[inline(always)]
    fn constant(self, value: u64) -> u32 {
        value as u32
    }

    #[inline(always)]
    fn bit_count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn negated(self) -> u32 {
        self.wrapping_neg()
    }
}

impl Word for u64 {
    const MAX_TILES: usize = crate::pattern::MAX_TILES;

    #[inline(always)]
    fn constant(self, value: u64) -> u64 {
        value
    }

    #[inline(always)]
    fn bit_count(self) -> u64 {
        self.count_ones().into()
    }

    #[inline(always)]
    fn negated(self) -> u64 {
        self.wrapping_neg()
    }
}

impl<S: Simd> Word for u32x16<S> {
    const MAX_TILES: usize = u32::MAX_TILES;

    #[inline(always)]
    fn constant(self, value: u64) -> Self {
        u32x16::splat(self.simd, value as u32)
    }

    #[inline(always)]
    fn bit_count(self) -> Self {
        self.count_ones()
    }

    #[inline(always)]
    fn negated(self) -> Self {
        self.constant(0) - self
    }
}
