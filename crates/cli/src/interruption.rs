//! Ctrl-C, SIGTERM and SIGHUP.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{LazyLock, Once, PoisonError, RwLock};
use std::thread;
use std::time::{Duration, Instant};

use fifteen_solver::Cancel;

use crate::exit::{Exit, end, tell};

/// A second signal this soon is the same request: `timeout` sends one to the process and one to
/// its group, and a closing terminal's comes from both the kernel and the shell.
const SAME_INTERRUPTION: Duration = Duration::from_millis(500);
/// How long [`finish_soon_on_interruption`] gives a command to tidy up.
const TIME_TO_TIDY_UP: Duration = Duration::from_millis(500);

static CANCEL: LazyLock<Cancel> = LazyLock::new(Cancel::default);
static REPORTING: RwLock<()> = RwLock::new(());
static FINISH_SOON: AtomicBool = AtomicBool::new(false);

/// The switch that an interruption throws from now on: Ctrl-C, SIGTERM or SIGHUP.
/// A second one ends the process at once.
pub fn switch() -> &'static Cancel {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        let mut first: Option<Instant> = None;
        signals::handle(move || match first {
            None => {
                first = Some(Instant::now());
                CANCEL.cancel();
                // On another thread if one can start, so that this one hears the next signal.
                if thread::Builder::new().spawn(exit_once_reported).is_err() {
                    exit_once_reported();
                }
            }
            Some(first) if first.elapsed() < SAME_INTERRUPTION => {}
            Some(_) => end(Exit::Unsolved),
        });
    });
    &CANCEL
}

fn exit_once_reported() {
    if FINISH_SOON.load(Relaxed) {
        thread::sleep(TIME_TO_TIDY_UP);
        interrupted();
    }
    let _reported = REPORTING.write();
    end(Exit::Unsolved)
}

/// Until the result is dropped, an interruption waits for the caller to notice it and report.
pub fn delay_interruption() -> impl Sized {
    REPORTING.read().unwrap_or_else(PoisonError::into_inner)
}

/// Whether the process has been interrupted.
pub fn is_interrupted() -> bool {
    CANCEL.is_cancelled()
}

/// For a command that is one piece of work: an interruption throws the switch, and the command ends itself.
pub fn finish_on_interruption() -> &'static Cancel {
    std::mem::forget(delay_interruption());
    switch()
}

/// For a command that is safe to end anywhere, and may be blocked on a pipe or deep in a long step:
/// an interruption throws the switch, and ends the process unless the command soon does.
pub fn finish_soon_on_interruption() {
    FINISH_SOON.store(true, Relaxed);
    switch();
}

/// Ends a command that was interrupted and has no result to report.
pub fn interrupted() -> ! {
    tell("interrupted");
    end(Exit::Unsolved)
}

#[cfg(unix)]
#[allow(unsafe_code)]
mod signals {
    use std::{mem, ptr};

    /// Calls `handler` on a thread of its own for each signal. `ctrlc` does that, but it takes over
    /// a SIGHUP that `nohup` has set to be ignored, and swallows signals if its thread cannot start.
    pub fn handle(handler: impl FnMut() + Send + 'static) {
        const SIGNALS: [libc::c_int; 3] = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];
        // SAFETY: all zeros is a valid `sigaction` and `sigset_t`, and each action that is set is
        // one that the process had.
        unsafe {
            // A SIGHUP that comes before its action is settled must wait.
            let (mut hangup, mut mask) = (mem::zeroed(), mem::zeroed());
            libc::sigemptyset(&mut hangup);
            libc::sigaddset(&mut hangup, libc::SIGHUP);
            libc::pthread_sigmask(libc::SIG_BLOCK, &hangup, &mut mask);

            let mut earlier: [libc::sigaction; 3] = mem::zeroed();
            for (signal, action) in SIGNALS.into_iter().zip(&mut earlier) {
                libc::sigaction(signal, ptr::null(), action);
            }
            let failed = ctrlc::set_handler(handler).is_err();
            for (signal, action) in SIGNALS.into_iter().zip(&earlier) {
                if failed || (signal == libc::SIGHUP && action.sa_sigaction == libc::SIG_IGN) {
                    libc::sigaction(signal, action, ptr::null_mut());
                }
            }
            libc::pthread_sigmask(libc::SIG_SETMASK, &mask, ptr::null_mut());
        }
    }
}

#[cfg(not(unix))]
mod signals {
    pub fn handle(handler: impl FnMut() + Send + 'static) {
        let _without_it_ctrl_c_still_kills = ctrlc::set_handler(handler);
    }
}
