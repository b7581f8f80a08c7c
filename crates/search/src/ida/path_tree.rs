//! The paths to the nodes of a search.

use fifteen_pdb::Word;
use fifteen_puzzle::Move;

/// A tree of moves. A node of the search keeps only the index of its last *step*, so making a child
/// copies no path. Step 0 is the root.
#[derive(Default)]
pub(super) struct PathTree {
    /// Each step's [`link`].
    links: Vec<u32>,
    /// The steps that were left after the last [`PathTree::compact`].
    in_use: usize,
}

/// A step's parent, and below it the move that leads from there.
#[inline(always)]
pub(super) fn link<W: Word>(parent: W, step: W) -> W {
    (parent << step.constant(2)) | step
}

fn unlink(link: u32) -> (u32, Move) {
    (link >> 2, Move::ALL[link as usize % 4])
}

impl PathTree {
    pub fn clear(&mut self) {
        self.links.clear();
        self.links.push(0);
        self.in_use = 0;
    }

    /// Adds steps, and returns the index of the first.
    #[inline(always)]
    pub fn extend(&mut self, links: &[u32]) -> usize {
        self.links.extend_from_slice(links);
        self.links.len() - links.len()
    }

    /// The moves from the root to `step`.
    pub fn path(&self, mut step: u32) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        while step != 0 {
            let (parent, last) = unlink(self.links[step as usize]);
            moves.push(last);
            step = parent;
        }
        moves.reverse();
        moves
    }

    /// Whether most steps lead to no node any more.
    #[inline(always)]
    pub fn is_mostly_dead(&self) -> bool {
        self.links.len() > 16_000 + 16 * self.in_use
    }

    /// Forgets the steps that lead to none of `ends`, and renumbers those.
    pub fn compact(&mut self, ends: &mut [u32]) {
        let (mut kept, mut new_index) = (vec![0], vec![0; self.links.len()]);
        let mut uncopied = Vec::new();
        for end in ends {
            let mut step = *end as usize;
            while step != 0 && new_index[step] == 0 {
                uncopied.push(step);
                step = unlink(self.links[step]).0 as usize;
            }
            for step in uncopied.drain(..).rev() {
                let (parent, last) = unlink(self.links[step]);
                new_index[step] = kept.len() as u32;
                kept.push(link(new_index[parent as usize], last as u32));
            }
            *end = new_index[*end as usize];
        }
        self.in_use = kept.len();
        self.links.splice(.., kept);
    }
}
