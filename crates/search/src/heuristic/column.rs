//! One word of each node of a batch.

use std::ops::{Deref, DerefMut};

use crate::simd::LANES;

/// The most nodes in a batch.
pub const CAPACITY: usize = 800;

/// The same word of every node of a batch, with room for a vector to overhang the last.
#[derive(Clone)]
#[repr(align(64))]
pub struct Column<T = u32>([T; CAPACITY + LANES]);

impl<T: Copy + Default> Default for Column<T> {
    fn default() -> Column<T> {
        Column([T::default(); CAPACITY + LANES])
    }
}

impl<T> Deref for Column<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Column<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
