//! Runs beam searches for a given time, on as many threads as are idle.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;
use std::time::Instant;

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
