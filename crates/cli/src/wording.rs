//! Counts, times and notations, as people read them.

use std::time::Duration;

use fifteen_puzzle::Notation;
use indicatif::HumanCount;

/// What a line of moves stands for, since nothing in it shows that.
pub fn meaning(notation: Notation) -> &'static str {
    match notation {
        Notation::Blank => "blank moves",
        Notation::Tile => "tile moves",
        Notation::Numbers => "tiles moved",
    }
}

pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

pub fn brief(time: Duration) -> String {
    match time.as_secs_f64() {
        seconds if seconds < 1.0 => format!("{:.2} ms", 1000.0 * seconds),
        seconds => format!("{seconds:.2} s"),
    }
}
