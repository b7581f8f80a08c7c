//! Damaged tables and archives, and builds that go wrong. Each ends in the right answer or a clear
//! error, and leaves nothing behind.

mod common;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;

use common::{Run, Sandbox};

const BOARD: &str = "15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2";
const BUILD: &[&str] = &["pdb", "build", "--preset", "5-5-5"];
const SOLVE: &[&str] = &["solve", "--preset", "5-5-5", "--format", "length", BOARD];

fn with_tables() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(BUILD).success();
    sandbox
}

fn files(sandbox: &Sandbox, directory: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(sandbox.path().join(directory)).into_iter().flatten();
    let mut files: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

fn tables(sandbox: &Sandbox, directory: &str) -> Vec<PathBuf> {
    files(sandbox, directory)
        .into_iter()
        .filter(|path| path.extension() == Some("pdb".as_ref()))
        .collect()
}

/// Checks that the directory holds only sound tables, with their stamps and the lock.
#[track_caller]
fn assert_tidy(sandbox: &Sandbox, directory: &str) {
    let tables = tables(sandbox, directory);
    for path in files(sandbox, directory) {
        assert!(
            path.ends_with(".lock") || tables.contains(&path.with_extension("pdb")),
            "{path:?} is left over"
        );
    }
    if !tables.is_empty() {
        sandbox.run(&["pdb", "verify", "--pdb-dir", directory]).success();
    }
}

#[test]
fn a_damaged_table_is_named_with_the_command_that_mends_it() {
    type Harm = fn(&mut Vec<u8>, Vec<u8>);
    let harms: [(Harm, &str); 6] = [
        (|table, _| table[100_000] ^= 16, "does not match its checksum"),
        (|table, _| table.truncate(4096), "has 4096 bytes instead of"),
        (|table, _| table.clear(), "is not a table file"),
        (
            |table, _| *table = b"some other file, which is longer than a header".to_vec(),
            "is not a table file",
        ),
        (|table, other| *table = other, "holds another table than its name says"),
        (|table, _| table[8] = 2, "has format version 2"),
    ];
    let sandbox = with_tables();
    let paths = tables(&sandbox, "tables");
    for (harm, cause) in harms {
        assert_eq!(sandbox.run(SOLVE).success(), "52\n");
        let sound: Vec<_> = paths.iter().map(|path| fs::read(path).unwrap()).collect();
        for (index, path) in paths.iter().enumerate() {
            let mut table = sound[index].clone();
            harm(&mut table, sound[(index + 1) % sound.len()].clone());
            fs::write(path, table).unwrap();
        }
        sandbox.run(&["pdb", "verify"]).fails(2, cause);
        let run = sandbox.run(&["solve", BOARD]).fails(2, cause);
        assert!(
            run.stdout.is_empty()
                && paths.iter().any(|path| run.stderr.contains(path.to_str().unwrap()))
        );
        let command = shlex::split(run.stderr.split_once("run: fifteen ").unwrap().1).unwrap();
        sandbox.run(&Vec::from_iter(command.iter().map(String::as_str))).success();
        assert!(paths.iter().zip(&sound).all(|(path, sound)| fs::read(path).unwrap() == *sound));
    }
}

#[test]
fn an_archive_carries_tables_and_partitions() {
    let sandbox = with_tables();
    sandbox.run(&["pdb", "build", "--size", "3x3", "--partition", "1,2,3/4,5,6"]).success();
    sandbox.run(&["pdb", "pack", "archive"]).success();
    sandbox.run(&["pdb", "unpack", "archive", "--pdb-dir", "copy"]).success();
    let contents = |directory| {
        Vec::from_iter(tables(&sandbox, directory).iter().map(|path| fs::read(path).unwrap()))
    };
    assert!(contents("copy") == contents("tables"));
    let listed = sandbox.run(&["pdb", "list", "--size", "3x3", "--pdb-dir", "copy"]).success();
    assert!(
        listed.lines().any(|line| line.split_whitespace().eq(["custom", "3-3-1-1", "built"])),
        "{listed}"
    );
}

fn archive(name: &str, content: &[u8], after: &[u8]) -> Vec<u8> {
    let mut header = tar::Header::new_gnu();
    header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
    header.set_size(content.len() as u64);
    header.set_cksum();
    let mut tar = tar::Builder::new(Vec::new());
    tar.append(&header, content).unwrap();
    zstd::encode_all(&[&tar.into_inner().unwrap(), after].concat()[..], 1).unwrap()
}

#[test]
fn a_bad_archive_is_refused() {
    let sandbox = with_tables();
    sandbox.run(&["pdb", "pack", "archive"]).success();
    let (sound, path) =
        (fs::read(sandbox.path().join("archive")).unwrap(), &tables(&sandbox, "tables")[0]);
    let (name, table) = (path.file_name().unwrap().to_str().unwrap(), fs::read(path).unwrap());
    let flipped =
        |bytes: &[u8], at: usize| [&bytes[..at], &[!bytes[at]], &bytes[at + 1..]].concat();
    let outside = sandbox.path().join(name);
    for (bytes, cause) in [
        (flipped(&sound, sound.len() / 2), "is unusable"),
        (flipped(&sound, sound.len() - 1), "is unusable"),
        (sound[..sound.len() / 2].to_vec(), "is unusable"),
        (Vec::new(), "is unusable"),
        (archive(name, &flipped(&table, 1000), &[]), "does not match its checksum"),
        (archive(name, &[&table[..], &vec![0; 1 << 24]].concat(), &[]), "bytes instead of"),
        (archive(name, &table, &vec![0; 1 << 24]), "goes on after its last file"),
        (archive(&format!("../{name}"), &table, &[]), "is not a table"),
        (archive(outside.to_str().unwrap(), &table, &[]), "is not a table"),
    ] {
        fs::write(sandbox.path().join("bad"), bytes).unwrap();
        sandbox.run(&["pdb", "unpack", "bad", "--pdb-dir", "copy"]).fails(2, cause);
        assert_tidy(&sandbox, "copy");
        assert!(!outside.exists());
    }
}

#[test]
fn two_builds_at_once_build_each_table_once() {
    let sandbox = Sandbox::new();
    let builds =
        [(); 2].map(|()| sandbox.command(&["pdb", "build", "--preset", "6-6-3"]).spawn().unwrap());
    let outputs = builds.map(|build| build.wait_with_output().unwrap());
    assert!(outputs.iter().all(|output| output.status.success()));
    let built =
        outputs.map(|output| String::from_utf8(output.stdout).unwrap().matches("built in").count());
    assert_eq!(built[0] + built[1], tables(&sandbox, "tables").len());
    assert_tidy(&sandbox, "tables");
}

#[cfg(unix)]
#[test]
fn a_running_solve_outlives_a_rebuild() {
    let sandbox = with_tables();
    let mut solve = sandbox.command(&SOLVE[..SOLVE.len() - 1]).spawn().unwrap();
    let (mut boards, mut answers) =
        (solve.stdin.take().unwrap(), BufReader::new(solve.stdout.take().unwrap()).lines());
    for _ in 0..2 {
        writeln!(boards, "{BOARD}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), "52");
        tables(&sandbox, "tables").iter().for_each(|path| fs::remove_file(path).unwrap());
        assert!(sandbox.run(BUILD).success().contains("built in"));
    }
    drop(boards);
    assert!(solve.wait().unwrap().success());
}

#[test]
fn tables_too_large_for_memory_are_refused_before_any_work() {
    let sandbox = Sandbox::new();
    let huge = ["--size", "5x5", "--partition", "1,2,3,4,5,6,7,8,9,10,11,12"];
    sandbox.run(&[&["pdb", "build"], &huge[..]].concat()).fails(2, "MB of memory");
    let board = sandbox.run(&["scramble", "--size", "5x5"]).success();
    sandbox.run_with_input(&[&["solve"], &huge[..]].concat(), board).fails(2, "MB of memory");
    assert!(tables(&sandbox, "tables").is_empty());
}

/// Runs the binary after a shell command that limits it.
#[cfg(target_os = "linux")]
fn limited(sandbox: &Sandbox, limit: &str, args: &[&str]) -> Run {
    let mut shell = sandbox.program("sh");
    shell.args(["-c", &format!("{limit}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_fifteen")]);
    Run::of(shell.args(args), "")
}

/// A limit on the size of files kills the process in the middle of a write.
#[cfg(target_os = "linux")]
#[test]
fn a_kill_in_mid_write_leaves_nothing() {
    let sandbox = Sandbox::new();
    assert_eq!(limited(&sandbox, "ulimit -c 0; ulimit -f 64", BUILD).code, None);
    assert_eq!(sandbox.run(&["solve", "--format", "length", BOARD]).success(), "52\n");
    sandbox.run(BUILD).success();
    assert_tidy(&sandbox, "tables");
}

/// With the signal ignored, the same limit fails the write, as a full disk does.
#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_that_leaves_nothing() {
    let sandbox = Sandbox::new();
    limited(&sandbox, "trap '' XFSZ; ulimit -f 64", BUILD).fails(2, "cannot write");
    assert!(tables(&sandbox, "tables").is_empty());
    assert_tidy(&sandbox, "tables");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_the_system_refuses_is_an_error() {
    let sandbox = Sandbox::new();
    limited(&sandbox, "ulimit -v 600000", &["pdb", "build", "--threads", "2"])
        .fails(2, "MB of memory");
    assert_tidy(&sandbox, "tables");
}

#[cfg(unix)]
#[test]
fn a_read_only_directory_serves_but_is_not_built_in() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;

    let sandbox = with_tables();
    let set_mode =
        |path: PathBuf, mode| fs::set_permissions(path, fs::Permissions::from_mode(mode)).unwrap();
    for path in files(&sandbox, "tables") {
        match path.extension() == Some("pdb".as_ref()) {
            true => set_mode(path, 0o444),
            false => fs::remove_file(path).unwrap(),
        }
    }
    set_mode(sandbox.path().join("tables"), 0o555);
    set_mode(sandbox.path().to_owned(), 0o755);
    // Nothing is read-only to root, so it hands over to a user who may not reach the checkout.
    const NOBODY: u32 = 65534;
    let (is_root, copy) =
        (sandbox.path().metadata().unwrap().uid() == 0, sandbox.path().join("fifteen"));
    Run::of(sandbox.program("cp").args([env!("CARGO_BIN_EXE_fifteen"), "fifteen"]), "").success();
    let run = |args: &[&str]| {
        let mut command = sandbox.program(&copy);
        if is_root {
            command.uid(NOBODY);
        }
        Run::of(command.args(args), "")
    };
    assert_eq!(run(SOLVE).success(), "52\n");
    assert!(run(BUILD).success().contains("already built"));
    run(&["pdb", "build", "--preset", "6-6-3"]).fails(2, "cannot write to");
    set_mode(sandbox.path().join("tables"), 0o755);
}
