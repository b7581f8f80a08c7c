//! The checksum that each table of each preset must have.
//!
//! A file's own checksum only shows that it is as it was written. A pin shows that it was built right.

use bytes::Bytes;
use fifteen_pdb::{Damage, Header, Pattern, Table, verify};

/// A file name and a checksum a line. The test in `tests/pins.rs` regenerates it.
const PINS: &str = include_str!("pins.txt");

fn pin(pattern: &Pattern) -> Option<u64> {
    let name = pattern.file_name();
    let digits = PINS.lines().find_map(|line| line.strip_prefix(&name))?;
    Some(u64::from_str_radix(digits.trim(), 16).expect("a pin is hexadecimal"))
}

/// A table that has no pin passes.
pub(crate) fn check(header: &Header) -> Result<(), Damage> {
    match pin(&header.pattern) {
        Some(pin) if pin != header.checksum => Err(Damage::Distances),
        _ => Ok(()),
    }
}

/// Checks a table that is about to be stored: by its pin, or else with the independent verifier.
pub(crate) fn check_or_verify(header: &Header, body: &Bytes) -> Result<(), Damage> {
    if pin(&header.pattern).is_some() {
        return check(header);
    }
    let table = Table::new(&header.pattern, header.rows, body.clone());
    verify(&table, fastrand::u64(..)).map(drop)
}
