//! Several processes and several users in one directory.

use std::fs;
use std::io::{BufRead, BufReader, Write};

use crate::common::{Run, Sandbox};
use crate::directory::*;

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

#[cfg(unix)]
fn chmod(sandbox: &Sandbox, arguments: &str) {
    Run::of(&mut sandbox.shell(&format!("chmod {arguments}")), "").success();
}

/// Runs the binary as a user whom permissions bind. Nothing is read-only to root, so root hands over
/// to another user, who may not reach the checkout.
#[cfg(unix)]
fn unprivileged(sandbox: &Sandbox) -> impl Fn(&[&str]) -> Run {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;

    const NOBODY: u32 = 65534;
    let script = r#"cp "$FIFTEEN" fifteen && chmod 755 . fifteen && mkdir -m 777 cache"#;
    Run::of(&mut sandbox.shell(script), "").success();
    move |args| {
        let mut command = sandbox.program(sandbox.path().join("fifteen"));
        if sandbox.path().metadata().unwrap().uid() == 0 {
            command.uid(NOBODY).gid(NOBODY);
        }
        Run::of(command.args(args), "")
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_directory_serves_but_is_not_built_in() {
    let sandbox = with_tables();
    Run::of(&mut sandbox.shell("rm tables/*.checked tables/.lock"), "").success();
    chmod(&sandbox, "-R a=rX tables");
    let run = unprivileged(&sandbox);
    assert_eq!(run(SOLVE).success(), "52\n");
    assert!(run(BUILD).success().contains("already built"));
    run(&["pdb", "build", "--preset", "6-6-3"]).fails(2, "cannot write to");
    chmod(&sandbox, "u+w tables");
    if cfg!(target_os = "linux") {
        let stamps = files(&sandbox, "cache/fifteen/checks");
        assert_eq!(stamps.len(), tables(&sandbox, "tables").len());
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_table_that_cannot_be_set_aside_is_still_refused() {
    let sandbox = Sandbox::new();
    sandbox.run(BUILD_CUSTOM).success();
    let path = largest_table(&sandbox);
    replace(&path, &miscomputed(&path));
    chmod(&sandbox, "-R a=rX tables");
    // The owner's check of the checksum passes, and must not outweigh the user's failure.
    assert!(!sandbox.run(BUILD_CUSTOM).success().contains("built in"));
    let run = unprivileged(&sandbox);
    run(&["pdb", "verify"]).fails(2, "holds wrong distances");
    run(SOLVE_3X3).fails(2, "holds wrong distances, and could not be set aside");
    let mut stamps = [files(&sandbox, "tables"), files(&sandbox, "cache/fifteen/checks")].concat();
    stamps.retain(|path| path.extension() == Some("checked".as_ref()));
    let stamps = String::from_iter(stamps.iter().map(|path| fs::read_to_string(path).unwrap()));
    assert_eq!(stamps.matches("wrong-distances").count(), 1, "{stamps}");
    chmod(&sandbox, "a+w tables");
    run(&["pdb", "repair"]).success();
    assert_eq!(run(SOLVE_3X3).success(), "31\n");
}

#[cfg(unix)]
#[test]
fn a_second_user_builds_in_a_shared_directory() {
    for (directory_mode, lock_mode) in [("777", "444"), ("1777", "444"), ("1777", "000")] {
        let sandbox = with_tables();
        fs::write(sandbox.path().join("tables/.4x4-00fe-b0.pdb.a1b2c3"), "").unwrap();
        chmod(&sandbox, "-R a=rX tables");
        chmod(&sandbox, &format!("{directory_mode} tables"));
        chmod(&sandbox, &format!("{lock_mode} tables/.lock"));
        let run = unprivileged(&sandbox);
        assert!(run(BUILD_CUSTOM).success().contains("built in"));
        assert_eq!(run(SOLVE_3X3).success(), "31\n");
    }
}

/// Has the kernel answer this child's `flock` calls as Lustre does when it is mounted without locks.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn without_flock(command: &mut std::process::Command) -> &mut std::process::Command {
    use std::os::unix::process::CommandExt;

    use libc::{BPF_ABS, BPF_JEQ, BPF_JMP, BPF_LD, BPF_RET, BPF_W};

    let step = |code: u32, k: u32, jf: u8| libc::sock_filter { code: code as u16, jt: 0, jf, k };
    let mut steps = [
        step(BPF_LD | BPF_W | BPF_ABS, 0, 0),
        step(BPF_JMP | BPF_JEQ, libc::SYS_flock as u32, 1),
        step(BPF_RET, libc::SECCOMP_RET_ERRNO | libc::ENOSYS as u32, 0),
        step(BPF_RET, libc::SECCOMP_RET_ALLOW, 0),
    ];
    // SAFETY: the closure only makes system calls, on memory that it owns.
    unsafe {
        command.pre_exec(move || {
            let filter = libc::sock_fprog { len: steps.len() as u16, filter: steps.as_mut_ptr() };
            libc::prctl(libc::PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
            match libc::prctl(libc::PR_SET_SECCOMP, libc::SECCOMP_MODE_FILTER, &filter) {
                0 => Ok(()),
                _ => Err(std::io::Error::last_os_error()),
            }
        })
    }
}

#[cfg(target_os = "linux")]
#[test]
fn builds_need_no_flock() {
    let sandbox = Sandbox::new();
    let builds = [(); 2].map(|()| without_flock(&mut sandbox.command(BUILD)).spawn().unwrap());
    for output in builds.map(|build| build.wait_with_output().unwrap()) {
        assert!(output.status.success(), "{output:?}");
    }
    assert_tidy(&sandbox, "tables");
}
