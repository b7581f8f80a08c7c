//! Runs a job: a depth-first search that expands the top of its stack in batches.
//!
//! A search that took one node at a time would spend nearly all its time waiting for the tables.
//! This one asks for the entries of many children at once. An iteration that fails visits the same
//! nodes in any order, so that costs nothing until the last iteration.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fifteen_puzzle::Move;

use super::expander::{Expander, MAX_WIDTH};
use super::path_tree::PathTree;
use super::stack::Stack;
use crate::batch::{Batch, PATH, SLIDE};
use crate::counts::NodeCounts;
use crate::heuristic::Column;
use crate::job::{Exhausted, Job};
use crate::proof::Proof;
use crate::root::Root;
use crate::simd::{Mask, Selection, Vector, load, vectors};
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
    batch: Batch,
    paths: PathTree,
    scores: Box<Column>,
}

/// A job that is being run.
pub struct BatchedDfs {
    /// Its prefixes have become the stack.
    job: Job,
    stack: Stack,
    expander: Expander,
    scores: Box<Column>,
    /// How many nodes to expand next.
    width: usize,
    /// The nodes that the job is known or expected to take.
    size_hint: u64,
    generated: u64,
}

impl BatchedDfs {
    /// Starts on a job. `root` must be for the job's start and direction.
    pub fn new(job: Job, root: &Root, buffers: Buffers) -> BatchedDfs {
        let Buffers { mut stack, batch, paths, scores } = buffers;
        let mut expander = Expander::new(&job, root, batch, paths);
        dispatch!(root.heuristic.processor().0, simd => {
            expander.load_prefixes(simd, &job, root, &mut stack)
        });
        BatchedDfs { job, stack, expander, scores, width: MAX_WIDTH, size_hint: 0, generated: 0 }
    }

    /// Says about how many nodes the job will take, which sets the width of its batches.
    pub fn expecting(self, nodes: u64) -> BatchedDfs {
        BatchedDfs { size_hint: nodes, ..self }
    }

    /// Gives up the rest of the job, and keeps the memory.
    pub fn into_buffers(self) -> Buffers {
        let Expander { batch, paths, .. } = self.expander;
        Buffers { stack: self.stack, batch, paths, scores: self.scores }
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

    /// Searches on for about `nodes` more. With 0 it goes only as far as its next wait for memory,
    /// so one thread can hide those waits by running several searches in turn.
    pub fn run(&mut self, nodes: u64) -> Outcome {
        let pause_at = self.generated().saturating_add(nodes);
        dispatch!(self.expander.heuristic.processor().0, simd => {
            while self.expander.solutions.is_empty() && !self.is_at_end() {
                if self.expander.is_busy() {
                    self.continue_batch(simd);
                }
                if !self.expander.is_busy() && self.expander.solutions.is_empty() {
                    self.start_batch(simd);
                }
                if self.generated() >= pause_at {
                    break;
                }
            }
        });
        if let Some(moves) = self.expander.solutions.pop() {
            self.job.had_solution = true;
            Outcome::Found(moves)
        } else if self.is_at_end() {
            let Job { ticket, had_solution, .. } = self.job;
            Outcome::Exhausted(Exhausted { ticket, had_solution })
        } else {
            Outcome::Paused
        }
    }

    #[inline(always)]
    fn is_at_end(&self) -> bool {
        self.stack.len == 0 && !self.expander.is_busy()
    }

    #[inline(always)]
    fn start_batch<S: Simd>(&mut self, simd: S) {
        if self.stack.len == 0 {
            return;
        }
        if self.expander.paths.is_mostly_dead() {
            self.expander.paths.compact(&mut self.stack.columns[PATH][..self.stack.len]);
        }
        self.expander.expand(simd, &mut self.stack, self.width);
    }

    /// Evaluates the batch further. Once that is done, it stacks the children that are left, with
    /// those that seem nearest to the goal on top.
    #[inline(always)]
    fn continue_batch<S: Simd>(&mut self, simd: S) {
        if !self.expander.evaluate(simd) {
            return;
        }
        let len = self.expander.batch.len;
        self.width = self.best_width();
        let mut survivors = 0;
        for first in vectors(len) {
            survivors += Selection::new(self.expander.within_bound(simd, first)).count();
        }
        if survivors <= self.width {
            let all = Mask::splat(simd, true);
            self.expander.push(
                simd,
                &mut self.stack,
                #[inline(always)]
                |_| all,
            );
            return;
        }

        self.expander.score(simd, &mut self.scores);
        let (cut, promising) = lowest_scores(simd, &self.scores, len, self.width);
        let scores = &self.scores;
        for is_promising in [false, true] {
            let unwanted = Mask::splat(simd, !is_promising);
            self.expander.push(
                simd,
                &mut self.stack,
                #[inline(always)]
                |first| load(simd, scores, first).simd_le(cut) ^ unwanted,
            );
        }
        self.width = promising;
    }

    /// Wider batches overlap more reads. But a node that gets near the goal is likely to reach it,
    /// and then whatever was expanded beside it was for nothing. The longer the job, the less that
    /// matters.
    #[inline(always)]
    fn best_width(&self) -> usize {
        /// The width for a node far from the goal. Wider batches gain only a few percent.
        const USUAL: u64 = 64;
        /// With so few moves left, a node adds nothing to the width. Each further one adds 1.5.
        const NEAR_GOAL: u32 = 16;
        /// The job's nodes that justify one more, up to the usual width and beyond it.
        const NODES_PER_WIDTH: [u64; 2] = [2000, 100_000];

        let batch = &self.expander.batch;
        let moves_left = Slide(batch.columns[SLIDE][batch.len.saturating_sub(1)]).moves_left();
        let for_depth = u64::from(moves_left.saturating_sub(NEAR_GOAL)) * 3 / 2;
        let nodes = self.size_hint.max(self.generated());
        let usual = for_depth.max(2 + nodes / NODES_PER_WIDTH[0]).min(USUAL);
        usual.max(nodes / NODES_PER_WIDTH[1]).min(MAX_WIDTH as u64) as usize
    }

    /// Gives away about half of the work, if there is enough to divide.
    pub fn split(&mut self, proof: &mut Proof) -> Option<Job> {
        // Subtrees are larger the lower they are on the stack, so a few there are most of the work.
        const MOST_PREFIXES: usize = 64;
        if self.stack.len < 2 {
            return None;
        }
        let is_given = |&node: &usize| node % 2 == 1 && node < 2 * MOST_PREFIXES;
        let (given, kept): (Vec<_>, Vec<_>) = (0..self.stack.len).partition(is_given);
        let given = self.paths_to(given);
        self.stack.keep(&kept);
        Some(proof.split_off(&mut self.job, given))
    }

    /// What is left to do, as a job that stands for this one. Solutions that [`run`](Self::run) has
    /// not yet returned are part of it.
    pub fn remaining_job(&mut self) -> Job {
        dispatch!(self.expander.heuristic.processor().0, simd => {
            while self.expander.is_busy() {
                self.continue_batch(simd);
            }
        });
        let mut prefixes = self.paths_to(0..self.stack.len);
        // Turning a solution round a second time gives the path that was found.
        let solutions = self.expander.solutions.iter();
        prefixes.extend(solutions.map(|moves| self.job.direction.solution(moves.clone())));
        self.job.with_prefixes(prefixes)
    }

    fn paths_to(&self, nodes: impl IntoIterator<Item = usize>) -> Vec<Vec<Move>> {
        let paths = &self.stack.columns[PATH];
        nodes.into_iter().map(|node| self.expander.paths.moves(paths[node])).collect()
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
