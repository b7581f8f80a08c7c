//! `cargo xtask check-install`: what a user gets, from the last commit and with no checkout.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::workspace::{cargo, root, run};

const LIBRARIES: [&str; 7] = ["puzzle", "pdb", "store", "search", "solver", "classroom", "judge"];

pub fn check() -> Result<()> {
    let scratch = TempDir::new()?;
    let (scratch, version) = (scratch.path(), env!("CARGO_PKG_VERSION"));
    // Outside the checkout, none of its configuration applies. The three builds share dependencies.
    let outside = |arguments: &[&str]| {
        let mut command = cargo();
        command
            .args(arguments)
            .current_dir(scratch)
            .env("CARGO_TARGET_DIR", scratch.join("target"));
        command
    };

    let repository = format!("file://{}", root().display());
    run(&mut outside(&[
        "install",
        "--locked",
        "--root",
        "from-git",
        "--git",
        &repository,
        "fifteen",
    ]))?;
    try_binary(&scratch.join("from-git"))?;

    let manifest = root().join("Cargo.toml");
    run(outside(&[
        "package",
        "--workspace",
        "--exclude",
        "xtask",
        "--no-verify",
        "--manifest-path",
    ])
    .arg(manifest))?;
    // The libraries are not in a registry yet, so each is patched to its unpacked package.
    let mut patches = "[patch.crates-io]\n".to_owned();
    for name in LIBRARIES
        .map(|library| format!("fifteen-{library}"))
        .into_iter()
        .chain(["fifteen".to_owned()])
    {
        run(Command::new("tar")
            .args(["-xzf", &format!("target/package/{name}-{version}.crate")])
            .current_dir(scratch))?;
        if name != "fifteen" {
            patches += &format!("{name} = {{ path = '{name}-{version}' }}\n");
        }
    }
    fs::create_dir(scratch.join(".cargo"))?;
    fs::write(scratch.join(".cargo/config.toml"), patches)?;
    run(&mut outside(&[
        "install",
        "--root",
        "from-packages",
        "--path",
        &format!("fifteen-{version}"),
    ]))?;
    try_binary(&scratch.join("from-packages"))?;

    fs::remove_dir_all(scratch.join(".cargo"))?;
    write_library_user(&scratch.join("user"), &repository)?;
    let output = outside(&["run", "--release", "--manifest-path", "user/Cargo.toml"])
        .stderr(Stdio::inherit())
        .output()?;
    let printed = String::from_utf8_lossy(&output.stdout);
    ensure!(
        output.status.success() && printed.starts_with("52 moves"),
        "the library's example printed: {printed}"
    );
    println!("Both installs and the library's example work.");
    Ok(())
}

fn try_binary(prefix: &Path) -> Result<()> {
    let fifteen = |arguments: &[&str]| {
        let mut command = Command::new(prefix.join("bin/fifteen"));
        command.args(arguments).current_dir(prefix).env("FIFTEEN_PDB_DIR", "tables");
        command
    };
    run(&mut fifteen(&["pdb", "build"]))?;
    run(fifteen(&["korf100"]).stdout(Stdio::null()))?;
    run(fifteen(&["judge", "emit", "aoj-alds1-13-c"])
        .stdout(fs::File::create(prefix.join("main.rs"))?))?;
    run(Command::new("rustc").args(["-O", "--edition", "2021", "main.rs"]).current_dir(prefix))?;
    Ok(fs::remove_dir_all(prefix.join("tables"))?)
}

/// A project made of the first manifest and the first program in `docs/library.md`.
fn write_library_user(project: &Path, repository: &str) -> Result<()> {
    let page = fs::read_to_string(root().join("docs/library.md"))?;
    let block = |language: &str| {
        let after_fence = page.split_once(&format!("```{language}\n")).map(|parts| parts.1);
        after_fence
            .and_then(|text| text.split("```").next())
            .with_context(|| format!("docs/library.md has no {language} block"))
    };
    let package = "[package]\nname = 'user'\nversion = '0.1.0'\nedition = '2024'\n\n";
    fs::create_dir_all(project.join("src"))?;
    fs::write(
        project.join("Cargo.toml"),
        package.to_owned() + &block("toml")?.replace("REPOSITORY_URL", repository),
    )?;
    Ok(fs::write(project.join("src/main.rs"), block("rust")?)?)
}
