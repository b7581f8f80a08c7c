//! Makes, inspects and spoils table directories.

use std::fs;
use std::path::{Path, PathBuf};

use twox_hash::XxHash3_64;

use crate::common::Sandbox;

pub const BOARD: &str = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";
pub const BUILD: &[&str] = &["pdb", "build", "--preset", "5-5-5"];
pub const SOLVE: &[&str] = &["solve", "--preset", "5-5-5", "--format", "length", BOARD];

pub fn with_tables() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(BUILD).success();
    sandbox
}

pub fn files(sandbox: &Sandbox, directory: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(sandbox.path().join(directory)).into_iter().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

pub fn tables(sandbox: &Sandbox, directory: &str) -> Vec<PathBuf> {
    files(sandbox, directory)
        .into_iter()
        .filter(|path| path.extension() == Some("pdb".as_ref()))
        .collect()
}

/// Checks that the directory holds only sound tables, with their stamps, records and the lock.
#[track_caller]
pub fn assert_tidy(sandbox: &Sandbox, directory: &str) {
    let tables = tables(sandbox, directory);
    for path in files(sandbox, directory) {
        let is_record = path.extension() == Some("partition".as_ref());
        let is_table_or_stamp = tables.contains(&path.with_extension("pdb"));
        assert!(path.ends_with(".lock") || is_record || is_table_or_stamp, "{path:?} is left over");
    }
    if !tables.is_empty() {
        // Packing checks every checksum and pin, and is far quicker than verifying.
        sandbox.run(&["pdb", "pack", "checked", "--pdb-dir", directory]).success();
    }
}

/// Replaces a file, read-only or not.
pub fn replace(path: &Path, bytes: &[u8]) {
    fs::remove_file(path).unwrap();
    fs::write(path, bytes).unwrap();
}

/// A table with one wrong entry and a checksum that fits, as a memory fault in a build would leave.
pub fn miscomputed(path: &Path) -> Vec<u8> {
    let mut file = fs::read(path).unwrap();
    let rows = u32::from_le_bytes(file[20..24].try_into().unwrap()) as usize;
    let last_line = file.len() - 8 * ((rows + 95) / 64);
    file[last_line] ^= 1;
    file[24..32].fill(0);
    let checksum = XxHash3_64::oneshot_with_seed(XxHash3_64::oneshot(&file[..32]), &file[32..]);
    file[24..32].copy_from_slice(&checksum.to_le_bytes());
    file
}

/// A partition whose largest table is in no preset, and so has no pinned checksum.
pub const BUILD_CUSTOM: &[&str] = &["pdb", "build", "--size", "3x3", "--partition", "1,2,3,4,5,6"];
pub const SOLVE_3X3: &[&str] = &["solve", "--format", "length", "8 6 7/2 5 4/3 0 1"];

pub fn largest_table(sandbox: &Sandbox) -> PathBuf {
    let length = |path: &PathBuf| path.metadata().unwrap().len();
    tables(sandbox, "tables").into_iter().max_by_key(length).unwrap()
}
