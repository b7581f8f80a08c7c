//! Tiles are read in the order of their columns, so a header must not number them otherwise.

/// The fewest tiles that a board has.
const FEWEST_COLUMNS: usize = 4;

/// Whether a header has names such as `t1`, `t2`, .. that are not in that order, as they are not
/// after an alphabetical sort.
pub fn has_shuffled_columns(header: &[u8]) -> bool {
    let header = String::from_utf8_lossy(header);
    let numbered = header.split([',', ';', '\t']).filter_map(|cell| {
        let name = cell.trim_matches([' ', '"']);
        let stem = name.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        Some((stem, name[stem.len()..].parse::<u32>().ok()?))
    });
    let columns: Vec<_> = numbered.collect();
    columns.chunk_by(|a, b| a.0 == b.0).any(|run| run.len() >= FEWEST_COLUMNS && !run.is_sorted())
}
