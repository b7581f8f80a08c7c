//! The one graph search. The algorithms differ only in which node they take next ([`OpenList`]),
//! and in which children they keep ([`GraphSearch::admit`]).

pub(crate) mod monitor;
mod open;

use fifteen_puzzle::{Move, Problem};
use fifteen_solver::{Error, Stop};

use self::monitor::SearchMonitor;
use self::open::OpenList;
use crate::graph::{Membership, Node, NodeId, SearchGraph};
use crate::heuristic::{Evaluator, connected};
use crate::recorder::Recorder;
use crate::report::{DeadEnd, Failure, SearchReport};
use crate::strategy::{Algorithm, Strategy};
use crate::trace::Fate;

/// Why the search leaves its loop without a solution.
enum EarlyExit {
    Failed(Failure),
    Tables(Error),
}

impl From<Stop> for EarlyExit {
    fn from(stop: Stop) -> EarlyExit {
        EarlyExit::Failed(stop.into())
    }
}

impl From<Error> for EarlyExit {
    fn from(error: Error) -> EarlyExit {
        EarlyExit::Tables(error)
    }
}

pub(crate) struct GraphSearch<'a> {
    algorithm: Algorithm,
    problem: &'a Problem,
    evaluator: Evaluator,
    monitor: SearchMonitor<'a>,
    recorder: Option<&'a mut Recorder>,
    graph: SearchGraph,
    open: OpenList,
    depth_limit: Option<u32>,
    /// IDA*'s bound on f in this iteration, and the least f that has exceeded it.
    bound: u32,
    next_bound: u32,
    /// For each cell of the blank, its moves and the cells that they lead to.
    steps: Vec<Vec<(Move, usize)>>,
    /// Scratch space for an expansion.
    tiles: Vec<u8>,
    children: Vec<NodeId>,
}

