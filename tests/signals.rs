//! Ctrl-C, SIGTERM and SIGHUP all end a command with what it has, and with status 1.
#![cfg(unix)]

#[path = "faults/backlog.rs"]
mod backlog;
mod common;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use backlog::{SURELY_FINISHED, send_backlog};
use common::Sandbox;

const SIGNALS: [&str; 3] = ["INT", "TERM", "HUP"];
const EASY: &str = "1 2 3/4 5 6/7 0 8";
const BUILD: &[&str] = &["pdb", "build", "--preset", "5-5-5"];

/// A command that is running. Its standard input stays open unless a test closes it.
struct Running(Child);

impl Running {
    /// The command hears SIGHUP even if the tests themselves run under `nohup`.
    #[allow(unsafe_code)]
    fn start(command: &mut Command) -> Running {
        // SAFETY: `signal` is async-signal-safe.
        unsafe {
            command.pre_exec(|| {
                libc::signal(libc::SIGHUP, libc::SIG_DFL);
                Ok(())
            });
        }
        Running(command.spawn().unwrap())
    }

    fn await_message(&mut self, expected: &str) {
        let mut line = String::new();
        BufReader::new(self.0.stderr.as_mut().unwrap()).read_line(&mut line).unwrap();
        assert!(line.contains(expected), "{line}");
    }

    fn send(&self, signal: &str) {
        let mut kill = Command::new("kill");
        assert!(kill.args(["-s", signal, &self.0.id().to_string()]).status().unwrap().success());
    }

    fn status(&mut self) -> Option<i32> {
        let _open_to_the_end = self.0.stdin.take();
        self.0.wait().unwrap().code()
    }

    fn output(&mut self) -> String {
        std::io::read_to_string(self.0.stdout.as_mut().unwrap()).unwrap()
    }
}

/// A failed test leaves no search running.
impl Drop for Running {
    fn drop(&mut self) {
        let _it_may_have_ended = self.0.kill();
    }
}

/// Answers wait behind a hopeless board, for their turn to be written.
fn solve_behind_a_hopeless_board(sandbox: &Sandbox) -> Running {
    let hopeless = sandbox.run(&["scramble", "--size", "8x8", "--seed", "1"]).success();
    let mut command = sandbox.command(&["solve", "--format", "json", "--threads", "2"]);
    let mut solve = Running::start(&mut command);
    // In one write, so that a second thread starts while the first has the hopeless board.
    let boards = format!("{hopeless}{EASY}\n{EASY}\n");
    solve.0.stdin.as_mut().unwrap().write_all(boards.as_bytes()).unwrap();
    send_backlog(&mut solve.0, EASY);
    solve
}

#[track_caller]
fn assert_reports_all(mut solve: Running) {
    let output = solve.output();
    let record = |line| serde_json::from_str::<serde_json::Value>(line).unwrap();
    let records: Vec<_> = output.lines().map(record).collect();
    assert_eq!(solve.status(), Some(1));
    assert!(records.iter().zip(1..).all(|(record, line)| record["line"] == line), "{output}");
    let solved = records.iter().filter(|record| record["length"] == 1).count();
    assert!(solved >= SURELY_FINISHED, "{output}");
    assert!(records[0]["status"] == "limit" && records[0]["lower_bound"].as_u64() > Some(200));
}

#[test]
fn each_signal_keeps_the_finished_answers_and_the_proven_bound() {
    for signal in SIGNALS {
        let solve = solve_behind_a_hopeless_board(&Sandbox::new());
        solve.send(signal);
        assert_reports_all(solve);
    }
}

/// `timeout` signals the process, and then its group.
#[test]
fn two_signals_at_once_are_one_interruption() {
    let sandbox = Sandbox::new();
    let solve = solve_behind_a_hopeless_board(&sandbox);
    // A stopped process gets both when it continues, however far apart they were sent.
    for signal in ["STOP", "TERM", "HUP", "CONT"] {
        solve.send(signal);
    }
    assert_reports_all(solve);
}

fn hold_the_lock(sandbox: &Sandbox) -> File {
    fs::create_dir_all(sandbox.path().join("tables")).unwrap();
    let lock = File::create(sandbox.path().join("tables/.lock")).unwrap();
    lock.lock().unwrap();
    lock
}

#[test]
fn waiting_for_the_lock_says_so_and_can_be_interrupted() {
    let sandbox = Sandbox::new();
    let _lock = hold_the_lock(&sandbox);
    for command in [BUILD, &["pdb", "unpack", "-"]] {
        for signal in SIGNALS {
            let mut waiting = Running::start(&mut sandbox.command(command));
            waiting.await_message("waiting for another process");
            waiting.send(signal);
            assert_eq!(waiting.status(), Some(1));
        }
    }
}

#[test]
fn a_hangup_stays_ignored_under_nohup() {
    let sandbox = Sandbox::new();
    let lock = hold_the_lock(&sandbox);
    let mut nohup = sandbox.program("nohup");
    let mut build = Running::start(nohup.arg(env!("CARGO_BIN_EXE_fifteen")).args(BUILD));
    build.await_message("waiting for another process");
    build.send("HUP");
    drop(lock);
    assert_eq!(build.status(), Some(0));
}

/// The set has many tables, so it does not matter if the signal comes after the first few.
#[test]
fn an_interrupted_build_exits_with_1_and_leaves_only_whole_tables() {
    for signal in SIGNALS {
        let sandbox = Sandbox::new();
        let args = ["pdb", "build", "--size", "5x5", "--preset", "6-mix", "--threads", "1"];
        let mut build = Running::start(&mut sandbox.command(&args));
        while !sandbox.path().join("tables/.lock").exists() {
            assert!(build.0.try_wait().unwrap().is_none());
            std::thread::sleep(Duration::from_millis(1));
        }
        build.send(signal);
        assert_eq!(build.status(), Some(1));
        let list = sandbox.run(&["pdb", "list", "--size", "5x5"]).success();
        assert!(list.lines().any(|line| line.split_whitespace().eq(["6-mix", "not", "built"])));
        if !list.starts_with("0 tables") {
            sandbox.run(&["pdb", "pack", "checked"]).success();
        }
    }
}

/// The archive is larger than a pipe holds, so each is caught in mid-stream.
#[test]
fn a_pack_or_unpack_that_is_blocked_on_a_pipe_can_be_interrupted() {
    let sandbox = Sandbox::new();
    sandbox.run(&["pdb", "build", "--preset", "6-6-3"]).success();
    let mut pack = Running::start(sandbox.command(&["pdb", "pack", "-"]).stdin(Stdio::null()));
    let mut unpack =
        Running::start(&mut sandbox.command(&["pdb", "unpack", "-", "--pdb-dir", "copy"]));
    let mut start = vec![0; 2_000_000];
    pack.0.stdout.as_mut().unwrap().read_exact(&mut start).unwrap();
    unpack.0.stdin.as_mut().unwrap().write_all(&start).unwrap();
    for command in [&mut unpack, &mut pack] {
        command.send("TERM");
        assert_eq!(command.status(), Some(1));
    }
}
