//! Runs beam searches for a given time, on as many threads as are idle.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use fifteen_puzzle::Size;
use fifteen_search::beam::BeamState;

use crate::search::{Halt, Search};
use crate::timed_beam::{Allowance, TimedBeam};

/// Tries to better the search's best solution. Each thread has the whole `allowance`, as far as
/// the memory limit goes, and runs more beams if that leaves it time. Their
/// [variants](TimedBeam::new) count up from `first_variant`.
pub(crate) fn improve(
    search: &Search,
    allowance: Allowance,
    first_variant: usize,
) -> Result<(), Halt> {
    let (start_time, size) = (Instant::now(), search.start().size());
    let length = search.best_length()?;
    if search.is_settled() || !allowance.is_enough_for(size, length) {
        return Ok(());
    }
    let threads = &search.resources.threads;
    let bytes = allowance.bytes.min(search.resources.pages.limit() / threads.limit() as u64);

    let variants = AtomicUsize::new(first_variant);
    let work = || loop {
        let left = Allowance { time: allowance.time.saturating_sub(start_time.elapsed()), bytes };
        // With a small part of the time, a beam would not beat the one before.
        let is_worthwhile = left.time > allowance.time / 4 && left.is_enough_for(size, length);
        if !is_worthwhile || search.is_settled() {
            return Ok(());
        }
        let variant = variants.fetch_add(1, Relaxed);
        run(search, TimedBeam::new(search.start(), variant, length, left))?;
    };
    // All are claimed before any starts, since one that ends early could be claimed again.
    let claims = Vec::from_iter(std::iter::from_fn(|| threads.claim_idle()));
    thread::scope(|scope| {
        let helpers = Vec::from_iter(claims.into_iter().filter_map(|claim| {
            let helper = move || work().map(|()| drop(claim));
            thread::Builder::new().spawn_scoped(scope, helper).ok()
        }));
        work()?;
        helpers.into_iter().try_for_each(|helper| helper.join().expect("a beam does not panic"))
    })
}

fn run(search: &Search, mut beam: TimedBeam) -> Result<(), Halt> {
    while !search.is_settled() {
        search.check_limits()?;
        let (state, counts) = beam.advance(search.best_length()?);
        search.add_beam_counts(counts);
        match state {
            BeamState::Searching => {}
            BeamState::Solved(moves) => return Ok(search.offer(moves)?),
            BeamState::DiedOut => break,
        }
    }
    Ok(())
}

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
    /// On 25 cells a beam that takes this long is nearly always optimal. It also holds up a checkpoint.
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
