//! The record of a search's first steps.

use std::ops::Range;

use fifteen_puzzle::{Board, Move, Problem};

use crate::search::{self, Fate, NodeId};
use crate::{Outcome, Strategy};

/// A search's first steps and its outcome, for [`draw`](crate::draw) to show.
#[derive(Clone, Debug)]
pub struct Trace {
    /// How the search ended, which may be long after the record does.
    pub outcome: Outcome,
    pub(crate) strategy: Strategy,
    pub(crate) problem: Problem,
    /// In the order of generation, which gives them their names.
    pub(crate) nodes: Vec<Node>,
    pub(crate) steps: Vec<Step>,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub board: Board,
    /// The move from the parent. A start has none, and IDA* has a start in each round.
    pub last: Option<Move>,
    pub g: u32,
    pub h: u32,
    pub fate: Fate<usize>,
    pub children: Range<usize>,
    /// The step that took it from OPEN, counted from 1.
    pub taken: Option<usize>,
    /// On a start of IDA*, the round's bound.
    pub bound: Option<u32>,
    pub on_solution: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub taken: usize,
    /// OPEN after the step, the next node first.
    pub open: Vec<usize>,
}

impl Node {
    pub fn is_dropped(&self) -> bool {
        matches!(self.fate, Fate::Repeats(_) | Fate::OverBound)
    }
}

impl Trace {
    pub(crate) fn f(&self, node: &Node) -> u32 {
        self.strategy.algorithm.f(node.g, node.h)
    }

    pub(crate) fn starts(&self) -> impl Iterator<Item = usize> {
        (0..self.nodes.len()).filter(|&node| self.nodes[node].last.is_none())
    }
}

pub(crate) struct Recorder {
    start: Board,
    most_nodes: usize,
    nodes: Vec<Node>,
    steps: Vec<Step>,
    /// Where in `nodes` each node of the search's graph is. IDA* uses its ids again and again.
    names: Vec<usize>,
    /// The first node generated in the current step.
    first_child: usize,
    /// The start of the latest round, unless that came after the cut.
    latest_start: Option<usize>,
    is_cut: bool,
}

impl Recorder {
    pub fn new(start: &Board, most_nodes: usize) -> Recorder {
        Recorder {
            start: start.clone(),
            most_nodes,
            nodes: Vec::new(),
            steps: Vec::new(),
            names: Vec::new(),
            first_child: 0,
            latest_start: None,
            is_cut: false,
        }
    }

    pub fn is_cut(&self) -> bool {
        self.is_cut
    }

    /// `id` is `None` if the search dropped the node.
    pub fn generate(&mut self, id: Option<NodeId>, node: search::Node, fate: Fate<NodeId>) {
        if self.is_cut || self.nodes.len() == self.most_nodes {
            // Half a step would look like a node with fewer children than it has.
            self.nodes.truncate(self.first_child);
            self.is_cut = true;
            return;
        }
        let name = |id: NodeId| self.names[id as usize];
        let board = node.last.map_or(self.start.clone(), |step| {
            self.nodes[name(node.parent)].board.after(&[step]).expect("the search moves legally")
        });
        let fate = match fate {
            Fate::Opened => Fate::Opened,
            Fate::Replaces(earlier) => Fate::Replaces(name(earlier)),
            Fate::Repeats(earlier) => Fate::Repeats(name(earlier)),
            Fate::OverBound => Fate::OverBound,
        };
        if let Some(id) = id {
            self.names.truncate(id as usize);
            self.names.push(self.nodes.len());
        }
        let search::Node { last, g, h, .. } = node;
        let (children, taken, bound, on_solution) = Default::default();
        self.nodes.push(Node { board, last, g, h, fate, children, taken, bound, on_solution });
    }

    /// Follows the generation of a start.
    pub fn start_round(&mut self, bound: Option<u32>) {
        self.latest_start = (!self.is_cut).then_some(self.first_child);
        if let Some(start) = self.latest_start {
            self.nodes[start].bound = bound;
            self.first_child = self.nodes.len();
        }
    }

    /// Follows the generation of the children of `taken`, if it has any.
    pub fn end_step(&mut self, taken: NodeId, open: impl Iterator<Item = NodeId>) {
        let taken = self.names[taken as usize];
        self.steps.push(Step { taken, open: open.map(|id| self.names[id as usize]).collect() });
        self.nodes[taken].taken = Some(self.steps.len());
        self.nodes[taken].children = self.first_child..self.nodes.len();
        self.first_child = self.nodes.len();
    }

    pub fn finish(mut self, strategy: Strategy, problem: &Problem, outcome: Outcome) -> Trace {
        if let Ok(moves) = &outcome.moves {
            let (mut next, mut moves) = (self.latest_start, moves.iter().copied());
            while let Some(node) = next {
                self.nodes[node].on_solution = true;
                let step = moves.next();
                next =
                    self.nodes[node].children.clone().find(|&child| self.nodes[child].last == step);
            }
        }
        Trace { outcome, strategy, problem: problem.clone(), nodes: self.nodes, steps: self.steps }
    }
}
