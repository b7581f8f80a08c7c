//! The options for the board's shape, the machine, the tables and the notation.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fifteen_pdb::TableSet;
use fifteen_puzzle::{Board, Goal, Notation, Size};
use fifteen_solver::{Instructions, Options};

#[derive(clap::Args)]
pub struct Shape {
    /// The goal: last (1, 2, .., blank), first (blank, 1, 2, ..), spiral, or a board
    #[arg(long, default_value = "last")]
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
        self.goal_board_or(Size::FIFTEEN)
    }

    /// The same, with another size for when none is given.
    pub fn goal_board_or(&self, size: Size) -> Result<Board> {
        Ok(match self.goal()? {
            Goal::Board(board) => board,
            goal => goal.board(self.size.unwrap_or(size)).expect("a named goal has every size"),
        })
    }
}

#[derive(clap::Args)]
pub struct Machine {
    /// The directory of the tables [default: the platform's cache directory]
    #[arg(long, env = "FIFTEEN_PDB_DIR", value_name = "DIR", global = true)]
    pub(super) pdb_dir: Option<PathBuf>,
    /// The number of threads [default: one for each core]
    #[arg(long, env = "FIFTEEN_THREADS", value_name = "N", global = true)]
    threads: Option<NonZeroUsize>,
    /// The newest processor instructions to use; the answers are the same
    #[arg(
        long,
        env = "FIFTEEN_INSTRUCTIONS",
        default_value = "best",
        global = true,
        hide_short_help = true
    )]
    instructions: InstructionsName,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum InstructionsName {
    Best,
    Avx2,
    Portable,
}

impl Machine {
    pub fn table_directory(&self) -> Option<PathBuf> {
        self.pdb_dir.clone().or_else(|| Some(dirs::cache_dir()?.join("fifteen")))
    }

    pub fn threads(&self) -> NonZeroUsize {
        let wanted = self.threads.or_else(|| std::thread::available_parallelism().ok());
        let affordable = fifteen_store::affordable_threads(wanted.map_or(1, usize::from));
        NonZeroUsize::new(affordable).unwrap_or(NonZeroUsize::MIN)
    }

    pub fn options(&self) -> Options {
        Options {
            table_directory: self.table_directory(),
            threads: self.threads,
            instructions: match self.instructions {
                InstructionsName::Best => Instructions::Best,
                InstructionsName::Avx2 => Instructions::Avx2,
                InstructionsName::Portable => Instructions::Portable,
            },
            ..Options::default()
        }
    }
}

#[derive(clap::Args)]
pub struct TableChoice {
    /// A named set of tables: on 4x4 from 5-5-5 to portfolio (see `fifteen pdb list`)
    #[arg(long, value_name = "NAME")]
    pub(super) preset: Option<String>,
    /// Disjoint patterns of your own, such as 1,2,3,4,5/6,7,8,9,10/11,12,13,14,15
    #[arg(long, value_name = "TILES", conflicts_with = "preset")]
    pub(super) partition: Option<String>,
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

#[derive(clap::Args)]
pub struct MoveStyle {
    /// How moves are written: the blank's motion (LLLD), the tiles' (R3U), or the tiles' numbers
    #[arg(long = "moves", value_name = "STYLE", default_value = "blank", value_parser = notation())]
    pub notation: Notation,
}

/// Reads one of `all` by its name.
pub fn one_of<T: Copy + Send + Sync + 'static>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(all.iter().copied().map(name)).map(move |given| {
        *all.iter().find(|&&value| name(value) == given).expect("other names were refused")
    })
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
