//! The beams with which a long run of IDA* looks for the solution that would save its last iteration.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use fifteen_puzzle::Size;

use crate::beams::improve;
use crate::search::{Halt, Search};
use crate::timed_beam::Allowance;

/// When a long run of IDA* stops for beams: each time that its nodes have grown by a factor.
pub(crate) struct Interludes {
    next: AtomicU64,
}

impl Interludes {
    /// A search of fewer nodes is over too soon for a beam to cut it short.
    const FIRST: u64 = 2_000_000;
    const FACTOR: u64 = 4;
    /// The beams' time for each node so far. It makes them about a tenth of the work.
    const NANOSECONDS_A_NODE: u64 = 3;
    /// On 25 cells a beam that takes this long is nearly always optimal. A longer one would delay a save.
    const LONGEST: Duration = Duration::from_secs(6);
    /// IDA* is chosen for needing little memory.
    const MOST_BYTES: u64 = 512 << 20;

    pub fn new(search: &Search) -> Interludes {
        // A hard 15-puzzle has so many solutions that its last iteration is soon over.
        let pays = search.start().size().cells() > Size::FIFTEEN.cells();
        let next = if pays { Interludes::after(search.counts().generated) } else { u64::MAX };
        Interludes { next: AtomicU64::new(next) }
    }

    /// How many come before a search has so many nodes. One that resumes keeps to the same ones.
    fn passed(nodes: u64) -> u32 {
        (nodes / Interludes::FIRST).checked_ilog(Interludes::FACTOR).map_or(0, |log| log + 1)
    }

    fn after(nodes: u64) -> u64 {
        Interludes::FIRST.saturating_mul(Interludes::FACTOR.pow(Interludes::passed(nodes)))
    }

    /// Of the threads that call this, one runs the beams.
    pub fn run_if_due(&self, search: &Search) -> Result<(), Halt> {
        let nodes = search.counts().generated;
        let postpone = |next| (nodes >= next).then(|| Interludes::after(nodes));
        if self.next.fetch_update(Relaxed, Relaxed, postpone).is_err() {
            return Ok(());
        }
        let time = Duration::from_nanos(nodes * Interludes::NANOSECONDS_A_NODE);
        // Each goes the other way from the last. Once they get no wider, they must differ in noise.
        let number = Interludes::passed(nodes) as usize;
        let variant = if time < 2 * Interludes::LONGEST { number % 2 } else { number };
        let time = time.min(Interludes::LONGEST);
        let time = search.timer.time_left().map_or(time, |left| time.min(left / 2));
        improve(search, Allowance { time, bytes: Interludes::MOST_BYTES }, variant)
    }
}
