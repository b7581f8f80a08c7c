//! Takes nodes off a stack, and finds those of their children that are within the bound.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use fearless_simd::prelude::*;
use fifteen_pdb::Word;
use fifteen_puzzle::{Move, Size};

use super::automaton::{Automaton, History};
use super::path_tree::{PathTree, link};
use super::stack::Stack;
use crate::batch::{AUTOMATON, Batch, PATH, SLIDE, STATE};
use crate::counts::NodeCounts;
use crate::heuristic::{CAPACITY, Column, Max};
use crate::job::Job;
use crate::root::{Direction, Root};
use crate::simd::{Mask, Selection, Vector, counting_from, in_use, load, store, vectors};
use crate::slide::Slide;

/// The most nodes that are expanded together. Only the root has more than three children.
pub(super) const MAX_WIDTH: usize = (CAPACITY - 1) / 3;

/// A batch of up to this many children goes to all the heuristic's terms at once. Asking them in
/// turn would save a few reads, but wait for memory several times.
const SMALL_BATCH: usize = 32;

/// What the depth-first search and the beam have in common. A batch goes through [`expand`], then
/// [`evaluate`] until that returns true, then [`push`]. Each of the first two ends by asking for
/// memory, so a caller that does other work in between need not wait for it.
///
/// [`expand`]: Expander::expand
/// [`evaluate`]: Expander::evaluate
/// [`push`]: Expander::push
pub(super) struct Expander {
    pub heuristic: Arc<Max>,
    size: Size,
    direction: Direction,
    automaton: Automaton,
    /// The children. Until they are pushed, their [`AUTOMATON`] word is the transition that they
    /// have yet to follow, and their [`PATH`] word is the link that they will add to the path tree.
    pub batch: Batch,
    /// The terms that are waiting for memory. Empty between batches.
    requested: Range<usize>,
    pub paths: PathTree,
    /// Those that have been found, and not yet taken by the caller.
    pub solutions: Vec<Vec<Move>>,
    pub counts: NodeCounts,
}

impl Expander {
    /// `batch` and `paths` are only lent for their memory.
    pub fn new(job: &Job, root: &Root, mut batch: Batch, mut paths: PathTree) -> Expander {
        assert!(
            (&job.start, job.direction) == (&root.start, root.direction),
            "the root is not the job's"
        );
        batch.reset(&root.heuristic);
        paths.clear();
        Expander {
            heuristic: root.heuristic.clone(),
            size: job.start.size(),
            direction: job.direction,
            automaton: Automaton::new(job.pruning),
            batch,
            requested: 0..0,
            paths,
            solutions: Vec::new(),
            counts: NodeCounts::default(),
        }
    }

    /// Fills `stack` with the node at the end of each of the job's prefixes, unless it is pruned.
    /// The deepest come out on top.
    #[inline(always)]
    pub fn load_prefixes<S: Simd>(&mut self, simd: S, job: &Job, root: &Root, stack: &mut Stack) {
        stack.reset(self.batch.columns.len());
        if root.estimate() <= job.bound {
            let mut prefixes = Vec::from_iter(job.prefixes.iter().map(Vec::as_slice));
            prefixes.sort_by_key(|prefix| Reverse(prefix.len()));
            for prefixes in prefixes.rchunks(CAPACITY) {
                self.fill_with_root(root, job.bound, prefixes.len());
                self.replay(simd, prefixes, stack);
            }
        }
    }

    fn fill_with_root(&mut self, root: &Root, bound: u32, nodes: usize) {
        let own_words = [Slide::start(self.size, root.blank(), bound).0, History::START.0, 0];
        for (column, &word) in
            self.batch.columns.iter_mut().zip(own_words.iter().chain(&root.state))
        {
            column[..nodes].fill(word);
        }
        self.batch.estimates[..nodes].fill(root.estimate());
        self.batch.len = nodes;
    }

