//! The paths to the nodes of a search.

use fifteen_puzzle::Move;

/// A tree of moves. Each step holds the index of the one before, then its move in two bits.
/// Step 0 is the root.
#[derive(Clone)]
pub struct Trail(pub Vec<u32>);

impl Trail {
    /// The moves from the root to `step`.
    pub fn path(&self, mut step: u32) -> Vec<Move> {
        let mut moves = Vec::new();
        while step != 0 {
            moves.push(Move::ALL[self.0[step as usize] as usize % 4]);
            step = self.0[step as usize] / 4;
        }
        moves.reverse();
        moves
    }

    /// Forgets the steps that lead to none of `ends`, and renumbers those.
    pub fn keep(&mut self, ends: Vec<&mut u32>) {
        let (mut kept, mut renumbered) = (vec![0], vec![0; self.0.len()]);
        for end in ends {
            *end = self.copy(*end as usize, &mut kept, &mut renumbered);
        }
        self.0.clear();
        self.0.extend(kept);
    }

    fn copy(&self, step: usize, kept: &mut Vec<u32>, renumbered: &mut [u32]) -> u32 {
        if step != 0 && renumbered[step] == 0 {
            let before = self.copy(self.0[step] as usize / 4, kept, renumbered);
            renumbered[step] = kept.len() as u32;
            kept.push(4 * before + self.0[step] % 4);
        }
        renumbered[step]
    }
}
