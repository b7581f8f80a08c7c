//! The children that a search evaluates together.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::heuristic::{CAPACITY, Children, Column, Lookups, Max};
use crate::simd::{LANES, Mask, Selection, Vector, in_use, load, store, vectors, vectors_of};
use crate::slide::Slide;

/// The words of a node, which are the columns of a batch: its [`Slide`], its state in
/// the automaton, its index in the path tree, and from `STATE` on the heuristic's state.
pub(crate) const SLIDE: usize = 0;
pub(crate) const AUTOMATON: usize = 1;
pub(crate) const PATH: usize = 2;
pub(crate) const STATE: usize = 3;

/// A batch of up to this many children goes to all the heuristic's terms at once. Asking them in
/// turn would save a few reads, but wait for memory several times.
const SMALL_BATCH: usize = 32;

/// Nodes as a struct of arrays, so that one instruction works on the same word of many.
#[derive(Default)]
pub(crate) struct Batch {
    pub len: usize,
    pub columns: Vec<Column>,
    pub estimates: Box<Column>,
    scores: Box<Column>,
    is_scored: bool,
    /// One for each term of the heuristic.
    lookups: Vec<Lookups>,
}

impl Batch {
    /// Empties the batch, and gives it the columns that `heuristic` needs.
    pub fn reset(&mut self, heuristic: &Max) {
        self.len = 0;
        self.columns.resize_with(STATE + heuristic.words(), Column::default);
        if self.lookups.len() < heuristic.terms().len() {
            self.lookups.resize_with(heuristic.terms().len(), Lookups::default);
        }
    }

    /// Has some of the heuristic's terms start on each child's move.
    #[inline(always)]
    pub fn request(&mut self, heuristic: &Max, terms: Range<usize>) {
        for term in terms {
            heuristic.terms()[term].heuristic.request(&mut self.children(heuristic, term));
        }
    }

    /// Completes what was requested, and leaves the largest of those terms in `estimates`.
    #[inline(always)]
    pub fn evaluate<S: Simd>(&mut self, simd: S, heuristic: &Max, terms: Range<usize>) {
        self.is_scored = false;
        clear(simd, &mut self.estimates, self.len);
        for term in terms {
            heuristic.terms()[term].heuristic.evaluate(&mut self.children(heuristic, term));
        }
    }

    /// Both steps, for every term.
    #[inline(always)]
    pub fn evaluate_fully<S: Simd>(&mut self, simd: S, heuristic: &Max) {
        self.request(heuristic, 0..heuristic.terms().len());
        self.evaluate(simd, heuristic, 0..heuristic.terms().len());
    }

    /// Evaluates the terms in turn, and between them drops the children that are over the bound.
    /// `ends` are places between children, which are kept up to date. The `estimates` that
    /// are left are those of the last terms only, which is enough to tell what is within the bound.
    #[inline(always)]
    pub fn evaluate_in_turn<S: Simd>(&mut self, simd: S, heuristic: &Max, ends: &mut [usize]) {
        let (mut next, last) = (0, heuristic.terms().len());
        loop {
            let terms = next..if self.len <= SMALL_BATCH { last } else { next + 1 };
            next = terms.end;
            self.request(heuristic, terms.clone());
            self.evaluate(simd, heuristic, terms);
            if next == last {
                return;
            }
            self.drop_over_bound(simd, ends);
        }
    }

    #[inline(always)]
    fn drop_over_bound<S: Simd>(&mut self, simd: S, ends: &mut [usize]) {
        // For each vector: the children kept before it, and a bit for each of its own.
        let mut kept_so_far = [(0u16, 0u16); CAPACITY / LANES + 1];
        let mut kept = 0;
        for first in vectors(self.len) {
            let within_bound = self.within_bound(simd, first, self.len);
            let selection = Selection::new(within_bound);
            for column in &mut self.columns {
                selection.store(load(simd, column, first), column, kept);
            }
            kept_so_far[first / LANES] = (kept as u16, within_bound.to_bitmask() as u16);
            kept += selection.count();
        }
        for end in ends {
            let (before, bits) = kept_so_far[*end / LANES];
            let in_vector = (bits & ((1 << (*end % LANES)) - 1)).count_ones() as usize;
            *end = if *end == self.len { kept } else { usize::from(before) + in_vector };
        }
        self.len = kept;
    }

    /// The children of the vector at `first` that come before `end`, and whose g + h is at most the bound.
    #[inline(always)]
    pub fn within_bound<S: Simd>(&self, simd: S, first: usize, end: usize) -> Mask<S> {
        let moves_left = Slide(load(simd, &self.columns[SLIDE], first)).moves_left();
        load(simd, &self.estimates, first).simd_le(moves_left) & in_use(simd, first, end)
    }

    /// Writes how far off the goal each of `children` seems, from the start of `scores`. One that is
    /// over the bound gets the largest number.
    #[inline(always)]
    pub fn score<S: Simd>(
        &mut self,
        simd: S,
        heuristic: &Max,
        children: Range<usize>,
        scores: &mut Column,
    ) {
        if !std::mem::replace(&mut self.is_scored, true) {
            clear(simd, &mut self.scores, self.len);
            for term in heuristic.terms() {
                let states = &self.columns[STATE..][term.words.clone()];
                term.heuristic.add_scores(self.len, states, &mut self.scores);
            }
        }
        for first in vectors_of(children.clone()) {
            let within_bound = self.within_bound(simd, first, children.end);
            let score =
                within_bound.select(load(simd, &self.scores, first), Vector::splat(simd, u32::MAX));
            store(score, scores, first - children.start);
        }
    }

    #[inline(always)]
    fn children(&mut self, heuristic: &Max, term: usize) -> Children<'_> {
        let (own, states) = self.columns.split_at_mut(STATE);
        Children {
            len: self.len,
            states: &mut states[heuristic.terms()[term].words.clone()],
            estimates: &mut self.estimates,
            slides: &own[SLIDE],
            lookups: &mut self.lookups[term],
        }
    }
}

#[inline(always)]
fn clear<S: Simd>(simd: S, column: &mut Column, len: usize) {
    for first in vectors(len) {
        store(Vector::splat(simd, 0), column, first);
    }
}
