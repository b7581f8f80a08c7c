//! IDA* as in Korf, "Depth-first iterative-deepening", 1985.

use std::mem::take;

use fifteen_puzzle::Move;

use super::Root;
use crate::kernel::{Bound, DepthFirst, NO_UNDO, Outcome};
use crate::watch::{Halt, Meter, SLICE};

/// Korf's order, which his node counts depend on.
const ORDER: [Move; 4] = [Move::Up, Move::Left, Move::Right, Move::Down];

#[inline(always)]
pub(crate) fn plain_ida<B: Bound, const VIEWS: usize>(
    root: &Root<B, VIEWS>,
    meter: Meter,
) -> Result<Vec<Move>, Halt> {
    let mut length = root.estimate;
    loop {
        length = meter.watch.prove(length)?;
        let mut search =
            DepthFirst::new(root.views, NO_UNDO, ORDER, root.position, root.states, length);
        loop {
            let outcome = search.advance(SLICE);
            meter.count(take(&mut search.generated), take(&mut search.expanded));
            match outcome {
                Outcome::Found(moves) => return Ok(moves),
                Outcome::Paused => meter.check()?,
                Outcome::Exhausted => break,
            }
        }
        length += 2;
    }
}
