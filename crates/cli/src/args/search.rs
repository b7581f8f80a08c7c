//! The options that choose a search, and what it may use.

use std::time::Duration;

use anyhow::{Result, ensure};
use bytesize::ByteSize;
use clap::ValueEnum;
use fifteen_classroom::{self as textbook, Strategy};
use fifteen_puzzle::Board;
use fifteen_solver::{Algorithm, Heuristic, Limits, Options};

use super::{Machine, TableChoice, duration};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum AlgorithmName {
    /// Iterative-deepening A*, with every speed-up
    Ida,
    /// A*
    Astar,
    /// IDA* as in Korf's 1985 paper
    PlainIda,
    /// Breadth-first search
    Bfs,
    /// Depth-limited search; not optimal
    Dfs,
    /// Local best-first search; not optimal, and may get stuck
    HillClimbing,
    /// Best-first search on the heuristic alone; not optimal
    Greedy,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum HeuristicName {
    /// The maximum, less the parts that cost more than they save; manhattan for greedy and hill-climbing
    Auto,
    /// Always 0
    Zero,
    /// The number of misplaced tiles
    Misplaced,
    /// Manhattan distance
    Manhattan,
    /// Manhattan distance with linear conflicts
    LinearConflict,
    /// Pattern databases
    Pdb,
    /// The largest of the others at every node
    Max,
}

#[derive(clap::Args)]
pub struct Search {
    /// The search
    #[arg(long, default_value = "ida")]
    algorithm: AlgorithmName,
    /// The lower bound that guides the search
    #[arg(long, default_value = "auto")]
    heuristic: HeuristicName,
    #[command(flatten)]
    pub resources: Resources,
}

impl Search {
    /// The tuned solver's settings, unless it lacks the algorithm or the heuristic.
    pub fn tuned_options(&self, goal: &Board) -> Result<Option<Options>> {
        let algorithm = match self.algorithm {
            AlgorithmName::Ida => Algorithm::Ida,
            AlgorithmName::Astar => Algorithm::AStar,
            AlgorithmName::PlainIda => Algorithm::PlainIda,
            _ => return Ok(None),
        };
        let heuristic = match self.heuristic {
            HeuristicName::Auto => Heuristic::Auto,
            HeuristicName::Manhattan => Heuristic::Manhattan,
            HeuristicName::LinearConflict => Heuristic::LinearConflict,
            HeuristicName::Pdb => Heuristic::Pdb,
            HeuristicName::Max => Heuristic::Max,
            HeuristicName::Zero | HeuristicName::Misplaced => return Ok(None),
        };
        Ok(Some(Options { algorithm, heuristic, ..self.resources.options(goal)? }))
    }

    /// The same choice among the textbook's searches.
    pub fn textbook(&self) -> (textbook::Algorithm, Option<textbook::Heuristic>) {
        let algorithm = match self.algorithm {
            AlgorithmName::Ida | AlgorithmName::PlainIda => textbook::Algorithm::Ida,
            AlgorithmName::Astar => textbook::Algorithm::AStar,
            AlgorithmName::Bfs => textbook::Algorithm::Bfs,
            AlgorithmName::Dfs => textbook::Algorithm::Dfs,
            AlgorithmName::HillClimbing => textbook::Algorithm::HillClimbing,
            AlgorithmName::Greedy => textbook::Algorithm::Greedy,
        };
        let heuristic = match self.heuristic {
            HeuristicName::Auto => None,
            HeuristicName::Zero => Some(textbook::Heuristic::Zero),
            HeuristicName::Misplaced => Some(textbook::Heuristic::Misplaced),
            HeuristicName::Manhattan => Some(textbook::Heuristic::Manhattan),
            HeuristicName::LinearConflict => Some(textbook::Heuristic::LinearConflict),
            HeuristicName::Pdb => Some(textbook::Heuristic::Pdb),
            HeuristicName::Max => Some(textbook::Heuristic::Max),
        };
        (algorithm, heuristic)
    }
}

/// The settings that belong to one algorithm each.
#[derive(clap::Args)]
pub struct Tuning {
    /// How deep dfs goes [default: 31]
    #[arg(long, value_name = "N")]
    depth_limit: Option<u32>,
    /// Decides hill climbing's ties [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Tuning {
    /// Refuses a setting that none of `algorithms` would use.
    pub fn check(&self, algorithms: &[textbook::Algorithm]) -> Result<()> {
        ensure!(
            self.depth_limit.is_none() || algorithms.contains(&textbook::Algorithm::Dfs),
            "--depth-limit is for --algorithm dfs; the others take --max-length"
        );
        ensure!(
            self.seed.is_none() || algorithms.contains(&textbook::Algorithm::HillClimbing),
            "--seed is for --algorithm hill-climbing; the others leave nothing to chance"
        );
        Ok(())
    }

    pub fn strategy(
        &self,
        algorithm: textbook::Algorithm,
        heuristic: Option<textbook::Heuristic>,
    ) -> Result<Strategy> {
        ensure!(
            algorithm.is_informed() || matches!(heuristic, None | Some(textbook::Heuristic::Zero)),
            "{} uses no heuristic; leave out --heuristic",
            algorithm.name()
        );
        let usual = Strategy::new(algorithm, heuristic.unwrap_or(textbook::Heuristic::Manhattan));
        Ok(Strategy {
            seed: self.seed.unwrap_or(usual.seed),
            depth_limit: self.depth_limit.unwrap_or(usual.depth_limit),
            ..usual
        })
    }
}

#[derive(clap::Args)]
pub struct Resources {
    /// Give up on a search after this long: seconds, or a time such as 500ms or 2h
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Give up on a board that needs more moves than this
    #[arg(long, value_name = "N")]
    max_length: Option<u32>,
    /// The memory for a search's nodes, such as 512MB [default: half of what is available]
    #[arg(long, value_name = "BYTES")]
    memory_limit: Option<ByteSize>,
    #[command(flatten)]
    tables: TableChoice,
    #[command(flatten)]
    pub machine: Machine,
}

impl Resources {
    /// `goal` gives the size and the tiles that a choice of tables refers to.
    pub fn options(&self, goal: &Board) -> Result<Options> {
        Ok(Options {
            tables: self.tables.set(goal)?,
            memory_limit: self.memory_limit.map(|limit| limit.as_u64()),
            ..self.machine.options()
        })
    }

    /// What a suggested command needs in order to mean the same tables in the same place.
    pub fn table_options(&self) -> String {
        let directory =
            self.machine.pdb_dir.as_ref().map(|directory| directory.display().to_string());
        let options = [
            ("preset", &self.tables.preset),
            ("partition", &self.tables.partition),
            ("pdb-dir", &directory),
        ];
        options
            .iter()
            .filter_map(|(name, value)| Some(format!(" --{name} '{}'", value.as_ref()?)))
            .collect()
    }

    pub fn limits(&self) -> Limits<'static> {
        let cancel = Some(crate::exit::interruption());
        Limits { time: self.time_limit, max_length: self.max_length, cancel, progress: None }
    }
}
