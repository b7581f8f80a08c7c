//! Tables that fail a check.

use std::fs;

use crate::common::Sandbox;
use crate::directory::*;

#[test]
fn a_damaged_table_is_named_with_the_command_that_mends_it() {
    type Harm = fn(&mut Vec<u8>, Vec<u8>);
    let harms: [(Harm, &str); 6] = [
        (|table, _| table[100_000] ^= 16, "does not match its checksum"),
        (|table, _| table.truncate(4096), "has 4096 bytes instead of"),
        (|table, _| table.clear(), "is not a table file"),
        (|table, _| *table = b"a file that is longer than a header".into(), "is not a table file"),
        (|table, other| *table = other, "holds another table than its name says"),
        (|table, _| table[8] = 0, "has format version 0"),
    ];
    let (sandbox, directory) = (Sandbox::new(), "Ann's tables");
    let run = |args: &[&str]| sandbox.run(&[args, &["--pdb-dir", directory]].concat());
    run(BUILD).success();
    let paths = tables(&sandbox, directory);
    let sound: Vec<_> = paths.iter().map(|path| fs::read(path).unwrap()).collect();
    for (harm, cause) in harms {
        assert_eq!(run(SOLVE).success(), "52\n");
        for (index, path) in paths.iter().enumerate() {
            let mut table = sound[index].clone();
            harm(&mut table, sound[(index + 1) % sound.len()].clone());
            replace(path, &table);
        }
        let solve = run(SOLVE).fails(2, cause);
        assert!(solve.stdout.is_empty() && solve.stderr.contains("Ann's tables/4x4-"), "{solve:?}");
        run(&["pdb", "verify"]).fails(2, cause);
        let command = shlex::split(solve.stderr.split_once("run: fifteen ").unwrap().1).unwrap();
        sandbox.run(&Vec::from_iter(command.iter().map(String::as_str))).success();
        assert!(paths.iter().zip(&sound).all(|(path, sound)| fs::read(path).unwrap() == *sound));
    }
    assert_tidy(&sandbox, directory);
}

#[test]
fn a_table_that_is_still_being_copied_is_left_in_place() {
    let sandbox = Sandbox::new();
    sandbox.run(BUILD).success();
    let paths = tables(&sandbox, "tables");
    let sound: Vec<_> = paths.iter().map(|path| fs::read(path).unwrap()).collect();
    paths.iter().zip(&sound).for_each(|(path, table)| replace(path, &table[..4096]));
    sandbox.run(SOLVE).fails(2, "still being copied");
    assert_eq!(tables(&sandbox, "tables"), paths);
}

#[cfg(unix)]
#[test]
fn tables_are_written_read_only() {
    let sandbox = with_tables();
    replace(&largest_table(&sandbox), b"a writable file");
    sandbox.run(BUILD).success();
    sandbox.run(&["pdb", "pack", "archive"]).success();
    sandbox.run(&["pdb", "unpack", "archive", "--pdb-dir", "copy"]).success();
    for path in [tables(&sandbox, "tables"), tables(&sandbox, "copy")].concat() {
        assert!(path.metadata().unwrap().permissions().readonly(), "{path:?}");
    }
}

#[test]
fn a_table_that_fails_verify_is_set_aside_until_it_is_rebuilt() {
    let sandbox = Sandbox::new();
    sandbox.run(BUILD_CUSTOM).success();
    let path = largest_table(&sandbox);
    let sound = fs::read(&path).unwrap();
    for mend in [&["pdb", "repair"], BUILD_CUSTOM] {
        replace(&path, &miscomputed(&path));
        sandbox.run(&["pdb", "verify"]).fails(2, "holds wrong distances");
        assert!(!path.exists());
        assert_eq!(sandbox.run(SOLVE_3X3).success(), "31\n");
        sandbox.run(&["pdb", "verify"]).fails(2, "is set aside");
        sandbox.run(&["pdb", "list"]).fails(0, "is set aside");
        sandbox.run(mend).success();
        assert!(fs::read(&path).unwrap() == sound);
        assert_tidy(&sandbox, "tables");
    }
}

#[test]
fn a_presets_table_with_a_wrong_entry_is_never_used() {
    let sandbox = Sandbox::new();
    sandbox.run(&["pdb", "build", "--size", "3x3"]).success();
    let path = largest_table(&sandbox);
    replace(&path, &miscomputed(&path));
    sandbox.run(SOLVE_3X3).fails(2, "holds wrong distances, and is set aside");
    assert_eq!(sandbox.run(SOLVE_3X3).success(), "31\n");
}

#[test]
fn a_table_of_a_newer_format_is_left_alone() {
    let sandbox = with_tables();
    sandbox.run(&["pdb", "pack", "archive"]).success();
    let paths = tables(&sandbox, "tables");
    let mut newer = fs::read(&paths[0]).unwrap();
    newer[8] = 2;
    replace(&paths[0], &newer);
    replace(&paths[1], b"");
    for command in
        [&["pdb", "repair"], &["pdb", "verify"], &["pdb", "unpack", "archive"][..], BUILD]
    {
        sandbox.run(command).fails(2, "has format version 2");
        assert!(fs::read(&paths[0]).unwrap() == newer);
    }
    assert!(paths[1].metadata().unwrap().len() > 0, "the other table is repaired");
}

/// Damage below the file system leaves the file's state as its stamp has it. Here the stamp is
/// made to follow the damage.
#[cfg(unix)]
#[test]
fn a_check_expires_after_a_day_or_a_reboot() {
    use std::os::unix::fs::MetadataExt;

    let sandbox = with_tables();
    let path = largest_table(&sandbox);
    let stamp_path = path.with_extension("checked");
    for (hours_ago, rebooted, expired) in [(25, false, true), (0, true, true), (23, false, false)] {
        let stamp = fs::read_to_string(&stamp_path).unwrap();
        let words: Vec<_> = stamp.split_whitespace().collect();
        let boot = if rebooted { "another" } else { words[2] };
        let seconds = words[3].parse::<u64>().unwrap() - 3600 * hours_ago;

        let mut table = fs::read(&path).unwrap();
        table[100_000] ^= 1;
        replace(&path, &table);
        let file = path.metadata().unwrap();
        let modified = format!("{}{:09}", file.mtime(), file.mtime_nsec());
        let changed = format!("{}{:09}", file.ctime(), file.ctime_nsec());
        let state = format!("{}:{}:{modified}:{changed}", file.len(), file.ino());
        fs::write(&stamp_path, format!("{state} passed {boot} {seconds}\n")).unwrap();

        assert_eq!(sandbox.run(BUILD).success().contains("built in"), expired);
    }
    sandbox.run(&["pdb", "pack", "archive"]).fails(2, "does not match its checksum");
}
