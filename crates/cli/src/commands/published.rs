//! `fifteen korf100` and `fifteen korf-felner`

use std::io::{self, BufWriter, Stdout, Write};
use std::time::Instant;

use anyhow::{Context, Result};
use fifteen_solver::korf100::{self, Instance};
use fifteen_solver::{Limits, Progress, Solver, korf_felner};
use indicatif::HumanCount;

use crate::answer::Answer;
use crate::args::SearchArgs;
use crate::checkpoint::CheckpointArgs;
use crate::exit::{Exit, tell};
use crate::format::{Format, Origin};
use crate::pipeline::{Fault, Pipeline, Sink};
use crate::progress::{StatusLine, suggest_keeping_tables};
use crate::selection;
use crate::shard::ShardChoice;
use crate::wording::brief;

/// A set of boards from a paper.
pub struct PublishedSet {
    name: &'static str,
    instances: fn() -> Vec<Instance>,
    /// The titles of the columns with the paper's lengths and nodes.
    titles: [&'static str; 2],
    /// The width of a column of nodes.
    nodes_width: usize,
    pub examples: &'static str,
}

pub const KORF_100: PublishedSet = PublishedSet {
    name: "Korf's 100",
    instances: || korf100::instances().collect(),
    titles: ["Korf's", "Korf's nodes"],
    nodes_width: 15,
    examples: "\
Examples:
  fifteen korf100
  fifteen korf100 1-5,88 --algorithm astar --preset 6-6-3
  fifteen korf100 --algorithm plain-ida --heuristic manhattan     Korf's own search: minutes",
};

pub const KORF_FELNER: PublishedSet = PublishedSet {
    name: "Korf and Felner's 50",
    instances: || korf_felner::instances().collect(),
    titles: ["paper's", "paper's nodes"],
    nodes_width: 19,
    examples: "\
Examples:
  fifteen pdb build --size 5x5          build the tables first, once
  fifteen korf-felner 38,40,25          three of the easiest
  fifteen korf-felner --shard 1/4       a quarter of them, for one of four machines
  fifteen korf-felner --checkpoint kf   all fifty, in a run that can be stopped and resumed",
};

#[derive(clap::Args)]
pub struct Args {
    /// The instances to solve, such as 1-5,38 [default: all]
    #[arg(value_name = "INSTANCES")]
    selection: Vec<String>,
    #[command(flatten)]
    part: ShardChoice,
    #[command(flatten)]
    checkpoint: CheckpointArgs,
    /// How answers are written; text is a table beside the published figures
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    search: SearchArgs,
}

static STATUS: StatusLine = StatusLine::new();

#[derive(Default)]
struct Sums {
    length: usize,
    paper_length: usize,
    nodes: u64,
    paper_nodes: u64,
    right: usize,
}

struct Report {
    out: BufWriter<Stdout>,
    format: Format,
    nodes_width: usize,
    totals: Sums,
}

impl Report {
    fn row(&mut self, cells: [&dyn ToString; 6]) -> io::Result<()> {
        let [name, length, paper_length, nodes, paper_nodes, time] = cells.map(ToString::to_string);
        let width = self.nodes_width;
        writeln!(
            self.out,
            "{name:>8} {length:>7} {paper_length:>7} {nodes:>width$} {paper_nodes:>width$} {time:>11}"
        )
    }
}

impl Sink for Report {
    type Result = (Instance, Answer);

    fn accept(&mut self, (instance, answer): (Instance, Answer)) -> Result<()> {
        STATUS.clear();
        let (number, nodes) = (instance.number, answer.statistics.generated);
        if self.format == Format::Text {
            let length = answer
                .length()
                .map_or(answer.status.name().to_owned(), |length| length.to_string());
            let time = brief(answer.statistics.elapsed);
            self.row([
                &number,
                &length,
                &instance.length,
                &HumanCount(nodes),
                &HumanCount(instance.nodes),
                &time,
            ])?;
        } else {
            let origin = Origin { line: number, label: Some(number.to_string()) };
            self.out.write_all(&self.format.render(&origin, &answer, Default::default())?)?;
        }
        self.totals.length += answer.length().unwrap_or(0);
        self.totals.paper_length += instance.length;
        self.totals.nodes += nodes;
        self.totals.paper_nodes += instance.nodes;
        if answer.length() == Some(instance.length) {
            self.totals.right += 1;
        } else {
            self.flush()?;
            let wrong = || format!("WRONG LENGTH: the published one is {}", instance.length);
            tell(format_args!("instance {number}: {}", answer.message().unwrap_or_else(wrong)));
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}

impl Args {
    /// The instances of the selection that fall to this shard.
    fn choose(&self, all: &[Instance]) -> Result<Vec<Instance>> {
        let numbers = match self.selection.is_empty() {
            true => Vec::from_iter(1..=all.len()),
            false => selection::numbers(&self.selection.join(","), all.len())?,
        };
        let numbers = self.part.shard.of_list(numbers);
        Ok(numbers.into_iter().map(|number| all[number - 1].clone()).collect())
    }

    pub fn run(&self, set: &PublishedSet) -> Result<Exit> {
        let (start, all) = (Instant::now(), (set.instances)());
        let instances = self.choose(&all)?;
        let (count, limits) = (instances.len(), self.search.resources.limits());
        let options = self.search.tuned_options(all[0].problem.goal())?.with_context(|| {
            let name = set.name;
            format!("{name} need ida, astar or plain-ida, and a heuristic no weaker than manhattan")
        })?;
        let (solver, saving) =
            (Solver::new(options), self.checkpoint.open(self.search.is_tuned_ida())?);
        let mut report = Report {
            out: BufWriter::new(io::stdout()),
            format: self.format,
            nodes_width: set.nodes_width,
            totals: Sums::default(),
        };
        report.out.write_all(self.format.header().as_bytes())?;
        if self.format == Format::Text {
            let [paper_length, paper_nodes] = set.titles;
            report.row([&"instance", &"length", &paper_length, &"nodes", &paper_nodes, &"time"])?;
        }
        let pipeline = Pipeline::new(
            instances.into_iter(),
            report,
            self.search.resources.machine.threads().get(),
        );
        let show = |progress: &Progress| {
            pipeline.flush();
            STATUS.show(progress);
        };
        let limits = Limits { progress: Some(&show), ..limits };
        pipeline.run(|instances| {
            let problems = instances.map(|tag| {
                let problem = tag.1.problem.clone();
                (tag, problem)
            });
            saving.solve_each(&solver, problems, &limits, |(number, instance), problem, result| {
                let answer = Answer::searched(&problem, result).map_err(anyhow::Error::from);
                pipeline
                    .deliver(number, answer.map(|answer| (instance, answer)).map_err(Fault::from));
            });
        });
        let mut report = pipeline.into_sink();
        let Sums { length, paper_length, nodes, paper_nodes, right } = report.totals;
        if self.format == Format::Text {
            let time = brief(start.elapsed());
            report.row([
                &"total",
                &length,
                &paper_length,
                &HumanCount(nodes),
                &HumanCount(paper_nodes),
                &time,
            ])?;
            writeln!(report.out, "{right} of {count} lengths are the published ones.")?;
        }
        report.flush()?;
        suggest_keeping_tables(&solver, &self.search.resources, None);
        Ok(if right == count { Exit::Success } else { Exit::Unsolved })
    }
}
