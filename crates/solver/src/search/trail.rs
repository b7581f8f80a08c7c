//! The paths to the nodes of a search.

use fifteen_puzzle::Move;

/// A tree of moves.
#[derive(Clone)]
pub struct Trail {
    /// Each holds the index of the step before, then its move in two bits. Step 0 is the root.
    pub(crate) steps: Vec<u32>,
    /// The steps that were in use when last counted.
    in_use: usize,
}

impl Default for Trail {
    fn default() -> Trail {
        let mut steps = Vec::with_capacity(250);
        steps.push(0);
        Trail { steps, in_use: 0 }
    }
}

impl Trail {
    /// The moves from the root to `step`.
    #[cold]
    pub fn path(&self, mut step: u32) -> Vec<Move> {
        let mut moves = Vec::with_capacity(80);
        while step != 0 {
            moves.push(Move::ALL[self.steps[step as usize] as usize % 4]);
            step = self.steps[step as usize] / 4;
        }
        moves.reverse();
        moves
    }

    /// Whether most steps are dead ends by now.
    #[inline(always)]
    pub fn is_cluttered(&self) -> bool {
        self.steps.len() > 16_000 + 16 * self.in_use
    }

    /// Forgets the steps that lead to none of `ends`, and renumbers those.
    pub fn keep(&mut self, ends: Vec<&mut u32>) {
        let (mut kept, mut renumbered) = (vec![0], vec![0; self.steps.len()]);
        for end in ends {
            *end = self.copy(*end as usize, &mut kept, &mut renumbered);
        }
        self.in_use = kept.len();
        self.steps.splice(.., kept);
    }

    fn copy(&self, step: usize, kept: &mut Vec<u32>, renumbered: &mut [u32]) -> u32 {
        if step != 0 && renumbered[step] == 0 {
            let before = self.copy(self.steps[step] as usize / 4, kept, renumbered);
            renumbered[step] = kept.len() as u32;
            kept.push(4 * before + self.steps[step] % 4);
        }
        renumbered[step]
    }
}
