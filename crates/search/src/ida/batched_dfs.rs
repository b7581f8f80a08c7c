//! Runs a job: a depth-first search that expands the top of its stack in batches.
//!
//! A search that took one node at a time would spend nearly all its time waiting for the tables.
//! This one asks for the entries of many children at once. An iteration that fails visits the same
//! nodes in any order, so that costs nothing until the last iteration.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fifteen_puzzle::Move;

use super::expander::{Expander, MAX_WIDTH, most_children};
use super::path_tree::PathTree;
use super::stack::Stack;
use super::upper_tree::UpperTree;
use crate::batch::{Batch, SLIDE};
use crate::counts::NodeCounts;
use crate::heuristic::{CAPACITY, Column, Max};
use crate::job::{Exhausted, Job};
use crate::proof::Proof;
use crate::root::Root;
use crate::simd::{Selection, Vector, load, vectors};
use crate::slide::Slide;

/// Why a search returned.
#[derive(Debug)]
pub enum Outcome {
    /// A solution of the job's problem. Running on finds any others.
    Found(Vec<Move>),
    /// Nothing is left of the job.
    Exhausted(Exhausted),
    /// The budget is spent.
    Paused,
}

/// A search's memory, which can be handed from one to the next.
#[derive(Default)]
pub struct Buffers {
    stack: Stack,
    batch: Option<Box<Batch>>,
    paths: PathTree,
    scores: Box<Column>,
    upper: UpperTree,
}

/// A job that is being run.
pub struct BatchedDfs {
    /// Its prefixes have become the nodes of `stack` and `upper`.
    job: Job,
    /// That of the nodes on `stack`.
    heuristic: Arc<Max>,
    stack: Stack,
    /// If the root's heuristic has a catalogue: the nodes that have yet to choose from it.
    upper: UpperTree,
    expander: Expander,
    /// `None` while it is in use.
    batch: Option<Box<Batch>>,
    scores: Box<Column>,
    /// The most nodes to expand next.
    width: usize,
    /// The nodes that the job is known or expected to take.
    size_hint: u64,
    generated: u64,
}

/// The most searches that share a batch.
const MOST_SHARING: usize = 32;

impl BatchedDfs {
    /// Starts on a job. `root` must be for the job's start and direction.
    pub fn new(job: Job, root: &Root, buffers: Buffers) -> BatchedDfs {
        let Buffers { mut stack, batch, paths, scores, mut upper } = buffers;
        let (mut expander, mut batch) =
            (Expander::new(&job, root, paths), batch.unwrap_or_default());
        let heuristic = match upper.start(&job, root, &mut expander) {
            Some(below) => {
                batch.reset(&below);
                stack.reset(batch.columns.len());
                below
            }
            None => {
                dispatch!(root.heuristic.processor().0, simd => {
                    expander.load_prefixes(simd, &job, root, &mut batch, &mut stack)
                });
                root.heuristic.clone()
            }
        };
        let (batch, width, size_hint, generated) = (Some(batch), MAX_WIDTH, 0, 0);
        BatchedDfs {
            job,
            heuristic,
            stack,
            upper,
            expander,
            batch,
            scores,
            width,
            size_hint,
            generated,
        }
    }

    /// Says about how many nodes the job will take, which sets the width of its batches.
    pub fn expecting(self, nodes: u64) -> BatchedDfs {
        BatchedDfs { size_hint: nodes, ..self }
    }

    /// Gives up the rest of the job, and keeps the memory.
    pub fn into_buffers(self) -> Buffers {
        let BatchedDfs { stack, batch, scores, expander, upper, .. } = self;
        Buffers { stack, batch, paths: expander.paths, scores, upper: upper.without_heuristic() }
    }

    /// The nodes since this was last called.
    pub fn take_counts(&mut self) -> NodeCounts {
        self.generated += self.expander.counts.generated;
        std::mem::take(&mut self.expander.counts)
    }

    /// The nodes generated in all.
    #[inline]
    pub fn generated(&self) -> u64 {
        self.generated + self.expander.counts.generated
    }

