//! Short solutions for any board, built without a search for the optimum.
//!
//! Lines are solved one at a time off the longer side, until a block of at most 3x3 is left, which
//! is solved exactly. Each line can be taken from several sides and ends, on the problem or on its
//! reverse; a beam keeps the most promising choices.

mod block;
mod partial;
mod region;
mod route;

use partial::Partial;
use route::Router;

use crate::{Move, Position};

/// The beam's width times the board's cells, which keeps large boards fast.
const BEAM_CELLS: usize = 512;

/// `start` must be solvable.
pub(crate) fn solve(start: Position) -> Vec<Move> {
    let width = (BEAM_CELLS / start.size().cells()).max(1);
    let mut router = Router::default();
    let mut beam = Partial::both_ways(start).to_vec();
    while !beam[0].region.is_block() {
        let mut next = Vec::new();
        for partial in &beam {
            for line in partial.region.lines(partial.position.blank_home()) {
                next.push(partial.with_line(&line, &mut router));
            }
        }
        next.sort_by_cached_key(Partial::estimate);
        next.dedup_by(|a, b| a.position == b.position && a.region == b.region);
        next.truncate(width);
        beam = next;
    }
    let mut best = None;
    for partial in beam {
        best = partial.finish(best.as_ref().map_or(usize::MAX, Vec::len)).or(best);
    }
    best.expect("the beam is never empty")
}
