//! Table files and the sets that they make up.

use std::fs;

use fifteen_pdb::{Damage, Error, Header, Pattern, SetError, Store, TableSet, Verified};
use fifteen_puzzle::{Board, Goal, Size};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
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
        fs::write(&path, flipped).unwrap();
        damage(store.open(&pattern));
        fs::write(&path, &sound).unwrap();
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
        fs::write(store.path(&pattern), file).unwrap();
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

#[test]
fn bad_partitions_are_refused_with_their_cause() {
    let refusal = |text| TableSet::partition(text, &goal("4x4")).unwrap_err();
    assert_eq!(refusal("1,2,3/3,4"), SetError::Overlap(3));
    assert_eq!(refusal("1,2//3"), SetError::EmptyPattern);
    assert_eq!(refusal("1,2,3,4,5,6,7,8,9,10,11,12,13"), SetError::TooManyTiles(13));
    for word in ["0", "16", "x"] {
        assert_eq!(
            refusal(word),
            SetError::NotATile { size: Size::FIFTEEN, word: word.to_owned() }
        );
    }
}

/// Tables that overlapped would overestimate, and so give a wrong "optimal".
#[test]
fn every_preset_covers_each_tile_once_for_every_goal() {
    let sizes = (2..=12)
        .flat_map(|width| (2..=25 / width).map(move |height| Size::new(width, height).unwrap()));
    for (size, blank) in sizes.flat_map(|size| (0..size.cells()).map(move |blank| (size, blank))) {
        for view in
            TableSet::presets(size).iter().flat_map(|set| set.layouts(size, blank)).flatten()
        {
            for cell in 0..size.cells() {
                let owners =
                    view.iter().filter(|placed| placed.pattern.tiles >> placed.view[cell] & 1 == 1);
                assert_eq!(
                    owners.count(),
                    usize::from(cell != blank),
                    "{size}, blank {blank}, cell {cell}"
                );
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_header_is_refused_or_read_exactly(changes in prop::collection::vec((0..Header::BYTES, any::<u8>()), 0..4), length in 24..40usize) {
        let mut bytes = b"FIFTEEN\x1a\x01\0\0\0\x04\x04\0\0\xfe\0\0\0\x64\x6c\0\0checksum........".to_vec();
        changes.iter().for_each(|&(at, byte)| bytes[at] = byte);
        match Header::parse(&bytes[..length]) {
            Ok(header) => prop_assert_eq!(header.to_bytes(), &bytes[..Header::BYTES]),
            Err(_) => prop_assert!(length < Header::BYTES || changes.iter().any(|change| change.0 < 24)),
        }
    }
}
