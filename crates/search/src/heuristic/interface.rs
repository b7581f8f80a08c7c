//! What searches ask of a heuristic.

use std::ops::{Deref, DerefMut};

use fearless_simd::prelude::*;
use fifteen_puzzle::Position;

use crate::simd::{LANES, Vector, load, store};
use crate::slide::Slide;

/// The most nodes in a batch.
pub const CAPACITY: usize = 400;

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

    /// Writes the state of a position that has no parent, and returns its estimate.
    fn start(&self, position: &Position, state: &mut [u32]) -> Result<u32, Inconsistent>;

    /// Starts on each child's move, as far as that goes without waiting for memory.
    fn request(&self, _children: &mut Children) {}

    /// Completes each child's move, and raises its estimate to at least this heuristic's.
    fn evaluate(&self, children: &mut Children);

    /// Adds to the score of each of the first `len` nodes how far off the goal seems. Nodes with
    /// low scores are tried first; scores need not be lower bounds.
    fn add_scores(&self, len: usize, states: &[Column], scores: &mut Column);
}

/// A table contradicts itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a table holds wrong distances")]
pub struct Inconsistent;

/// The same word of every node of a batch, with room for a vector to overhang the last.
#[derive(Clone)]
#[repr(align(64))]
pub struct Column([u32; CAPACITY + LANES]);

impl Default for Column {
    fn default() -> Column {
        Column([0; CAPACITY + LANES])
    }
}

impl Deref for Column {
    type Target = [u32];

    #[inline(always)]
    fn deref(&self) -> &[u32] {
        &self.0
    }
}

impl DerefMut for Column {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [u32] {
        &mut self.0
    }
}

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

/// The table lookup of each child, while it is under way.
#[derive(Clone)]
pub struct Lookups {
    /// Which of the heuristic's tables has the tile that moved.
    pub(crate) parts: Column,
    /// The blank's cell, as that table sees it.
    pub(crate) blanks: Column,
    /// The cells of the table's tiles, and then that set's index in the directory.
    pub(crate) sets: Column,
    pub(crate) order_ranks: Column,
    /// The two halves of an [`Address`](fifteen_pdb::Address).
    pub(crate) first_bits: [u64; CAPACITY],
    pub(crate) additive_offsets: Column,
    /// The same place in memory.
    pub(crate) memory: [usize; CAPACITY],
    /// What was read there.
    pub(crate) entries: Column,
}

impl Default for Lookups {
    fn default() -> Lookups {
        Lookups {
            parts: Column::default(),
            blanks: Column::default(),
            sets: Column::default(),
            order_ranks: Column::default(),
            first_bits: [0; CAPACITY],
            additive_offsets: Column::default(),
            memory: [0; CAPACITY],
            entries: Column::default(),
        }
    }
}
