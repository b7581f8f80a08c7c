//! Spreads a pass over cores as they fall idle: whoever sees one gives it half of their stack.

use std::mem::take;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rayon::Scope;

use super::iteration::Iteration;
use super::pass::{Pass, Wanted};
use crate::bounds::BatchBound;
use crate::cores::Seat;
use crate::cpu::Cpu;
use crate::watch::{Halt, SLICE};

/// What the threads of a pass share.
pub(crate) struct Team<'a, B, const VIEWS: usize> {
    pass: &'a Pass<'a>,
    cpu: Cpu,
    generated: AtomicU64,
    /// Set by the first thread that has a reason for all to stop.
    end: OnceLock<Result<(), Halt>>,
    bound: std::marker::PhantomData<B>,
}

impl<'a, B: BatchBound, const VIEWS: usize> Team<'a, B, VIEWS> {
    pub fn new(pass: &'a Pass<'a>, cpu: Cpu) -> Self {
        Team { pass, cpu, generated: 0.into(), end: OnceLock::new(), bound: Default::default() }
    }

    pub fn result(self) -> Result<u64, Halt> {
        self.end.into_inner().unwrap_or(Ok(())).map(|()| self.generated.into_inner())
    }

    /// Runs `iteration`, and before it or beside it a beam search of some breadth.
    pub fn search<'s>(
        &'s self,
        mut iteration: Iteration<'s, B, VIEWS>,
        beam: Option<(Iteration<'s, B, VIEWS>, usize)>,
    ) {
        if let Some((beam, breadth)) = beam {
            let Some(seat) = self.pass.cores.idle_seat() else {
                self.beam(beam, breadth);
                return self.search(iteration, None);
            };
            self.together(iteration, |_, scope| {
                scope.spawn(move |_| {
                    self.beam(beam, breadth);
                    drop(seat);
                })
            });
        } else if let Some(seat) = self.work_until_split(&mut iteration, false) {
            self.together(iteration, |iteration, scope| self.share(iteration, seat, scope));
        }
    }

    /// Hands some work to the pool, does the rest, and waits for it all.
    fn together<'s>(
        &'s self,
        mut iteration: Iteration<'s, B, VIEWS>,
        hand_over: impl FnOnce(&mut Iteration<'s, B, VIEWS>, &Scope<'s>) + Send,
    ) {
        let cores = self.pass.cores;
        let _lent = cores.with_pool(|pool| {
            pool.in_place_scope(|scope| {
                hand_over(&mut iteration, scope);
                self.work(iteration, false, scope);
                cores.lend()
            })
        });
    }

    fn work<'s>(
        &'s self,
        mut iteration: Iteration<'s, B, VIEWS>,
        is_helper: bool,
        scope: &Scope<'s>,
    ) {
        while let Some(seat) = self.work_until_split(&mut iteration, is_helper) {
            self.share(&mut iteration, seat, scope);
        }
    }

    fn share<'s>(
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
    fn work_until_split(
        &self,
        iteration: &mut Iteration<B, VIEWS>,
        is_helper: bool,
    ) -> Option<Seat<'a>> {
        let Pass { cores, most_nodes, .. } = *self.pass;
        while self.end.get().is_none() {
            let least_width = self.pass.least_width(self.generated.load(Relaxed));
            let nodes = self.advance(iteration, SLICE.min(most_nodes), least_width);
            if self.generated.fetch_add(nodes, Relaxed) + nodes >= most_nodes {
                self.end.get_or_init(|| Ok(()));
            }
            if self.end.get().is_some() || iteration.is_exhausted() {
                break;
            } else if is_helper && cores.is_crowded() {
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

    fn beam(&self, mut iteration: Iteration<B, VIEWS>, breadth: usize) {
        while self.end.get().is_none()
            && let batch @ 1.. = iteration.feed_beam(breadth)
        {
            self.advance(&mut iteration, 1, batch);
        }
    }

    /// Returns the nodes generated, and ends the pass if it has found enough or reached a limit.
    fn advance(&self, iteration: &mut Iteration<B, VIEWS>, nodes: u64, least_width: usize) -> u64 {
        let Pass { wanted, found, meter, .. } = *self.pass;
        let solution = self.cpu.run(
            #[inline(always)]
            || iteration.advance(nodes, least_width),
        );
        let generated = take(&mut iteration.generated);
        meter.count(generated, take(&mut iteration.expanded));
        if let Some(moves) = solution {
            found(moves);
            if wanted == Wanted::One {
                self.end.get_or_init(|| Ok(()));
            }
        }
        if !iteration.is_exhausted()
            && let Err(halt) = meter.check()
        {
            self.end.get_or_init(|| Err(halt));
        }
        generated
    }
}
