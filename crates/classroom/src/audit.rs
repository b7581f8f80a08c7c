//! Checks the heuristics against the true distance of every board of a small puzzle.

use fifteen_puzzle::{Board, Size};
use fifteen_solver::Error;

use crate::graph::{Membership, Node, NodeId, SearchGraph};
use crate::heuristic::{Evaluator, Heuristic, connected};
use crate::inadmissible::MISTAKES;

/// 5x2 has 1.8 million boards. The next size up, 4x3, has 240 million.
const MOST_CELLS: usize = 10;

/// What holds over all the boards that can reach one goal.
#[derive(Clone, Debug)]
pub struct Audit {
    /// The number of boards.
    pub boards: usize,
    /// Their mean distance from the goal.
    pub mean_distance: f64,
    /// The heuristics, then the common mistakes.
    pub findings: Vec<Finding>,
}

/// What holds for one heuristic. Each counterexample is one of the nearest to the goal.
#[derive(Clone, Debug)]
pub struct Finding {
    /// The heuristic's name.
    pub name: &'static str,
    /// Whether it is a common mistake, kept only to be shown here.
    pub is_mistake: bool,
    /// Its mean value.
    pub mean: f64,
    /// `None` if it is admissible.
    pub overestimate: Option<Overestimate>,
    /// `None` if it is consistent.
    pub jump: Option<Jump>,
    /// The heuristics that it is never below and sometimes above. The mistakes take no part.
    pub dominates: Vec<&'static str>,
}

/// A board whose estimate is more than its distance.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Overestimate {
    pub board: Board,
    pub estimate: u32,
    pub distance: u32,
    /// The number of such boards.
    pub count: usize,
}

/// Two boards one move apart, with estimates that differ by more than 1.
#[derive(Clone, Debug)]
#[allow(missing_docs)]
pub struct Jump {
    pub boards: [Board; 2],
    pub estimates: [u32; 2],
}

/// Why there is no audit.
#[derive(Debug, thiserror::Error)]
pub enum AuditError {
    /// The puzzle has too many boards.
    #[error("an audit visits every board, so it takes up to {MOST_CELLS} cells, and {0} has more")]
    TooLarge(Size),
    /// A table could not be read or built.
    #[error(transparent)]
    Tables(#[from] Error),
}

/// Every board, in order of distance from the goal, and every pair that one move joins.
struct StateSpace {
    graph: SearchGraph,
    boards: NodeId,
    moves: Vec<[NodeId; 2]>,
}

impl StateSpace {
    /// Breadth-first search from the goal. The nodes, in the order of their ids, are its queue.
    fn around(goal: &Board) -> StateSpace {
        let mut space = StateSpace {
            graph: SearchGraph::new(goal.size(), u64::MAX, 0),
            boards: 0,
            moves: Vec::new(),
        };
        space.find_or_add(goal, 0);
        let mut id = 0;
        while id < space.boards {
            let (board, distance) = (space.graph.board(id), space.graph.node(id).g);
            for (step, _) in goal.size().steps(board.blank()) {
                let next = board.after(&[step]).expect("the step is legal");
                let next = space.find_or_add(&next, distance + 1);
                space.moves.extend((id < next).then_some([id, next]));
            }
            id += 1;
        }
        space
    }

    fn find_or_add(&mut self, board: &Board, g: u32) -> NodeId {
        let blank = board.blank() as u8;
        let node = Node { parent: 0, last: None, blank, list: Membership::Closed, g, h: 0 };
        let (added, earlier) = self.graph.insert(node, board.tiles(), |_| false);
        self.boards += NodeId::from(added.is_some());
        added.or(earlier).expect("a board is either new or known")
    }

    fn mean(&self, value: impl Fn(NodeId) -> u32) -> f64 {
        (0..self.boards).map(|id| f64::from(value(id))).sum::<f64>() / f64::from(self.boards)
    }

    /// Checks a heuristic, given its value on each board.
    fn examine(&self, name: &'static str, values: &[u32]) -> Finding {
        let (estimate, distance) = (|id| values[id as usize], |id| self.graph.node(id).g);
        let mut too_high = (0..self.boards).filter(|&id| estimate(id) > distance(id));
        let overestimate = too_high.next().map(|id| Overestimate {
            board: self.graph.board(id),
            estimate: estimate(id),
            distance: distance(id),
            count: 1 + too_high.count(),
        });
        let jump = self.moves.iter().find(|&&[a, b]| estimate(a).abs_diff(estimate(b)) > 1);
        let jump = jump.map(|pair| Jump {
            boards: pair.map(|id| self.graph.board(id)),
            estimates: pair.map(estimate),
        });
        let mean = self.mean(estimate);
        Finding { name, is_mistake: false, mean, overestimate, jump, dominates: Vec::new() }
    }
}

fn dominates(strong: &[u32], weak: &[u32]) -> bool {
    strong != weak && strong.iter().zip(weak).all(|(strong, weak)| strong >= weak)
}

/// Audits every board that can reach `goal`. `prepare` readies a heuristic for that goal.
pub(crate) fn audit(
    goal: &Board,
    prepare: impl Fn(Heuristic) -> Result<Evaluator, Error>,
) -> Result<Audit, AuditError> {
    if goal.size().cells() > MOST_CELLS {
        return Err(AuditError::TooLarge(goal.size()));
    }
    let space = StateSpace::around(goal);
    let positions: Vec<_> =
        (0..space.boards).map(|id| connected(space.graph.board(id), goal).position()).collect();
    let mut estimates: Vec<(Heuristic, Vec<u32>)> = Vec::new();
    for heuristic in Heuristic::ALL {
        let evaluator = prepare(heuristic)?;
        let values = positions.iter().map(|position| evaluator.estimate(position));
        estimates.push((heuristic, values.collect::<Result<_, _>>()?));
    }

    let mut findings = Vec::new();
    for (heuristic, values) in &estimates {
        let weaker = estimates.iter().filter(|(_, others)| dominates(values, others));
        let dominates = weaker.map(|(weak, _)| weak.name()).collect();
        findings.push(Finding { dominates, ..space.examine(heuristic.name(), values) });
    }
    let manhattan = estimates.iter().find(|(heuristic, _)| *heuristic == Heuristic::MANHATTAN);
    let (_, manhattan) = manhattan.expect("every heuristic was evaluated");
    for mistake in MISTAKES {
        let values = positions.iter().zip(manhattan);
        let values: Vec<_> = values.map(|(position, h)| h + (mistake.excess)(position)).collect();
        findings.push(Finding { is_mistake: true, ..space.examine(mistake.name, &values) });
    }
    let mean_distance = space.mean(|id| space.graph.node(id).g);
    Ok(Audit { boards: positions.len(), mean_distance, findings })
}
