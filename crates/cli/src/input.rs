//! Where boards come from, and what is said of those that cannot be solved.

use std::fs::File;
use std::io::{self, Cursor, IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use fifteen_puzzle::{
    Board, BoardReader, Entry, Goal, InputFormat, ParseError, Problem, ProblemError,
};

use crate::args::{Shape, one_of};
use crate::exit::Unsolvable;
use crate::format::Origin;

pub type Reader = BoardReader<Box<dyn Read + Send>>;

#[derive(clap::Args)]
pub struct Boards {
    /// A board, such as '8 6 7/2 5 4/3 0 1' [default: read standard input]
    #[arg(value_name = "BOARD", conflicts_with = "input")]
    words: Vec<String>,
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    pub shape: Shape,
}

impl Boards {
    pub fn reader(&self) -> Result<Reader> {
        self.source.reader(&self.words, &self.shape)
    }

    /// The problem of a command that takes just one.
    pub fn problem(&self) -> Result<Problem> {
        Ok(self.labelled_problem()?.1)
    }

    /// The same, with its label.
    pub fn labelled_problem(&self) -> Result<(Option<String>, Problem)> {
        let (origin, problem) = only_problem(self.reader()?, &self.shape)?;
        Ok((origin.label, problem))
    }
}

#[derive(clap::Args)]
pub struct Source {
    /// Read from this file
    #[arg(long, short, value_name = "FILE")]
    pub input: Option<PathBuf>,
    /// How the input is written
    #[arg(long, value_name = "FORMAT", default_value = "auto")]
    #[arg(value_parser = one_of(&InputFormat::ALL, InputFormat::name))]
    input_format: InputFormat,
}

impl Source {
    /// Reads the file, or else the boards in `words`, or else standard input.
    pub fn reader(&self, words: &[String], shape: &Shape) -> Result<Reader> {
        // A goal that is a board settles the size.
        let size = match shape.goal()? {
            Goal::Board(goal) => Some(goal.size()),
            _ => shape.size,
        };
        let reader = match self.input.as_ref().filter(|path| path.as_os_str() != "-") {
            Some(path) => File::open(path)
                .and_then(|file| stream::of_file(file, size))
                .with_context(|| format!("cannot read {}", path.display()))?,
            None if words.is_empty() || words == ["-"] => {
                if io::stdin().is_terminal() {
                    crate::exit::tell(
                        "type a board, such as 8 6 7/2 5 4/3 0 1; Ctrl-D ends the input",
                    );
                }
                stream::of_stdin(size).context("cannot read the input")?
            }
            None => Reader::new(Box::new(Cursor::new(text_of(words)?)), size).with_poll(|_| true),
        };
        Ok(reader.with_format(self.input_format))
    }
}

/// Arguments are the pieces of one board that a shell has split, unless each is long enough to be
/// a board or a row. Then each gets a line.
fn text_of(words: &[String]) -> Result<String> {
    for word in words {
        let has_extension = Path::new(word).extension().and_then(|extension| extension.to_str());
        let is_like_file =
            has_extension.is_some_and(|it| it.chars().all(char::is_alphabetic) && it.len() > 1);
        let is_file = (is_like_file || Path::new(word).is_file()) && word.parse::<Board>().is_err();
        ensure!(
            !is_file || words.join(" ").parse::<Board>().is_ok(),
            "`{word}` is not a board: to read a file, write --input {word}"
        );
    }
    let is_whole = |word: &String| {
        word.len() >= "1 2/3 0".len()
            && (word.matches(char::is_numeric).count() > word.matches(char::is_alphabetic).count()
                || word.parse::<Board>().is_ok())
    };
    Ok(words.join(if words.iter().all(is_whole) { "\n" } else { " " }))
}

/// Readers that can tell whether the sender of the input is waiting for an answer.
#[cfg(unix)]
mod stream {
    use std::os::fd::AsFd;
    use std::{fs::File, io};

    use fifteen_puzzle::Size;
    use rustix::event::{PollFd, PollFlags, poll};

    use super::Reader;

    pub fn of_file(file: File, size: Option<Size>) -> io::Result<Reader> {
        Ok(Reader::new(Box::new(file.try_clone()?), size).with_poll(move |patience| {
            let timeout = patience.try_into().unwrap_or_default();
            let mut watched = [PollFd::new(&file, PollFlags::IN)];
            // A signal must not pass for input, or the read that follows would wait for ever.
            rustix::io::retry_on_intr(|| poll(&mut watched, Some(&timeout))) != Ok(0)
        }))
    }

    /// Bypasses the buffer of `io::stdin`, which a poll would not see.
    pub fn of_stdin(size: Option<Size>) -> io::Result<Reader> {
        of_file(io::stdin().as_fd().try_clone_to_owned()?.into(), size)
    }
}

/// Without `poll`, anything but a regular file may block after every read.
#[cfg(windows)]
mod stream {
    use std::os::windows::io::AsHandle;
    use std::{fs::File, io};

    use fifteen_puzzle::Size;

    use super::Reader;

    pub fn of_file(file: File, size: Option<Size>) -> io::Result<Reader> {
        let is_regular =
            file.metadata().is_ok_and(|metadata| metadata.len() > 0 && metadata.is_file());
        Ok(Reader::new(Box::new(file), size).with_poll(move |_| is_regular))
    }

    pub fn of_stdin(size: Option<Size>) -> io::Result<Reader> {
        of_file(io::stdin().as_handle().try_clone_to_owned()?.into(), size)
    }
}

/// The label and the problem of an input that must have just one board.
pub fn only_problem(mut reader: Reader, shape: &Shape) -> Result<(Origin, Problem)> {
    let mut next = || -> Result<_> {
        let Some(entry) = reader.next() else { return Ok(None) };
        let Entry { line, label, board, goal } = entry.context("cannot read the input")?;
        Ok(Some((Origin { line, label }, board.with_context(|| format!("line {line}"))?, goal)))
    };
    let (origin, board, own_goal) = next()?.ok_or(ParseError::NoBoard)?;
    if next()?.is_some() {
        bail!(ParseError::SeveralBoards);
    }
    Ok((origin, problem(Ok(board), own_goal, &shape.goal()?)?))
}

/// The problem of an entry, whose own goal comes before the command's `goal`. Fails with
/// [`Unsolvable`] where that is the cause.
pub fn problem(
    board: Result<Board, ParseError>,
    own_goal: Option<Goal>,
    goal: &Goal,
) -> Result<Problem> {
    Problem::new(board?, own_goal.as_ref().unwrap_or(goal)).map_err(|error| match &error {
        ProblemError::Unsolvable { reachable } if reachable.is_empty() || own_goal.is_some() => {
            Unsolvable(error.to_string()).into()
        }
        ProblemError::Unsolvable { reachable } => {
            let goals: Vec<_> = reachable.iter().map(|goal| format!("--goal {goal}")).collect();
            let goals = goals.join(" or ");
            Unsolvable(format!("{error}; if another goal was meant, it can be solved with {goals}"))
                .into()
        }
        ProblemError::SizeMismatch(_) => error.into(),
    })
}
