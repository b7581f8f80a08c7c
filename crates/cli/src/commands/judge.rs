//! `fifteen judge`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use fifteen_judge::{CheckError, Judge, Language};

use crate::exit::{Exit, tell};
use crate::format::counted;

const EXAMPLES: &str = "\
Examples:
  fifteen judge emit aoj-alds1-13-c > main.rs
  fifteen judge gen uva-10181 --seed 7 > input.txt
  fifteen judge run uva-10181 < input.txt > output.txt
  fifteen judge check uva-10181 input.txt output.txt";

/// Programs to submit to online judges
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the supported problems
    List,
    /// Print a self-contained source file to submit
    Emit {
        #[command(flatten)]
        problem: Problem,
        /// The language; c is valid C99 and C++98 [default: rust, if the judge takes it]
        #[arg(long, value_parser = languages())]
        lang: Option<Language>,
    },
    /// Answer the judge's input on standard input
    Run {
        #[command(flatten)]
        problem: Problem,
    },
    /// Judge any program's output, and say which case is wrong and why
    Check {
        #[command(flatten)]
        problem: Problem,
        /// The file that the program read
        input: PathBuf,
        /// The file that it wrote, or - for standard input
        output: PathBuf,
    },
    /// Print a legal test input, edge cases included
    Gen {
        #[command(flatten)]
        problem: Problem,
        /// Selects the input. For a problem of one board, the first few are the edge cases
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
}

#[derive(clap::Args)]
struct Problem {
    /// The problem, as `fifteen judge list` names it
    #[arg(value_name = "ID", value_parser = Judge::find)]
    judge: &'static Judge,
}

fn languages() -> impl TypedValueParser<Value = Language> {
    let named = |name: String| if name == "c" { Language::C } else { Language::Rust };
    PossibleValuesParser::new(["rust", "c"]).map(named)
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let (text, exit) = match &self.action {
            Action::List => (list(), Exit::Success),
            Action::Emit { problem, lang } => (emit(problem.judge, *lang), Exit::Success),
            Action::Run { problem } => (problem.judge.run(&read("-".as_ref())?)?, Exit::Success),
            Action::Check { problem, input, output } => check(problem.judge, input, output)?,
            Action::Gen { problem, seed } => (problem.judge.generate(*seed), Exit::Success),
        };
        io::stdout().write_all(text.as_bytes())?;
        Ok(exit)
    }
}

fn list() -> String {
    let row = |judge: &Judge| {
        let Judge { id, language, summary, .. } = judge;
        format!("{id:16}{:6}{language:10}{summary}\n", judge.size().to_string())
    };
    let heading = format!("{:16}{:6}{:10}task\n", "id", "size", "language");
    [heading].into_iter().chain(Judge::all().iter().map(row)).collect()
}

fn emit(judge: &Judge, language: Option<Language>) -> String {
    if language == Some(Language::Rust) && judge.language != Language::Rust {
        tell(format_args!("the judge of {} takes no Rust: leave out --lang for C", judge.id));
    }
    for assumption in judge.unconfirmed {
        tell(format_args!("unconfirmed: {assumption}"));
    }
    judge.emit(language.unwrap_or(judge.language))
}

fn check(judge: &Judge, input: &Path, output: &Path) -> Result<(String, Exit)> {
    match judge.check(&read(input)?, &read(output)?) {
        Ok(cases) => Ok((format!("accepted: {}\n", counted(cases as u64, "case")), Exit::Success)),
        Err(CheckError::Input(error)) => Err(error).context(input.display().to_string()),
        Err(mistake) => Ok((format!("rejected: {mistake}\n"), Exit::Unsolved)),
    }
}

fn read(path: &Path) -> Result<String> {
    match path == Path::new("-") {
        true => io::read_to_string(io::stdin()).context("cannot read standard input"),
        false => {
            fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
        }
    }
}
