//! `fifteen judge`

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use encoding_rs_io::DecodeReaderBytes;
use fifteen_judge::{Answer, CheckError, Judge, Language, Style};
use fifteen_puzzle::{Goal, Size};
use fifteen_solver::Solver;

use crate::args::Machine;
use crate::exit::{Exit, tell};
use crate::wording::counted;

const EXAMPLES: &str = "\
Examples:
  fifteen judge emit aoj-alds1-13-c --output main.rs
  fifteen judge emit 10181 --plain --lang cpp --output main.cpp
  fifteen judge emit custom --size 4x3 --goal first --answer moves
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
    Emit(Emit),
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
    #[command(flatten)]
    machine: Machine,
}

impl Problem {
    fn solver(&self) -> Solver {
        Solver::new(self.machine.options())
    }
}

#[derive(clap::Args)]
struct Emit {
    /// The problem, as `fifteen judge list` or its judge names it, or custom
    id: String,
    /// The language; c and cpp are one file, valid C99 and C++98 [default: as the name of --output
    /// says, or else rust if the judge takes it]
    #[arg(long, value_parser = languages(), ignore_case = true)]
    lang: Option<Language>,
    /// The short textbook program: IDA* with Manhattan distance and linear conflict
    #[arg(long)]
    plain: bool,
    /// Write the program to this file, not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    custom: Custom,
}

#[derive(clap::Args)]
#[command(next_help_heading = "For custom")]
struct Custom {
    /// Width x height [default: the goal's, or 4x4]
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// The goal: last (1, 2, .., blank), first (blank, 1, 2, ..), spiral, or a board [default: last]
    #[arg(long)]
    goal: Option<String>,
    /// What to print for each board [default: length]
    #[arg(long, value_parser = answers())]
    answer: Option<Answer>,
}

/// The language that a name, or a file's extension, stands for.
fn language_named(name: &str) -> Option<Language> {
    match &*name.to_lowercase() {
        "rust" | "rs" => Some(Language::Rust),
        "c" | "cpp" | "c++" | "cc" | "cxx" => Some(Language::C),
        _ => None,
    }
}

fn languages() -> impl TypedValueParser<Value = Language> {
    let names = [
        PossibleValue::new("rust").alias("rs"),
        "c".into(),
        PossibleValue::new("cpp").alias("c++"),
    ];
    PossibleValuesParser::new(names).map(|name| language_named(&name).expect("a listed name"))
}

fn answers() -> impl TypedValueParser<Value = Answer> {
    let named = |name: String| if name == "moves" { Answer::Moves } else { Answer::Length };
    PossibleValuesParser::new(["length", "moves"]).map(named)
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let text = match &self.action {
            Action::List => list(),
            Action::Emit(emit) => return emit.run(),
            Action::Run { problem } => {
                problem.judge.run(&read("-".as_ref())?, &problem.solver())?
            }
            Action::Check { problem, input, output } => {
                return check(problem, input, output);
            }
            Action::Gen { problem, seed } => problem.judge.generate(*seed, &problem.solver())?,
        };
        io::stdout().write_all(text.as_bytes())?;
        Ok(Exit::Success)
    }
}

impl Emit {
    fn run(&self) -> Result<Exit> {
        let judge = self.judge()?;
        let extension = self.output.as_ref().and_then(|path| path.extension()?.to_str());
        let language = self.lang.or(extension.and_then(language_named)).unwrap_or(judge.language);
        let style = if self.plain { Style::Plain } else { Style::Fast };
        let source = judge.emit(language, style).map_err(|error| {
            anyhow!("{error}; --plain gives one that solves boards near the goal")
        })?;
        if language == Language::Rust && judge.language != Language::Rust {
            tell(format_args!("the judge of {} takes no Rust: use --lang c", judge.id));
        }
        for assumption in judge.unconfirmed {
            tell(format_args!("unconfirmed: {assumption}"));
        }
        match self.output.as_ref().filter(|path| *path != Path::new("-")) {
            Some(path) => fs::write(path, source)
                .with_context(|| format!("cannot write {}", path.display()))?,
            None => io::stdout().write_all(source.as_bytes())?,
        }
        Ok(Exit::Success)
    }

    fn judge(&self) -> Result<Judge> {
        let Custom { size, goal, answer } = &self.custom;
        if !self.id.eq_ignore_ascii_case("custom") {
            let judge = Judge::find(&self.id).map_err(|error| anyhow!("{error}, or custom"))?;
            if size.is_some() || goal.is_some() || answer.is_some() {
                bail!("{} has its own --size, --goal and --answer: they are for custom", judge.id);
            }
            return Ok(judge.clone());
        }
        let goal = match Goal::parse(goal.as_deref().unwrap_or("last"), *size).context("--goal")? {
            Goal::Board(board) => board,
            named => {
                named.board(size.unwrap_or(Size::FIFTEEN)).expect("a named goal has every size")
            }
        };
        Ok(Judge::custom(goal, answer.unwrap_or_default()))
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

fn check(problem: &Problem, input: &Path, output: &Path) -> Result<Exit> {
    let (verdict, exit) =
        match problem.judge.check(&read(input)?, &read(output)?, &problem.solver()) {
            Ok(cases) => (format!("accepted: {}", counted(cases as u64, "case")), Exit::Success),
            Err(CheckError::Input(error)) => {
                return Err(error).context(input.display().to_string());
            }
            Err(CheckError::Solver(error)) => return Err(error.into()),
            Err(mistake) => (format!("rejected: {mistake}"), Exit::Unsolved),
        };
    writeln!(io::stdout(), "{verdict}")?;
    Ok(exit)
}

/// The text of a file, or of standard input for `-`.
fn read(path: &Path) -> Result<String> {
    if path == Path::new("-") {
        return decode(io::stdin()).context("cannot read standard input");
    }
    File::open(path).and_then(decode).with_context(|| format!("cannot read {}", path.display()))
}

/// Reads UTF-8, or UTF-16 that starts with a byte-order mark.
fn decode(bytes: impl Read) -> io::Result<String> {
    let not_text = || {
        let message = "the text is not UTF-8, or UTF-16 with a byte-order mark: save it as UTF-8";
        io::Error::new(io::ErrorKind::InvalidData, message)
    };
    match io::read_to_string(DecodeReaderBytes::new(bytes)) {
        Err(error) if error.kind() == io::ErrorKind::InvalidData => Err(not_text()),
        // UTF-32, and UTF-16 without a mark, decode with NULs. After a mark, bad bytes are replaced.
        Ok(text) if text.contains(['\0', char::REPLACEMENT_CHARACTER]) => Err(not_text()),
        result => result,
    }
}