impl<'a> GraphSearch<'a> {
    pub fn new(
        strategy: Strategy,
        problem: &'a Problem,
        evaluator: Evaluator,
        monitor: SearchMonitor<'a>,
        memory_limit: u64,
        recorder: Option<&'a mut Recorder>,
    ) -> GraphSearch<'a> {
        let (algorithm, size) = (strategy.algorithm, problem.start().size());
        let depth_limit = strategy.depth_limit.min(monitor.max_length().unwrap_or(u32::MAX));
        GraphSearch {
            algorithm,
            problem,
            evaluator,
            monitor,
            recorder,
            graph: SearchGraph::new(size, memory_limit, open::ENTRY_BYTES),
            open: OpenList::new(strategy),
            depth_limit: (algorithm == Algorithm::Dfs).then_some(depth_limit),
            bound: 0,
            next_bound: 0,
            steps: (0..size.cells()).map(|cell| size.steps(cell).collect()).collect(),
            tiles: vec![0; size.cells()],
            children: Vec::new(),
        }
    }

    pub fn run(mut self) -> Result<SearchReport, Error> {
        let moves = match self.find_goal() {
            Ok(moves) => Ok(moves),
            Err(EarlyExit::Failed(failure)) => Err(failure),
            Err(EarlyExit::Tables(error)) => return Err(error),
        };
        let report = self.monitor.report(moves);
        if let Ok(moves) = &report.moves
            && (!self.problem.is_solved_by(moves) || moves.len() < report.lower_bound as usize)
        {
            return Err(Error::Inconsistent);
        }
        Ok(report)
    }

    fn find_goal(&mut self) -> Result<Vec<Move>, EarlyExit> {
        let h = self.evaluator.estimate(&self.problem.position())?;
        let mut depth = 0;
        self.start_iteration(h, h)?;
        loop {
            // 1. Move the first node of OPEN to CLOSED.
            let Some(id) = self.open.take(&mut self.graph) else {
                if self.algorithm != Algorithm::Ida {
                    return Err(self.explain_empty_open(depth));
                }
                self.start_iteration(h, self.next_bound)?;
                continue;
            };
            let node = self.graph.node(id);
            depth = node.g;
            match self.algorithm {
                // Some node of a shortest path is on OPEN, and none there has a smaller f.
                Algorithm::Bfs | Algorithm::AStar => self.monitor.prove(node.g + node.h)?,
                // IDA* keeps only its path and the siblings, so deeper nodes are done with.
                Algorithm::Ida => self.graph.backtrack(node.g + 1),
                // This was the child with the least h, so its siblings are over the length too.
                Algorithm::HillClimbing if self.is_over_length(node) => {
                    let dead_end = DeadEnd::OverLength(node.g - 1);
                    return Err(EarlyExit::Failed(Failure::Stuck(dead_end)));
                }
                _ => {}
            }

            // 2. Stop if it is the goal.
            let goal = self.problem.goal();
            if usize::from(node.blank) == goal.blank() && self.graph.tiles(id) == goal.tiles() {
                self.record_step(id);
                return Ok(self.graph.path(id));
            }

            // 3. Put its children on OPEN.
            if Some(node.g) != self.depth_limit {
                self.expand(id, node)?;
            }
            self.record_step(id);
        }
    }

    /// Puts the start, whose estimate is `h`, on OPEN. No solution is shorter than `bound`.
    fn start_iteration(&mut self, h: u32, bound: u32) -> Result<(), Stop> {
        self.monitor.prove(bound)?;
        (self.bound, self.next_bound) = (bound, u32::MAX);
        self.graph.backtrack(0);
        let blank = self.problem.start().blank() as u8;
        self.tiles.copy_from_slice(self.problem.start().tiles());
        self.generate(Node { parent: 0, last: None, blank, list: Membership::Open, g: 0, h });
        self.open_children();
        if let Some(recorder) = &mut self.recorder {
            recorder.start_iteration((self.algorithm == Algorithm::Ida).then_some(bound));
        }
        Ok(())
    }

    fn expand(&mut self, id: NodeId, node: Node) -> Result<(), EarlyExit> {
        self.graph.reserve()?;
        self.open.reserve()?;
        self.monitor.count_expansion()?;
        self.tiles.copy_from_slice(self.graph.tiles(id));
        let mut position = match self.evaluator {
            Evaluator::Zero => None,
            _ => Some(connected(self.graph.board(id), self.problem.goal()).position()),
        };
        let blank = usize::from(node.blank);
        for choice in 0..self.steps[blank].len() {
            let (step, target) = self.steps[blank][choice];
            if node.last == Some(step.opposite()) {
                continue;
            }
            let mut h = 0;
            if let Some(position) = &mut position {
                position.slide(step);
                h = self.evaluator.estimate(position)?;
                position.slide(step.opposite());
            }
            let (last, g) = (Some(step), node.g + 1);
            self.tiles.swap(blank, target);
            self.generate(Node {
                parent: id,
                last,
                blank: target as u8,
                list: Membership::Open,
                g,
                h,
            });
            self.tiles.swap(blank, target);
        }
        self.open_children();
        Ok(())
    }

    /// Counts a node whose board is in `self.tiles`, and adds it to `self.children` if it is kept.
    fn generate(&mut self, node: Node) {
        self.monitor.generated += 1;
        let (id, fate) = self.admit(node);
        self.children.extend(id);
        if let Some(recorder) = &mut self.recorder {
            recorder.generate(id, node, fate);
        }
    }

    /// Decides whether a generated node is kept, and gives its id if so.
    fn admit(&mut self, node: Node) -> (Option<NodeId>, Fate<NodeId>) {
        if self.algorithm == Algorithm::Ida {
            if node.g + node.h <= self.bound {
                return (Some(self.graph.push(node, &self.tiles)), Fate::Opened);
            }
            self.next_bound = self.next_bound.min(node.g + node.h);
            return (None, Fate::OverBound);
        }
        if self.algorithm == Algorithm::Greedy && self.is_over_length(node) {
            return (None, Fate::OverLength);
        }
        let replaces = |earlier: Node| match self.algorithm {
            // Without this, depth-first search could miss a goal that is within its limit.
            Algorithm::Dfs | Algorithm::AStar => node.g < earlier.g,
            // The same holds for greedy search within a maximum length.
            Algorithm::Greedy => self.monitor.max_length().is_some() && node.g < earlier.g,
            Algorithm::HillClimbing => earlier.list != Membership::Closed,
            Algorithm::Bfs | Algorithm::Ida => false,
        };
        match self.graph.insert(node, &self.tiles, replaces) {
            (id, None) => (id, Fate::Opened),
            (None, Some(earlier)) => (None, Fate::Repeats(earlier)),
            (id, Some(earlier)) => {
                self.open.discard(earlier, &mut self.graph);
                (id, Fate::Replaces(earlier))
            }
        }
    }

    /// Whether every solution through `node` is longer than the maximum length.
    fn is_over_length(&self, node: Node) -> bool {
        self.monitor.max_length().is_some_and(|max_length| node.g + node.h > max_length)
    }

    /// Why OPEN ran empty, and what that proves. `depth` is the g of the last node taken.
    fn explain_empty_open(&mut self, depth: u32) -> EarlyExit {
        if self.algorithm == Algorithm::HillClimbing {
            return EarlyExit::Failed(Failure::Stuck(DeadEnd::AllVisited(depth)));
        }
        // The others lose no path within their limit, and with no limit they reach the goal.
        let Some(limit) = self.depth_limit.or(self.monitor.max_length()) else {
            return Error::Inconsistent.into();
        };
        match self.monitor.prove(limit + 1) {
            Ok(()) => EarlyExit::Failed(Failure::DepthLimit(limit)),
            Err(stop) => stop.into(),
        }
    }

    fn open_children(&mut self) {
        self.open.add(&self.children, &self.graph);
        self.children.clear();
        self.monitor.peak_open = self.monitor.peak_open.max(self.open.len());
    }

    fn record_step(&mut self, taken: NodeId) {
        if let Some(recorder) = self.recorder.as_mut().filter(|recorder| !recorder.is_cut()) {
            recorder.end_step(taken, self.open.in_order(&self.graph));
        }
    }
}
