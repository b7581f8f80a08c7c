//! The list of pinned checksums.

use std::collections::BTreeSet;
use std::fmt::Write;

use fifteen_pdb::{Builder, Header, Pattern, TableSet};
use fifteen_puzzle::Size;

const PINS: &str = include_str!("../src/pins.txt");

/// The tables of every preset, for every size and every goal, in the order of their names.
fn preset_patterns() -> Vec<Pattern> {
    let mut patterns = BTreeSet::new();
    for width in 2..=12 {
        for height in 2..=25 / width {
            let size = Size::new(width, height).unwrap();
            for set in TableSet::presets(size) {
                patterns.extend((0..size.cells()).flat_map(|blank| set.patterns(size, blank)));
            }
        }
    }
    let mut patterns = Vec::from_iter(patterns);
    patterns.sort_by_key(Pattern::file_name);
    patterns
}

fn pin_line(pattern: &Pattern) -> String {
    let builder = Builder::new(pattern);
    let mut table = vec![0; builder.buffer_bytes()];
    assert!(builder.run(&mut table, &mut vec![0; builder.buffer_bytes()], &|_, _| true));
    let header = Header::of(pattern, builder.rows(), &table[..builder.table_bytes()]);
    format!("{} {:016x}", pattern.file_name(), header.checksum)
}

#[test]
fn every_table_of_every_preset_has_a_pin() {
    let pinned: Vec<_> = PINS.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(pinned, Vec::from_iter(preset_patterns().iter().map(Pattern::file_name)));
}

#[test]
fn the_small_tables_match_their_pins() {
    for (pattern, line) in preset_patterns().iter().zip(PINS.lines()) {
        if pattern.placements() < 1_000_000 && pattern.size.cells() <= 20 {
            assert_eq!(pin_line(pattern), line);
        }
    }
}

/// `git diff` then shows what differs. A pin that changes is a fault, since the format fixes the bytes.
#[test]
#[ignore = "builds 20 GB of tables, one at a time, and rewrites src/pins.txt"]
fn regenerate_the_pins() {
    let mut text = String::new();
    for pattern in preset_patterns() {
        writeln!(text, "{}", pin_line(&pattern)).unwrap();
    }
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/pins.txt"), text).unwrap();
}
