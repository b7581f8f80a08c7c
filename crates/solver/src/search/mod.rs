//! The searches, each generic over its heuristic.

mod a_star;
mod batch;
mod iteration;
mod pass;
mod plain;
mod race;
mod team;
mod trail;

use fifteen_puzzle::Position;

use crate::kernel::Bound;

pub(crate) use a_star::a_star;
pub(crate) use pass::{Pass, Wanted};
pub(crate) use plain::plain_ida;
pub(crate) use race::{Entrant, Race};

/// A position, with the state of each of up to `VIEWS` bounds.
pub(crate) struct Root<'a, B: Bound, const VIEWS: usize> {
    views: &'a [B],
    position: &'a Position,
    states: [B::State; VIEWS],
    pub estimate: u32,
}

impl<'a, B: Bound, const VIEWS: usize> Root<'a, B, VIEWS> {
    #[inline(always)]
    pub fn new(views: &'a [B], position: &'a Position) -> Option<Self> {
        let (mut states, mut estimate) = (None, 0);
        for (index, view) in views.iter().enumerate() {
            let (state, bound) = view.start(position)?;
            states.get_or_insert([state; VIEWS])[index] = state;
            estimate = estimate.max(bound);
        }
        Some(Root { views, position, states: states?, estimate })
    }

    /// Slides a tile in every view, and returns the new estimate.
    #[inline(always)]
    fn step(&self, states: &mut [B::State; VIEWS], from: usize, to: usize) -> u32 {
        let mut queries = [B::Query::default(); VIEWS];
        let count = if VIEWS == 1 { 1 } else { self.views.len().min(VIEWS) };
        for view in 0..count {
            self.views[view].slide(&mut states[view], from, to, &mut queries[view]);
            self.views[view].fetch(&mut queries[view]);
        }
        let mut estimate = 0;
        for view in 0..count {
            let (bound, query) = (&self.views[view], &queries[view]);
            estimate = estimate.max(bound.settle(&mut states[view], query, bound.read(query)));
        }
        estimate
    }
}
