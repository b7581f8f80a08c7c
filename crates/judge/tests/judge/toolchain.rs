//! Compiles and runs emitted programs. Shared with the benchmarks.

use std::fs::{self, File};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use fifteen_judge::{Judge, Language, Style};
use tempfile::TempDir;

/// A compiler with the options of a judge, and with warnings made errors.
#[derive(Clone, Copy, Debug)]
pub struct Compiler<'a> {
    pub language: Language,
    pub command: &'a str,
    pub options: &'a [&'a str],
}

pub const RUST_2018: Compiler =
    Compiler { language: Language::Rust, command: "rustc", options: &["--edition=2018"] };
pub const CPP_98: Compiler =
    Compiler { language: Language::C, command: "c++", options: &["-std=c++98", "-xc++"] };

pub struct Program(TempDir);

impl Compiler<'_> {
    pub fn compile(&self, judge: &Judge, style: Style) -> Program {
        let program = self.compile_source(&judge.emit(self.language, style).unwrap());
        program.unwrap_or_else(|messages| panic!("{} {style:?} {self:?}\n{messages}", judge.id))
    }

    /// The program, or the compiler's messages.
    pub fn compile_source(&self, source: &str) -> Result<Program, String> {
        let (file, options) = match self.language {
            Language::Rust => ("main.rs", &["-O", "-Dwarnings"][..]),
            Language::C => ("main.c", &["-O2", "-Wall", "-Wextra", "-pedantic", "-Werror"][..]),
        };
        let directory = tempfile::tempdir().unwrap();
        fs::write(directory.path().join(file), source).unwrap();
        let output = Command::new(self.command)
            .args(self.options)
            .args(options)
            .arg(directory.path().join(file))
            .arg("-o")
            .arg(directory.path().join("main"))
            .output()
            .unwrap_or_else(|error| panic!("cannot run {}: {error}", self.command));
        let messages = String::from_utf8_lossy(&output.stderr);
        let is_clean = output.status.success() && messages.is_empty();
        if is_clean { Ok(Program(directory)) } else { Err(messages.into_owned()) }
    }
}

impl Program {
    /// The output, and how long the whole process took. On Linux, the process must also keep to
    /// the judges' limit on memory if `limited`, which costs the start of a shell.
    pub fn run(&self, input: &str, limited: bool) -> (String, Duration) {
        let (output, time) = self.try_run(input, limited);
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?} for\n{input}");
        (String::from_utf8(output.stdout).unwrap(), time)
    }

    /// The same, for a run that may fail.
    pub fn try_run(&self, input: &str, limited: bool) -> (Output, Duration) {
        let (program, input_file) = (self.0.path().join("main"), self.0.path().join("input"));
        fs::write(&input_file, input).unwrap();
        let mut command = Command::new(&program);
        if limited && cfg!(target_os = "linux") {
            command = Command::new("sh");
            command.args(["-c", "ulimit -v 32000 && exec \"$0\""]).arg(&program);
        }
        command.stdin(File::open(input_file).unwrap());
        let start = Instant::now();
        let output = command.output().unwrap();
        (output, start.elapsed())
    }
}

/// Korf's 100 as an input of UVa 10181, turned half round to put the blank last, and their optima.
pub fn korf100() -> (String, Vec<usize>) {
    let mut input = String::from("100\n");
    for instance in fifteen_solver::korf100::instances() {
        let tiles = instance.problem.start().tiles().iter().rev();
        input.extend(tiles.map(|tile| format!("{} ", (16 - tile) % 16)));
        input.push('\n');
    }
    (input, fifteen_solver::korf100::instances().map(|instance| instance.length).collect())
}
