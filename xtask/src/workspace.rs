//! The checkout, and the binary built from it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is in the workspace")
}

pub fn cargo() -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(root());
    cargo
}

/// Runs a command that must succeed.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command.status().with_context(|| format!("cannot start {command:?}"))?;
    ensure!(status.success(), "{command:?} failed");
    Ok(())
}

/// The release binary.
pub struct Fifteen(PathBuf);

impl Fifteen {
    pub fn build() -> Result<Fifteen> {
        run(cargo().args(["build", "--release", "--package", "fifteen"]))?;
        // This program is in the same target directory, wherever that has been put.
        let xtask = env::current_exe()?;
        let target = xtask.ancestors().nth(2).context("xtask is not in a target directory")?;
        Ok(Fifteen(target.join("release/fifteen").with_extension(env::consts::EXE_EXTENSION)))
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(&self.0);
        command.args(arguments).env("FIFTEEN_PDB_DIR", root().join("pdb-data"));
        command
    }
}
