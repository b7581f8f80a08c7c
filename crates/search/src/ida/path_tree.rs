//! The paths to the nodes of a search.

use fifteen_pdb::Word;
use fifteen_puzzle::Move;

/// A tree is compacted once it has this many paths, and this many more for each that was live the
/// last time. So compacting takes a small share of the time, and the tree stays in the cache.
const LEAST_TO_COMPACT: usize = 16_000;
const DEAD_PER_LIVE: usize = 16;

/// A tree of moves, in which a path is known by an index. A node of the search keeps only that, so
/// making a child copies no moves. Index 0 is the empty path.
#[derive(Default)]
pub(super) struct PathTree {
    /// Each path's [`link`].
    links: Vec<u32>,
    /// The paths that were left after the last [`PathTree::compact`].
    live: usize,
}

/// A path, as the index of the path that is one move shorter, and below it the last move.
#[inline(always)]
pub(super) fn link<W: Word>(parent: W, last_move: W) -> W {
    (parent << last_move.constant(2)) | last_move
}

pub(super) fn unlink(link: u32) -> (usize, Move) {
    (link as usize >> 2, Move::ALL[link as usize % 4])
}

impl PathTree {
    pub fn clear(&mut self) {
        self.links.clear();
        self.links.push(0);
        self.live = 0;
    }

    /// Adds paths, and returns the index of the first.
    #[inline(always)]
    pub fn extend(&mut self, links: &[u32]) -> usize {
        self.links.extend_from_slice(links);
        self.links.len() - links.len()
    }

    pub fn moves(&self, path: u32) -> Vec<Move> {
        let (mut path, mut moves) = (path as usize, Vec::with_capacity(64));
        while path != 0 {
            let (parent, last_move) = unlink(self.links[path]);
            moves.push(last_move);
            path = parent;
        }
        moves.reverse();
        moves
    }

    /// Whether most paths lead to no node any more.
    #[inline(always)]
    pub fn is_mostly_dead(&self) -> bool {
        self.links.len() > LEAST_TO_COMPACT + DEAD_PER_LIVE * self.live
    }

    /// Forgets all but the `wanted` paths and their beginnings, and renumbers those.
    pub fn compact<'a>(&mut self, wanted: impl Iterator<Item = &'a mut u32>) {
        let (mut kept, mut new_index) = (vec![0], vec![0; self.links.len()]);
        let mut uncopied = Vec::new();
        for wanted in wanted {
            let mut path = *wanted as usize;
            while path != 0 && new_index[path] == 0 {
                uncopied.push(path);
                path = unlink(self.links[path]).0;
            }
            for path in uncopied.drain(..).rev() {
                let (parent, last_move) = unlink(self.links[path]);
                new_index[path] = kept.len() as u32;
                kept.push(link(new_index[parent], last_move as u32));
            }
            *wanted = new_index[*wanted as usize];
        }
        self.live = kept.len();
        self.links.splice(.., kept);
    }
}