    /// Searches on for about `nodes` more, and at least one batch.
    pub fn run(&mut self, nodes: u64) -> Outcome {
        let pause_at = self.generated().saturating_add(nodes.max(1));
        while self.has_work() && self.generated() < pause_at {
            self.refill();
            BatchedDfs::run_batch(&mut [self]);
        }
        self.outcome()
    }

    /// Takes each search on by one batch. Those with the same heuristic share theirs, which spreads
    /// its fixed costs over more nodes, and changes nothing else. It may reorder `searches`.
    pub fn run_together(mut searches: &mut [&mut BatchedDfs]) {
        searches.iter_mut().for_each(|search| search.refill());
        while let Some(first) = searches.first() {
            let heuristic = Arc::as_ptr(&first.heuristic);
            let (mut sharing, mut room) = (0, CAPACITY);
            for index in 0..searches.len() {
                let search = &searches[index];
                if Arc::as_ptr(&search.heuristic) == heuristic
                    && sharing < MOST_SHARING
                    && let Some(left) = room.checked_sub(most_children(search.next_width()))
                {
                    searches.swap(sharing, index);
                    (sharing, room) = (sharing + 1, left);
                }
            }
            let (group, others) = searches.split_at_mut(sharing);
            BatchedDfs::run_batch(group);
            searches = others;
        }
    }

    /// What has come of the search so far.
    #[inline]
    pub fn outcome(&mut self) -> Outcome {
        if let Some(moves) = self.expander.solutions.pop() {
            self.job.had_solution = true;
            Outcome::Found(moves)
        } else if !self.has_nodes() {
            let Job { ticket, had_solution, .. } = self.job;
            Outcome::Exhausted(Exhausted { ticket, had_solution })
        } else {
            Outcome::Paused
        }
    }

    #[inline(always)]
    fn has_nodes(&self) -> bool {
        self.stack.len > 0 || self.upper.stack.len > 0
    }

    /// Has the upper tree pass on more subtrees, until the stack has a full batch.
    #[inline(always)]
    fn refill(&mut self) {
        while self.upper.stack.len > 0 && self.stack.len < MAX_WIDTH {
            self.upper.expand(&mut self.expander, &mut self.stack);
        }
    }

    #[inline(always)]
    fn has_work(&self) -> bool {
        self.has_nodes() && self.expander.solutions.is_empty()
    }

    #[inline(always)]
    fn next_width(&self) -> usize {
        if self.has_work() { self.width.min(self.stack.len).min(MAX_WIDTH) } else { 0 }
    }

    /// Expands the top of each search's stack, in the first one's batch.
    fn run_batch(searches: &mut [&mut BatchedDfs]) {
        let mut batch = searches[0].batch.take().expect("no other call has the batch");
        let ends = &mut [0; MOST_SHARING][..searches.len()];
        dispatch!(searches[0].heuristic.processor().0, simd => {
            batch.len = 0;
            for (search, end) in searches.iter_mut().zip(ends.iter_mut()) {
                search.make_children(simd, &mut batch);
                *end = batch.len;
            }
            batch.evaluate_in_turn(simd, &searches[0].heuristic, ends);
            let mut start = 0;
            for (search, &end) in searches.iter_mut().zip(ends.iter()) {
                search.stack_children(simd, &mut batch, start..end);
                start = end;
            }
        });
        searches[0].batch = Some(batch);
    }

    #[inline(always)]
    fn make_children<S: Simd>(&mut self, simd: S, batch: &mut Batch) {
        let width = self.next_width();
        if width == 0 {
            return;
        }
        if self.expander.paths.is_mostly_dead() {
            let wanted = self.stack.paths_mut().iter_mut().chain(self.upper.stack.paths_mut());
            self.expander.paths.compact(wanted);
        }
        let top = Slide(self.stack.columns[SLIDE][self.stack.len - 1]);
        self.width = self.best_width(top.moves_left());
        self.expander.make_children(simd, &mut self.stack, width, batch);
    }

