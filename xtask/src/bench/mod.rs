//! `cargo xtask bench`: whole processes, timed in turn with a peer's on the same boards.

mod boards;
mod report;
mod timing;
mod workloads;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use tempfile::TempDir;

use self::report::Row;
use self::timing::{Samples, Timed};
use self::workloads::{Job, Rival, Tables, Workload};
use crate::workspace::{Fifteen, root, run};

const AGAINST: &str = "\
A solver to time in the same run. It reads 4x4 boards on standard input, 16 numbers a line with
the goal 1 2 .. 15 0, and prints a length a line. If its standard error has `seconds S`, that is
taken as its time, so that it can leave out its loading. `{dir}` stands for a scratch directory
for its tables; its first run there, with no boards, is timed as its table build.";

/// Time whole processes, check their answers, and print a table
#[derive(clap::Args)]
pub struct Args {
    #[arg(long, value_name = "COMMAND", help = AGAINST)]
    against: Option<String>,
    /// Time the other searches, heuristics, tables, goals and commands instead
    #[arg(long)]
    wide: bool,
    /// Run only the workloads whose name holds this
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,
    /// The runs to take the median of; a slow program gets fewer
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    runs: u32,
    /// Draw the same random boards each time
    #[arg(long)]
    seed: Option<u64>,
    /// Draw the ratios as an SVG file
    #[arg(long, value_name = "FILE", requires = "against")]
    chart: Option<PathBuf>,
}

struct Bench {
    fifteen: Fifteen,
    /// Beside `pdb-data/`, because a system's temporary directory may be small or in memory.
    scratch: TempDir,
    against: Option<Vec<String>>,
    runs: u32,
}

impl Args {
    pub fn run(&self) -> Result<()> {
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
        let against = self.against.as_ref().map(|command| {
            shlex::split(command)
                .filter(|words| !words.is_empty())
                .context("--against is not a command")
        });
        let scratch = TempDir::with_prefix_in("bench-", root().join("pdb-data"))?;
        let bench = Bench {
            fifteen: Fifteen::build()?,
            scratch,
            against: against.transpose()?,
            runs: self.runs,
        };
        let mut rng = Rng::with_seed(seed);
        let workloads =
            if self.wide { workloads::wide(&mut rng) } else { workloads::headline(&mut rng) };
        println!("Seed {seed}.\n\n{}", report::HEADER);
        let mut rows = Vec::new();
        for workload in workloads.iter().filter(|workload| workload.name.contains(&self.only)) {
            let row = bench.measure(workload).with_context(|| workload.name.clone())?;
            println!("{row}");
            rows.push(row);
        }
        if let Some(path) = &self.chart {
            fs::write(path, report::chart(&rows))?;
        }
        Ok(())
    }
}

impl Bench {
    fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    fn ours(&self, arguments: &str, directory: &str) -> Command {
        let mut command = self.fifteen.command(&[]);
        command.args(arguments.split_whitespace()).current_dir(self.scratch.path());
        command.env("FIFTEEN_PDB_DIR", self.path(directory));
        command
    }

    fn peer(&self) -> Option<Command> {
        let directory = self.path("peer").display().to_string();
        let mut words = self.against.as_ref()?.iter().map(|word| word.replace("{dir}", &directory));
        let mut command = Command::new(words.next()?);
        command.args(words);
        Some(command)
    }

    /// Builds the tables if need be, leaves them in the page cache or not, and names their directory.
    fn prepare(&self, tables: Tables) -> Result<String> {
        let (options, cold) = match tables {
            Tables::None => return Ok("none".to_owned()),
            Tables::Built(options) => (options, false),
            Tables::Cold => ("", true),
        };
        let directory = format!("tables{}", options.replace(' ', ""));
        run(self
            .ours(&format!("pdb build {options}"), &directory)
            .stdout(std::process::Stdio::null()))?;
        if cold {
            timing::evict(&self.path(&directory))?;
        } else {
            timing::time(&mut self.ours("pdb verify", &directory), None)?;
        }
        Ok(directory)
    }

    fn measure(&self, workload: &Workload) -> Result<Row> {
        let (mut ours, mut theirs) = (Samples::new(self.runs), Samples::new(self.runs));
        let input = self.path("boards.txt");
        match &workload.job {
            Job::Build(options) => {
                let peer_builds = self.against.iter().flatten().any(|word| word.contains("{dir}"));
                while ours.wants_more() {
                    let peer = self.peer().filter(|_| {
                        peer_builds && workload.rival == Rival::Peer && theirs.wants_more()
                    });
                    if let Some(mut peer) = peer {
                        let _may_not_exist = fs::remove_dir_all(self.path("peer"));
                        theirs.add(timing::time(&mut peer, None)?.wall);
                    }
                    ours.add(
                        timing::time(
                            &mut self.ours(&format!("pdb build {options}"), "built"),
                            None,
                        )?
                        .wall,
                    );
                    fs::remove_dir_all(self.path("built"))?;
                }
            }
            Job::Command(arguments) => {
                let directory = self.prepare(workload.tables)?;
                while ours.wants_more() {
                    ours.add(timing::time(&mut self.ours(arguments, &directory), None)?.wall);
                    let _may_not_exist = fs::remove_dir_all(self.path("unpacked"));
                }
            }
            Job::SolveCostliest { options, among, count } => {
                fs::write(&input, &among.text)?;
                let mut rank = self.ours(
                    "solve --format json --preset 7-8 --threads 1",
                    &self.prepare(workload.tables)?,
                );
                let batches =
                    vec![among.costliest(&timing::time(&mut rank, Some(&input))?.stdout, *count)?];
                let job = Job::Solve { options: options.to_string(), batches };
                return self.measure(&Workload { name: workload.name.clone(), job, ..*workload });
            }
            Job::Solve { options, batches } => {
                ours = Samples::new(self.runs.max(batches.len() as u32));
                let solve = format!("solve --format length {options}");
                for (turn, batch) in batches.iter().cycle().enumerate() {
                    if !ours.wants_more() {
                        break;
                    }
                    fs::write(&input, &batch.text)?;
                    let directory = if turn == 0 || batches.len() == 1 {
                        self.prepare(workload.tables)?
                    } else {
                        "tables".to_owned()
                    };
                    let Timed { wall, stdout: lengths, .. } =
                        timing::time(&mut self.ours(&solve, &directory), Some(&input))?;
                    ours.add(wall);
                    let rival = match workload.rival {
                        Rival::Peer => self.peer(),
                        Rival::Ours(options) => {
                            Some(self.ours(&format!("solve --format length {options}"), &directory))
                        }
                        Rival::None => None,
                    };
                    if let Some(mut rival) = rival.filter(|_| theirs.wants_more()) {
                        let timed = timing::time(&mut rival, Some(&input))?;
                        ensure!(
                            timed.stdout.split_whitespace().eq(lengths.lines()),
                            "the two disagree on a length"
                        );
                        theirs.add(timed.reported.unwrap_or(timed.wall));
                    }
                    batch.check(&lengths)?;
                }
            }
        }
        let against_peer = workload.rival == Rival::Peer;
        Ok(Row {
            name: workload.name.clone(),
            ours: ours.median().context("nothing ran")?,
            theirs: theirs.median(),
            against_peer,
        })
    }
}
