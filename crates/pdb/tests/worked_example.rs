//! Builds the table of `docs/builder.md`, and checks that the page states its real figures.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use fifteen_pdb::{Builder, Header, Placement, Table, TableSet, View, Walk, distance_change};
use fifteen_puzzle::{Board, Goal, Problem};

const PAGE: &str = include_str!("../../../docs/builder.md");
const ORDERS: [u64; 2] = [0x01, 0x10];
const DIRECTORY_BYTES: u64 = 15 * 16;

/// The table, and the bytes of its file.
fn build() -> (Table, Vec<u8>) {
    let goal: Board = "0 1/2 3/4 5".parse().unwrap();
    let patterns = TableSet::partition("1,3/2,4,5", &goal).unwrap().patterns(goal.size(), 0);
    let pattern = patterns.into_iter().find(|pattern| pattern.tile_count() == 2).unwrap();
    let builder = Builder::new(&pattern);
    let mut body = vec![0; builder.buffer_bytes()];
    assert!(builder.run(&mut body, &mut vec![0; builder.buffer_bytes()], &|_, _| true));
    body.truncate(builder.table_bytes());
    let file = [Header::of(&pattern, builder.rows(), &body).to_bytes(), body.clone()].concat();
    (Table::new(&pattern, builder.rows(), body.into()), file)
}

/// The bit of the table that holds a state's entry.
fn entry_bit(table: &Table, placement: Placement, blank: usize) -> u64 {
    let address = table.address(placement, blank);
    address.first_bit + u64::from(address.additive_offset)
}

/// A row is its own bit's index in the first line, which follows the directory.
fn row(table: &Table, cells: u64, blank: usize) -> u64 {
    entry_bit(table, Placement { cells, order: ORDERS[0] }, blank) - 8 * DIRECTORY_BYTES
}

/// For each row, its set and a cell of its region.
fn rows(table: &Table) -> BTreeMap<u64, (u64, usize)> {
    let mut rows = BTreeMap::new();
    for cells in (0..64u64).filter(|cells| cells.count_ones() == 2) {
        for blank in (0..6).filter(|blank| cells >> blank & 1 == 0) {
            rows.insert(row(table, cells, blank), (cells, blank));
        }
    }
    rows
}

#[track_caller]
fn assert_page_has(title: &str, figures: impl IntoIterator<Item = impl Display>) {
    let figures: String = figures.into_iter().map(|figure| format!("{figure:>3}")).collect();
    let line = format!("{title:<9}{figures}");
    assert!(PAGE.lines().any(|stated| stated == line), "the page lacks: {line}");
}

#[test]
fn the_pattern_and_its_rows() {
    let (table, _) = build();
    assert_eq!(table.pattern().file_name(), "2x3-0a-b0.pdb");
    assert_eq!(table.pattern().placements(), 30);
    assert_eq!(ORDERS.map(fifteen_pdb::order_rank), [0, 1]);
    let rows = rows(&table);
    assert_eq!(BTreeSet::from_iter(rows.values().map(|(cells, _)| cells)).len(), 15);
    assert_page_has("row", rows.keys());
    assert_eq!(row(&table, 0b001010, 0), 6);
    assert_eq!([0, 1, 4, 5].map(|blank| row(&table, 0b001100, blank)), [7, 7, 8, 8]);
}

#[test]
fn the_distances_the_layers_and_the_entries() {
    let (table, _) = build();
    let mut layers = [0; 8];
    for order in ORDERS {
        let (mut distances, mut entries) = (Vec::new(), Vec::new());
        for (cells, blank) in rows(&table).into_values() {
            let placement = Placement { cells, order };
            let distance = Walk::alone(&table, placement, blank).unwrap().additive;
            layers[distance as usize] += 1;
            distances.push(distance);
            entries.push(table.reader().read(entry_bit(&table, placement, blank)) & 1);
        }
        assert_page_has(&format!("order {order:02x}"), distances);
        assert_page_has(&format!("line {order:02x}"), entries);
    }
    assert_page_has("states", layers);
}

#[test]
fn the_bytes_of_the_file() {
    let (_, file) = build();
    assert_eq!(file.len(), 288);
    for offset in [0, 16, 32, 48, 64, 272] {
        let bytes: String = file[offset..][..16].iter().map(|b| format!(" {b:02x}")).collect();
        let line = format!("{offset:>3} {bytes}");
        assert!(PAGE.contains(&line), "the page lacks: {line}");
    }
}

#[test]
fn the_lookup() {
    let (table, _) = build();
    let [parent, child] = ["2 0/3 1/4 5", "2 1/3 0/4 5"].map(|board| {
        let problem = Problem::new(board.parse().unwrap(), &Goal::First).unwrap();
        View::identity(*table.pattern()).placement(&problem.position())
    });
    assert_eq!(parent, Placement { cells: 0b001100, order: 0x10 });
    assert_eq!(child, Placement { cells: 0b000110, order: 0x01 });
    assert_eq!(parent.slide(3, 1), child);
    assert_eq!(Walk::alone(&table, parent, 1).unwrap().additive, 2);

    let address = table.address(child, 3);
    assert_eq!((address.first_bit - 8 * DIRECTORY_BYTES, address.additive_offset), (2, 1));
    let entry = table.reader().read(entry_bit(&table, child, 3)) & 1;
    assert_eq!((entry, 2u32.wrapping_add(distance_change(2, entry))), (0, 1));
}

#[test]
fn the_vertical_moves_of_six_tiles() {
    // On a board that is 4 wide.
    for (cells, from, to) in [(0x707, 0, 4), (0x61e, 4, 0), (0x707, 1, 5)] {
        let order = Placement::<u64> { cells, order: 0x402513 }.slide(from, to).order;
        let order = format!("{order:06x}");
        let block: String =
            order.chars().map(|label| if label < '4' { 's' } else { 'L' }).collect();
        let (bit, word): (String, String) = order.chars().partition(|&label| label < '4');
        let line = format!("| `{order}` | `{block}` | `{word}` | `{bit}` |");
        assert!(PAGE.contains(&line), "the page lacks: {line}");
    }
}
