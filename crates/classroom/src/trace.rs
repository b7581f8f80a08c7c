//! The record of a search's first steps.

use std::ops::Range;

use fifteen_puzzle::{Board, Move, Problem};

use crate::report::SearchReport;
use crate::strategy::Strategy;

/// What became of a node as it was generated. `N` names another node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fate<N> {
    Opened,
    /// Opened in place of a node with the same board.
    Replaces(N),
    /// Dropped in favour of a node with the same board.
    Repeats(N),
    /// Dropped because its f is over IDA*'s bound.
    OverBound,
    /// Dropped because its g + h is over the maximum length.
    OverLength,
}

/// A search's first steps and its report, for [`draw`](crate::draw) to show.
#[derive(Clone, Debug)]
pub struct Trace {
    /// How the search ended, which may be long after the record does.
    pub report: SearchReport,
    pub(crate) strategy: Strategy,
    pub(crate) problem: Problem,
    /// In the order of generation. A node's index is its *name*: 3 is shown as `n3`.
    pub(crate) nodes: Vec<TracedNode>,
    pub(crate) steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub(crate) struct TracedNode {
    pub board: Board,
    /// The move from the parent. A start has none, and IDA* has a start in each iteration.
    pub last: Option<Move>,
    pub g: u32,
    pub h: u32,
    pub fate: Fate<usize>,
    pub children: Range<usize>,
    /// The step that took it from OPEN, counted from 1.
    pub taken: Option<usize>,
    /// On a start of IDA*, the iteration's bound.
    pub bound: Option<u32>,
    pub on_solution: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub taken: usize,
    /// OPEN after the step, the next node first.
    pub open: Vec<usize>,
}

impl TracedNode {
    pub fn is_dropped(&self) -> bool {
        matches!(self.fate, Fate::Repeats(_) | Fate::OverBound | Fate::OverLength)
    }
}

impl Trace {
    pub(crate) fn f(&self, node: &TracedNode) -> u32 {
        self.strategy.algorithm.f(node.g, node.h)
    }

    /// The roots of the search tree: one, or for IDA* one for each iteration.
    pub(crate) fn starts(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&node| self.nodes[node].last.is_none())
    }
}
