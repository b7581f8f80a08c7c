//! Clocks processes.

use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};

/// A program is not run again once its runs have taken this long.
const ENOUGH_SECONDS: f64 = 45.0;

pub struct Timed {
    pub wall: f64,
    /// The number after `seconds` on standard error.
    pub reported: Option<f64>,
    pub stdout: String,
}

pub fn time(command: &mut Command, input: Option<&Path>) -> Result<Timed> {
    command.stdin(input.map(File::open).transpose()?.map_or(Stdio::null(), Stdio::from));
    // A file, so that no reader of a pipe competes for the cores.
    let stdout = tempfile::NamedTempFile::new()?;
    command.stdout(stdout.reopen()?);
    let start = Instant::now();
    let output = command.output().with_context(|| format!("cannot start {command:?}"))?;
    let (wall, stderr) = (start.elapsed().as_secs_f64(), String::from_utf8_lossy(&output.stderr));
    ensure!(output.status.success(), "{command:?} failed: {stderr}");
    let reported = stderr.split_whitespace().skip_while(|&word| word != "seconds").nth(1);
    Ok(Timed {
        wall,
        reported: reported.and_then(|seconds| seconds.parse().ok()),
        stdout: std::fs::read_to_string(stdout)?,
    })
}

pub struct Samples {
    seconds: Vec<f64>,
    wanted: usize,
}

impl Samples {
    pub fn new(wanted: u32) -> Samples {
        Samples { seconds: Vec::new(), wanted: wanted as usize }
    }

    pub fn wants_more(&self) -> bool {
        self.seconds.len() < self.wanted && self.seconds.iter().sum::<f64>() < ENOUGH_SECONDS
    }

    pub fn add(&mut self, seconds: f64) {
        self.seconds.push(seconds);
    }

    pub fn median(mut self) -> Option<f64> {
        self.seconds.sort_by(f64::total_cmp);
        let count = self.seconds.len();
        Some((self.seconds.get(count / 2)? + self.seconds[(count - 1) / 2]) / 2.0)
    }
}

/// Drops a directory's files from the page cache.
#[cfg(target_os = "linux")]
pub fn evict(directory: &Path) -> Result<()> {
    for entry in directory.read_dir()? {
        rustix::fs::fadvise(File::open(entry?.path())?, 0, None, rustix::fs::Advice::DontNeed)?;
    }
    Ok(())
}

#[cfg(not(target_os = "linux"))]
pub fn evict(_directory: &Path) -> Result<()> {
    anyhow::bail!("only on Linux can this empty the page cache; leave it out with --only")
}
