//! `fifteen trace`

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use fifteen_classroom::{Algorithm, Classroom, Heuristic, draw};

use crate::args::{ResourceArgs, Tuning, one_of};
use crate::exit::{Exit, tell};
use crate::input::Boards;
use crate::interruption;

const EXAMPLES: &str = "\
Examples:
  fifteen trace '2 8 3/1 6 4/7 0 5' --goal spiral
  fifteen trace '2 8 3/1 0 4/7 6 5' --goal spiral --algorithm bfs --format svg > tree.svg
  fifteen trace '1 5 2/4 3 6/7 8 0' --algorithm ida --format dot | dot -Tpdf > tree.pdf";

#[derive(Clone, Copy, clap::ValueEnum)]
enum TraceFormat {
    /// Each step, with OPEN and CLOSED
    Text,
    /// The search tree, for Graphviz
    Dot,
    /// The search tree, as a picture
    Svg,
}

/// Show a textbook search step by step, or draw its tree
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("time_limit", |limit| limit.default_value("10s")))]
pub struct Args {
    #[command(flatten)]
    board: Boards,
    /// The search
    #[arg(long, default_value = "astar", value_parser = one_of(&Algorithm::ALL, Algorithm::name))]
    algorithm: Algorithm,
    /// The estimate h [default: manhattan]
    #[arg(long, value_parser = one_of(&Heuristic::ALL, Heuristic::name))]
    heuristic: Option<Heuristic>,
    /// How the trace is written
    #[arg(long, default_value = "text")]
    format: TraceFormat,
    /// Show at most this many nodes, up to 5000; the search itself goes on to its end
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u16).range(1..=5000))]
    max_nodes: u16,
    #[command(flatten)]
    tuning: Tuning,
    #[command(flatten)]
    resources: ResourceArgs,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        self.tuning.check(&[self.algorithm])?;
        let strategy = self.tuning.strategy(self.algorithm, self.heuristic)?;
        let (label, problem) = self.board.labelled_problem()?;
        let classroom = Classroom::new(self.resources.options(problem.goal())?);
        interruption::finish_on_interruption();
        let trace =
            classroom.trace(strategy, &problem, &self.resources.limits(), self.max_nodes.into())?;
        let (mut out, label) = (BufWriter::new(io::stdout().lock()), label.as_deref());
        match self.format {
            TraceFormat::Text => draw::trace_text(&mut out, &trace, label)?,
            TraceFormat::Dot => draw::trace_dot(&mut out, &trace, label)?,
            TraceFormat::Svg => draw::trace_svg(&mut out, &trace, label)?,
        }
        out.flush()?;
        Ok(trace
            .report
            .moves
            .inspect_err(|failure| tell(failure))
            .map_or(Exit::Unsolved, |_| Exit::Success))
    }
}
