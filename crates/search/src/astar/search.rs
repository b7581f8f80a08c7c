//! A*'s main loop.

use std::sync::Arc;

use fearless_simd::dispatch;
use fifteen_puzzle::{Move, Position, Size};

use super::closed::Closed;
use super::open::{Key, Open};
use super::packed_board::Packing;
use super::records::{OutOfMemory, PagePool};
use super::weight::Weight;
use crate::batch::{Batch, SLIDE, STATE};
use crate::counts::NodeCounts;
use crate::heuristic::{Inconsistent, Max};
use crate::proof::Proof;
use crate::root::{Direction, Root};
use crate::slide::Slide;

/// The fewest and the most nodes that are expanded together, if so many have the least priority.
const WIDTHS: (u64, u64) = (4, 64);

/// The first word of a node: the blank's cell, and above it 0 or 1 plus the last move's number.
/// The packed board and the heuristic's state follow it.
#[derive(Clone, Copy)]
struct Arrival(u32);

impl Arrival {
    fn new(blank: usize, last: Option<Move>) -> Arrival {
        Arrival(last.map_or(0, |step| 1 + step as u32) << 8 | blank as u32)
    }

    fn blank(self) -> usize {
        self.0 as usize % 256
    }

    fn last(self) -> Option<Move> {
        (self.0 >> 8).checked_sub(1).map(|step| Move::ALL[step as usize % 4])
    }
}

/// Why A* cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum AStarError {
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
    /// It has expanded every board, and the heuristic called none of them the goal.
    #[error(transparent)]
    Inconsistent(#[from] Inconsistent),
}

/// A best-first search on g + weight * h. The heuristic is consistent, so no board is expanded
/// twice. Nodes of equal priority are expanded together, so that their table reads overlap.
pub struct AStar<'a> {
    heuristic: Arc<Max>,
    start: Position,
    size: Size,
    direction: Direction,
    weight: Weight,
    packing: Packing,
    open: Open<'a>,
    closed: Closed<'a>,
    /// The nodes that are being expanded, one after another, and their keys.
    parents: Vec<u32>,
    parent_keys: Vec<Key>,
    batch: Batch,
    /// For each child in the batch: its parent's index, and how it arrived from there.
    origins: Vec<(usize, Arrival)>,
    counts: NodeCounts,
    expanded_in_all: u64,
    /// How the search ended. Nodes are lost on the way out, so it must not go on after that.
    end: Option<Result<Vec<Move>, AStarError>>,
}

impl<'a> AStar<'a> {
    /// A search whose solution is at most `weight` times as long as the shortest.
    pub fn new(root: &Root, weight: Weight, pool: &'a dyn PagePool) -> Result<Self, AStarError> {
        let packing = Packing::new(root.start.size());
        let board = packing.pack(&root.direction.origin(&root.start));
        let node = [&[Arrival::new(root.blank(), None).0], &board[..], &root.state].concat();
        let (mut open, mut batch) = (Open::new(pool, node.len()), Batch::default());
        open.push(key(weight, 0, root.estimate()))?.copy_from_slice(&node);
        batch.reset(&root.heuristic);
        Ok(AStar {
            heuristic: root.heuristic.clone(),
            start: root.start.clone(),
            size: root.start.size(),
            direction: root.direction,
            weight,
            packing,
            open,
            closed: Closed::new(pool, packing.words),
            parents: Vec::new(),
            parent_keys: Vec::new(),
            batch,
            origins: Vec::new(),
            counts: NodeCounts::default(),
            expanded_in_all: 0,
            end: None,
        })
    }

    /// The nodes since this was last called.
    pub fn take_counts(&mut self) -> NodeCounts {
        std::mem::take(&mut self.counts)
    }

    /// Searches on for about `nodes` more, or until it has a solution or has raised the proof.
    /// Once it has ended, it returns the same again.
    pub fn run(&mut self, nodes: u64, proof: &mut Proof) -> Result<Option<Vec<Move>>, AStarError> {
        assert!(*proof.start() == self.start, "the proof is for another problem");
        if self.end.is_none() {
            self.end = self.advance(nodes, proof).transpose();
        }
        self.end.clone().transpose()
    }

