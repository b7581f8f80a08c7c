//! The ways in which the process ends.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{LazyLock, Once, PoisonError, RwLock};
use std::{process, thread};

use fifteen_solver::Cancel;

/// The exit statuses, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Success,
    /// A board is unsolvable or hit a limit, or a check failed.
    Unsolved,
    /// Bad input, usage or tables.
    Fault,
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub fn tell(message: impl Display) {
    let _ = writeln!(io::stderr(), "fifteen: {message}");
}

/// Ends the process at once, from any thread: another may be waiting for input for ever.
pub fn fail(error: &anyhow::Error) -> ! {
    let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
    if kind == Some(io::ErrorKind::BrokenPipe) {
        process::exit(Exit::Success as i32);
    }
    tell(format_args!("{error:#}"));
    let unsolved = error.is::<crate::input::Unsolvable>()
        || matches!(error.downcast_ref(), Some(fifteen_solver::Error::Stopped { .. }));
    process::exit(if unsolved { Exit::Unsolved } else { Exit::Fault } as i32)
}

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::default);
static REPORTING: RwLock<()> = RwLock::new(());

/// The switch that Ctrl-C throws from now on. A second Ctrl-C ends the process at once.
pub fn interruption() -> &'static Cancel {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        let _without_it_ctrl_c_still_kills = ctrlc::set_handler(|| {
            if CANCEL.is_cancelled() {
                process::exit(Exit::Unsolved as i32);
            }
            CANCEL.cancel();
            thread::spawn(|| {
                let _reported = REPORTING.write();
                process::exit(Exit::Unsolved as i32)
            });
        });
    });
    &CANCEL
}

/// Until the result is dropped, Ctrl-C waits for the caller to notice it and report.
pub fn delay_interruption() -> impl Sized {
    REPORTING.read().unwrap_or_else(PoisonError::into_inner)
}

/// Whether Ctrl-C has been pressed.
pub fn is_interrupted() -> bool {
    CANCEL.is_cancelled()
}

/// For a command that is one piece of work: Ctrl-C throws the switch, and the command ends itself.
pub fn finish_on_interruption() -> &'static Cancel {
    std::mem::forget(delay_interruption());
    interruption()
}
