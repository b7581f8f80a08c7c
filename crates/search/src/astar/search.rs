//! A*'s main loop.

use std::iter::once;
use std::sync::Arc;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fifteen_puzzle::{Move, Position, Size};

use super::closed::{Closed, Slot};
use super::open::{Key, Open};
use super::packed_board::Packing;
use super::pages::{OutOfMemory, PagePool};
use crate::batch::{Batch, SLIDE, STATE};
use crate::counts::NodeCounts;
use crate::heuristic::{Column, Inconsistent, Max};
use crate::job::Job;
use crate::moves::UntriedMoves;
use crate::proof::Proof;
use crate::root::{Direction, Root};
use crate::simd::{Selection, Vector, in_use, load, store, vectors};
use crate::slide::Slide;

/// The fewest and the most nodes that are expanded together, if so many have the least priority.
const WIDTHS: (u64, u64) = (8, 64);

/// The expanded nodes that justify one more in a batch.
const NODES_PER_WIDTH: u64 = 64;

/// A* has no bound, so a node's [`Slide`] counts its depth down from this one.
const BOUND: u32 = Job::MAX_BOUND;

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

/// A best-first search on g + h. The heuristic is consistent, so no board is expanded twice. Nodes
/// of equal priority are expanded together, so that their table reads overlap.
///
/// A node's words are its slide, the heuristic's state, and its packed board.
pub struct AStar<'a> {
    heuristic: Arc<Max>,
    start: Position,
    size: Size,
    direction: Direction,
    packing: Packing,
    open: Open<'a>,
    closed: Closed<'a>,
    /// The nodes that are being expanded, with a column for each word.
    parents: Vec<Column>,
    /// Their boards one after another, and where to look for each among the closed ones.
    boards: Vec<u32>,
    first_probes: Vec<Slot>,
    /// A bit for each move that a parent may make.
    allowed_moves: Box<Column>,
    /// Their children. The boards' columns come after the heuristic's.
    batch: Batch,
    counts: NodeCounts,
    expanded_in_all: u64,
    /// How the search ended. Nodes are lost on the way out, so it must not go on after that.
    end: Option<Result<Vec<Move>, AStarError>>,
}

