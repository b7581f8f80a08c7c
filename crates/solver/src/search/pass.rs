//! Runs one iteration of IDA*, and spreads it over cores as they fall idle.

use std::mem::take;
use std::ops::ControlFlow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use fifteen_puzzle::Move;
use rayon::Scope;

use super::Root;
use super::iteration::Iteration;
use crate::bounds::BatchBound;
use crate::cores::{Cores, Seat};
use crate::cpu::Cpu;
use crate::kernel::{Automaton, NO_UNDO, Outcome};
use crate::watch::{Halt, Meter, SLICE};

/// Keeps one of each set of equivalent move sequences. The build script makes it.
static DUPLICATES: &Automaton = include!(concat!(env!("OUT_DIR"), "/automaton.rs"));

/// Which of the shortest solutions a search is to find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    One,
    All,
}

pub(crate) struct Pass<'a> {
    pub length: u32,
    pub wanted: Wanted,
    /// Hears each solution.
    pub found: &'a (dyn Fn(Vec<Move>) + Sync),
    /// The pass is abandoned at about this many nodes.
    pub most_nodes: u64,
    /// About how many nodes the pass will take.
    pub expected_nodes: u64,
    pub meter: Meter<'a>,
    pub cores: &'a Cores,
}

/// What the threads of a pass share.
struct Team<'a> {
    pass: &'a Pass<'a>,
    cpu: Cpu,
    generated: AtomicU64,
    end: OnceLock<Result<(), Halt>>,
}

impl Pass<'_> {
    /// Returns the nodes generated.
    pub fn run<B: BatchBound, const VIEWS: usize>(
        &self,
        root: &Root<B, VIEWS>,
        cpu: Cpu,
    ) -> Result<u64, Halt> {
        let automaton = if self.wanted == Wanted::One { DUPLICATES } else { NO_UNDO };
        let mut iteration =
            Iteration::new(root.views, automaton, root.position, root.states, self.length);
        let team = Team { pass: self, cpu, generated: 0.into(), end: OnceLock::new() };
        if let Some(seat) = team.work_until_split(&mut iteration, false) {
            let _lent = self.cores.with_pool(|pool| {
                pool.in_place_scope(|scope| {
                    team.share(&mut iteration, seat, scope);
                    team.work(iteration, false, scope);
                    self.cores.lend()
                })
            });
        }
        team.end.into_inner().unwrap_or(Ok(())).map(|()| team.generated.into_inner())
    }
}

impl<'a> Team<'a> {
    fn work<'s, B: BatchBound, const VIEWS: usize>(
        &'s self,
        mut iteration: Iteration<'s, B, VIEWS>,
        is_helper: bool,
        scope: &Scope<'s>,
    ) {
        while let Some(seat) = self.work_until_split(&mut iteration, is_helper) {
            self.share(&mut iteration, seat, scope);
        }
    }

    fn share<'s, B: BatchBound, const VIEWS: usize>(
        &'s self,
        iteration: &mut Iteration<'s, B, VIEWS>,
        seat: Seat<'s>,
        scope: &Scope<'s>,
    ) {
        let half = iteration.split();
        scope.spawn(move |scope| {
            self.work(half, true, scope);
            drop(seat);
        });
    }

    /// Searches until there is no more to do, or a core is free to take half of it.
    fn work_until_split<B: BatchBound, const VIEWS: usize>(
        &self,
        iteration: &mut Iteration<B, VIEWS>,
        is_helper: bool,
    ) -> Option<Seat<'a>> {
        let cores = self.pass.cores;
        while self.slice(iteration).is_continue() {
            if is_helper && cores.is_crowded() {
                // Another board has started on the core that this thread was given. The wait is
                // bounded, because that board may need this thread to build tables.
                let _lent = cores.lend();
                let naps =
                    (0..20).take_while(|_| self.end.get().is_none() && cores.idle_seat().is_none());
                naps.for_each(|_| std::thread::sleep(Duration::from_micros(200)));
            } else if let Some(seat) = cores.idle_seat().filter(|_| iteration.can_split()) {
                return Some(seat);
            }
        }
        None
    }

    fn slice<B: BatchBound, const VIEWS: usize>(
        &self,
        iteration: &mut Iteration<B, VIEWS>,
    ) -> ControlFlow<()> {
        let Pass { wanted, found, most_nodes, expected_nodes, meter, .. } = *self.pass;
        let batch = batch_size(expected_nodes.max(self.generated.load(Relaxed)));
        let outcome = self.cpu.run(
            #[inline(always)]
            || iteration.advance(SLICE.min(most_nodes), batch),
        );
        let generated =
            self.generated.fetch_add(iteration.generated, Relaxed) + iteration.generated;
        meter.count(take(&mut iteration.generated), take(&mut iteration.expanded));
        let end = match outcome {
            Outcome::Exhausted => return ControlFlow::Break(()),
            Outcome::Found(moves) => {
                found(moves);
                if wanted == Wanted::One { Some(Ok(())) } else { meter.check().err().map(Err) }
            }
            Outcome::Paused if generated >= most_nodes => Some(Ok(())),
            Outcome::Paused => meter.check().err().map(Err),
        };
        if let Some(end) = end {
            self.end.get_or_init(|| end);
        }
        if self.end.get().is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// Larger batches overlap more reads, but do more needless work on the way down to a solution.
fn batch_size(expected_nodes: u64) -> usize {
    match expected_nodes {
        ..30 => 4,
        30..10_000 => 24,
        10_000..100_000 => 32,
        _ => 64,
    }
}
