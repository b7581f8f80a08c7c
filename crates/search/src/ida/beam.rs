//! A beam search for a solution within a bound.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fifteen_puzzle::Move;

use super::expander::{Expander, MAX_WIDTH};
use super::stack::Stack;
use crate::batch::{Batch, PATH};
use crate::counts::NodeCounts;
use crate::heuristic::Column;
use crate::job::{Job, Pruning};
use crate::root::Root;

/// A breadth-first search within a bound that keeps only the most promising nodes of each layer.
/// It often finds a solution in a fraction of an iteration's time. If it does not, that proves
/// nothing.
pub struct Beam {
    expander: Expander,
    batch: Batch,
    breadth: usize,
    /// What is left of the layer that is being expanded.
    layer: Stack,
    next_layer: Stack,
    next_scores: Vec<u32>,
}

impl Beam {
    /// Looks for a solution of `bound` moves, where none is shorter, with `breadth` nodes a layer.
    pub fn new(root: &Root, bound: u32, breadth: usize) -> Beam {
        let job = Job::new(root, bound, Pruning::Duplicates);
        let mut expander = Expander::new(&job, root, Default::default());
        let mut batch = Batch::default();
        let (mut layer, mut next_layer) = (Stack::default(), Stack::default());
        dispatch!(root.heuristic.processor().0, simd => {
            expander.load_prefixes(simd, &job, root, &mut batch, &mut layer)
        });
        next_layer.reset(layer.columns.len());
        Beam { expander, batch, breadth, layer, next_layer, next_scores: Vec::new() }
    }

    /// Whether no node is left within the bound.
    pub fn has_died_out(&self) -> bool {
        self.layer.len == 0 && self.next_layer.len == 0
    }

    /// The nodes since this was last called.
    pub fn take_counts(&mut self) -> NodeCounts {
        std::mem::take(&mut self.expander.counts)
    }

    /// Searches on for about `nodes` more, or until it has a solution.
    pub fn run(&mut self, nodes: u64) -> Option<Vec<Move>> {
        let pause_at = self.expander.counts.generated.saturating_add(nodes);
        let mut scores = Column::default();
        while self.expander.solutions.is_empty()
            && self.expander.counts.generated < pause_at
            && !self.has_died_out()
        {
            if self.layer.len == 0 {
                self.start_next_layer();
            }
            dispatch!(self.expander.heuristic.processor().0, simd => self.expand(simd, &mut scores));
        }
        self.expander.solutions.pop()
    }

    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, scores: &mut Column) {
        let Beam { expander, batch, .. } = self;
        batch.len = 0;
        expander.make_children(simd, &mut self.layer, MAX_WIDTH, batch);
        batch.evaluate_in_turn(simd, &expander.heuristic, &mut []);
        let children = 0..batch.len;
        expander.collect_solutions(simd, batch, children.clone());
        batch.score(simd, &expander.heuristic, children.clone(), scores);
        self.next_scores.extend(scores[..batch.len].iter().filter(|&&score| score != u32::MAX));
        expander.push_all(simd, batch, children, &mut self.next_layer);
    }

    fn start_next_layer(&mut self) {
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        if self.layer.len > self.breadth {
            let mut nodes = Vec::from_iter(0..self.layer.len);
            nodes.select_nth_unstable_by_key(self.breadth, |&node| (self.next_scores[node], node));
            nodes.truncate(self.breadth);
            nodes.sort_unstable();
            self.layer.keep(&nodes);
        }
        self.next_scores.clear();
        if self.expander.paths.is_mostly_dead() {
            self.expander.paths.compact(&mut self.layer.columns[PATH][..self.layer.len]);
        }
    }
}
