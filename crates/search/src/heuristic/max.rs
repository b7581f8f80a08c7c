//! The largest of several heuristics.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::dispatch;
use fifteen_pdb::Walk;
use fifteen_puzzle::{Position, Size};

use super::catalogue::Catalogue;
use super::interface::{Heuristic, Inconsistent};
use crate::simd::Processor;

/// The largest of any number of heuristics, its *terms*: what guides a search.
///
/// IDA* asks the terms in turn, and a child that one puts over the bound is not shown to the next.
/// So the one that prunes most should come first.
pub struct Max {
    size: Size,
    blank_home: usize,
    terms: Vec<Term>,
    /// The first term, if that is a catalogue.
    catalogue: Option<Arc<Catalogue>>,
    processor: Processor,
}

pub(crate) struct Term {
    pub heuristic: Arc<dyn Heuristic>,
    /// Its part of a node's state.
    pub words: Range<usize>,
}

impl Max {
    /// The largest of `heuristics`, which are for boards of `size` whose blank belongs on
    /// `blank_home`. There must be at least one.
    pub fn new(
        size: Size,
        blank_home: usize,
        heuristics: Vec<Arc<dyn Heuristic>>,
        processor: Processor,
    ) -> Max {
        assert!(!heuristics.is_empty(), "a search needs a heuristic");
        let mut end = 0;
        let terms = heuristics.into_iter().map(|heuristic| {
            let words = end..end + heuristic.words();
            end = words.end;
            Term { heuristic, words }
        });
        Max { size, blank_home, terms: terms.collect(), catalogue: None, processor }
    }

    /// The largest of a catalogue's sums. IDA* uses all of them only in the upper part of its tree.
    pub fn of_catalogue(catalogue: Catalogue) -> Max {
        let catalogue = Arc::new(catalogue);
        let Catalogue { size, blank_home, processor, .. } = *catalogue;
        let max = Max::new(size, blank_home, vec![catalogue.clone()], processor);
        Max { catalogue: Some(catalogue), ..max }
    }

    /// The heuristic for nodes that have chosen from its catalogue: their sums, and its other terms.
    pub(crate) fn after_choosing(&self) -> Option<Max> {
        let chosen = self.catalogue.as_ref()?.chosen_terms();
        let others = self.terms[1..].iter().map(|term| term.heuristic.clone());
        Some(Max::new(
            self.size,
            self.blank_home,
            chosen.into_iter().chain(others).collect(),
            self.processor,
        ))
    }

    pub(crate) fn catalogue(&self) -> Option<&Arc<Catalogue>> {
        self.catalogue.as_ref()
    }

    /// The largest of these terms and some more.
    pub fn with_more(&self, more: Vec<Arc<dyn Heuristic>>) -> Max {
        let heuristics = self.terms.iter().map(|term| term.heuristic.clone()).chain(more);
        let max = Max::new(self.size, self.blank_home, heuristics.collect(), self.processor);
        Max { catalogue: self.catalogue.clone(), ..max }
    }

    /// The number of terms.
    pub fn term_count(&self) -> usize {
        self.terms.len()
    }

    /// The largest of some of the terms, in that order.
    pub(crate) fn with_terms(&self, terms: &[usize]) -> Max {
        let heuristics = terms.iter().map(|&term| self.terms[term].heuristic.clone());
        Max::new(self.size, self.blank_home, heuristics.collect(), self.processor)
    }

    /// The state of a position, which must have this heuristic's size and goal, and each term's estimate.
    pub(crate) fn start(&self, position: &Position) -> Result<(Vec<u32>, Vec<u32>), Inconsistent> {
        assert!(
            (position.size(), position.blank_home()) == (self.size, self.blank_home),
            "a heuristic serves one size and goal"
        );
        let mut walks = Vec::new();
        self.terms.iter().for_each(|term| term.heuristic.add_walks(position, &mut walks));
        dispatch!(self.processor.0, _ => Walk::finish_all(&mut walks));

        let mut walks = walks.iter();
        let (mut state, mut estimates) = (vec![0; self.words()], Vec::new());
        for Term { heuristic, words } in &self.terms {
            estimates.push(heuristic.start(position, &mut walks, &mut state[words.clone()])?);
        }
        Ok((state, estimates))
    }

    /// No solution of such a position is shorter than this.
    pub fn estimate(&self, position: &Position) -> Result<u32, Inconsistent> {
        Ok(self.start(position)?.1.into_iter().fold(0, u32::max))
    }

    #[inline(always)]
    pub(crate) fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// The length of a node's whole state.
    #[inline(always)]
    pub(crate) fn words(&self) -> usize {
        self.terms.last().map_or(0, |term| term.words.end)
    }

    /// The size of the boards that it is for.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The blank's goal cell on those boards.
    pub fn blank_home(&self) -> usize {
        self.blank_home
    }

    /// The instructions that searches with it use.
    #[inline(always)]
    pub fn processor(&self) -> Processor {
        self.processor
    }
}
