//! Table files and the sets that they make up.

use std::path::Path;
use std::{fs, io};

use fifteen_pdb::{Damage, Pattern, TableSet, Verified};
use fifteen_puzzle::{Board, Goal, Size};
use fifteen_store::{Error, Store};
use tempfile::TempDir;
use twox_hash::XxHash3_64;

fn goal(size: &str) -> Board {
    Goal::Last.board(size.parse().unwrap()).unwrap()
}

fn built(size: &str, partition: &str) -> (TempDir, Store, Pattern) {
    let (directory, goal) = (TempDir::new().unwrap(), goal(size));
    let store = Store::new(directory.path());
    let tables =
        store.build(&TableSet::partition(partition, &goal).unwrap(), &goal, &|_, _| true).unwrap();
    (directory, store, tables[0].pattern)
}

/// Gives altered bytes a checksum that fits them, by the recipe in `docs/tables.md`.
fn reseal(file: &mut [u8]) {
    file[24..32].fill(0);
    let checksum = XxHash3_64::oneshot_with_seed(XxHash3_64::oneshot(&file[..32]), &file[32..]);
    file[24..32].copy_from_slice(&checksum.to_le_bytes());
}

/// Writes in place, read-only or not, if the file has not been set aside.
#[allow(clippy::permissions_set_readonly_false, reason = "the directory is private")]
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if let Ok(metadata) = path.metadata() {
        let mut permissions = metadata.permissions();
        permissions.set_readonly(false);
        fs::set_permissions(path, permissions)?;
    }
    fs::write(path, bytes)
}

fn damage<T>(result: Result<T, Error>) -> Damage {
    match result.map(drop) {
        Err(Error::Damaged { damage, .. }) => damage,
        other => panic!("expected damage, got {other:?}"),
    }
}

/// Files that users have stored must go on opening, so these bytes change only with the version.
#[test]
fn the_bytes_are_those_of_format_1_on_any_number_of_threads() {
    for threads in [1, 3] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let (_directory, store, pattern) = pool.install(|| built("4x4", "1,2,3,4,5,6"));
        let bytes = fs::read(store.path(&pattern)).unwrap();
        assert_eq!(
            (pattern.file_name().as_str(), bytes.len(), XxHash3_64::oneshot(&bytes)),
            ("4x4-00cf-b4.pdb", 1_608_480, 3_494_065_427_441_808_587)
        );
    }
}

#[test]
fn a_second_build_finds_everything_done() {
    let (_directory, store, _) = built("3x3", "1,2,3,4/5,6,7,8");
    let set = store.custom_sets().unwrap().pop().unwrap();
    let again = store.build(&set, &goal("3x3"), &|_, _| panic!("nothing is missing")).unwrap();
    assert!(!again.is_empty() && again.iter().all(|table| table.elapsed.is_none()));
}

#[test]
fn any_flipped_bit_is_noticed_even_right_after_a_check() {
    let (_directory, store, pattern) = built("3x2", "1,2");
    let (path, sound) = (store.path(&pattern), fs::read(store.path(&pattern)).unwrap());
    for byte in 0..sound.len() {
        let mut flipped = sound.clone();
        flipped[byte] ^= 1 << (byte % 8);
        overwrite(&path, &flipped).unwrap();
        let result = store.open(&pattern);
        assert!(matches!(result, Err(Error::Damaged { .. } | Error::NewerFormat { .. })));
        overwrite(&path, &sound).unwrap();
        assert!(store.open(&pattern).is_ok());
    }
}

#[test]
fn verify_finds_wrong_entries_under_a_right_checksum() {
    for (size, tiles, in_full) in [
        ("3x3", "1,2,3,4", true),
        ("4x4", "1,2,3,4,5,6,7", false),
        ("5x2", "1,2,3,4,5,6,7,8,9", true),
    ] {
        let (_directory, store, pattern) = built(size, tiles);
        assert_eq!(matches!(store.verify(&pattern).unwrap(), Verified::All(_)), in_full);
        let mut file = fs::read(store.path(&pattern)).unwrap();
        let half = file.len() / 2;
        file[half..].iter_mut().step_by(29).for_each(|byte| *byte ^= 4);
        reseal(&mut file);
        overwrite(&store.path(&pattern), &file).unwrap();
        assert_eq!(damage(store.verify(&pattern)), Damage::Distances);
        store.repair(&|_, _| true).unwrap();
        assert!(store.verify(&pattern).is_ok());
    }
}

#[test]
fn a_cancelled_build_leaves_no_table() {
    let (directory, goal) = (TempDir::new().unwrap(), goal("4x4"));
    let (store, set) =
        (Store::new(directory.path()), TableSet::preset(Size::FIFTEEN, "5-5-5").unwrap());
    assert!(matches!(store.build(&set, &goal, &|_, _| false), Err(Error::Cancelled)));
    assert_eq!(store.patterns().unwrap(), []);
}
