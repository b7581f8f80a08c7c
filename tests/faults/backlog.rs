//! Makes sure that finished answers wait behind a slow board, however the threads are scheduled.

use std::io::Write;
use std::process::Child;

/// At least this many of the backlog's boards are finished once it has been sent.
pub const SURELY_FINISHED: usize = 200;

/// Sends 2,000 copies of an easy board, padded to 2 MB. A pipe holds at most half of that, and
/// `solve` reads only a few hundred boards ahead of those that it has finished.
pub fn send_backlog(solve: &mut Child, board: &str) {
    let lines = format!("{board:1000}\n").repeat(2000);
    solve.stdin.as_mut().unwrap().write_all(lines.as_bytes()).unwrap();
}
