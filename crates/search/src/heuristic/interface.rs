//! What searches ask of a heuristic.

use std::ops::Range;

use fearless_simd::prelude::*;
use fifteen_pdb::Walk;
use fifteen_puzzle::Position;

use super::column::Column;
use super::lookups::Lookups;
use crate::simd::{Vector, load, store};
use crate::slide::Slide;

/// A lower bound on the moves left, for one size of board and one goal cell of the blank.
///
/// It must be *consistent*: a move changes it by at most 1. The largest of a search's heuristics
/// must be 0 at the goal and nowhere else, because that is how the goal is recognised.
///
/// A node keeps a few words of *state* for the heuristic. A child starts with a copy of its
/// parent's, and the heuristic brings that up to date in two calls. A table read takes as long as a
/// hundred instructions, so the first call only asks for memory, for all the children at once.
pub trait Heuristic: Send + Sync {
    /// The length of a node's state.
    fn words(&self) -> usize;

    /// Adds the walks in tables that [`start`](Self::start) needs. Those of all a search's heuristics
    /// are run together, so that their reads overlap.
    fn add_walks<'a>(&'a self, _position: &Position, _walks: &mut Vec<Walk<'a>>) {}

    /// Writes the state of a position that has no parent, and returns its estimate. It takes its
    /// own walks from the front of `walks`.
    fn start(
        &self,
        position: &Position,
        walks: &mut Walks,
        state: &mut [u32],
    ) -> Result<u32, Inconsistent>;

    /// Starts on each child's move, as far as that goes without waiting for memory.
    fn request(&self, _children: &mut Children) {}

    /// Completes each child's move, and raises its estimate to at least this heuristic's.
    fn evaluate(&self, children: &mut Children);

    /// Adds to the score of each of the first `len` nodes how far off the goal seems. Nodes with
    /// low scores are tried first; scores need not be lower bounds.
    fn add_scores(&self, len: usize, states: &[Column], scores: &mut Column);
}

/// Finished walks, in the order in which they were added.
pub type Walks<'a> = std::slice::Iter<'a, Walk<'a>>;

/// A table contradicts itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a table holds wrong distances")]
pub struct Inconsistent;

/// One heuristic's part of a batch of children, as a struct of arrays.
pub struct Children<'a> {
    /// The number of children.
    pub len: usize,
    /// A column for each word of the heuristic's state.
    pub states: &'a mut [Column],
    /// The largest estimate so far of each child.
    pub estimates: &'a mut Column,
    pub(crate) slides: &'a Column,
    pub(crate) lookups: &'a mut Lookups,
}

impl Children<'_> {
    /// The same children, with only some words of their state.
    #[inline(always)]
    pub(crate) fn with_words(&mut self, words: Range<usize>) -> Children<'_> {
        let Children { len, states, estimates, slides, lookups } = self;
        Children { len: *len, states: &mut states[words], estimates, slides, lookups }
    }

    /// The move that made a child.
    #[inline(always)]
    pub fn slide(&self, child: usize) -> Slide {
        Slide(self.slides[child])
    }

    #[inline(always)]
    pub(crate) fn slides<S: Simd>(&self, simd: S, first: usize) -> Slide<Vector<S>> {
        Slide(load(simd, self.slides, first))
    }

    #[inline(always)]
    pub(crate) fn raise_estimates<S: Simd>(&mut self, first: usize, estimates: Vector<S>) {
        let so_far = load(estimates.simd, self.estimates, first);
        store(so_far.max(estimates), self.estimates, first);
    }
}
