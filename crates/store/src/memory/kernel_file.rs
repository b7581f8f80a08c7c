//! Reads the figures in `/proc` and `/sys`.

use std::fs;
use std::path::Path;

/// The file's text, or none if it cannot be read. Names in it need not be UTF-8.
pub fn read_text(file: &Path) -> String {
    String::from_utf8_lossy(&fs::read(file).unwrap_or_default()).into_owned()
}

/// The number after `key` at the start of a line. A word such as `max` or `unlimited` gives `None`,
/// and so does 0, which sandboxes report for what they do not measure.
pub fn number_after(key: &str, text: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(key))?;
    rest.split_whitespace().next()?.parse().ok().filter(|&number| number > 0)
}
