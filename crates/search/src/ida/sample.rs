//! A random sample of an iteration's tree (Knuth, 1975; Chen, 1992).
//!
//! It goes down the tree a layer at a time, and keeps only some nodes of each. A node that is kept
//! with a chance of one in ten stands for ten, which is its *weight*, so the weights add up to about
//! the size of the tree. Nodes far below the bound have the large subtrees, and are the likeliest kept.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fifteen_puzzle::{Random, Rng};

use super::GROWTH;
use super::expander::{Expander, MAX_WIDTH};
use super::path_tree::unlink;
use super::stack::Stack;
use crate::batch::{Batch, PATH, SLIDE};
use crate::counts::NodeCounts;
use crate::heuristic::Max;
use crate::job::{Job, Pruning};
use crate::root::Root;
use crate::slide::Slide;

/// A bit for each term of a heuristic.
pub(super) type TermSet = u64;

/// The nodes that an iteration would expand.
pub(super) struct Sample(Vec<Sampled>);

#[derive(Clone, Copy)]
struct Sampled {
    weight: f64,
    /// The terms that put it over the bound. They are consistent, so these include every term that
    /// would have pruned the search on the way to it.
    pruned_by: TermSet,
}

/// The state of the walk down the tree.
struct Sampler<'a> {
    heuristic: &'a Max,
    expander: Expander,
    batch: Batch,
    layer: Stack,
    /// The terms that prune the tree.
    chosen: TermSet,
    /// The weight of each node that has been kept, by its index in the path tree.
    weights: Vec<f64>,
    sample: Vec<Sampled>,
    rng: Rng,
}

impl Sample {
    /// Samples the tree that the terms in `chosen` leave at `bound`, with about `breadth` nodes a
    /// layer. The result depends on nothing else.
    pub fn take(
        root: &Root,
        chosen: TermSet,
        bound: u32,
        breadth: usize,
        counts: &mut NodeCounts,
    ) -> Sample {
        let job = Job::new(root, bound, Pruning::Duplicates);
        let mut sampler = Sampler {
            heuristic: &root.heuristic,
            expander: Expander::new(&job, root, Default::default()),
            batch: Batch::default(),
            layer: Stack::default(),
            chosen,
            weights: vec![1.0],
            sample: Vec::new(),
            rng: Rng::with_seed(bound.into()),
        };
        dispatch!(root.heuristic.processor().0, simd => {
            sampler.expander.load_prefixes(simd, &job, root, &mut sampler.batch, &mut sampler.layer);
            while sampler.layer.len > 0 {
                sampler.next_layer(simd, breadth);
            }
        });
        *counts += sampler.expander.counts;
        Sample(sampler.sample)
    }

    /// About how many nodes the tree has.
    pub fn nodes(&self) -> f64 {
        self.0.iter().map(|node| node.weight).sum()
    }

    /// The term that prunes the most nodes, and how many.
    pub fn best_term(&self) -> (usize, f64) {
        let mut pruned = [0.0f64; TermSet::BITS as usize];
        for &Sampled { weight, pruned_by: mut terms } in &self.0 {
            while terms != 0 {
                pruned[terms.trailing_zeros() as usize] += weight;
                terms &= terms - 1;
            }
        }
        pruned.into_iter().enumerate().max_by(|a, b| a.1.total_cmp(&b.1)).expect("there are terms")
    }

    /// Leaves the nodes that `term` does not prune.
    pub fn prune(&mut self, term: usize) {
        self.0.retain(|node| node.pruned_by >> term & 1 == 0);
    }
}

/// A child in the batch, under every term.
#[derive(Clone, Copy, Default)]
struct Child {
    pruned_by: TermSet,
    /// The largest estimate of the terms that prune the tree.
    estimate: u32,
}

/// A child that is within the bound.
struct Survivor {
    index: usize,
    weight: f64,
    /// About how many nodes of the tree lie below those that it stands for.
    importance: f64,
}

