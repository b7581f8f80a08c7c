//! The search itself, a layer at a time.

use fifteen_puzzle::{Move, Position, Size};

use super::ancestry::{Ancestry, Parentage};
use super::boards::LayerBoards;
use super::features::Features;
use super::layer::{BeamNode, Offspring, Recent};
use super::ranking::Ranking;
use super::weights::Weights;
use crate::counts::NodeCounts;
use crate::root::Direction;

/// A beam has stalled after a layer for each cell without a better node, or after this many.
const LEAST_PATIENCE: usize = 64;

/// Where a beam stands after a layer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BeamState {
    /// It can go on.
    Searching,
    /// It has ended with this solution. After a stall, that may have more moves than were asked for.
    Solved(Vec<Move>),
    /// No node is left that could reach the goal in few enough moves.
    DiedOut,
}

/// The node with the lowest score so far.
#[derive(Clone, Copy)]
struct BestNode {
    score: i32,
    depth: usize,
    parentage: Parentage,
}

/// A beam search from one end of a problem. Call [`advance`](Self::advance) until it ends.
pub struct Beam {
    origin: Position,
    direction: Direction,
    ranking: Ranking,
    ancestry: Ancestry,
    /// The nodes that were kept last, and their boards.
    layer: Vec<BeamNode>,
    boards: LayerBoards,
    /// The layer before that one, whose memory is used again.
    old_boards: LayerBoards,
    /// The newest nodes: the layer's children.
    children: Offspring,
    recent: Recent,
    /// `None` until the start has been expanded.
    best_node: Option<BestNode>,
    counts: NodeCounts,
}

impl Beam {
    /// A search for a solution of `start`, which must have one. Any `seed` but 0 adds a little
    /// noise to the weights, so that the beam goes another way.
    pub fn new(start: &Position, direction: Direction, weights: &Weights, seed: u64) -> Beam {
        let origin = direction.origin(start);
        let features = Features::new(origin.size(), origin.blank_home());
        Beam {
            direction,
            ranking: Ranking::new(features, weights, seed),
            ancestry: Ancestry::default(),
            layer: Vec::new(),
            boards: LayerBoards::of(&origin),
            old_boards: LayerBoards::of(&origin),
            children: Offspring::default(),
            recent: Recent::default(),
            best_node: None,
            counts: NodeCounts::default(),
            origin,
        }
    }

    /// About the nodes that could be expanded in the time that [`new`](Self::new) takes.
    pub fn cost_to_start(size: Size) -> usize {
        1000 + size.cells().pow(2) / 2
    }

    /// The most bytes that a beam takes for each unit of its width, on its way to `length` moves.
    pub fn bytes_per_node(size: Size, length: usize) -> usize {
        let bytes = 2 * LayerBoards::bytes_each(size) + 6 * size_of::<BeamNode>() + length / 2;
        bytes + bytes / Offspring::MOST_OVER_WIDTH
    }

    /// The moves that its newest nodes are from the start.
    pub fn depth(&self) -> usize {
        self.ancestry.depth() + usize::from(self.best_node.is_some())
    }

    /// The nodes since this was last called.
    pub fn take_counts(&mut self) -> NodeCounts {
        std::mem::take(&mut self.counts)
    }

    /// Keeps about `width` of the newest nodes, and generates their children, but for those that
    /// cannot be part of a solution of at most `most_moves`.
    pub fn advance(&mut self, width: usize, most_moves: usize) -> BeamState {
        if self.origin.is_solved() {
            return BeamState::Solved(Vec::new());
        }
        if self.best_node.is_none() {
            self.recent = Recent::for_width(width);
            let start = (self.ranking.start(&self.origin), self.origin.blank() as u8, None);
            self.children.generate(&self.ranking, &self.boards, [start].into_iter());
        } else {
            self.keep_best(width);
            let parent =
                |node: &BeamNode| (node.evaluation, node.blank(), Some(node.parentage.step()));
            self.children.generate(&self.ranking, &self.boards, self.layer.iter().map(parent));
        }
        self.counts.expanded += self.boards.len() as u64;
        self.counts.generated += self.children.len() as u64;

        let depth = self.ancestry.depth() + 1;
        let best = self.children.sift(&mut self.recent, most_moves.saturating_sub(depth));
        let Some(BeamNode { evaluation, parentage, .. }) = best else { return BeamState::DiedOut };
        let newest = BestNode { score: evaluation.score, depth, parentage };
        let is_goal = evaluation.manhattan == 0;
        let best_node =
            self.best_node.filter(|old| old.score <= newest.score && !is_goal).unwrap_or(newest);
        self.best_node = Some(best_node);

        // A narrow beam can wander for ever round tiles that it does not see how to place.
        let has_stalled = depth - best_node.depth > self.origin.size().cells().max(LEAST_PATIENCE);
        if is_goal || has_stalled {
            return BeamState::Solved(self.solution_through(best_node));
        }
        BeamState::Searching
    }

    /// The depth of the best node so far. Up to there, a solution's moves are the beam's own.
    pub fn best_depth(&self) -> usize {
        self.best_node.map_or(0, |best_node| best_node.depth)
    }

    /// The number of the newest nodes.
    pub fn node_count(&self) -> usize {
        self.children.len()
    }

    /// How much the score of one of the newest nodes is above the start's, unless it has been dropped.
    pub fn score(&self, node: usize) -> Option<i32> {
        self.children.get(node).score()
    }

    /// The homes on the cells of one of the newest nodes.
    pub fn homes(&self, node: usize) -> Vec<u8> {
        let BeamNode { parentage, change, .. } = self.children.get(node);
        let parent = self.boards.get(parentage.parent());
        let cells = 0..self.origin.size().cells();
        let mut homes = Vec::from_iter(cells.map(|cell| parent.home(cell as u8)));
        homes.swap(change.from.into(), change.to.into());
        homes
    }

    /// Makes the best of the children the next layer.
    fn keep_best(&mut self, width: usize) {
        self.children.select(width, &mut self.layer);
        self.ancestry.push(self.boards.len(), self.layer.iter().map(|node| node.parentage));
        std::mem::swap(&mut self.boards, &mut self.old_boards);
        let changes = self.layer.iter().map(|node| (node.parentage.parent(), node.change));
        self.boards.fill(&self.old_boards, changes);
    }

    /// The way to `best_node`, and the quick solution from there if that is not the goal.
    fn solution_through(&self, best_node: BestNode) -> Vec<Move> {
        let mut path = self.ancestry.path(best_node.depth - 1, best_node.parentage);
        let mut position = self.origin.clone();
        for &step in &path {
            assert!(position.slide(step), "a beam makes only legal moves");
        }
        if !position.is_solved() {
            path.extend(position.quick_solution());
        }
        self.direction.solution(path)
    }
}
