//! `--animate` on a pseudo-terminal.
#![cfg(target_os = "linux")]

mod common;

use std::fs::File;
use std::io::{Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Stdio};

use common::Sandbox;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{self, Pid, Signal};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::tcgetattr;

/// It takes 31 moves, which is 8 seconds unless a key is pressed.
const LONG: &str = "8 6 7/2 5 4/3 0 1";
const ONE_MOVE: &str = "1 2/0 3";
const RIGHT: &str = "\x1b[C";
const LEFT: &str = "\x1b[D";
const HOME: &str = "\x1b[H";
const END: &str = "\x1b[F";
const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";

/// The command, on a terminal of its own.
struct Session {
    child: Child,
    /// The side of the keyboard and the screen.
    terminal: File,
    /// The command's side.
    device: File,
    usual_mode: String,
    unread: String,
    _sandbox: Sandbox,
}

impl Session {
    /// `boards` come through a pipe. Without them, standard input is the terminal.
    #[allow(unsafe_code)]
    fn start(args: &[&str], boards: Option<&str>) -> Session {
        let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
        let terminal = File::from(pty::openpt(flags).unwrap());
        pty::unlockpt(&terminal).unwrap();
        let device = File::from(pty::ioctl_tiocgptpeer(&terminal, flags).unwrap());
        let usual_mode = format!("{:?}", tcgetattr(&device).unwrap());
        let copy = || device.try_clone().unwrap();

        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&["solve", "--animate", "--lexicographic"]);
        command.args(args).stdout(copy()).stderr(copy());
        command.stdin(if boards.is_some() { Stdio::piped() } else { copy().into() });
        let controlling = copy();
        // SAFETY: these are two bare system calls.
        unsafe {
            command.pre_exec(move || {
                process::setsid()?;
                Ok(process::ioctl_tiocsctty(&controlling)?)
            });
        }
        let mut child = command.spawn().unwrap();
        if let Some(boards) = boards {
            child.stdin.take().unwrap().write_all(boards.as_bytes()).unwrap();
        }
        Session { child, terminal, device, usual_mode, unread: String::new(), _sandbox: sandbox }
    }

    /// Reads up to the end of `expected`, and returns what came before it.
    #[track_caller]
    fn expect(&mut self, expected: &str) -> String {
        while !self.unread.contains(expected) {
            // Only a failure takes this long.
            let patience = Timespec { tv_sec: 60, tv_nsec: 0 };
            let ready = poll(&mut [PollFd::new(&self.terminal, PollFlags::IN)], Some(&patience));
            assert_eq!(ready, Ok(1), "no {expected:?} in {:?}", self.unread);
            let mut bytes = [0; 4096];
            let length = self.terminal.read(&mut bytes).unwrap();
            self.unread += &String::from_utf8_lossy(&bytes[..length]).replace('\r', "");
        }
        let (before, after) = self.unread.split_once(expected).unwrap();
        let before = before.to_owned();
        self.unread = after.to_owned();
        before
    }

    #[track_caller]
    fn press(&mut self, keys: &str, expected: &str) -> String {
        self.terminal.write_all(keys.as_bytes()).unwrap();
        self.expect(expected)
    }

    fn mode(&self) -> String {
        format!("{:?}", tcgetattr(&self.device).unwrap())
    }

    #[track_caller]
    fn assert_ends(mut self, code: i32) {
        assert_eq!(self.child.wait().unwrap().code(), Some(code));
        assert_eq!(self.mode(), self.usual_mode);
    }
}

/// A failed test leaves nothing paused for ever.
impl Drop for Session {
    fn drop(&mut self) {
        let _it_may_have_ended = self.child.kill();
    }
}

#[test]
fn keys_step_pause_and_change_speed_wherever_the_board_came_from() {
    for (args, boards) in [(&[LONG][..], None), (&[], Some(LONG))] {
        let mut session = Session::start(args, boards);
        session.expect("playing, 4 moves a second\nspace: pause");
        session.press(" ", "paused");
        let start = "8 6 7\n2 5 4\n3 . 1\nmove 0 of 31, next: slide 3 right\npaused";
        session.press(HOME, start);
        session.press(LEFT, start);
        session.press(RIGHT, "8 6 7\n2 5 4\n. 3 1\nmove 1 of 31");
        session.press("n", "move 2 of 31");
        session.press("b", "move 1 of 31");
        session.press(LEFT, start);
        session.press("--", "paused, 1 move a second");
        session.press(END, "1 2 3\n4 5 6\n7 8 .\nmove 31 of 31\npaused");
        session.press(RIGHT, "move 31 of 31\npaused");
        session.press(HOME, start);
        session.press("++++++++++ ", "playing, 256 moves a second");
        session.expect("move 31 of 31");
        session.assert_ends(0);
    }
}

#[test]
fn quitting_leaves_the_other_boards_answered_but_not_played() {
    let mut session = Session::start(&[], Some(&format!("{LONG}\n{LONG}\n{ONE_MOVE}\n")));
    session.expect("q: quit");
    session.press("q", "31 moves, optimal");
    assert!(!session.expect("1 move, optimal").contains("move 0"));
    session.assert_ends(0);
}

#[test]
fn an_interruption_restores_the_terminal() {
    for signal in [None, Some(Signal::TERM), Some(Signal::HUP)] {
        let mut session = Session::start(&[LONG], None);
        session.expect("q: quit");
        session.press(" ", "paused");
        assert_ne!(session.mode(), session.usual_mode);
        match signal {
            Some(signal) => process::kill_process(Pid::from_child(&session.child), signal).unwrap(),
            None => session.terminal.write_all(CTRL_C.as_bytes()).unwrap(),
        }
        session.assert_ends(1);
    }
}

#[test]
fn an_error_after_an_animation_finds_the_terminal_restored() {
    let boards = format!("{ONE_MOVE}\n{ONE_MOVE}\n");
    let mut session = Session::start(&["--svg", "out.svg"], Some(&boards));
    session.expect("--svg takes one board");
    session.assert_ends(2);
}

#[test]
fn boards_that_are_pasted_are_not_taken_for_keys() {
    let mut session = Session::start(&[], None);
    session.expect("type a board");
    let boards = format!("{ONE_MOVE}\n").repeat(5);
    session.press(&format!("{boards}{LONG}\n"), "move 0 of 1");
    assert_eq!(session.expect("move 0 of 31").matches("move 1 of 1").count(), 5);
    session.press(" ", "paused");
    session.press(END, "move 31 of 31");
    session.press("q", "move 31 of 31");
    while session.mode() != session.usual_mode {
        std::thread::yield_now();
    }
    session.terminal.write_all(CTRL_D.as_bytes()).unwrap();
    session.assert_ends(0);
}
