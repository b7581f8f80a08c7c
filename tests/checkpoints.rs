//! `--checkpoint`

mod common;

use std::time::Duration;
use std::{fs, thread};

use common::{Run, Sandbox};
use serde_json::Value;

/// Korf's instances 79, 3 and 12. Without tables the second takes a few hundred million nodes.
const BATCH: [&str; 7] =
    ["korf100", "79,3,12", "--format", "json", "--checkpoint", "saved", "--heuristic"];
const LENGTHS: [u64; 3] = [42, 59, 45];

/// It was made by hand, and must be read as it is by every release.
const VERSION_1: &str = include_str!("version-1.checkpoint");
const ITS_BOARDS: [&str; 2] = ["1 2 3/4 5 6/0 7 8", "8 6 7/2 5 4/3 0 1"];

fn field(output: &str, name: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[name].take()).collect()
}

fn saved(sandbox: &Sandbox) -> String {
    fs::read_to_string(sandbox.path().join("saved")).unwrap_or_default()
}

fn solve_with(contents: impl AsRef<[u8]>, args: &[&str]) -> (Run, Vec<u8>) {
    let sandbox = Sandbox::new();
    let path = sandbox.path().join("saved");
    fs::write(&path, contents).unwrap();
    let run =
        sandbox.run(&[&["solve", "--checkpoint", "saved", "--format", "json"], args].concat());
    (run, fs::read(path).unwrap())
}

#[test]
fn a_batch_that_is_killed_at_random_moments_ends_with_the_right_lengths() {
    let (sandbox, mut rng, mut kills_in_an_iteration) =
        (Sandbox::new(), fastrand::Rng::with_seed(15), 0);
    let mut longest_run = 30_000;
    let output = loop {
        // However slow the machine is, the runs come to be long enough.
        longest_run += 2000;
        let heuristic = ["manhattan", "manhattan", "linear-conflict"][rng.usize(..3)];
        let threads = ["1", "2", "5"][rng.usize(..3)];
        let options = [heuristic, "--threads", threads, "--checkpoint-every", "5ms"];
        let before = saved(&sandbox);
        let mut child = sandbox.command(&[&BATCH[..], &options].concat()).spawn().unwrap();
        while saved(&sandbox) == before && child.try_wait().unwrap().is_none() {
            thread::sleep(Duration::from_millis(1));
        }
        thread::sleep(Duration::from_micros(rng.u64(..longest_run)));
        child.kill().unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        if output.status.success() {
            break String::from_utf8(output.stdout).unwrap();
        }
        kills_in_an_iteration += usize::from(saved(&sandbox).contains("prefixes"));
    };
    assert_eq!(field(&output, "length"), LENGTHS);
    assert_eq!(field(&output, "optimal"), [true; 3]);
    assert!(kills_in_an_iteration > 0);
}

#[test]
fn runs_that_reach_their_time_limit_add_up_and_then_repeat_their_answers() {
    let (sandbox, mut nodes) = (Sandbox::new(), Vec::new());
    let run_for = |milliseconds: usize| {
        let limit = format!("{milliseconds}ms");
        sandbox.run(&[&BATCH[..], &["manhattan", "--time-limit", &limit]].concat())
    };
    let output = loop {
        let run = run_for(30 + 5 * nodes.len());
        nodes.push(field(&run.stdout, "generated")[1].as_u64().unwrap());
        match run.code {
            Some(0) => break run.stdout,
            _ => drop(run.fails(1, "reached the time limit")),
        }
    };
    assert!(nodes.len() > 1 && nodes.is_sorted(), "{nodes:?}");
    assert_eq!(field(&output, "length"), LENGTHS);
    let again = run_for(1).success();
    for name in ["moves", "generated", "optimal"] {
        assert_eq!(field(&again, name), field(&output, name));
    }
}

#[cfg(unix)]
#[test]
fn a_running_search_keeps_others_out_and_a_signal_saves_it() {
    let sandbox = Sandbox::new();
    let args = [
        "korf-felner",
        "50",
        "--heuristic",
        "manhattan",
        "--checkpoint",
        "saved",
        "--time-limit",
        "60",
    ];
    let mut child = sandbox
        .command(&[&args[..], &["--checkpoint-every", "50ms", "--format", "json"]].concat())
        .spawn()
        .unwrap();
    while !saved(&sandbox).contains("prefixes") {
        assert_eq!(child.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(1));
    }
    sandbox.run(&args).fails(2, "in use by another run");
    Run::of(&mut sandbox.shell(&format!("kill {}", child.id())), "").success();
    let output = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!(field(&saved(&sandbox), "generated")[1..], field(&output, "generated"));
}

#[test]
fn format_version_1_is_read_and_its_search_goes_on_from_its_prefixes() {
    let (run, _) =
        solve_with(VERSION_1, &[&ITS_BOARDS[..], &["--heuristic", "manhattan"]].concat());
    let output = run.success();
    assert_eq!(field(&output, "length"), [2, 31]);
    assert_eq!(field(&output, "generated"), [7, 9002]);
    assert!(field(&output, "seconds")[1].as_f64() > Some(60.0));
}

#[test]
fn a_saved_answer_obeys_the_maximum_length() {
    let (run, _) = solve_with(VERSION_1, &[ITS_BOARDS[0], "--max-length", "1"]);
    assert_eq!(field(&run.fails(1, "maximum length").stdout, "status"), ["limit"]);
}

#[test]
fn a_checkpoint_of_other_boards_is_refused_and_kept() {
    let [first, second] = ITS_BOARDS;
    for args in [&[second, first][..], &["1 2/3 0"], &[first, "--goal", "first"]] {
        let (run, after) = solve_with(VERSION_1, args);
        assert_eq!(run.fails(2, "belongs to other boards").stdout, "");
        assert_eq!(after, VERSION_1.as_bytes());
    }
}

#[test]
fn any_damage_is_refused_and_kept() {
    let (sound, mut rng) = (VERSION_1.as_bytes(), fastrand::Rng::with_seed(1));
    let header = VERSION_1.find('\n').unwrap() + 1;
    let cuts = [1, header - 1, header, VERSION_1.rfind("{\"index").unwrap(), sound.len() - 1];
    let flips = (0..60).map(|_| {
        let mut bytes = sound.to_vec();
        bytes[rng.usize(..sound.len())] ^= 1 << rng.u8(..8);
        bytes
    });
    for damaged in cuts.map(|length| sound[..length].to_vec()).into_iter().chain(flips) {
        let (run, after) = solve_with(&damaged, &ITS_BOARDS);
        assert_eq!((run.fails(2, "checkpoint").stdout.as_str(), after), ("", damaged));
    }
}

#[test]
fn what_cannot_serve_as_a_checkpoint_is_named() {
    let (run, after) = solve_with("1 2/3 0\n", &ITS_BOARDS);
    assert_eq!(
        (run.fails(2, "is not a checkpoint").stdout.len(), after),
        (0, b"1 2/3 0\n".to_vec())
    );
    solve_with(VERSION_1.replace(r#""version":1"#, r#""version":2"#), &ITS_BOARDS)
        .0
        .fails(2, "newer");
    for search in
        [&["--count"][..], &["--algorithm", "astar"], &["--quick"], &["--heuristic", "zero"]]
    {
        solve_with("", &[&ITS_BOARDS[..], search].concat()).0.fails(2, "only the default search");
    }
    for (path, cause) in [(".", "is not a checkpoint"), ("missing/saved", "cannot write")] {
        Sandbox::new().run(&["solve", "1 2/3 0", "--checkpoint", path]).fails(2, cause);
    }
}
