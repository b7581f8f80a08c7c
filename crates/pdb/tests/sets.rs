//! Presets, partitions and headers.

use fifteen_pdb::{BuildMemory, Header, Pattern, SetError, SharedSums, TableSet};
use fifteen_puzzle::{Goal, Size};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

#[test]
fn bad_partitions_are_refused_with_their_cause() {
    let refusal =
        |text| TableSet::partition(text, &Goal::Last.board(Size::FIFTEEN).unwrap()).unwrap_err();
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
        for sum in TableSet::presets(size).iter().flat_map(|set| set.sums(size, blank)).flatten() {
            for cell in 0..size.cells() {
                let owners = sum.iter().filter(|view| view.covers(cell));
                assert_eq!(
                    owners.count(),
                    usize::from(cell != blank),
                    "{size}, blank {blank}, cell {cell}"
                );
            }
        }
    }
}

#[test]
fn every_sum_of_a_catalogue_covers_each_tile_once_and_its_tables_are_built() {
    for (width, height, most_bytes) in
        [(5, 4, 2e9), (4, 5, 2e9), (6, 4, 2e9), (4, 6, 2e9), (5, 5, 5e9)]
    {
        let size = Size::new(width, height).unwrap();
        let set = TableSet::best(size).unwrap();
        let built = set.patterns(size, 0);
        let bytes: u64 = built.iter().map(|pattern| BuildMemory::estimate(pattern).table).sum();
        assert!((bytes as f64) < most_bytes, "{size}: {bytes}");
        for blank in 0..size.cells() {
            let SharedSums { views, sums } = set.catalogue(size, blank).unwrap();
            assert!(sums.len() >= 50, "{size}, blank {blank}");
            assert!(views.iter().all(|view| view.suits(blank) && built.contains(view.pattern())));
            for (sum, cell) in
                sums.iter().flat_map(|sum| (0..size.cells()).map(move |cell| (sum, cell)))
            {
                let owners = sum.iter().filter(|&&view| views[view].covers(cell)).count();
                assert_eq!(owners, usize::from(cell != blank), "{size}, blank {blank}");
            }
        }
    }
}

#[test]
fn extras_never_count_the_blank_as_a_tile_and_the_sets_keep_their_sizes() {
    for (name, most_bytes) in [("8-mix", 1.2e9), ("portfolio", 6e9)] {
        let set = TableSet::preset(Size::FIFTEEN, name).unwrap();
        for blank in 0..16 {
            let extras = set.extras(Size::FIFTEEN, blank);
            assert!(extras.len() >= 3 && extras.iter().all(|view| !view.covers(blank)), "{blank}");
        }
        let patterns = set.patterns(Size::FIFTEEN, 0);
        let bytes: u64 = patterns.iter().map(|pattern| BuildMemory::estimate(pattern).table).sum();
        assert!((bytes as f64) < most_bytes, "{name}: {bytes}");
    }
    assert_eq!(TableSet::best(Size::FIFTEEN).unwrap().name(), "8-mix");
}

#[test]
fn the_blank_goes_round_tiles_that_are_at_home() {
    let pattern = Pattern { size: Size::FIFTEEN, tiles: 0b10_0010, blank: 0, all_moves: true };
    assert_eq!(
        [0, 4, 2, 5].map(|cell| pattern.blank_distance(cell)),
        [Some(0), Some(1), Some(6), None]
    );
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
