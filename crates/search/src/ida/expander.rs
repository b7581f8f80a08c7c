//! Takes nodes off a stack, and finds those of their children that are within the bound.

use std::cmp::Reverse;
use std::ops::Range;

use fearless_simd::prelude::*;
use fifteen_puzzle::{Move, Size};

use super::automaton::{Automaton, History};
use super::path_tree::{PathTree, link};
use super::stack::Stack;
use crate::batch::{AUTOMATON, Batch, PATH, SLIDE, STATE};
use crate::counts::NodeCounts;
use crate::heuristic::{CAPACITY, Max};
use crate::job::Job;
use crate::moves::UntriedMoves;
use crate::root::{Direction, Root};
use crate::simd::{Selection, counting_from, in_use, load, store, vectors, vectors_of};
use crate::slide::Slide;

/// The most nodes that are expanded together.
pub(super) const MAX_WIDTH: usize = (CAPACITY - 1) / 3;

/// The most children that so many nodes of one search can have. Only the root has more than three.
pub(super) fn most_children(width: usize) -> usize {
    3 * width + 1
}

/// What the depth-first search and the sample have in common. It makes children, and once
/// their [`Batch`] is evaluated it stacks those that are left. Several can share one batch.
///
/// Until children are pushed, their [`AUTOMATON`] word is the transition that they have yet to follow,
/// and their [`PATH`] word is the link that they will add to the path tree.
pub(super) struct Expander {
    size: Size,
    direction: Direction,
    automaton: Automaton,
    pub paths: PathTree,
    /// Those that have been found, and not yet taken by the caller.
    pub solutions: Vec<Vec<Move>>,
    pub counts: NodeCounts,
}

impl Expander {
    /// `paths` is only lent for its memory.
    pub fn new(job: &Job, root: &Root, mut paths: PathTree) -> Expander {
        assert!(
            (&job.start, job.direction) == (&root.start, root.direction),
            "the root is not the job's"
        );
        paths.clear();
        Expander {
            size: job.start.size(),
            direction: job.direction,
            automaton: Automaton::new(job.pruning),
            paths,
            solutions: Vec::new(),
            counts: NodeCounts::default(),
        }
    }

    /// Fills `stack` with the node at the end of each of the job's prefixes, unless it is pruned.
    /// The deepest come out on top.
    #[inline(always)]
    pub fn load_prefixes<S: Simd>(
        &mut self,
        simd: S,
        job: &Job,
        root: &Root,
        batch: &mut Batch,
        stack: &mut Stack,
    ) {
        batch.reset(&root.heuristic);
        stack.reset(batch.columns.len());
        if root.estimate() > job.bound {
            return;
        }
        // A whole iteration is the usual job, and an easy board has several that are very short.
        if job.is_whole() {
            self.fill_with_root(batch, root, job.bound, 1);
            self.stack_node(batch, 0, stack);
        } else {
            let mut prefixes = Vec::from_iter(job.prefixes.iter().map(Vec::as_slice));
            prefixes.sort_by_key(|prefix| Reverse(prefix.len()));
            for prefixes in prefixes.rchunks(CAPACITY) {
                self.fill_with_root(batch, root, job.bound, prefixes.len());
                self.replay(simd, &root.heuristic, batch, prefixes, stack);
            }
        }
    }

    fn fill_with_root(&self, batch: &mut Batch, root: &Root, bound: u32, nodes: usize) {
        let own_words = [Slide::start(self.size, root.blank(), bound).0, History::START.0, 0];
        for (column, &word) in batch.columns.iter_mut().zip(own_words.iter().chain(&root.state)) {
            column[..nodes].fill(word);
        }
        batch.estimates[..nodes].fill(root.estimate());
        batch.len = nodes;
    }

    /// Takes each node of the batch along its prefix, all of them a move at a time. The prefixes are
    /// sorted from the longest, so a node that has arrived leaves from the end of the batch.
    #[inline(always)]
    fn replay<S: Simd>(
        &mut self,
        simd: S,
        heuristic: &Max,
        batch: &mut Batch,
        prefixes: &[&[Move]],
        stack: &mut Stack,
    ) {
        let mut is_allowed = vec![true; prefixes.len()];
        for depth in 0.. {
            while let Some(node) = batch.len.checked_sub(1)
                && prefixes[node].len() == depth
            {
                if is_allowed[node] {
                    self.stack_node(batch, node, stack);
                }
                batch.len = node;
            }
            if batch.len == 0 {
                return;
            }
            for node in 0..batch.len {
                is_allowed[node] &= self.make_move(batch, node, prefixes[node][depth]);
            }
            batch.evaluate_fully(simd, heuristic);
        }
    }

