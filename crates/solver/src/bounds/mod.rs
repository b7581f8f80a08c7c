//! The heuristics, beside the kernel's sum of tables.

mod cells;
mod conflicts;
mod halves;
mod manhattan;
mod quarters;

use fifteen_pdb::Bytes;

use crate::cpu::{Work, side_by_side};
use crate::kernel::{Additive, Bound};

pub(crate) use cells::{Cells, Nibbles};
pub(crate) use conflicts::{Conflicts, Larger};
pub(crate) use halves::Halves;
pub(crate) use manhattan::Manhattan;
pub(crate) use quarters::Quarters;

/// What the batched search needs of a bound besides.
pub(crate) trait BatchBound: Bound<State: Send + Sync> + Send + Sync + 'static {
    /// Above 1, `slide` and `settle` suit vectors this long, and take any junk that fills one up.
    const LANES: usize = 1;

    /// How far off the goal seems. It only decides which nodes are tried first.
    fn remoteness(&self, state: &Self::State) -> u32;

    /// `fetch`, or as much of it as need not wait for memory.
    #[inline(always)]
    fn begin_fetch(&self, query: &mut Self::Query) {
        self.fetch(query);
    }

    /// The rest of it.
    #[inline(always)]
    fn finish_fetch(&self, _query: &mut Self::Query) {}

    /// Calls `work`, which is `slide` or `settle`, on the items of three slices side by side.
    #[inline(always)]
    fn each<A, B, C>(&self, a: &mut [A], b: &[B], c: &mut [C], work: impl Work<A, B, C>) {
        side_by_side(a, b, c, work);
    }
}

impl<const PARTS: usize> BatchBound for Additive<Bytes, PARTS> {
    #[inline(always)]
    fn remoteness(&self, state: &Self::State) -> u32 {
        state.sum.into()
    }
}
