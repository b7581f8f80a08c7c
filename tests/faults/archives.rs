//! `pdb pack` and `pdb unpack`.

use std::fs;

use crate::common::{Run, Sandbox};
use crate::directory::*;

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
        (archive(name, &miscomputed(path), &[]), "holds wrong distances"),
        (with_name(&"long".repeat(1 << 20)), "header is too long"),
        (archive(&format!("../{name}"), &table, &[]), "is not a table"),
        (archive(outside.to_str().unwrap(), &table, &[]), "is not a table"),
    ] {
        fs::write(sandbox.path().join("bad"), bytes).unwrap();
        sandbox.run(&["pdb", "unpack", "bad", "--pdb-dir", "copy"]).fails(2, cause);
        assert_tidy(&sandbox, "copy");
        assert!(!outside.exists());
    }
}

fn with_name(name: &str) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_size(0);
    tar.append_data(&mut header, name, &[][..]).unwrap();
    zstd::encode_all(&tar.into_inner().unwrap()[..], 1).unwrap()
}

#[test]
fn a_table_with_no_pin_is_verified_before_it_is_unpacked() {
    let sandbox = Sandbox::new();
    sandbox.run(BUILD_CUSTOM).success();
    let path = largest_table(&sandbox);
    let bytes = archive(path.file_name().unwrap().to_str().unwrap(), &miscomputed(&path), &[]);
    fs::write(sandbox.path().join("bad"), bytes).unwrap();
    sandbox.run(&["pdb", "unpack", "bad", "--pdb-dir", "copy"]).fails(2, "holds wrong distances");
    assert!(tables(&sandbox, "copy").is_empty());
}

/// The record of this partition has a name too long for a tar header.
#[test]
fn long_names_unpack() {
    let sandbox = Sandbox::new();
    sandbox.run(&["pdb", "build", "--size", "5x5", "--partition", "1,2,3"]).success();
    sandbox.run(&["pdb", "pack", "packed"]).success();

    // Version 0.1.0 appends the files themselves, with their owners, times and holes.
    let mut tar = tar::Builder::new(Vec::new());
    for path in files(&sandbox, "tables") {
        if path.extension().is_some_and(|kind| kind == "pdb" || kind == "partition") {
            tar.append_file(path.file_name().unwrap(), &mut fs::File::open(&path).unwrap())
                .unwrap();
        }
    }
    let appended = zstd::encode_all(&tar.into_inner().unwrap()[..], 1).unwrap();
    fs::write(sandbox.path().join("appended"), appended).unwrap();

    let names = |directory: &str| {
        let paths = files(&sandbox, directory);
        Vec::from_iter(paths.iter().map(|path| path.file_name().unwrap().to_owned()))
    };
    assert!(names("tables").iter().any(|name| name.len() > 100));
    for archive in ["packed", "appended"] {
        let copy = format!("from-{archive}");
        sandbox.run(&["pdb", "unpack", archive, "--pdb-dir", &copy]).success();
        assert_eq!(names(&copy), names("tables"));
    }
}

#[cfg(unix)]
#[test]
fn pack_writes_through_symbolic_links() {
    use std::os::unix::fs::PermissionsExt;

    let sandbox = with_tables();
    let script = r#"set -e; umask 022; mkdir disk; touch disk/old; chmod 640 disk/old
        ln -s old disk/hop; ln -s disk/hop to-old; ln -s disk/new to-new
        "$FIFTEEN" pdb pack to-old; "$FIFTEEN" pdb pack to-new"#;
    Run::of(&mut sandbox.shell(script), "").success();
    for (link, target, mode) in [("to-old", "disk/old", 0o640), ("to-new", "disk/new", 0o644)] {
        assert!(sandbox.path().join(link).is_symlink());
        let permissions = sandbox.path().join(target).metadata().unwrap().permissions();
        assert_eq!(permissions.mode() & 0o777, mode);
        sandbox.run(&["pdb", "unpack", target, "--pdb-dir", "copy"]).success();
    }
}

#[cfg(unix)]
#[test]
fn an_archive_goes_through_a_pipe() {
    let sandbox = with_tables();
    for script in [
        r#""$FIFTEEN" pdb pack - | "$FIFTEEN" pdb unpack - --pdb-dir a && test ! -e ./-"#,
        r#"ln -s /dev/fd/1 out; "$FIFTEEN" pdb pack out | "$FIFTEEN" pdb unpack - --pdb-dir b"#,
        // The shell holds the FIFO open, so that `unpack` ends even if `pack` never opens it.
        r#"mkfifo fifo; "$FIFTEEN" pdb unpack - --pdb-dir c <fifo & exec 3>fifo
           "$FIFTEEN" pdb pack fifo; exec 3>&-; wait $! && test -p fifo"#,
    ] {
        assert!(Run::of(&mut sandbox.shell(script), "").success().contains("unpacked 6 tables"));
    }
}