    /// Stacks the children that are within the bound, with those that seem nearest to the goal on top.
    #[inline(always)]
    fn stack_children<S: Simd>(&mut self, simd: S, batch: &mut Batch, children: Range<usize>) {
        let survivors = self.expander.collect_solutions(simd, batch, children.clone());
        // The order within the small subtrees of an upper tree makes no difference.
        if survivors <= self.width || self.upper.stack.len > 0 {
            return self.expander.push_all(simd, batch, children, &mut self.stack);
        }

        batch.score(simd, &self.heuristic, children.clone(), &mut self.scores);
        let (cut, promising) = lowest_scores(simd, &self.scores, children.len(), self.width);
        let bottom = self.stack.len;
        for scores_between in [(cut + 1, u32::MAX - 1), (0, cut)] {
            for offset in vectors(children.len()) {
                let score = load(simd, &self.scores, offset);
                let chosen = score.simd_ge(scores_between.0) & score.simd_le(scores_between.1);
                self.stack.push_selected(simd, batch, children.start + offset, chosen);
            }
        }
        self.expander.complete(simd, &mut self.stack, bottom);
        self.width = promising;
    }

    /// Wider batches overlap more reads. But a node that gets near the goal is likely to reach it,
    /// and then whatever was expanded beside it was for nothing. The longer the job, the less that
    /// matters. `moves_left` are those of the node on top.
    #[inline(always)]
    fn best_width(&self, moves_left: u32) -> usize {
        /// The width for a node near the goal, and for one far from it.
        const LEAST: u64 = 4;
        const USUAL: u64 = 64;
        /// With so few moves left, a node adds nothing to the width. Each further one adds 1.5.
        const NEAR_GOAL: u32 = 17;
        /// The job's nodes that justify one more, up to the usual width and beyond it.
        const NODES_PER_WIDTH: [u64; 2] = [2000, 10_000];

        let for_depth = u64::from(moves_left.saturating_sub(NEAR_GOAL)) * 3 / 2;
        let nodes = self.size_hint.max(self.generated());
        let usual = for_depth.max(LEAST + nodes / NODES_PER_WIDTH[0]).min(USUAL);
        usual.max(nodes / NODES_PER_WIDTH[1]).min(MAX_WIDTH as u64) as usize
    }

    /// Gives away about half of the work, if there is enough to divide.
    pub fn split(&mut self, proof: &mut Proof) -> Option<Job> {
        let stack = [&mut self.upper.stack, &mut self.stack].into_iter().find(|it| it.len >= 2)?;
        let given = stack.take_half();
        let given = self.prefixes(&given);
        Some(proof.split_off(&mut self.job, given))
    }

    /// What is left to do, as a job that stands for this one. Solutions that [`run`](Self::run) has
    /// not yet returned are part of it.
    pub fn remaining_job(&self) -> Job {
        let mut prefixes = self.prefixes(self.stack.paths().iter().chain(self.upper.stack.paths()));
        // Turning a solution round a second time gives the path that was found.
        let solutions = self.expander.solutions.iter();
        prefixes.extend(solutions.map(|moves| self.job.direction.solution(moves.clone())));
        self.job.with_prefixes(prefixes)
    }

    fn prefixes<'a>(&self, paths: impl IntoIterator<Item = &'a u32>) -> Vec<Vec<Move>> {
        paths.into_iter().map(|&path| self.expander.paths.moves(path)).collect()
    }
}

/// The least score that `wanted` or more of the nodes do not exceed, and how many those are.
#[inline(always)]
fn lowest_scores<S: Simd>(simd: S, scores: &Column, len: usize, wanted: usize) -> (u32, usize) {
    let mut least = Vector::splat(simd, u32::MAX);
    for first in vectors(len) {
        least = least.min(load(simd, scores, first));
    }
    let mut cut = least.reduce_min();
    loop {
        let mut count = 0;
        for first in vectors(len) {
            count += Selection::new(load(simd, scores, first).simd_le(cut)).count();
        }
        if count >= wanted {
            return (cut, count);
        }
        // Moves change distances by 1 either way, so the scores at one depth differ by 2.
        cut += 2;
    }
}
