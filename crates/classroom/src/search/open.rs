//! OPEN: the order in which each algorithm takes its nodes.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use fastrand::Rng;
use fifteen_puzzle::Move;
use fifteen_solver::Stop;

use crate::graph::{Membership, NodeId, SearchGraph};
use crate::strategy::{Algorithm, Strategy};

/// The least f goes first, then the least h, then the oldest.
type Rank = Reverse<(u32, u32, NodeId)>;

/// The most memory that a node takes on OPEN.
pub(super) const ENTRY_BYTES: usize = size_of::<Rank>();

#[derive(Clone)]
enum Discipline {
    Queue(VecDeque<NodeId>),
    Stack(Vec<NodeId>),
    /// Hill climbing's: only the children of the latest node, with the least h last.
    Siblings(Vec<NodeId>, Rng),
    Ranked(BinaryHeap<Rank>, Algorithm),
}

impl Discipline {
    /// Entries of nodes that have left OPEN stay behind, and are skipped here.
    fn pop(&mut self, graph: &SearchGraph) -> Option<NodeId> {
        loop {
            let id = match self {
                Discipline::Queue(queue) => queue.pop_front()?,
                Discipline::Stack(stack) | Discipline::Siblings(stack, _) => stack.pop()?,
                Discipline::Ranked(heap, _) => heap.pop()?.0.2,
            };
            if graph.node(id).list == Membership::Open {
                return Some(id);
            }
        }
    }
}

pub(crate) struct OpenList {
    order: Discipline,
    len: usize,
}

impl OpenList {
    pub fn new(strategy: Strategy) -> OpenList {
        let order = match strategy.algorithm {
            Algorithm::Bfs => Discipline::Queue(VecDeque::new()),
            Algorithm::Dfs | Algorithm::Ida => Discipline::Stack(Vec::new()),
            Algorithm::HillClimbing => {
                Discipline::Siblings(Vec::new(), Rng::with_seed(strategy.seed))
            }
            Algorithm::Greedy | Algorithm::AStar => {
                Discipline::Ranked(BinaryHeap::new(), strategy.algorithm)
            }
        };
        OpenList { order, len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Makes room for the children of one node.
    pub fn reserve(&mut self) -> Result<(), Stop> {
        let reserved = match &mut self.order {
            Discipline::Queue(queue) => queue.try_reserve(Move::ALL.len()),
            Discipline::Stack(stack) | Discipline::Siblings(stack, _) => {
                stack.try_reserve(Move::ALL.len())
            }
            Discipline::Ranked(heap, _) => heap.try_reserve(Move::ALL.len()),
        };
        reserved.map_err(|_| Stop::Memory)
    }

    /// Adds the children of one node, given in the order of their moves.
    pub fn add(&mut self, children: &[NodeId], graph: &SearchGraph) {
        self.len += children.len();
        match &mut self.order {
            Discipline::Queue(queue) => children.iter().for_each(|&id| queue.push_back(id)),
            Discipline::Stack(stack) => stack.extend(children.iter().rev()),
            Discipline::Siblings(siblings, rng) => {
                siblings.extend(children);
                rng.shuffle(siblings);
                siblings.sort_by_key(|&id| Reverse(graph.node(id).h));
            }
            Discipline::Ranked(heap, algorithm) => heap.extend(children.iter().map(|&id| {
                let node = graph.node(id);
                Reverse((algorithm.f(node.g, node.h), node.h, id))
            })),
        }
    }

    /// Moves the next node to CLOSED.
    pub fn take(&mut self, graph: &mut SearchGraph) -> Option<NodeId> {
        let id = self.order.pop(graph)?;
        graph.node_mut(id).list = Membership::Closed;
        self.len -= 1;
        // Hill climbing forgets the children that it did not choose.
        while let Discipline::Siblings(siblings, _) = &mut self.order
            && let Some(passed_over) = siblings.pop()
        {
            self.discard(passed_over, graph);
        }
        Some(id)
    }

    /// Takes a node off whichever list it is on.
    pub fn discard(&mut self, id: NodeId, graph: &mut SearchGraph) {
        if std::mem::replace(&mut graph.node_mut(id).list, Membership::Neither) == Membership::Open
        {
            self.len -= 1;
        }
    }

    /// The nodes, from the next to be taken to the last.
    pub fn in_order(&self, graph: &SearchGraph) -> impl Iterator<Item = NodeId> {
        let mut order = self.order.clone();
        std::iter::from_fn(move || order.pop(graph))
    }
}
