//! The children of one layer, from which the next is chosen.
//!
//! Each step is a loop of its own over all of them. A loop that does one thing has no branch that
//! cannot be predicted, and its waits for memory overlap.

use std::hint::select_unpredictable;

use fifteen_puzzle::Move;

use super::ancestry::Parentage;
use super::boards::{Change, LayerBoards};
use super::ranking::{Evaluation, Ranking};

/// The scores that the cut between kept and dropped children is chosen from.
const SAMPLE: usize = 512;

/// The score of a child that is not to be kept.
const DROPPED: i32 = i32::MAX;

/// A node that has been evaluated. It gets a board only if it is kept.
#[derive(Clone, Copy, Default)]
pub(super) struct BeamNode {
    pub evaluation: Evaluation,
    pub parentage: Parentage,
    pub change: Change,
}

impl BeamNode {
    /// `None` once it has been dropped.
    pub fn score(&self) -> Option<i32> {
        Some(self.evaluation.score).filter(|&score| score != DROPPED)
    }

    #[inline(always)]
    pub fn blank(&self) -> u8 {
        self.change.from
    }
}

/// The hashes of recent nodes. Duplicates mostly have a recent ancestor in common, and so come close
/// together. So a table that forgets finds most of them, and stays in the cache.
#[derive(Default)]
pub(super) struct Recent(Vec<u32>);

impl Recent {
    pub fn for_width(width: usize) -> Recent {
        Recent(vec![0; (64 * width.clamp(1, 2048)).next_power_of_two()])
    }

    /// Adds a hash, and tells whether it was there.
    #[inline(always)]
    fn replace(&mut self, hash: u32) -> bool {
        let slot = hash as usize & (self.0.len() - 1);
        std::mem::replace(&mut self.0[slot], hash) == hash
    }
}

/// In the order of their parentage.
#[derive(Default)]
pub(super) struct Offspring(Vec<BeamNode>);

impl Offspring {
    /// A layer may exceed its width by one part in this many.
    pub const MOST_OVER_WIDTH: usize = 4;

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn get(&self, index: usize) -> BeamNode {
        self.0[index]
    }

    /// Becomes the children of `boards`, given each one's evaluation, its blank and its last move.
    pub fn generate(
        &mut self,
        ranking: &Ranking,
        boards: &LayerBoards,
        parents: impl Iterator<Item = (Evaluation, u8, Option<Move>)>,
    ) {
        // The compiler keeps a local list's length in a register.
        let mut children = std::mem::take(&mut self.0);
        children.clear();
        children.reserve_exact(3 * boards.len() + 1);
        for (index, (parent, blank, last)) in parents.enumerate() {
            let board = boards.get(index);
            for step in ranking.steps(blank, last) {
                let (evaluation, change) = ranking.child(parent, board, step);
                children.push(BeamNode {
                    evaluation,
                    parentage: Parentage::new(index, step.blank_move),
                    change,
                });
            }
        }
        self.0 = children;
    }

    /// Drops the duplicates, and the children that need more than `moves_left`. Returns the goal if
    /// it is among them, and otherwise the best of the rest.
    pub fn sift(&mut self, recent: &mut Recent, moves_left: usize) -> Option<BeamNode> {
        let (mut best, mut least) = (None, DROPPED);
        for child in &mut self.0 {
            let Evaluation { score, hash, manhattan } = child.evaluation;
            if manhattan == 0 {
                return Some(*child);
            }
            let is_dropped = recent.replace(hash) | (usize::from(manhattan) > moves_left);
            child.evaluation.score = select_unpredictable(is_dropped, DROPPED, score);
            if child.evaluation.score < least {
                (best, least) = (Some(*child), score);
            }
        }
        best
    }

    /// Makes `layer` about the `width` best of them, in order. The cut comes from an even sample.
    pub fn select(&self, width: usize, layer: &mut Vec<BeamNode>) {
        let mut cut = DROPPED - 1;
        if width < self.len() {
            let sample = self.0.iter().step_by(self.len().div_ceil(SAMPLE));
            let mut scores = Vec::from_iter(sample.map(|child| child.evaluation.score));
            let rank = width * scores.len() / self.len();
            cut = cut.min(*scores.select_nth_unstable(rank).1);
        }
        // Many may tie at the cut, and those that there is no room for overwrite a spare place.
        let room = self.len().min(width + width / Offspring::MOST_OVER_WIDTH + 1);
        layer.resize(room + 1, BeamNode::default());
        let mut kept = 0;
        for child in &self.0 {
            layer[kept.min(room)] = *child;
            kept += usize::from(child.evaluation.score <= cut);
        }
        layer.truncate(kept.min(room));
    }
}
