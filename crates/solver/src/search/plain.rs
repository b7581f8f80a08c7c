//! IDA* as in Korf, "Depth-first iterative-deepening", 1985.

use fifteen_puzzle::Move;

use super::Root;
use crate::kernel::Bound;
use crate::watch::{Halt, Meter};

/// Korf's order, which his node counts depend on.
const ORDER: [Move; 4] = [Move::Up, Move::Left, Move::Right, Move::Down];

/// A board on the current path.
#[derive(Clone, Copy)]
struct Frame<S> {
    states: S,
    blank: u8,
    /// The moves not yet tried, a bit for each place in [`ORDER`].
    untried: u8,
}

#[inline(always)]
pub(crate) fn plain_ida<B: Bound, const VIEWS: usize>(
    root: &Root<B, VIEWS>,
    meter: Meter,
) -> Result<Vec<Move>, Halt> {
    let size = root.position.size();
    let (mut targets, mut legal) = ([[0; 4]; 256], [0; 256]);
    for (cell, way) in (0..size.cells()).flat_map(|cell| (0..4).map(move |way| (cell, way))) {
        if let Some(target) = size.step(cell, ORDER[way]) {
            targets[cell][way] = target as u8;
            legal[cell] |= 1 << way;
        }
    }
    let blank = root.position.blank();
    let start = Frame { states: root.states, blank: blank as u8, untried: legal[blank] };
    let mut tally = meter.tally();
    let mut length = meter.watch.prove(root.estimate)? as usize;
    while length > 0 {
        let (mut path, mut depth, mut frame) = (vec![start; length], 0, start);
        tally.expanded += 1;
        loop {
            if frame.untried == 0 {
                if depth == 0 {
                    break;
                }
                depth -= 1;
                frame = path[depth];
                continue;
            }
            let way = frame.untried.trailing_zeros() as usize % 4;
            frame.untried &= frame.untried - 1;
            let (mut states, blank) = (frame.states, targets[frame.blank as usize][way]);
            tally.generated += 1;
            if root.step(&mut states, blank.into(), frame.blank.into()) as usize >= length - depth {
                continue;
            }
            path[depth] = frame;
            depth += 1;
            if depth == length {
                let blanks: Vec<usize> =
                    path.iter().map(|frame| frame.blank).chain([blank]).map(usize::from).collect();
                let step = |pair: &[usize]| size.steps(pair[0]).find(|step| step.1 == pair[1]);
                return Ok(blanks.windows(2).filter_map(step).map(|step| step.0).collect());
            }
            // The order is symmetric, so the move that undoes `way` is as far from its end.
            frame = Frame { states, blank, untried: legal[blank as usize] & !(8 >> way) };
            tally.expanded += 1;
            tally.check()?;
        }
        length = meter.watch.prove(length as u32 + 2)? as usize;
    }
    Ok(Vec::new())
}
