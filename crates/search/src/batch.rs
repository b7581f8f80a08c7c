//! The children that a search evaluates together.

use std::ops::Range;

use fearless_simd::prelude::*;

use crate::heuristic::{Children, Column, Lookups, Max};
use crate::simd::{Vector, store, vectors};

/// The words of a node, which are the columns of a batch: its [`Slide`](crate::Slide), its state in
/// the automaton, its index in the path tree, and from `STATE` on the heuristic's state.
pub(crate) const SLIDE: usize = 0;
pub(crate) const AUTOMATON: usize = 1;
pub(crate) const PATH: usize = 2;
pub(crate) const STATE: usize = 3;

/// Nodes as a struct of arrays, so that one instruction works on the same word of many.
#[derive(Default)]
pub(crate) struct Batch {
    pub len: usize,
    pub columns: Vec<Column>,
    pub estimates: Box<Column>,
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

    /// How far off the goal each node seems.
    #[inline(always)]
    pub fn score<S: Simd>(&self, simd: S, heuristic: &Max, scores: &mut Column) {
        clear(simd, scores, self.len);
        for term in heuristic.terms() {
            term.heuristic.add_scores(self.len, &self.columns[STATE..][term.words.clone()], scores);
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