    /// Takes each node of the batch along its prefix, all of them a move at a time. The prefixes are
    /// sorted from the longest, so a node that has arrived leaves from the end of the batch.
    #[inline(always)]
    fn replay<S: Simd>(&mut self, simd: S, prefixes: &[&[Move]], stack: &mut Stack) {
        let mut is_allowed = [true; CAPACITY];
        for depth in 0.. {
            while let Some(node) = self.batch.len.checked_sub(1)
                && prefixes[node].len() == depth
            {
                if is_allowed[node] {
                    self.stack_node(node, stack);
                }
                self.batch.len = node;
            }
            if self.batch.len == 0 {
                return;
            }
            for node in 0..self.batch.len {
                is_allowed[node] &= self.make_move(node, prefixes[node][depth]);
            }
            self.batch.evaluate_fully(simd, &self.heuristic);
        }
    }

    /// Takes a node of the batch one move further, and tells whether the automaton allows that.
    fn make_move(&mut self, node: usize, step: Move) -> bool {
        let columns = &mut self.batch.columns;
        let history = History(columns[AUTOMATON][node]);
        columns[SLIDE][node] = Slide(columns[SLIDE][node]).after(step).0;
        columns[AUTOMATON][node] = self.automaton.follow(history.transition(step as u32)).0;
        columns[PATH][node] = self.paths.extend(&[link(columns[PATH][node], step as u32)]) as u32;
        history.allowed_moves() >> step as u32 & 1 == 1
    }

    /// Stacks the node at the end of a prefix, if it is within the bound.
    fn stack_node(&mut self, node: usize, stack: &mut Stack) {
        let columns = &self.batch.columns;
        match (self.batch.estimates[node], Slide(columns[SLIDE][node]).moves_left()) {
            (0, 0) => self.add_solution(columns[PATH][node]),
            (estimate, moves_left) if estimate > moves_left => {}
            _ => stack.push(columns.iter().map(|column| column[node])),
        }
    }

    fn add_solution(&mut self, path: u32) {
        self.solutions.push(self.direction.solution(self.paths.moves(path)));
    }

    /// Whether a batch is waiting to be evaluated.
    #[inline(always)]
    pub fn is_busy(&self) -> bool {
        !self.requested.is_empty()
    }

    /// Pops up to `width` nodes, and makes a batch of the children that the automaton allows.
    #[inline(always)]
    pub fn expand<S: Simd>(&mut self, simd: S, stack: &mut Stack, width: usize) {
        let bottom = stack.len.saturating_sub(width.min(MAX_WIDTH));
        let (parents, parent_states) = stack.columns.split_at(STATE);
        let (children, child_states) = self.batch.columns.split_at_mut(STATE);
        let mut len = 0;
        for first in vectors(stack.len - bottom).map(|first| bottom + first) {
            let slide = Slide(load(simd, &parents[SLIDE], first));
            let history = History(load(simd, &parents[AUTOMATON], first));
            let parent_path = load(simd, &parents[PATH], first);
            let allowed = history.allowed_moves() & legal_moves(self.size, slide);
            let mut untried = in_use(simd, first, stack.len).select(allowed, allowed.constant(0));

            // Each round makes the next child of every parent that has one left.
            while let selection = Selection::new(untried.simd_ne(0))
                && selection.count() > 0
            {
                let step_bit = untried.lowest_bit();
                let step = move_number(step_bit);
                untried ^= step_bit;
                selection.store(slide.child(step).0, &mut children[SLIDE], len);
                selection.store(history.transition(step), &mut children[AUTOMATON], len);
                selection.store(link(parent_path, step), &mut children[PATH], len);
                for (parent, child) in parent_states.iter().zip(child_states.iter_mut()) {
                    selection.store(load(simd, parent, first), child, len);
                }
                len += selection.count();
            }
        }
        self.counts += NodeCounts { generated: len as u64, expanded: (stack.len - bottom) as u64 };
        stack.len = bottom;
        self.batch.len = len;
        self.request_from(0);
    }

    #[inline(always)]
    fn request_from(&mut self, term: usize) {
        let terms = self.heuristic.terms().len();
        self.requested = term..if self.batch.len <= SMALL_BATCH { terms } else { term + 1 };
        self.batch.request(&self.heuristic, self.requested.clone());
    }

