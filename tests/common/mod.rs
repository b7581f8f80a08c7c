//! Runs the real binary, away from the user's own tables.

#![allow(dead_code, reason = "each test program uses its own part of this module")]

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;

use tempfile::TempDir;

/// A scratch working directory. Its `tables` directory is the binary's `FIFTEEN_PDB_DIR`.
pub struct Sandbox(TempDir);

/// What a finished command left behind.
#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(TempDir::new().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// The binary with its three streams piped, for tests that talk to it while it runs.
    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_fifteen"));
        command.args(args);
        command
    }

    /// Any program, in the same surroundings.
    pub fn program(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.path());
        command.env("FIFTEEN_PDB_DIR", self.path().join("tables"));
        command.env("XDG_CACHE_HOME", self.path().join("cache"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// A shell script, in which `"$FIFTEEN"` is the binary.
    pub fn shell(&self, script: &str) -> Command {
        let mut command = self.program("sh");
        command.args(["-c", script]).env("FIFTEEN", env!("CARGO_BIN_EXE_fifteen"));
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.run_with_input(args, "")
    }

    pub fn run_with_input(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        Run::of(&mut self.command(args), input)
    }
}

impl Run {
    /// Runs a [`Sandbox::command`] to its end.
    pub fn of(command: &mut Command, input: impl AsRef<[u8]>) -> Run {
        let mut child = command.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
        let output = thread::scope(|scope| {
            // The write fails if the command ends without reading it all, which it is free to do.
            scope.spawn(move || stdin.write_all(input));
            child.wait_with_output().unwrap()
        });
        Run {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// The standard output of a command that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.code, Some(0), "{self:#?}");
        self.stdout
    }

    /// Checks the exit status, and that standard error has `message` in it.
    #[track_caller]
    pub fn fails(self, code: i32, message: &str) -> Run {
        assert!(self.code == Some(code) && self.stderr.contains(message), "{message}: {self:#?}");
        self
    }
}
