//! The `fifteen` command: arguments, output and progress around the library crates.

mod answer;
mod args;
mod attempt;
mod checkpoint;
mod commands;
mod engine;
mod exit;
mod format;
mod input;
mod interruption;
mod keyboard;
mod pipeline;
mod playback;
mod progress;
mod selection;
mod shard;
mod wording;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::published::{self, KORF_100, KORF_FELNER};
use crate::exit::Exit;

const EXAMPLES: &str = "\
Examples:
  fifteen solve '8 6 7/2 5 4/3 0 1'          solve one board
  fifteen solve '8 6 7/2 5 4/3 0 1' --steps  say which tiles to slide
  fifteen pdb build                          build the 15-puzzle's tables, once
  fifteen scramble --count 100 | fifteen solve --format length
  fifteen trace '1 2 3/4 0 6/7 5 8'          watch A* at work
  fifteen korf100                            solve and check Korf's 100

Exit status: 0 if all went well, 1 if a board is unsolvable or hit a limit, 2 for bad input, usage or tables.";

/// A fast optimal sliding-puzzle solver
#[derive(Parser)]
#[command(name = "fifteen", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(commands::solve::Args),
    Hint(commands::hint::Args),
    Verify(commands::verify::Args),
    Shorten(commands::shorten::Args),
    Scramble(commands::scramble::Args),
    Estimate(commands::estimate::Args),
    Trace(commands::trace::Args),
    Compare(commands::compare::Args),
    Audit(commands::audit::Args),
    /// Solve Korf's 100 random 15-puzzles, and check them against the published lengths
    #[command(after_help = KORF_100.examples)]
    Korf100(published::Args),
    /// Solve Korf and Felner's 50 random 24-puzzles, and check them against the published lengths
    #[command(after_help = KORF_FELNER.examples)]
    KorfFelner(published::Args),
    Pdb(commands::pdb::Args),
    Judge(commands::judge::Args),
    /// Print a shell's completion script
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<Exit> {
    // The generator panics on a failed write, so it gets memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "fifteen", &mut script);
    std::io::Write::write_all(&mut std::io::stdout(), &script)?;
    Ok(Exit::Success)
}

/// A board may start with `-` for the blank. A space in front keeps it from reading as an option.
fn shield_board(argument: OsString) -> OsString {
    match argument.as_encoded_bytes() {
        [b'-', next, ..] if *next != b'-' && !next.is_ascii_alphabetic() => {
            [" ".into(), argument].into_iter().collect()
        }
        _ => argument,
    }
}

fn main() -> ExitCode {
    exit::end_on_panic();
    let result = match Cli::parse_from(std::env::args_os().map(shield_board)).command {
        Command::Solve(args) => args.run(),
        Command::Hint(args) => args.run(),
        Command::Verify(args) => args.run(),
        Command::Shorten(args) => args.run(),
        Command::Scramble(args) => args.run(),
        Command::Estimate(args) => args.run(),
        Command::Trace(args) => args.run(),
        Command::Compare(args) => args.run(),
        Command::Audit(args) => args.run(),
        Command::Korf100(args) => args.run(&KORF_100),
        Command::KorfFelner(args) => args.run(&KORF_FELNER),
        Command::Pdb(args) => args.run(),
        Command::Judge(args) => args.run(),
        Command::Completions { shell } => completions(shell),
    };
    ExitCode::from(result.unwrap_or_else(|error| exit::fail(&error)) as u8)
}
