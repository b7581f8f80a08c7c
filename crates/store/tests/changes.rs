//! Table files that other programs change, or only rename, while they are open.
#![cfg(unix)]

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{FileExt, PermissionsExt};
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use fifteen_pdb::{TableSet, verify};
use fifteen_puzzle::{Goal, Size};
use fifteen_store::{ArchiveLocation, Error, Store, TableFile};
use tempfile::TempDir;

/// An open table, whose file is writable.
struct Opened {
    directory: TempDir,
    path: PathBuf,
    file: TableFile,
}

impl Opened {
    fn new() -> Opened {
        let directory = TempDir::new().unwrap();
        let store = Store::new(directory.path());
        let goal = Goal::Last.board(Size::new(3, 3).unwrap()).unwrap();
        let set = TableSet::best(goal.size()).unwrap();
        let pattern = store.build(&set, &goal, &|_, _| true).unwrap()[0].pattern;
        let path = store.path(&pattern);
        fs::set_permissions(&path, Permissions::from_mode(0o644)).unwrap();
        let file = store.open(&pattern).unwrap();
        file.check_unchanged().unwrap();
        Opened { directory, path, file }
    }

    fn writer(&self) -> File {
        File::options().write(true).open(&self.path).unwrap()
    }

    /// Flips a bit, and sets the modification time back as `cp -p` does.
    fn flip_a_bit_in_secret(&self) {
        let modified = self.path.metadata().unwrap().modified().unwrap();
        let byte = fs::read(&self.path).unwrap()[1000];
        self.writer().write_all_at(&[byte ^ 1], 1000).unwrap();
        self.writer().set_modified(modified).unwrap();
    }

    #[track_caller]
    fn assert_changed(&self) {
        for file in [&self.file, &self.file.clone()] {
            let result = file.check_unchanged();
            assert!(matches!(&result, Err(Error::Changed { path }) if *path == self.path));
        }
    }
}

#[test]
fn a_write_shows_even_when_it_is_undone_and_its_time_set_back() {
    for flips in [1, 2] {
        let opened = Opened::new();
        (0..flips).for_each(|_| opened.flip_a_bit_in_secret());
        opened.assert_changed();
    }
}

/// What moves a file's change time without a write.
const HARMLESS_EVENTS: [fn(&Path); 3] = [
    |path| fs::remove_file(path).unwrap(),
    |path| fs::rename(path, path.with_extension("moved")).unwrap(),
    |path| fs::set_permissions(path, Permissions::from_mode(0o400)).unwrap(),
];

#[test]
fn deleting_moving_or_protecting_the_file_is_no_change_and_hides_no_write() {
    for event in HARMLESS_EVENTS {
        let opened = Opened::new();
        event(&opened.path);
        opened.file.check_unchanged().unwrap();

        let opened = Opened::new();
        opened.flip_a_bit_in_secret();
        event(&opened.path);
        opened.assert_changed();
    }
}

#[test]
fn a_file_that_was_moved_explains_no_later_write() {
    let opened = Opened::new();
    let (writer, modified) = (opened.writer(), opened.path.metadata().unwrap().modified().unwrap());
    let bytes = fs::read(&opened.path).unwrap();
    fs::rename(&opened.path, opened.path.with_extension("moved")).unwrap();
    opened.file.check_unchanged().unwrap();
    writer.write_all_at(&bytes, 0).unwrap();
    writer.set_modified(modified).unwrap();
    opened.assert_changed();
}

/// A user who does not own the file can do no more than rename it.
#[test]
fn setting_the_file_aside_is_a_change() {
    let opened = Opened::new();
    fs::rename(&opened.path, opened.path.with_extension("pdb.damaged")).unwrap();
    opened.assert_changed();
}

#[test]
fn deleting_replacing_or_linking_the_file_is_no_change() {
    let opened = Opened::new();
    let (link, other) =
        (opened.directory.path().join("link"), opened.directory.path().join("other"));
    fs::hard_link(&opened.path, &link).unwrap();
    opened.file.check_unchanged().unwrap();
    fs::write(&other, "another file").unwrap();
    fs::rename(other, &opened.path).unwrap();
    opened.file.check_unchanged().unwrap();
    fs::remove_file(link).unwrap();
    opened.file.check_unchanged().unwrap();
    assert!(verify(opened.file.table(), 0).is_ok());
}

#[test]
fn truncated_tables_can_still_be_read_from_any_thread() {
    let (bystander, tables) = (Opened::new(), [(); 3].map(|()| Opened::new()));
    for opened in &tables {
        opened.writer().set_len(0).unwrap();
        std::thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| assert!(verify(opened.file.table(), 0).is_err()));
            }
        });
        opened.assert_changed();
    }
    assert!(verify(bystander.file.table(), 0).is_ok());
    bystander.file.check_unchanged().unwrap();
}

#[test]
fn a_table_that_outlives_its_table_file_stays_guarded() {
    let opened = Opened::new();
    let (table, writer) = (opened.file.table().clone(), opened.writer());
    drop(opened);
    writer.set_len(0).unwrap();
    assert!(verify(&table, 0).is_err());
}

#[test]
fn truncation_while_packing_is_an_error_and_leaves_no_archive() {
    let opened = Opened::new();
    let archive = opened.directory.path().join("archive");
    let truncate = || opened.writer().set_len(0).is_ok();
    let store = Store::new(opened.directory.path());
    let result = store.pack(&ArchiveLocation::Path(archive.clone()), &truncate);
    assert!(matches!(result, Err(Error::Changed { .. })), "{result:?}");
    assert!(!archive.exists());
}

/// The test runs itself as the process that is to die.
#[test]
#[allow(unsafe_code)]
fn a_bus_error_in_another_map_still_kills() {
    if std::env::var_os("IS_VICTIM").is_none() {
        let mut victim = Command::new("sh");
        victim.args(["-c", r#"ulimit -c 0; exec "$0" a_bus_error_in_another_map"#]);
        let directory = TempDir::new().unwrap();
        victim.env("IS_VICTIM", "1").env("TMPDIR", directory.path());
        let output = victim.arg(std::env::current_exe().unwrap()).output().unwrap();
        assert_eq!(output.status.signal(), Some(libc::SIGBUS), "{output:?}");
        return;
    }
    let opened = Opened::new();
    // SAFETY: it is not, which is what is tested.
    let map = unsafe { memmap2::Mmap::map(&File::open(&opened.path).unwrap()).unwrap() };
    opened.writer().set_len(0).unwrap();
    std::hint::black_box(map[0]);
}
