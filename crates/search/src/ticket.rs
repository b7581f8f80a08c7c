//! The names by which a proof knows its jobs.

use fifteen_puzzle::{Move, Position};
use serde::{Deserialize, Serialize};

/// A hash of the part of an iteration that a job stands for. Equal tickets mean equal parts, so
/// they keep their meaning when a proof is copied, or restored to an earlier state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Ticket {
    pub bound: u32,
    hash: u64,
}

impl Ticket {
    /// That of a whole iteration. `variant` tells apart the ways to search one problem.
    pub fn of_iteration(start: &Position, bound: u32, variant: usize) -> Ticket {
        let homes = (0..start.size().cells()).map(|cell| start.home(cell));
        let fields = [start.size().width(), start.blank(), bound as usize, variant];
        Ticket { bound, hash: hash(fields.into_iter().chain(homes).map(|field| field as u64)) }
    }

    /// Those of the two parts when the subtrees under `given` are split off: the rest, and those.
    pub fn split(self, given: &[Vec<Move>]) -> [Ticket; 2] {
        const END_OF_PREFIX: u64 = 4;
        let moves = given
            .iter()
            .flat_map(|prefix| prefix.iter().map(|&step| step as u64).chain([END_OF_PREFIX]));
        let division = hash([self.hash].into_iter().chain(moves));
        [0, 1].map(|side| Ticket { hash: hash([side, division]), ..self })
    }
}

/// Multiplies and rotates by fixed amounts, so that every process gets the same.
fn hash(fields: impl IntoIterator<Item = u64>) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let mix = |hash: u64, field: u64| (hash ^ field).wrapping_mul(GOLDEN_RATIO).rotate_left(29);
    fields.into_iter().fold(GOLDEN_RATIO, mix)
}
