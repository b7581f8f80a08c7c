//! A search's place in the iteration that it is running.

use std::sync::MutexGuard;

use fifteen_search::{Forecast, Job, Remainder};

use super::Search;
use crate::iteration::{Iteration, Outlook};

impl Search<'_> {
    /// What was left of the iteration at the lower bound when it last paused.
    pub fn remainder(&self) -> Option<Remainder> {
        let lower_bound = self.lower_bound();
        Some(self.iteration().as_ref().filter(|it| it.bound == lower_bound)?.paused_at.clone()?.0)
    }

    /// Takes note of a job that is about to run. If that goes on with an iteration, this returns the
    /// nodes that the iteration has had.
    pub fn note_start_of(&self, job: &Job, forecast: Forecast) -> u64 {
        if !job.is_part_of_proof() {
            return 0;
        }
        let (mut iteration, now) = (self.iteration(), self.timer.elapsed());
        iteration.take_if(|_| job.is_whole());
        let iteration = iteration.get_or_insert_with(|| Iteration::new(job.bound(), forecast, now));
        iteration.resume(now);
        iteration.nodes
    }

    pub fn add_to_iteration(&self, more: u64) {
        if let Some(iteration) = &mut *self.iteration() {
            iteration.nodes += more;
        }
    }

    /// Takes note of the jobs that are left, at a moment when no thread is running one.
    pub fn note_pause(&self, jobs: &[Job]) {
        let remainder = self.proof().remainder(jobs);
        if let (Some(remainder), Some(iteration)) = (remainder, &mut *self.iteration()) {
            iteration.paused_at = Some((remainder, iteration.nodes));
        }
    }

    pub(super) fn outlook(&self, lower_bound: u32) -> Option<Outlook> {
        let iteration = self.iteration();
        let current = iteration.as_ref().filter(|it| it.bound == lower_bound)?;
        current.outlook(self.timer.elapsed(), self.best.length())
    }

    pub(super) fn iteration(&self) -> MutexGuard<'_, Option<Iteration>> {
        self.iteration.lock().expect("no thread panics while it notes its progress")
    }
}
