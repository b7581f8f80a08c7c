//! A search's tables: those that it has, and the step up to better ones.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use fifteen_puzzle::Size;
use fifteen_search::Direction;

use super::{Halt, Search, WAIT_BETWEEN_CHECKS};
use crate::build_budget::Upgrade;
use crate::error::Error;
use crate::heuristics::Heuristics;

impl Search<'_> {
    pub fn open_reverse_tables(&self) -> Result<(), Error> {
        let backwards = self.resources.heuristics.get(self.start.size(), self.start.blank())?;
        self.backwards.get_or_init(|| backwards);
        Ok(())
    }

    /// The reverse problem counts only once its tables are open, and if they are of the same set.
    pub fn heuristics_for(&self, direction: Direction) -> Option<&Arc<Heuristics>> {
        match direction {
            Direction::Forwards => Some(&self.forwards),
            Direction::Backwards => self.backwards.get().filter(|it| it.set == self.forwards.set),
        }
    }

    pub fn heuristics(&self) -> &Arc<Heuristics> {
        &self.forwards
    }

    /// Takes the best heuristics that there are now. The proof carries over, so the tables that it
    /// rests on are checked first.
    pub fn switch_tables(&mut self) -> Result<(), Error> {
        self.check_files()?;
        self.forwards =
            self.resources.heuristics.get(self.start.size(), self.start.blank_home())?;
        self.backwards = OnceLock::new();
        self.switches_at = u64::MAX;
        Ok(())
    }

    /// From now on, [`check_and_upgrade`](Self::check_and_upgrade) never halts for better tables.
    pub fn keep_tables(&self) {
        self.keeps_its_tables.store(true, Relaxed);
    }

    /// Halts at a limit, or for better tables. It has those built once they are demanded or paid for.
    pub fn check_and_upgrade(&self) -> Result<(), Halt> {
        if self.needs_the_time() {
            self.check_limits()?;
        }
        if self.keeps_its_tables.load(Relaxed) {
            return Ok(());
        }
        if let Some(upgrade) = self.forwards.upgrade.as_ref().filter(|it| self.is_due(it)) {
            let is_enough = |left| is_enough_to_wait(left, upgrade);
            let to_deadline = || self.deadline.map(|end| end.saturating_sub(self.timer.elapsed()));
            // On a large board, a build that ends after the deadline would only take the beams' cores.
            let is_small = self.start.size().cells() <= Size::FIFTEEN.cells();
            if is_enough(to_deadline()) || is_small || self.forwards.is_stand_in {
                self.build_tables(|| {
                    is_enough(self.timer.time_left()) && is_enough(to_deadline())
                })?;
            }
        }
        let is_outgrown = self.generated.load(Relaxed) >= self.switches_at;
        if is_outgrown || self.forwards.is_outdated() { Err(Halt::NewTables) } else { Ok(()) }
    }

    /// Whether the tables are demanded or paid for. A search that was restored takes up those that
    /// its earlier runs paid for, since what is left of its iteration may be for the reverse problem,
    /// which weaker ones do not serve.
    fn is_due(&self, upgrade: &Upgrade) -> bool {
        let was_paid_for = self.earlier.generated >= upgrade.price
            && !upgrade.spending.has_failed()
            && is_enough_to_wait(self.timer.time_left(), upgrade);
        self.forwards.is_stand_in || upgrade.is_paid_for() || was_paid_for
    }

    /// Has better tables built, and waits for them for as long as `can_wait`.
    pub fn build_tables(&self, can_wait: impl Fn() -> bool) -> Result<(), Halt> {
        let (cache, threads) = (&self.resources.heuristics, self.resources.threads.limit());
        let Heuristics { size, is_stand_in, .. } = *self.forwards;
        loop {
            cache.start_build(&self.forwards, can_wait(), threads)?;
            // Optional tables are not worth waiting for another size's build first.
            let is_coming = is_stand_in || cache.is_building_for(size);
            if !is_coming || !can_wait() || self.forwards.is_outdated() {
                return Ok(());
            }
            cache.wait_for_build(WAIT_BETWEEN_CHECKS);
            self.check_limits()?;
            // After a build that failed, the next is not yet paid for.
            if !is_stand_in && !cache.is_building_for(size) {
                return Ok(());
            }
        }
    }

    pub fn check_files(&self) -> Result<(), Error> {
        let mut used = [&self.forwards].into_iter().chain(self.backwards.get());
        used.try_for_each(|heuristics| self.resources.heuristics.check_files(heuristics))
    }
}

/// Waiting leaves the cores to the build. But a search with little time makes better use of it by
/// going on with what is at hand.
fn is_enough_to_wait(time_left: Option<Duration>, upgrade: &Upgrade) -> bool {
    time_left.is_none_or(|left| left > 4 * upgrade.expected_time())
}