impl<'a> AStar<'a> {
    /// A search from `root`, in memory from `pool`.
    pub fn new(root: &Root, pool: &'a dyn PagePool) -> Result<Self, AStarError> {
        let size = root.start.size();
        let packing = Packing::new(size);
        let node_words = 1 + root.state.len() + packing.words;

        let mut batch = Batch::default();
        batch.reset(&root.heuristic);
        batch.columns.resize_with(batch.columns.len() + packing.words, Column::default);
        let board = packing.pack(&root.direction.origin(&root.start));
        for (column, &word) in
            batch.columns[STATE..].iter_mut().zip(root.state.iter().chain(&board))
        {
            column[0] = word;
        }
        batch.columns[SLIDE][0] = Slide::start(size, root.blank(), BOUND).0;
        (batch.estimates[0], batch.len) = (root.estimate(), 1);

        let mut search = AStar {
            heuristic: root.heuristic.clone(),
            start: root.start.clone(),
            size,
            direction: root.direction,
            packing,
            open: Open::new(pool, node_words),
            closed: Closed::new(pool, packing.words),
            parents: vec![Column::default(); node_words],
            boards: Vec::new(),
            first_probes: Vec::new(),
            allowed_moves: Box::default(),
            batch,
            counts: NodeCounts::default(),
            expanded_in_all: 0,
            end: None,
        };
        dispatch!(root.heuristic.processor().0, simd => search.open_batch(simd))?;
        Ok(search)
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
            let level = self.heuristic.processor().0;
            self.end = dispatch!(level, simd => self.advance(simd, nodes, proof)).transpose();
        }
        self.end.clone().transpose()
    }

    #[inline(always)]
    fn advance<S: Simd>(
        &mut self,
        simd: S,
        nodes: u64,
        proof: &mut Proof,
    ) -> Result<Option<Vec<Move>>, AStarError> {
        let pause_at = self.counts.generated.saturating_add(nodes);
        let mut board = vec![Vector::splat(simd, 0); self.packing.words];
        while self.counts.generated < pause_at {
            let priority = self.open.least_priority().ok_or(Inconsistent)?;
            if priority > proof.lower_bound() {
                proof.raise(priority);
                break;
            }
            // What is expanded beside the last path is wasted, so a small search takes narrow batches.
            let width = (self.expanded_in_all / NODES_PER_WIDTH).clamp(WIDTHS.0, WIDTHS.1) as usize;
            let parents = self.open.pop(simd, priority, width, &mut self.parents);
            if let Some(path) = self.close_parents(parents, priority)? {
                return Ok(Some(self.direction.solution(path)));
            }
            self.make_children(simd, parents);
            self.batch.request(&self.heuristic, 0..self.heuristic.terms().len());
            self.slide_boards(simd, &mut board);
            self.batch.evaluate(simd, &self.heuristic, 0..self.heuristic.terms().len());
            self.open_batch(simd)?;
        }
        Ok(None)
    }

    /// Closes the parents, and allows moves only to those that are new. Returns the path to the goal
    /// if that is among them.
    fn close_parents(
        &mut self,
        parents: usize,
        priority: u32,
    ) -> Result<Option<Vec<Move>>, OutOfMemory> {
        self.closed.reserve(parents)?;
        // With the length of a board known to the compiler, its loops are unrolled.
        Ok(match self.packing.words {
            2 => self.close_boards(2, parents, priority),
            words => self.close_boards(words, parents, priority),
        })
    }

    #[inline(always)]
    fn close_boards(&mut self, words: usize, parents: usize, priority: u32) -> Option<Vec<Move>> {
        self.boards.resize(parents * words, 0);
        self.first_probes.clear();
        let columns = &self.parents[self.parents.len() - words..][..words];
        for (parent, board) in self.boards.chunks_exact_mut(words).enumerate() {
            board.iter_mut().zip(columns).for_each(|(word, column)| *word = column[parent]);
            self.first_probes.push(self.closed.prefetch(board));
        }
        for (parent, board) in self.boards.chunks_exact(words).enumerate() {
            let slide = Slide(self.parents[0][parent]);
            let depth = BOUND - slide.moves_left();
            let last = (depth > 0).then(|| slide.step());
            let is_new = self.closed.insert(board, self.first_probes[parent], last);
            if depth == priority {
                return Some(self.path_to(board.to_vec(), slide));
            }
            let undoing = last.map_or(0, |step| 1 << step.opposite() as u32);
            self.allowed_moves[parent] = if is_new { !undoing } else { 0 };
            self.counts.expanded += u64::from(is_new);
            self.expanded_in_all += u64::from(is_new);
        }
        None
    }

    /// Fills the batch with the children, each with a copy of its parent's state and board.
    #[inline(always)]
    fn make_children<S: Simd>(&mut self, simd: S, parents: usize) {
        let (slides, others) = self.parents.split_first().expect("a node has its slide");
        let mut len = 0;
        for first in vectors(parents) {
            let slide = Slide(load(simd, slides, first));
            let allowed = load(simd, &self.allowed_moves, first);
            let in_use = in_use(simd, first, parents);
            let mut untried = UntriedMoves::new(self.size, slide, allowed, in_use);
            while let Some((selection, step)) = untried.next_round() {
                selection.store(slide.child(step).0, &mut self.batch.columns[SLIDE], len);
                for (parent, child) in others.iter().zip(&mut self.batch.columns[STATE..]) {
                    selection.store(load(simd, parent, first), child, len);
                }
                len += selection.count();
            }
        }
        self.batch.len = len;
        self.counts.generated += len as u64;
    }

    /// Makes each child's move on its board. `board` is working space.
    #[inline(always)]
    fn slide_boards<S: Simd>(&mut self, simd: S, board: &mut [Vector<S>]) {
        let (others, columns) = self.batch.columns.split_at_mut(STATE + self.heuristic.words());
        for first in vectors(self.batch.len) {
            for (word, column) in board.iter_mut().zip(columns.iter()) {
                *word = load(simd, column, first);
            }
            self.packing.slide(board, Slide(load(simd, &others[SLIDE], first)));
            for (&word, column) in board.iter().zip(columns.iter_mut()) {
                store(word, column, first);
            }
        }
    }

    /// Adds the batch's nodes to the open ones.
    #[inline(always)]
    fn open_batch<S: Simd>(&mut self, simd: S) -> Result<(), OutOfMemory> {
        let Batch { len, columns, estimates, .. } = &self.batch;
        let none = Vector::splat(simd, u32::MAX);
        for first in vectors(*len) {
            let moves_left = Slide(load(simd, &columns[SLIDE], first)).moves_left();
            let depth = Vector::splat(simd, BOUND) - moves_left;
            let Key(keys) = Key::new(depth, load(simd, estimates, first));
            let mut keys = in_use(simd, first, *len).select(keys, none);
            while let key = keys.reduce_min()
                && key != u32::MAX
            {
                let has_key = keys.simd_eq(key);
                keys = has_key.select(none, keys);
                let words = once(&columns[SLIDE]).chain(&columns[STATE..]);
                self.open.push(simd, Key(key), words, first, Selection::new(has_key))?;
            }
        }
        Ok(())
    }

    /// Follows the closed boards back to the start, from the one that `slide` led to.
    fn path_to(&self, mut board: Vec<u32>, mut slide: Slide) -> Vec<Move> {
        let mut path = Vec::new();
        while let Some(step) = self.closed.last_move(&board) {
            slide = slide.after(step.opposite());
            self.packing.slide(&mut board, slide);
            path.push(step);
        }
        path.reverse();
        path
    }
}