    /// Evaluates the terms that were requested, and returns true if those were the last. Otherwise
    /// it drops the children that are over the bound, and requests the next for the others.
    #[inline(always)]
    pub fn evaluate<S: Simd>(&mut self, simd: S) -> bool {
        let evaluated = std::mem::take(&mut self.requested);
        self.batch.evaluate(simd, &self.heuristic, evaluated.clone());
        if evaluated.end == self.heuristic.terms().len() {
            self.collect_solutions(simd);
            return true;
        }
        let mut kept = 0;
        for first in vectors(self.batch.len) {
            let selection = Selection::new(self.within_bound(simd, first));
            for column in &mut self.batch.columns {
                selection.store(load(simd, column, first), column, kept);
            }
            kept += selection.count();
        }
        self.batch.len = kept;
        self.request_from(evaluated.end);
        false
    }

    /// The children of one vector for which g + h is at most the bound.
    #[inline(always)]
    pub fn within_bound<S: Simd>(&self, simd: S, first: usize) -> Mask<S> {
        let moves_left = Slide(load(simd, &self.batch.columns[SLIDE], first)).moves_left();
        load(simd, &self.batch.estimates, first).simd_le(moves_left)
            & in_use(simd, first, self.batch.len)
    }

    /// A child that is within the bound with no moves left has an estimate of 0, and so is the goal.
    #[inline(always)]
    fn collect_solutions<S: Simd>(&mut self, simd: S) {
        for first in vectors(self.batch.len) {
            let moves_left = Slide(load(simd, &self.batch.columns[SLIDE], first)).moves_left();
            let mut goals = (self.within_bound(simd, first) & moves_left.simd_eq(0)).to_bitmask();
            while goals != 0 {
                let child = first + goals.trailing_zeros() as usize;
                goals &= goals - 1;
                let path = self.paths.extend(&[self.batch.columns[PATH][child]]);
                self.add_solution(path as u32);
                // This keeps it off the stack.
                self.batch.estimates[child] = 1;
            }
        }
    }

    /// Each child's score, or the largest number if it is over the bound.
    #[inline(always)]
    pub fn score<S: Simd>(&self, simd: S, scores: &mut Column) {
        self.batch.score(simd, &self.heuristic, scores);
        for first in vectors(self.batch.len) {
            let score = load(simd, scores, first);
            store(self.within_bound(simd, first).select(score, score.constant(!0)), scores, first);
        }
    }

    /// Pushes the children that are within the bound and that `chosen` picks, vector by vector.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, stack: &mut Stack, chosen: impl Fn(usize) -> Mask<S>) {
        stack.reserve(self.batch.len);
        let bottom = stack.len;
        for first in vectors(self.batch.len) {
            let selection = Selection::new(self.within_bound(simd, first) & chosen(first));
            for (column, stacked) in self.batch.columns.iter().zip(&mut stack.columns) {
                selection.store(load(simd, column, first), stacked, stack.len);
            }
            stack.len += selection.count();
        }

        for word in &mut stack.columns[AUTOMATON][bottom..stack.len] {
            *word = self.automaton.follow(*word).0;
        }
        let paths = &mut stack.columns[PATH];
        let first_path = self.paths.extend(&paths[bottom..stack.len]);
        for first in vectors(stack.len - bottom) {
            store(counting_from(simd, first_path + first), paths, bottom + first);
        }
    }
}

/// Turns the bits 1, 2, 4 and 8 into 0, 1, 2 and 3.
#[inline(always)]
fn move_number<S: Simd>(bit: Vector<S>) -> Vector<S> {
    (bit >> 1) - (bit >> 3)
}

/// A bit for each move that keeps the blank on the board.
#[inline(always)]
fn legal_moves<S: Simd>(size: Size, slide: Slide<Vector<S>>) -> Vector<S> {
    let (row, column) = (slide.from_row(), slide.from_column());
    let (last_row, last_column) = (size.height() as u32 - 1, size.width() as u32 - 1);
    let mut moves = row.constant(0);
    for (step, is_legal) in [
        (Move::Down, row.simd_ne(last_row)),
        (Move::Left, column.simd_ne(0)),
        (Move::Right, column.simd_ne(last_column)),
        (Move::Up, row.simd_ne(0)),
    ] {
        moves = is_legal.select(moves | 1 << step as u32, moves);
    }
    moves
}
