//! `fifteen korf100`

use std::io::{self, BufWriter, Stdout, Write};
use std::time::Instant;

use anyhow::{Context, Result};
use fifteen_solver::korf100::{self, Instance};
use fifteen_solver::{Limits, Progress, Solver};
use indicatif::HumanCount;

use crate::answer::Answer;
use crate::args::SearchArgs;
use crate::exit::{Exit, tell};
use crate::format::{Format, Origin};
use crate::pipeline::{Fault, Pipeline, Sink};
use crate::progress::{StatusLine, suggest_keeping_tables};
use crate::wording::brief;

const EXAMPLES: &str = "\
Examples:
  fifteen korf100
  fifteen korf100 --algorithm astar --preset 6-6-3
  fifteen korf100 --algorithm plain-ida --heuristic manhattan     Korf's own search: minutes";

/// Solve Korf's 100 random 15-puzzles, and check them against the published lengths
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How answers are written; text is a table beside Korf's figures
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    search: SearchArgs,
}

static STATUS: StatusLine = StatusLine::new();

#[derive(Default)]
struct Sums {
    length: usize,
    korf_length: usize,
    nodes: u64,
    korf_nodes: u64,
    right: usize,
}

struct Report {
    out: BufWriter<Stdout>,
    format: Format,
    totals: Sums,
}

impl Report {
    fn row(&mut self, cells: [&dyn ToString; 6]) -> io::Result<()> {
        let [name, length, korf_length, nodes, korf_nodes, time] = cells.map(ToString::to_string);
        writeln!(
            self.out,
            "{name:>8} {length:>7} {korf_length:>7} {nodes:>15} {korf_nodes:>15} {time:>11}"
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
        self.totals.korf_length += instance.length;
        self.totals.nodes += nodes;
        self.totals.korf_nodes += instance.nodes;
        if answer.length() == Some(instance.length) {
            self.totals.right += 1;
        } else {
            self.flush()?;
            let wrong = || format!("WRONG LENGTH: the published one is {}", instance.length);
            tell(format_args!("instance {number}: {}", answer.message.unwrap_or_else(wrong)));
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let (start, instances) = (Instant::now(), Vec::from_iter(korf100::instances()));
        let (count, limits) = (instances.len(), self.search.resources.limits());
        let options = self.search.tuned_options(instances[0].problem.goal())?.context(
            "Korf's 100 need ida, astar or plain-ida, and a heuristic no weaker than manhattan",
        )?;
        let solver = Solver::new(options);
        let mut report = Report {
            out: BufWriter::new(io::stdout()),
            format: self.format,
            totals: Sums::default(),
        };
        report.out.write_all(self.format.header().as_bytes())?;
        if self.format == Format::Text {
            report.row([&"instance", &"length", &"Korf's", &"nodes", &"Korf's nodes", &"time"])?;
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
            solver.solve_each(problems, &limits, |(number, instance), problem, result| {
                let answer = Answer::searched(problem.start(), result).map_err(anyhow::Error::from);
                pipeline
                    .deliver(number, answer.map(|answer| (instance, answer)).map_err(Fault::from));
            });
        });
        let mut report = pipeline.into_sink();
        let Sums { length, korf_length, nodes, korf_nodes, right } = report.totals;
        if self.format == Format::Text {
            let time = brief(start.elapsed());
            report.row([
                &"total",
                &length,
                &korf_length,
                &HumanCount(nodes),
                &HumanCount(korf_nodes),
                &time,
            ])?;
            writeln!(report.out, "{right} of {count} lengths are the published ones.")?;
        }
        report.flush()?;
        suggest_keeping_tables(&solver, &self.search.resources, None);
        Ok(if right == count { Exit::Success } else { Exit::Unsolved })
    }
}
