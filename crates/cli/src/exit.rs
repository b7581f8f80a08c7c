//! The ways in which the process ends.

use std::fmt::Display;
use std::io::{self, Write};
use std::{panic, process};

use crate::keyboard::restore_terminal;

/// The exit statuses, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
    /// A board is unsolvable or hit a limit, or a check failed.
    Unsolved,
    /// Bad input, usage or tables.
    Fault,
}

/// A board that cannot reach its goal.
#[derive(Debug, thiserror::Error)]
#[error("unsolvable: {0}")]
pub struct Unsolvable(pub String);

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "fifteen: {message}");
}

/// No destructor runs after this, so it sees to the terminal itself.
pub fn end(exit: Exit) -> ! {
    restore_terminal();
    process::exit(exit as i32)
}

/// Ends the process at once, from any thread: another may be waiting for input for ever.
pub fn fail(error: &anyhow::Error) -> ! {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    if kind == Some(io::ErrorKind::BrokenPipe) {
        end(Exit::Success);
    }
    tell(format_args!("{error:#}"));
    let unsolved = error.is::<Unsolvable>()
        || matches!(error.downcast_ref(), Some(fifteen_solver::Error::Stopped { .. }));
    end(if unsolved { Exit::Unsolved } else { Exit::Fault })
}

/// The other threads would wait for ever for the answers of one that has panicked.
pub fn end_on_panic() {
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        report(info);
        end(Exit::Fault)
    }));
}