    fn advance(&mut self, nodes: u64, proof: &mut Proof) -> Result<Option<Vec<Move>>, AStarError> {
        let pause_at = self.counts.generated.saturating_add(nodes);
        while self.counts.generated < pause_at {
            let least = self.open.least_key().ok_or(Inconsistent)?;
            let lower_bound = self.weight.least_optimum(least.priority);
            if lower_bound > proof.lower_bound() {
                proof.raise(lower_bound);
                break;
            }
            self.pop_parents(least.priority)?;
            if let Some(path) = self.list_children() {
                return Ok(Some(self.direction.solution(path)));
            }
            dispatch!(self.heuristic.processor().0, simd => {
                self.batch.evaluate_fully(simd, &self.heuristic)
            });
            self.push_children()?;
        }
        Ok(None)
    }

    fn node_words(&self) -> usize {
        1 + self.packing.words + self.heuristic.words()
    }

    fn pop_parents(&mut self, priority: u64) -> Result<(), OutOfMemory> {
        // What is expanded beside the last path is wasted, so a small search takes narrow batches.
        let width = (self.expanded_in_all / 64).clamp(WIDTHS.0, WIDTHS.1) as usize;
        self.parents.clear();
        self.parent_keys.clear();
        while self.parent_keys.len() < width
            && let Some(key) = self.open.least_key().filter(|key| key.priority == priority)
        {
            let count = self.open.pop(key, width - self.parent_keys.len(), &mut self.parents);
            self.parent_keys.extend(std::iter::repeat_n(key, count));
        }
        self.closed.reserve(self.parent_keys.len())?;
        for node in self.parents.chunks_exact(self.node_words()) {
            self.closed.prefetch(&node[1..][..self.packing.words]);
        }
        Ok(())
    }

    /// Closes the parents, and fills the batch with the children of those that are new. Returns the
    /// path to the goal if that is among the parents.
    fn list_children(&mut self) -> Option<Vec<Move>> {
        self.origins.clear();
        for (parent, node) in self.parents.chunks_exact(self.node_words()).enumerate() {
            let (arrival, (board, state)) =
                (Arrival(node[0]), node[1..].split_at(self.packing.words));
            if !self.closed.insert(board, arrival.last()) {
                continue;
            }
            if self.parent_keys[parent].estimate == 0 {
                return Some(self.path_to(board.to_vec(), arrival.blank()));
            }
            self.counts.expanded += 1;
            self.expanded_in_all += 1;
            let slide = Slide::start(self.size, arrival.blank(), 1);
            for (step, blank) in self.size.steps(arrival.blank()) {
                if arrival.last() != Some(step.opposite()) {
                    let child = self.origins.len();
                    self.batch.columns[SLIDE][child] = slide.after(step).0;
                    for (column, &word) in self.batch.columns[STATE..].iter_mut().zip(state) {
                        column[child] = word;
                    }
                    self.origins.push((parent, Arrival::new(blank, Some(step))));
                }
            }
        }
        self.batch.len = self.origins.len();
        self.counts.generated += self.batch.len as u64;
        None
    }

    fn push_children(&mut self) -> Result<(), OutOfMemory> {
        let node_words = self.node_words();
        for (child, &(parent, arrival)) in self.origins.iter().enumerate() {
            let depth = self.parent_keys[parent].depth + 1;
            let node = self.open.push(key(self.weight, depth, self.batch.estimates[child]))?;
            let parent = &self.parents[parent * node_words..];
            node[0] = arrival.0;
            let (board, state) = node[1..].split_at_mut(self.packing.words);
            board.iter_mut().zip(&parent[1..]).for_each(|(word, &parents)| *word = parents);
            self.packing.swap(board, Arrival(parent[0]).blank(), arrival.blank());
            for (word, column) in state.iter_mut().zip(&self.batch.columns[STATE..]) {
                *word = column[child];
            }
        }
        Ok(())
    }

    /// Follows the closed boards back to the start.
    fn path_to(&self, mut board: Vec<u32>, mut blank: usize) -> Vec<Move> {
        let mut path = Vec::new();
        while let Some(step) = self.closed.last_move(&board) {
            let before = self.size.step(blank, step.opposite()).expect("a move can be undone");
            self.packing.swap(&mut board, before, blank);
            blank = before;
            path.push(step);
        }
        path.reverse();
        path
    }
}

#[inline(always)]
fn key(weight: Weight, depth: u32, estimate: u32) -> Key {
    Key { priority: weight.priority(depth, estimate), estimate, depth }
}