impl Sampler<'_> {
    #[inline(always)]
    fn next_layer<S: Simd>(&mut self, simd: S, breadth: usize) {
        self.batch.len = 0;
        self.expander.make_children(simd, &mut self.layer, MAX_WIDTH, &mut self.batch);
        let moves_left = Slide(self.batch.columns[SLIDE][0]).moves_left();
        let mut survivors = Vec::new();
        for (index, child) in self.evaluate(simd, moves_left).into_iter().enumerate() {
            let Some(spare_moves) = moves_left.checked_sub(child.estimate) else { continue };
            let (parent, _) = unlink(self.batch.columns[PATH][index]);
            let weight = self.weights[parent];
            self.sample.push(Sampled { weight, pruned_by: child.pruned_by });
            let importance = weight * GROWTH.saturating_pow(spare_moves / 2) as f64;
            survivors.push(Survivor { index, weight, importance });
        }
        if moves_left > 0 {
            self.keep_some(survivors, breadth);
            self.expander.push_all(simd, &self.batch, 0..self.batch.len, &mut self.layer);
        }
    }

    #[inline(always)]
    fn evaluate<S: Simd>(&mut self, simd: S, moves_left: u32) -> Vec<Child> {
        let (batch, heuristic) = (&mut self.batch, self.heuristic);
        let mut children = vec![Child::default(); batch.len];
        batch.request(heuristic, 0..heuristic.terms().len());
        for term in 0..heuristic.terms().len() {
            batch.evaluate(simd, heuristic, term..term + 1);
            let prunes_tree = self.chosen >> term & 1 == 1;
            for (child, &estimate) in children.iter_mut().zip(batch.estimates.iter()) {
                child.pruned_by |= TermSet::from(estimate > moves_left) << term;
                child.estimate = child.estimate.max(if prunes_tree { estimate } else { 0 });
            }
        }
        children
    }

    /// Puts all but at most `breadth` of the batch over the bound. The survivors' chances lie end to
    /// end, and those under evenly spaced marks are kept.
    fn keep_some(&mut self, survivors: Vec<Survivor>, breadth: usize) {
        const FRACTIONS: usize = 1 << 20;
        let estimates = &mut self.batch.estimates;
        estimates.fill(u32::MAX);
        let total: f64 = survivors.iter().map(|survivor| survivor.importance).sum();
        let mut to_next_mark = (1 + self.rng.below(FRACTIONS - 1)) as f64 / FRACTIONS as f64;
        for Survivor { index, weight, importance } in survivors {
            let chance = (importance * breadth as f64 / total).min(1.0);
            to_next_mark -= chance;
            if to_next_mark < 0.0 {
                to_next_mark += 1.0;
                estimates[index] = 0;
                self.weights.push(weight / chance);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use fifteen_puzzle::{Goal, Problem};

    use super::*;
    use crate::heuristic::{Heuristic, LinearConflict, Manhattan};
    use crate::{BatchedDfs, Direction, Processor};

    #[test]
    fn a_sample_foretells_the_tree_with_and_without_a_term() {
        let board = "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3".parse().unwrap();
        let start = Problem::new(board, &Goal::First).unwrap().position();
        let (size, processor, bound) = (start.size(), Processor::default(), 53);
        let terms: Vec<Arc<dyn Heuristic>> = vec![
            Arc::new(Manhattan::new(size, processor)),
            Arc::new(LinearConflict::new(size, processor)),
        ];
        let heuristic = Arc::new(Max::new(size, 0, terms, processor));
        let root = Root::new(heuristic, &start, Direction::Forwards).unwrap();

        let mut sample = Sample::take(&root, 0b01, bound, MAX_WIDTH, &mut NodeCounts::default());
        assert_eq!(sample.best_term().0, 1);
        for term in [0, 1] {
            let root = root.with_terms(&[term]);
            let job = Job::new(&root, bound, Pruning::Duplicates);
            let mut dfs = BatchedDfs::new(job, &root, Default::default());
            dfs.run(u64::MAX);
            sample.prune(term);
            let ratio = sample.nodes() / dfs.take_counts().expanded as f64;
            assert!((0.7..1.4).contains(&ratio), "{ratio}");
        }
    }
}
