//! Chooses the terms of a heuristic that pay on one board.
//!
//! Which table prunes best varies a hundredfold from board to board, and each costs reads at every
//! node. So before a long iteration, a [`Sample`] of its tree shows what each would save.

use super::sample::{Sample, TermSet};
use crate::counts::NodeCounts;
use crate::root::Root;

/// What a node costs under the usual terms, in units of what an extra term adds to that.
const NODE_COST: f64 = 6.0;
/// A sample is noisy, so a term must promise to save at least this share of the time.
const LEAST_SAVING: f64 = 0.15;

/// A sample is worth taking before an iteration of this many nodes, and before a smaller one if an
/// extra term's estimate comes within this many moves of the bound.
const ALWAYS_SAMPLE_FROM: u64 = 2_000_000;
const NEAR_THE_BOUND: u32 = 6;

/// A sample has a node in each layer for this many of the iteration's, within these limits.
const NODES_PER_BREADTH: u64 = 36_000;
const LEAST_BREADTH: usize = 12;
const MOST_BREADTH: usize = 128;

/// An end of the problem that seems this many times as costly as the best is not sampled again.
const HOPELESS: f64 = 8.0;
/// The costs of smaller iterations than this say little about those of the later ones.
const LEAST_TELLING_COST: f64 = 20_000.0 * NODE_COST;

/// One end of a problem under many terms, and those that have been chosen.
pub struct Portfolio {
    every_term: Root,
    usual_terms: usize,
    /// In the order in which to evaluate them.
    chosen: Vec<usize>,
}

/// The portfolios of one problem.
pub(super) struct Portfolios(pub Vec<Portfolio>);

impl Portfolios {
    /// Whether to [`choose`](Self::choose) before an iteration of about that size.
    pub fn are_worth_sampling(&self, bound: u32, expected_nodes: u64) -> bool {
        let is_long = expected_nodes >= ALWAYS_SAMPLE_FROM;
        self.0.iter().any(|portfolio| is_long || portfolio.is_promising(bound))
    }

    /// The root that promises the cheapest iteration at `bound`, and about how many nodes it will
    /// generate. `expected_nodes` sets the size of the samples, whose nodes are added to `counts`.
    pub fn choose(
        &mut self,
        bound: u32,
        expected_nodes: u64,
        counts: &mut NodeCounts,
    ) -> (Root, u64) {
        let breadth =
            ((expected_nodes / NODES_PER_BREADTH) as usize).clamp(LEAST_BREADTH, MOST_BREADTH);
        let mut prospects = Vec::new();
        for mut portfolio in self.0.drain(..) {
            let expanded = portfolio.improve(bound, breadth, counts);
            prospects.push(Prospect {
                cost: expanded * portfolio.node_cost(),
                expanded,
                portfolio,
            });
        }
        prospects.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let Prospect { cost: least_cost, expanded, .. } = prospects[0];
        let too_costly = HOPELESS * least_cost.max(LEAST_TELLING_COST);
        let kept = prospects.into_iter().filter(|prospect| prospect.cost <= too_costly);
        self.0.extend(kept.map(|prospect| prospect.portfolio));

        let best = &self.0[0];
        // An expanded node has about two children.
        (best.every_term.with_terms(&best.chosen), 2 * expanded as u64)
    }
}

/// What an iteration is expected to take under a portfolio's chosen terms.
struct Prospect {
    portfolio: Portfolio,
    expanded: f64,
    /// In proportion to its time.
    cost: f64,
}

impl Portfolio {
    /// The first `usual_terms` of the root's heuristic are always used, and the others if they pay.
    pub fn new(every_term: Root, usual_terms: usize) -> Portfolio {
        assert!(every_term.term_estimates.len() <= TermSet::BITS as usize, "too many terms");
        Portfolio { every_term, usual_terms, chosen: Vec::from_iter(0..usual_terms) }
    }

    pub(super) fn every_term(&self) -> &Root {
        &self.every_term
    }

    fn is_promising(&self, bound: u32) -> bool {
        let extra_estimates = &self.every_term.term_estimates[self.usual_terms..];
        self.chosen.len() > self.usual_terms
            || extra_estimates.iter().any(|estimate| estimate + NEAR_THE_BOUND >= bound)
    }

    /// Adds the terms that would make the iteration at `bound` cheaper, and returns about how many
    /// nodes it will then expand.
    fn improve(&mut self, bound: u32, breadth: usize, counts: &mut NodeCounts) -> f64 {
        // A term that sets the bound may leave so little of the tree that no sample would find it.
        let sets_bound =
            self.every_term.term_estimates.iter().position(|&estimate| estimate >= bound);
        self.chosen.extend(sets_bound.filter(|term| !self.chosen.contains(term)));

        let chosen = self.chosen.iter().map(|term| 1 << term).sum();
        let mut sample = Sample::take(&self.every_term, chosen, bound, breadth, counts);
        loop {
            let (nodes, (term, pruned)) = (sample.nodes(), sample.best_term());
            let cost_with_term = (nodes - pruned) * (self.node_cost() + 1.0);
            if cost_with_term >= (1.0 - LEAST_SAVING) * nodes * self.node_cost() {
                return nodes;
            }
            sample.prune(term);
            self.chosen.push(term);
        }
    }

    fn node_cost(&self) -> f64 {
        NODE_COST + (self.chosen.len() - self.usual_terms) as f64
    }
}
