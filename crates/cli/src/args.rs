//! The options that several commands share.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use bytesize::ByteSize;
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fifteen_pdb::TableSet;
use fifteen_puzzle::{Board, Goal, Notation, Size};
use fifteen_solver::{Algorithm, Heuristic, Limits, Options};

#[derive(clap::Args)]
pub struct Shape {
    /// The goal: last (1, 2, .., blank), first (blank, 1, 2, ..), spiral, or a board
    #[arg(long, default_value = "last", allow_hyphen_values = true)]
    goal: String,
    /// Width x height, where the board's rows do not show it
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
}

impl Shape {
    pub fn goal(&self) -> Result<Goal> {
        Goal::parse(&self.goal, self.size).context("--goal")
    }

    /// What a suggested command needs in order to have the same goal.
    pub fn goal_option(&self) -> String {
        if self.goal == "last" { String::new() } else { format!(" --goal '{}'", self.goal) }
    }

    /// The goal, for a command that has no board to take the size from.
    pub fn goal_board(&self) -> Result<Board> {
        Ok(match self.goal()? {
            Goal::Board(board) => board,
            goal => {
                goal.board(self.size.unwrap_or(Size::FIFTEEN)).expect("a named goal has every size")
            }
        })
    }
}

#[derive(clap::Args)]
pub struct Machine {
    /// The directory of the tables [default: the platform's cache directory]
    #[arg(long, env = "FIFTEEN_PDB_DIR", value_name = "DIR", global = true)]
    pdb_dir: Option<PathBuf>,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N", global = true)]
    threads: Option<NonZeroUsize>,
}

impl Machine {
    pub fn table_directory(&self) -> Option<PathBuf> {
        self.pdb_dir.clone().or_else(|| Some(dirs::cache_dir()?.join("fifteen")))
    }

    pub fn threads(&self) -> NonZeroUsize {
        self.threads
            .or_else(|| std::thread::available_parallelism().ok())
            .unwrap_or(NonZeroUsize::MIN)
    }

    pub fn options(&self) -> Options {
        let portable = std::env::var_os("FIFTEEN_PORTABLE")
            .is_some_and(|value| !value.is_empty() && value != "0");
        Options {
            table_directory: self.table_directory(),
            threads: self.threads,
            portable,
            ..Options::default()
        }
    }
}

#[derive(clap::Args)]
pub struct TableChoice {
    /// A named set of tables: 5-5-5, 6-6-3, 7-8 or 7-8-plus on 4x4 (see `fifteen pdb list`)
    #[arg(long, value_name = "NAME")]
    preset: Option<String>,
    /// Disjoint patterns of your own, such as 1,2,3,4,5/6,7,8,9,10/11,12,13,14,15
    #[arg(long, value_name = "TILES", conflicts_with = "preset")]
    partition: Option<String>,
}

impl TableChoice {
    pub fn set(&self, goal: &Board) -> Result<Option<TableSet>> {
        Ok(match (&self.preset, &self.partition) {
            (Some(name), _) => Some(
                TableSet::preset(goal.size(), name)
                    .context("--preset (for another size, add --size)")?,
            ),
            (_, Some(tiles)) => Some(TableSet::partition(tiles, goal).context("--partition")?),
            _ => None,
        })
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum AlgorithmName {
    /// Iterative-deepening A*, with every speed-up
    Ida,
    /// A*
    Astar,
    /// IDA* as in Korf's 1985 paper
    PlainIda,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum HeuristicName {
    /// The maximum, less the parts that cost more than they save
    Auto,
    /// Manhattan distance
    Manhattan,
    /// Manhattan distance with linear conflicts
    LinearConflict,
    /// Pattern databases
    Pdb,
    /// The largest of the three at every node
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
    /// Give up on a board after this long: seconds, or a time such as 500ms or 2h
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Give up on a board that needs more moves than this
    #[arg(long, value_name = "N")]
    max_length: Option<u32>,
    /// The memory for A*'s nodes, such as 512MB [default: half of what is available]
    #[arg(long, value_name = "BYTES")]
    memory_limit: Option<ByteSize>,
    #[command(flatten)]
    tables: TableChoice,
    #[command(flatten)]
    pub machine: Machine,
}

impl Search {
    /// `goal` gives the size and the tiles that a choice of tables refers to.
    pub fn options(&self, goal: &Board) -> Result<Options> {
        Ok(Options {
            algorithm: match self.algorithm {
                AlgorithmName::Ida => Algorithm::Ida,
                AlgorithmName::Astar => Algorithm::AStar,
                AlgorithmName::PlainIda => Algorithm::PlainIda,
            },
            heuristic: match self.heuristic {
                HeuristicName::Auto => Heuristic::Auto,
                HeuristicName::Manhattan => Heuristic::Manhattan,
                HeuristicName::LinearConflict => Heuristic::LinearConflict,
                HeuristicName::Pdb => Heuristic::Pdb,
                HeuristicName::Max => Heuristic::Max,
            },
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

#[derive(clap::Args)]
pub struct MoveStyle {
    /// How moves are written: the blank's motion (LLLD), the tiles' (R3U), or the tiles' numbers
    #[arg(long = "moves", value_name = "STYLE", default_value = "blank", value_parser = notation())]
    pub notation: Notation,
}

fn notation() -> impl TypedValueParser<Value = Notation> {
    PossibleValuesParser::new(["blank", "tile", "numbers"]).try_map(|name| name.parse())
}

pub fn duration(text: &str) -> Result<Duration> {
    match text.parse() {
        Ok(seconds) => Ok(Duration::try_from_secs_f64(seconds)?),
        Err(_) => Ok(humantime::parse_duration(text)?),
    }
}
