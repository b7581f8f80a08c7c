//! Which search to run.

use std::fmt;

use crate::heuristic::Heuristic;

/// A policy for the graph search: which node it takes next, and which children it keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Algorithm {
    /// Breadth first: the oldest node.
    Bfs,
    /// Depth first, down to a limit: the first child of the latest node.
    Dfs,
    /// Local best first: the unvisited child of the latest node with the least h.
    HillClimbing,
    /// Global best first: the node with the least h.
    Greedy,
    /// The node with the least g + h.
    AStar,
    /// Depth first within a rising bound on g + h, remembering no boards.
    Ida,
}

impl Algorithm {
    /// Every algorithm.
    pub const ALL: [Algorithm; 6] =
        [Self::Bfs, Self::Dfs, Self::HillClimbing, Self::Greedy, Self::AStar, Self::Ida];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bfs => "bfs",
            Self::Dfs => "dfs",
            Self::HillClimbing => "hill-climbing",
            Self::Greedy => "greedy",
            Self::AStar => "astar",
            Self::Ida => "ida",
        }
    }

    /// Whether it uses a heuristic.
    pub fn is_informed(self) -> bool {
        !matches!(self, Self::Bfs | Self::Dfs)
    }

    /// The value by which a best-first search orders OPEN, and which a trace shows as f.
    pub(crate) fn f(self, g: u32, h: u32) -> u32 {
        if matches!(self, Self::HillClimbing | Self::Greedy) { h } else { g + h }
    }
}

/// An algorithm with its settings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Strategy {
    /// The policy.
    pub algorithm: Algorithm,
    /// The estimate h. An algorithm that is not informed ignores it.
    pub heuristic: Heuristic,
    /// Decides hill climbing's ties.
    pub seed: u64,
    /// The depth below which depth-first search does not go.
    pub depth_limit: u32,
}

impl Strategy {
    /// With seed 0, and a depth limit of 31, which is enough for any 8-puzzle.
    pub fn new(algorithm: Algorithm, heuristic: Heuristic) -> Strategy {
        Strategy { algorithm, heuristic, seed: 0, depth_limit: 31 }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (algorithm, heuristic) = (self.algorithm.name(), self.heuristic.name());
        match self.algorithm {
            Algorithm::Bfs => write!(f, "{algorithm}"),
            Algorithm::Dfs => write!(f, "{algorithm} to depth {}", self.depth_limit),
            Algorithm::HillClimbing => {
                write!(f, "{algorithm} with {heuristic}, seed {}", self.seed)
            }
            _ => write!(f, "{algorithm} with {heuristic}"),
        }
    }
}
