//! Where boards come from, and what is said of those that cannot be solved.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use fifteen_puzzle::{Board, BoardReader, Entry, Goal, ParseError, Problem, ProblemError};

use crate::args::Shape;

pub type Reader = BoardReader<Box<dyn BufRead + Send>>;

#[derive(clap::Args)]
pub struct Boards {
    /// A board, such as '8 6 7/2 5 4/3 0 1' [default: read standard input]
    #[arg(value_name = "BOARD")]
    words: Vec<String>,
    /// Read from this file
    #[arg(long, short, value_name = "FILE", conflicts_with = "words")]
    input: Option<PathBuf>,
    #[command(flatten)]
    pub shape: Shape,
}

impl Boards {
    pub fn reader(&self) -> Result<Reader> {
        reader(&self.words, self.input.as_ref(), &self.shape)
    }

    /// The problem of a command that takes just one.
    pub fn problem(&self) -> Result<Problem> {
        only_problem(self.reader()?, &self.shape)
    }

    /// The same, with its label.
    pub fn labelled_problem(&self) -> Result<(Option<String>, Problem)> {
        only_labelled_problem(self.reader()?, &self.shape)
    }
}

pub fn reader(words: &[String], file: Option<&PathBuf>, shape: &Shape) -> Result<Reader> {
    let buffered =
        |source: Box<dyn io::Read + Send>| Box::new(BufReader::with_capacity(1 << 16, source));
    let source: Box<dyn BufRead + Send> = match file.filter(|path| path.as_os_str() != "-") {
        Some(path) => buffered(Box::new(
            File::open(path).with_context(|| format!("cannot read {}", path.display()))?,
        )),
        None if words.is_empty() || words == ["-"] => {
            if io::stdin().is_terminal() {
                crate::exit::tell("type a board, such as 8 6 7/2 5 4/3 0 1; Ctrl-D ends the input");
            }
            buffered(Box::new(io::stdin()))
        }
        None => Box::new(Cursor::new(words.join(" "))),
    };
    // A goal that is a board settles the size.
    let goal_size = match shape.goal()? {
        Goal::Board(goal) => Some(goal.size()),
        _ => None,
    };
    Ok(BoardReader::new(source, shape.size.or(goal_size)))
}

pub fn only_problem(reader: Reader, shape: &Shape) -> Result<Problem> {
    Ok(only_labelled_problem(reader, shape)?.1)
}

fn only_labelled_problem(mut reader: Reader, shape: &Shape) -> Result<(Option<String>, Problem)> {
    let mut next = || -> Result<_> {
        let Some(entry) = reader.next() else { return Ok(None) };
        let Entry { line, label, board } = entry.context("cannot read the input")?;
        Ok(Some((label, board.with_context(|| format!("line {line}"))?)))
    };
    let (label, board) = next()?.ok_or(ParseError::NoBoard)?;
    if next()?.is_some() {
        bail!(ParseError::SeveralBoards);
    }
    Ok((label, problem(board, &shape.goal()?)?))
}

/// A board that cannot reach its goal.
#[derive(Debug, thiserror::Error)]
#[error("unsolvable: {0}")]
pub struct Unsolvable(String);

/// Fails with [`Unsolvable`] where that is the cause.
pub fn problem(board: Board, goal: &Goal) -> Result<Problem> {
    Problem::new(board, goal).map_err(|error| match &error {
        ProblemError::Unsolvable { reachable } if reachable.is_empty() => {
            Unsolvable(error.to_string()).into()
        }
        ProblemError::Unsolvable { reachable } => {
            let goals: Vec<_> = reachable.iter().map(|goal| format!("--goal {goal}")).collect();
            Unsolvable(format!("{error}; it can be solved with {}", goals.join(" or "))).into()
        }
        ProblemError::SizeMismatch(_) => error.into(),
    })
}
