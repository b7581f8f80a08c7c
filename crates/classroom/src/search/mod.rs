//! The one graph search. The algorithms differ in the order of [`Open`], and in `Search::admit`.

mod graph;
mod open;
mod watch;

use fifteen_puzzle::{Move, Problem};
use fifteen_solver::{Error, Stop};

pub(crate) use graph::{Graph, List, Node, NodeId};
use open::Open;
pub(crate) use watch::Watch;

use crate::heuristic::{Evaluator, connected};
use crate::trace::Recorder;
use crate::{Algorithm, Failure, Outcome, Strategy};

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
}

enum Halt {
    Failed(Failure),
    Tables(Error),
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Halt {
        Halt::Failed(stop.into())
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Halt {
        Halt::Tables(error)
    }
}

pub(crate) struct Search<'a> {
    algorithm: Algorithm,
    problem: &'a Problem,
    evaluator: Evaluator,
    watch: Watch<'a>,
    recorder: Option<&'a mut Recorder>,
    graph: Graph,
    open: Open,
    depth_limit: Option<u32>,
    /// IDA*'s bound on f in this round, and the least f that has exceeded it.
    bound: u32,
    next_bound: u32,
    /// For each cell of the blank, its moves and the cells that they lead to.
    steps: Vec<Vec<(Move, usize)>>,
    /// Scratch space for an expansion.
    tiles: Vec<u8>,
    children: Vec<NodeId>,
}

impl<'a> Search<'a> {
    pub fn new(
        strategy: Strategy,
        problem: &'a Problem,
        evaluator: Evaluator,
        watch: Watch<'a>,
        memory_limit: u64,
        recorder: Option<&'a mut Recorder>,
    ) -> Search<'a> {
        let (algorithm, size) = (strategy.algorithm, problem.start().size());
        let depth_limit = strategy.depth_limit.min(watch.max_length());
        Search {
            algorithm,
            problem,
            evaluator,
            watch,
            recorder,
            graph: Graph::new(size, memory_limit),
            open: Open::new(strategy),
            depth_limit: (algorithm == Algorithm::Dfs).then_some(depth_limit),
            bound: 0,
            next_bound: 0,
            steps: (0..size.cells()).map(|cell| size.steps(cell).collect()).collect(),
            tiles: vec![0; size.cells()],
            children: Vec::new(),
        }
    }

    pub fn run(mut self) -> Result<Outcome, Error> {
        let outcome = match self.find_goal() {
            Ok(moves) if moves.len() > self.watch.max_length() as usize => Err(Stop::Length.into()),
            Ok(moves) => Ok(moves),
            Err(Halt::Failed(failure)) => Err(failure),
            Err(Halt::Tables(error)) => return Err(error),
        };
        let outcome = self.watch.outcome(outcome);
        if let Ok(moves) = &outcome.moves
            && (!self.problem.is_solved_by(moves) || moves.len() < outcome.lower_bound as usize)
        {
            return Err(Error::Inconsistent);
        }
        Ok(outcome)
    }

    fn find_goal(&mut self) -> Result<Vec<Move>, Halt> {
        let h = self.evaluator.estimate(&self.problem.position())?;
        let mut depth = 0;
        self.start_round(h, h)?;
        loop {
            // 1. Move the first node of OPEN to CLOSED.
            let Some(id) = self.open.take(&mut self.graph) else {
                match (self.algorithm, self.depth_limit) {
                    (Algorithm::Ida, _) => self.start_round(h, self.next_bound)?,
                    (_, Some(limit)) => {
                        self.watch.prove(limit + 1)?;
                        return Err(Halt::Failed(Failure::DepthLimit(limit)));
                    }
                    // The others keep every board, so only hill climbing can lose the way.
                    _ => return Err(Halt::Failed(Failure::Stuck(depth))),
                }
                continue;
            };
            let node = self.graph.node(id);
            depth = node.g;
            match self.algorithm {
                // Some node of a shortest path is on OPEN, and none there has a smaller f.
                Algorithm::Bfs | Algorithm::AStar => self.watch.prove(node.g + node.h)?,
                Algorithm::Ida => self.graph.backtrack(node.g + 1),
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
    fn start_round(&mut self, h: u32, bound: u32) -> Result<(), Stop> {
        self.watch.prove(bound)?;
        (self.bound, self.next_bound) = (bound, u32::MAX);
        self.graph.backtrack(0);
        let blank = self.problem.start().blank() as u8;
        self.tiles.copy_from_slice(self.problem.start().tiles());
        self.generate(Node { parent: 0, last: None, blank, list: List::Open, g: 0, h });
        self.open_children();
        if let Some(recorder) = &mut self.recorder {
            recorder.start_round((self.algorithm == Algorithm::Ida).then_some(bound));
        }
        Ok(())
    }

    fn expand(&mut self, id: NodeId, node: Node) -> Result<(), Halt> {
        self.graph.reserve()?;
        self.open.reserve()?;
        self.watch.count_expansion()?;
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
            self.generate(Node { parent: id, last, blank: target as u8, list: List::Open, g, h });
            self.tiles.swap(blank, target);
        }
        self.open_children();
        Ok(())
    }

    /// Counts a node whose board is in `self.tiles`, and adds it to `self.children` if it is kept.
    fn generate(&mut self, node: Node) {
        self.watch.generated += 1;
        let (id, fate) = self.admit(node);
        self.children.extend(id);
        if let Some(recorder) = &mut self.recorder {
            recorder.generate(id, node, fate);
        }
    }

    fn admit(&mut self, node: Node) -> (Option<NodeId>, Fate<NodeId>) {
        if self.algorithm == Algorithm::Ida {
            if node.g + node.h <= self.bound {
                return (Some(self.graph.push(node, &self.tiles)), Fate::Opened);
            }
            self.next_bound = self.next_bound.min(node.g + node.h);
            return (None, Fate::OverBound);
        }
        let replaces = |earlier: Node| match self.algorithm {
            // Without this, depth-first search could miss a goal that is within its limit.
            Algorithm::Dfs | Algorithm::AStar => node.g < earlier.g,
            Algorithm::HillClimbing => earlier.list != List::Closed,
            _ => false,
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

    fn open_children(&mut self) {
        self.open.add(&self.children, &self.graph);
        self.children.clear();
        self.watch.peak_open = self.watch.peak_open.max(self.open.len());
    }

    fn record_step(&mut self, taken: NodeId) {
        if let Some(recorder) = self.recorder.as_mut().filter(|recorder| !recorder.is_cut()) {
            recorder.end_step(taken, self.open.in_order(&self.graph));
        }
    }
}
