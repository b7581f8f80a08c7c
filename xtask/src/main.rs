//! The repository's chores. Most wrap the release build of `fifteen`, with `pdb-data/` for tables.

mod bench;
mod fit;
mod install;
mod lengths;
mod workspace;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use crate::workspace::Fifteen;

#[derive(clap::Args)]
#[command(disable_help_flag = true)]
struct PassedOn {
    #[arg(allow_hyphen_values = true)]
    options: Vec<String>,
}

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build tables into pdb-data/, with the options of `fifteen pdb build`
    BuildPdb(PassedOn),
    /// Build any missing tables, then solve Korf's 100, with the options of `fifteen korf100`
    Korf100(PassedOn),
    Bench(bench::Args),
    BenchLengths(lengths::Args),
    /// Fit the beam search's weights afresh, which takes about ten minutes
    FitRanking,
    /// Install from git and from the packaged crates, outside the checkout, and try what comes out
    CheckInstall,
}

/// The options that `korf100` shares with `pdb build`.
fn table_options(options: &[String]) -> Vec<&str> {
    const SHARED: [&str; 4] = ["--preset", "--partition", "--threads", "--pdb-dir"];
    let mut kept = vec!["--goal", "first"];
    for (index, option) in options.iter().enumerate() {
        let name = option.split('=').next().unwrap_or(option);
        if SHARED.contains(&name) || index > 0 && SHARED.contains(&options[index - 1].as_str()) {
            kept.push(option);
        }
    }
    kept
}

fn main() -> Result<ExitCode> {
    let status = match Task::parse() {
        Task::Bench(args) => return args.run().map(|()| ExitCode::SUCCESS),
        Task::BenchLengths(args) => return args.run().map(|()| ExitCode::SUCCESS),
        Task::FitRanking => {
            let directory = workspace::root().join("crates/search/src/beam/weights");
            return fit::run(&directory).map(|()| ExitCode::SUCCESS);
        }
        Task::CheckInstall => return install::check().map(|()| ExitCode::SUCCESS),
        Task::BuildPdb(PassedOn { options }) => {
            Fifteen::build()?.command(&["pdb", "build"]).args(options).status()?
        }
        Task::Korf100(PassedOn { options }) => {
            let fifteen = Fifteen::build()?;
            let built = fifteen
                .command(&["pdb", "build"])
                .args(table_options(&options))
                .stdout(std::io::stderr())
                .status()?;
            if built.success() {
                fifteen.command(&["korf100"]).args(options).status()?
            } else {
                built
            }
        }
    };
    Ok(ExitCode::from(status.code().unwrap_or(1) as u8))
}
