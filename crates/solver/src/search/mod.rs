//! The searches, each generic over its heuristic.

mod a_star;
mod pass;
mod plain;
mod race;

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
        let (first, mut estimate) = views[0].start(position)?;
        let mut states = [first; VIEWS];
        for (state, view) in states.iter_mut().zip(views).skip(1) {
            let started = view.start(position)?;
            (*state, estimate) = (started.0, estimate.max(started.1));
        }
        Some(Root { views, position, states, estimate })
    }

    /// Slides a tile in every view, and returns the new estimate.
    #[inline(always)]
    fn step(&self, states: &mut [B::State; VIEWS], from: usize, to: usize) -> u32 {
        let mut probes = [B::Probe::default(); VIEWS];
        let count = if VIEWS == 1 { 1 } else { self.views.len().min(VIEWS) };
        for view in 0..count {
            let query = self.views[view].slide(&mut states[view], from, to);
            probes[view] = self.views[view].fetch(query);
        }
        let mut estimate = 0;
        for view in 0..count {
            estimate = estimate.max(self.views[view].settle(&mut states[view], probes[view]));
        }
        estimate
    }
}
