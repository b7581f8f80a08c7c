//! `fifteen compare`

use std::io::{self, Write};

use anyhow::Result;
use fifteen_classroom::{Algorithm, Classroom, Failure, Heuristic, SearchReport, Strategy};
use fifteen_puzzle::Problem;
use fifteen_solver::{Limits, Options, Stop};
use indicatif::HumanCount;

use crate::args::{ResourceArgs, Tuning, one_of};
use crate::exit::Exit;
use crate::input::Boards;
use crate::interruption;
use crate::pipeline::{Pipeline, Sink};
use crate::wording::brief;

const EXAMPLES: &str = "\
Examples:
  fifteen compare '2 8 3/1 6 4/7 0 5' --goal spiral
  fifteen compare '8 6 7/2 5 4/3 0 1' --algorithm bfs,astar --heuristic misplaced,manhattan";

/// Tabulate the textbook's searches against the heuristics, on one board
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("time_limit", |limit| limit.default_value("1s")))]
pub struct Args {
    #[command(flatten)]
    board: Boards,
    /// The searches
    #[arg(long = "algorithm", value_name = "LIST", value_delimiter = ',')]
    #[arg(default_value = "bfs,dfs,hill-climbing,greedy,astar,ida")]
    #[arg(value_parser = one_of(&Algorithm::ALL, Algorithm::name))]
    algorithms: Vec<Algorithm>,
    /// The estimates, for the searches that use one
    #[arg(long = "heuristic", value_name = "LIST", value_delimiter = ',')]
    #[arg(default_value = "zero,misplaced,manhattan,linear-conflict,pdb")]
    #[arg(value_parser = one_of(&Heuristic::ALL, Heuristic::name))]
    heuristics: Vec<Heuristic>,
    #[command(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    resources: ResourceArgs,
}

const HEADER: [&str; 8] =
    ["algorithm", "heuristic", "length", "result", "expanded", "generated", "peak OPEN", "time"];

struct TablePrinter;

impl Sink for TablePrinter {
    type Result = [String; 8];

    fn accept(&mut self, row: [String; 8]) -> Result<()> {
        let [algorithm, heuristic, length, result, expanded, generated, peak, time] = row;
        let line = format!(
            "{algorithm:<13}  {heuristic:<15}  {length:>6}  {result:<12} {expanded:>10} {generated:>10} {peak:>10} {time:>10}"
        );
        Ok(writeln!(io::stdout(), "{}", line.trim_end())?)
    }

    fn flush(&mut self) -> Result<()> {
        Ok(io::stdout().flush()?)
    }
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let (strategies, problem) = (self.strategies()?, self.board.problem()?);
        let threads = self.resources.machine.threads().get().min(strategies.len());
        let mut options = self.resources.options(problem.goal())?;
        options
            .memory_limit
            .get_or_insert_with(|| Options::default_memory_limit() / threads as u64);
        let (classroom, limits) = (Classroom::new(options), self.resources.limits());
        TablePrinter.accept(HEADER.map(str::to_owned))?;
        Pipeline::new(strategies.into_iter(), TablePrinter, threads)
            .map(|strategy| row(&classroom, strategy, &problem, &limits));
        Ok(if interruption::is_interrupted() { Exit::Unsolved } else { Exit::Success })
    }

    fn strategies(&self) -> Result<Vec<Strategy>> {
        self.tuning.check(&self.algorithms)?;
        let mut strategies = Vec::new();
        for &algorithm in &self.algorithms {
            let heuristics =
                if algorithm.is_informed() { &self.heuristics[..] } else { &[Heuristic::Zero] };
            for &heuristic in heuristics {
                strategies.push(self.tuning.strategy(algorithm, Some(heuristic))?);
            }
        }
        Ok(strategies)
    }
}

fn row(
    classroom: &Classroom,
    strategy: Strategy,
    problem: &Problem,
    limits: &Limits,
) -> Result<[String; 8]> {
    let algorithm = strategy.algorithm.name();
    let heuristic = if strategy.algorithm.is_informed() { strategy.heuristic.name() } else { "-" };
    // Any tables are built first, so that the first row to need them is not charged for it.
    if classroom.estimate(strategy.heuristic, problem, limits)?.is_none() {
        return Ok([algorithm, heuristic, "-", "no tables", "", "", "", ""].map(str::to_owned));
    }
    let report = classroom.search(strategy, problem, limits)?;
    Ok([
        algorithm.to_owned(),
        heuristic.to_owned(),
        report.moves.as_ref().map_or("-".to_owned(), |moves| moves.len().to_string()),
        verdict(&report).to_owned(),
        HumanCount(report.statistics.expanded).to_string(),
        HumanCount(report.statistics.generated).to_string(),
        HumanCount(report.peak_open as u64).to_string(),
        brief(report.statistics.elapsed),
    ])
}

fn verdict(report: &SearchReport) -> &'static str {
    match report.moves {
        Ok(_) if report.is_optimal() => "optimal",
        Ok(_) => "not proven",
        Err(Failure::Stuck(_)) => "stuck",
        Err(Failure::DepthLimit(_)) => "depth limit",
        Err(Failure::Stopped(Stop::Time)) => "time limit",
        Err(Failure::Stopped(Stop::Memory)) => "memory limit",
        Err(Failure::Stopped(Stop::Length)) => "length limit",
        Err(Failure::Stopped(_)) => "interrupted",
    }
}
