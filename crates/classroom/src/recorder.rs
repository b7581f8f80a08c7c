//! Writes down a search's first steps as it runs, to make a trace of them.

use fifteen_puzzle::{Board, Problem};

use crate::graph::{Node, NodeId};
use crate::report::SearchReport;
use crate::strategy::Strategy;
use crate::trace::{Fate, Step, Trace, TracedNode};

pub(crate) struct Recorder {
    start: Board,
    most_nodes: usize,
    nodes: Vec<TracedNode>,
    steps: Vec<Step>,
    /// Where in `nodes` each node of the search's graph is. IDA* uses its ids again and again.
    names: Vec<usize>,
    /// The first node generated in the current step.
    first_child: usize,
    /// The start of the latest iteration, unless that came after the cut.
    latest_start: Option<usize>,
    /// Whether recording has stopped, because `most_nodes` was reached.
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

    /// Records a generated node. `id` is `None` if the search dropped it.
    pub fn generate(&mut self, id: Option<NodeId>, node: Node, fate: Fate<NodeId>) {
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
            Fate::OverLength => Fate::OverLength,
        };
        if let Some(id) = id {
            self.names.truncate(id as usize);
            self.names.push(self.nodes.len());
        }
        let Node { last, g, h, .. } = node;
        self.nodes.push(TracedNode {
            board,
            last,
            g,
            h,
            fate,
            children: 0..0,
            taken: None,
            bound: None,
            on_solution: false,
        });
    }

    /// Marks the node just generated as the start of an iteration. Only IDA* has a `bound`.
    pub fn start_iteration(&mut self, bound: Option<u32>) {
        self.latest_start = (!self.is_cut).then_some(self.first_child);
        if let Some(start) = self.latest_start {
            self.nodes[start].bound = bound;
            self.first_child = self.nodes.len();
        }
    }

    /// Records a step: the nodes generated since the last one are the children of `taken`.
    pub fn end_step(&mut self, taken: NodeId, open: impl Iterator<Item = NodeId>) {
        let taken = self.names[taken as usize];
        self.steps.push(Step { taken, open: open.map(|id| self.names[id as usize]).collect() });
        self.nodes[taken].taken = Some(self.steps.len());
        self.nodes[taken].children = self.first_child..self.nodes.len();
        self.first_child = self.nodes.len();
    }

    /// Makes the trace, marking as much of the solution as was recorded.
    pub fn finish(mut self, strategy: Strategy, problem: &Problem, report: SearchReport) -> Trace {
        if let Ok(moves) = &report.moves {
            let (mut next, mut moves) = (self.latest_start, moves.iter().copied());
            while let Some(node) = next {
                self.nodes[node].on_solution = true;
                let step = moves.next();
                next =
                    self.nodes[node].children.clone().find(|&child| self.nodes[child].last == step);
            }
        }
        Trace { report, strategy, problem: problem.clone(), nodes: self.nodes, steps: self.steps }
    }
}