    /// Takes a node of the batch one move further, and tells whether the automaton allows that.
    fn make_move(&mut self, batch: &mut Batch, node: usize, step: Move) -> bool {
        let columns = &mut batch.columns;
        let history = History(columns[AUTOMATON][node]);
        columns[SLIDE][node] = Slide(columns[SLIDE][node]).after(step).0;
        columns[AUTOMATON][node] = self.automaton.follow(history.transition(step as u32)).0;
        columns[PATH][node] = self.paths.extend(&[link(columns[PATH][node], step as u32)]) as u32;
        history.allowed_moves() >> step as u32 & 1 == 1
    }

    /// Stacks the node at the end of a prefix, if it is within the bound.
    fn stack_node(&mut self, batch: &Batch, node: usize, stack: &mut Stack) {
        let columns = &batch.columns;
        match (batch.estimates[node], Slide(columns[SLIDE][node]).moves_left()) {
            (0, 0) => self.add_solution(columns[PATH][node]),
            (estimate, moves_left) if estimate > moves_left => {}
            _ => stack.push(columns.iter().map(|column| column[node])),
        }
    }

    fn add_solution(&mut self, path: u32) {
        self.solutions.push(self.direction.solution(self.paths.moves(path)));
    }

    /// Pops up to `width` nodes, and adds to the batch those of their children that the automaton allows.
    #[inline(always)]
    pub fn make_children<S: Simd>(
        &mut self,
        simd: S,
        stack: &mut Stack,
        width: usize,
        batch: &mut Batch,
    ) {
        let bottom = stack.len.saturating_sub(width);
        let (parents, parent_states) = stack.columns.split_at(STATE);
        let (children, child_states) = batch.columns.split_at_mut(STATE);
        let mut len = batch.len;
        for first in vectors_of(bottom..stack.len) {
            let slide = Slide(load(simd, &parents[SLIDE], first));
            let history = History(load(simd, &parents[AUTOMATON], first));
            let parent_path = load(simd, &parents[PATH], first);
            let in_use = in_use(simd, first, stack.len);
            let mut untried = UntriedMoves::new(self.size, slide, history.allowed_moves(), in_use);
            while let Some((selection, step)) = untried.next_round() {
                selection.store(slide.child(step).0, &mut children[SLIDE], len);
                selection.store(history.transition(step), &mut children[AUTOMATON], len);
                selection.store(link(parent_path, step), &mut children[PATH], len);
                for (parent, child) in parent_states.iter().zip(child_states.iter_mut()) {
                    selection.store(load(simd, parent, first), child, len);
                }
                len += selection.count();
            }
        }
        self.counts += NodeCounts {
            generated: (len - batch.len) as u64,
            expanded: (stack.len - bottom) as u64,
        };
        stack.len = bottom;
        batch.len = len;
    }

    /// Takes any solutions from among `children`, and counts the others that are within the bound.
    /// A child that is within the bound with no moves left has an estimate of 0, and so is the goal.
    #[inline(always)]
    pub fn collect_solutions<S: Simd>(
        &mut self,
        simd: S,
        batch: &mut Batch,
        children: Range<usize>,
    ) -> usize {
        let mut others = 0;
        for first in vectors_of(children.clone()) {
            let within_bound = batch.within_bound(simd, first, children.end);
            let moves_left = Slide(load(simd, &batch.columns[SLIDE], first)).moves_left();
            let mut goals = (within_bound & moves_left.simd_eq(0)).to_bitmask();
            others += Selection::new(within_bound).count();
            while goals != 0 {
                let child = first + goals.trailing_zeros() as usize;
                goals &= goals - 1;
                let path = self.paths.extend(&[batch.columns[PATH][child]]);
                self.add_solution(path as u32);
                // This keeps it off the stack.
                batch.estimates[child] = 1;
                others -= 1;
            }
        }
        others
    }

    /// Pushes those of `children` that are within the bound.
    #[inline(always)]
    pub fn push_all<S: Simd>(
        &mut self,
        simd: S,
        batch: &Batch,
        children: Range<usize>,
        stack: &mut Stack,
    ) {
        let bottom = stack.len;
        for first in vectors_of(children.clone()) {
            stack.push_selected(simd, batch, first, batch.within_bound(simd, first, children.end));
        }
        self.complete(simd, stack, bottom);
    }

    /// Gives the children that have been pushed from `bottom` up their histories and paths.
    #[inline(always)]
    pub fn complete<S: Simd>(&mut self, simd: S, stack: &mut Stack, bottom: usize) {
        for word in &mut stack.columns[AUTOMATON][bottom..stack.len] {
            let history = self.automaton.follow(*word);
            self.automaton.prefetch(history);
            *word = history.0;
        }
        let paths = &mut stack.columns[PATH];
        let first_path = self.paths.extend(&paths[bottom..stack.len]);
        for first in vectors(stack.len - bottom) {
            store(counting_from(simd, first_path + first), paths, bottom + first);
        }
    }
}
