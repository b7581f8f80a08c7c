//! Too little memory, disk or threads, and systems that misreport them.

use crate::common::{Run, Sandbox};
use crate::directory::*;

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
    let script = format!(r#"{limit}; exec "$FIFTEEN" "$@""#);
    Run::of(sandbox.shell(&script).arg("sh").args(args), "")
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
fn a_limit_on_address_space_refuses_a_build_before_any_work() {
    let sandbox = Sandbox::new();
    limited(&sandbox, "ulimit -v 600000", &["pdb", "build", "--threads", "2"])
        .fails(2, "MB is available");
    assert_tidy(&sandbox, "tables");
}

/// The table has 698 MB, and building it takes twice that.
#[cfg(target_os = "linux")]
#[test]
fn a_build_in_memory_is_priced_at_its_peak() {
    let solve = ["solve", "--preset", "7-8-plus", "--threads", "1", BOARD];
    limited(&Sandbox::new(), "ulimit -v 1000000", &solve).fails(2, "MB is available");
}

/// Three of the large stacks fit, with room to spare for the work. None of the largest does.
#[cfg(target_os = "linux")]
#[test]
fn fewer_threads_do_the_work_when_not_all_can_start() {
    for limit in [
        "ulimit -v 500000",
        "ulimit -v 4000000; export RUST_MIN_STACK=1100000000",
        "ulimit -v 4000000; export RUST_MIN_STACK=8000000000",
    ] {
        let sandbox = Sandbox::new();
        let run = |args: &[&str]| limited(&sandbox, limit, &[args, &["--threads", "64"]].concat());
        run(&["pdb", "build", "--size", "2x10"]).success();
        run(&["pdb", "pack", "archive"]).success();
        run(&["pdb", "unpack", "archive", "--pdb-dir", "copy"]).success();
    }
}

/// Runs the binary after `mounts`, which only it sees. `None` where the system forbids that.
#[cfg(target_os = "linux")]
fn with_mounts(sandbox: &Sandbox, mounts: &str, args: &[&str]) -> Option<Run> {
    let unshare = |script: &str| {
        let mut command = sandbox.program("unshare");
        command.args(["-Urm", "sh", "-ec", script, env!("CARGO_BIN_EXE_fifteen")]).args(args);
        command
    };
    if !unshare("mount -t ramfs none .").output().is_ok_and(|output| output.status.success()) {
        eprintln!("skipped: `unshare` cannot make a mount namespace here");
        return None;
    }
    Some(Run::of(&mut unshare(&format!(r#"{mounts}; exec "$0" "$@""#)), ""))
}

/// Enough memory is needed for the system to be asked.
#[cfg(target_os = "linux")]
const BUILD_7_TILES: &[&str] = &["pdb", "build", "--size", "3x5"];

#[cfg(target_os = "linux")]
#[test]
fn the_limit_of_the_processs_own_cgroup_is_read() {
    let mock = r#"mkdir -p groups/job/step; echo 10000000 >groups/job/memory.max
        echo 0::/job/step >cgroup; mount --bind cgroup /proc/$$/cgroup
        echo "1 1 0:1 / $PWD/groups rw - cgroup2 cgroup2 rw" >mountinfo
        mount --bind mountinfo /proc/$$/mountinfo"#;
    if let Some(run) = with_mounts(&Sandbox::new(), mock, BUILD_7_TILES) {
        run.fails(2, "and 10 MB is available");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_reading_of_no_memory_does_not_refuse_a_build() {
    let mock = r"printf 'MemTotal: 1000000 kB\nMemAvailable: 0 kB\n' >meminfo
        mount --bind meminfo /proc/meminfo";
    if let Some(run) = with_mounts(&Sandbox::new(), mock, BUILD_7_TILES) {
        assert!(run.success().contains("built in"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ramfs_has_room_and_a_small_disk_has_not() {
    let on = |file_system: &str| {
        let mounts = format!("mkdir tables; mount -t {file_system} none tables");
        with_mounts(&Sandbox::new(), &mounts, BUILD)
    };
    if let (Some(ramfs), Some(small)) = (on("ramfs"), on("tmpfs -o size=100k")) {
        assert!(ramfs.success().contains("built in"));
        small.fails(2, "and 0 MB is free");
    }
}
