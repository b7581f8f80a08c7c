//! The options that choose a search, and what it may use.

use std::time::Duration;

use anyhow::{Result, ensure};
use bytesize::ByteSize;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use fifteen_classroom::{Algorithm, AlgorithmChoice, Heuristic, Strategy};
use fifteen_puzzle::Board;
use fifteen_solver::{Limits, Options};

use super::shared::{Machine, TableChoice, duration};

/// Reads one of `all` by its name, and lists each with its summary in the help.
fn with_summaries<T: Copy + Send + Sync + 'static>(
    all: Vec<T>,
    name: fn(T) -> &'static str,
    summary: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let values = all.iter().map(|&value| PossibleValue::new(name(value)).help(summary(value)));
    PossibleValuesParser::new(values).map(move |given| {
        *all.iter().find(|&&value| name(value) == given).expect("other names were refused")
    })
}

fn algorithms() -> impl TypedValueParser<Value = AlgorithmChoice> {
    with_summaries(AlgorithmChoice::all(), AlgorithmChoice::name, AlgorithmChoice::summary)
}

fn heuristics() -> impl TypedValueParser<Value = Heuristic> {
    let all = [Heuristic::AUTO].into_iter().chain(Heuristic::ALL).collect();
    with_summaries(all, Heuristic::name, Heuristic::summary)
}

#[derive(clap::Args)]
pub struct SearchArgs {
    /// The search
    #[arg(long, default_value = "ida", value_parser = algorithms())]
    algorithm: AlgorithmChoice,
    /// The lower bound that guides the search
    #[arg(long, default_value = "auto", value_parser = heuristics())]
    heuristic: Heuristic,
    #[command(flatten)]
    pub resources: ResourceArgs,
}

impl SearchArgs {
    /// The tuned solver's settings, unless it lacks the algorithm or the heuristic.
    pub fn tuned_options(&self, goal: &Board) -> Result<Option<Options>> {
        let Some(algorithm) = self.algorithm.tuned() else { return Ok(None) };
        let Heuristic::Solver(heuristic) = self.heuristic else { return Ok(None) };
        Ok(Some(Options { algorithm, heuristic, ..self.resources.options(goal)? }))
    }

    pub fn is_tuned_ida(&self) -> bool {
        self.algorithm.tuned() == Some(fifteen_solver::Algorithm::Ida)
            && matches!(self.heuristic, Heuristic::Solver(_))
    }

    /// The same choice among the textbook's searches. The heuristic is `None` if it was left open.
    pub fn textbook(&self) -> (Algorithm, Option<Heuristic>) {
        let heuristic = (self.heuristic != Heuristic::AUTO).then_some(self.heuristic);
        (self.algorithm.textbook(), heuristic)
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
    pub fn check(&self, algorithms: &[Algorithm]) -> Result<()> {
        ensure!(
            self.depth_limit.is_none() || algorithms.contains(&Algorithm::Dfs),
            "--depth-limit is for --algorithm dfs; the others take --max-length"
        );
        ensure!(
            self.seed.is_none() || algorithms.contains(&Algorithm::HillClimbing),
            "--seed is for --algorithm hill-climbing; the others leave nothing to chance"
        );
        Ok(())
    }

    pub fn strategy(&self, algorithm: Algorithm, heuristic: Option<Heuristic>) -> Result<Strategy> {
        ensure!(
            algorithm.is_informed() || matches!(heuristic, None | Some(Heuristic::Zero)),
            "{} uses no heuristic; leave out --heuristic",
            algorithm.name()
        );
        let usual = Strategy::new(algorithm, heuristic.unwrap_or(Heuristic::MANHATTAN));
        Ok(Strategy {
            seed: self.seed.unwrap_or(usual.seed),
            depth_limit: self.depth_limit.unwrap_or(usual.depth_limit),
            ..usual
        })
    }
}

#[derive(clap::Args)]
pub struct ResourceArgs {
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

impl ResourceArgs {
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
        let cancel = Some(crate::interruption::switch());
        Limits { time: self.time_limit, max_length: self.max_length, cancel, ..Limits::default() }
    }
}
