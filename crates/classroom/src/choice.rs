//! The solver's algorithms and the textbook's, as one list for a user to choose from.

use fifteen_solver as solver;

use crate::strategy::Algorithm;

/// An algorithm as a user asks for it. The tuned solver runs it if it has both the algorithm and
/// the heuristic, and otherwise the textbook's search does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AlgorithmChoice {
    /// One of the textbook's. The solver has tuned versions of A* and IDA*.
    Standard(Algorithm),
    /// The solver's IDA* without its speed-ups.
    PlainIda,
}

impl AlgorithmChoice {
    /// Every choice, with those that the solver has first.
    pub fn all() -> Vec<AlgorithmChoice> {
        let tuned =
            [Self::Standard(Algorithm::Ida), Self::Standard(Algorithm::AStar), Self::PlainIda];
        let standard = Algorithm::ALL.into_iter().map(Self::Standard);
        tuned.into_iter().chain(standard.filter(|choice| !tuned.contains(choice))).collect()
    }

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Standard(algorithm) => algorithm.name(),
            Self::PlainIda => "plain-ida",
        }
    }

    /// Its line in the command's help.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Standard(Algorithm::Ida) => "Iterative-deepening A*, with every speed-up",
            Self::Standard(Algorithm::AStar) => "A*",
            Self::PlainIda => "IDA* as in Korf's 1985 paper",
            Self::Standard(Algorithm::Bfs) => "Breadth-first search",
            Self::Standard(Algorithm::Dfs) => "Depth-limited search; not optimal",
            Self::Standard(Algorithm::HillClimbing) => {
                "Local best-first search; not optimal, and may get stuck"
            }
            Self::Standard(Algorithm::Greedy) => {
                "Best-first search on the heuristic alone; not optimal"
            }
        }
    }

    /// The solver's version, if it has one.
    pub fn tuned(self) -> Option<solver::Algorithm> {
        match self {
            Self::Standard(Algorithm::Ida) => Some(solver::Algorithm::Ida),
            Self::Standard(Algorithm::AStar) => Some(solver::Algorithm::AStar),
            Self::Standard(_) => None,
            Self::PlainIda => Some(solver::Algorithm::PlainIda),
        }
    }

    /// The textbook's version.
    pub fn textbook(self) -> Algorithm {
        match self {
            Self::Standard(algorithm) => algorithm,
            Self::PlainIda => Algorithm::Ida,
        }
    }
}
