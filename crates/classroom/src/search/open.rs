//! OPEN: the order in which each algorithm takes its nodes.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use fastrand::Rng;
use fifteen_puzzle::Move;
use fifteen_solver::Stop;

use super::graph::{Graph, List, NodeId};
use crate::{Algorithm, Strategy};

/// The least f goes first, then the least h, then the oldest.
type Rank = Reverse<(u32, u32, NodeId)>;

pub(super) const ENTRY_BYTES: usize = size_of::<Rank>();

#[derive(Clone)]
enum Order {
    Queue(VecDeque<NodeId>),
    Stack(Vec<NodeId>),
    /// The latest children alone, the best last.
    Siblings(Vec<NodeId>, Rng),
    Ranked(BinaryHeap<Rank>, Algorithm),
}

impl Order {
    /// Entries of nodes that have left OPEN stay behind, and are skipped here.
    fn pop(&mut self, graph: &Graph) -> Option<NodeId> {
        loop {
            let id = match self {
                Order::Queue(queue) => queue.pop_front()?,
                Order::Stack(stack) | Order::Siblings(stack, _) => stack.pop()?,
                Order::Ranked(heap, _) => heap.pop()?.0.2,
            };
            if graph.node(id).list == List::Open {
                return Some(id);
            }
        }
    }
}

pub(crate) struct Open {
    order: Order,
    len: usize,
}

impl Open {
    pub fn new(strategy: Strategy) -> Open {
        let order = match strategy.algorithm {
            Algorithm::Bfs => Order::Queue(VecDeque::new()),
            Algorithm::Dfs | Algorithm::Ida => Order::Stack(Vec::new()),
            Algorithm::HillClimbing => Order::Siblings(Vec::new(), Rng::with_seed(strategy.seed)),
            Algorithm::Greedy | Algorithm::AStar => {
                Order::Ranked(BinaryHeap::new(), strategy.algorithm)
            }
        };
        Open { order, len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Makes room for the children of one node.
    pub fn reserve(&mut self) -> Result<(), Stop> {
        let reserved = match &mut self.order {
            Order::Queue(queue) => queue.try_reserve(Move::ALL.len()),
            Order::Stack(stack) | Order::Siblings(stack, _) => stack.try_reserve(Move::ALL.len()),
            Order::Ranked(heap, _) => heap.try_reserve(Move::ALL.len()),
        };
        reserved.map_err(|_| Stop::Memory)
    }

    /// Adds the children of one node, given in the order of their moves.
    pub fn add(&mut self, children: &[NodeId], graph: &Graph) {
        self.len += children.len();
        match &mut self.order {
            Order::Queue(queue) => children.iter().for_each(|&id| queue.push_back(id)),
            Order::Stack(stack) => stack.extend(children.iter().rev()),
            Order::Siblings(siblings, rng) => {
                siblings.extend(children);
                rng.shuffle(siblings);
                siblings.sort_by_key(|&id| Reverse(graph.node(id).h));
            }
            Order::Ranked(heap, algorithm) => heap.extend(children.iter().map(|&id| {
                let node = graph.node(id);
                Reverse((algorithm.f(node.g, node.h), node.h, id))
            })),
        }
    }

    /// Moves the next node to CLOSED.
    pub fn take(&mut self, graph: &mut Graph) -> Option<NodeId> {
        let id = self.order.pop(graph)?;
        graph.node_mut(id).list = List::Closed;
        self.len -= 1;
        while let Order::Siblings(siblings, _) = &mut self.order
            && let Some(passed_over) = siblings.pop()
        {
            self.discard(passed_over, graph);
        }
        Some(id)
    }

    /// Takes a node off whichever list it is on.
    pub fn discard(&mut self, id: NodeId, graph: &mut Graph) {
        if std::mem::replace(&mut graph.node_mut(id).list, List::Neither) == List::Open {
            self.len -= 1;
        }
    }

    /// The nodes, from the next to be taken to the last.
    pub fn in_order(&self, graph: &Graph) -> impl Iterator<Item = NodeId> {
        let mut order = self.order.clone();
        std::iter::from_fn(move || order.pop(graph))
    }
}
