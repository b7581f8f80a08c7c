//! The heuristics that a solver's searches share, and the building of better tables for them.
//!
//! A build belongs to the solver, and not to the search that set it off. It runs on threads of its
//! own, so that a search which reaches its limit meanwhile neither waits for it nor throws it away.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::time::Duration;

use fifteen_pdb::{Pattern, TableSet};
use fifteen_puzzle::Size;
use fifteen_store::{Store, build_in_memory, memory_to_build, require_memory, thread_pool};
use foldhash::HashMap;

use crate::build_budget::{Spending, Upgrade, price};
use crate::error::Error;
use crate::heuristics::Heuristics;
use crate::options::{Heuristic, Options};
use crate::table_inventory::{Goals, TableInventory};

const UNPOISONED: &str = "no thread panics while it holds the cache";

pub(crate) struct HeuristicCache(Arc<SharedCache>);

struct SharedCache {
    options: Options,
    state: Mutex<CacheState>,
    build_ended: Condvar,
    /// Set when the solver is dropped, which calls off any build.
    is_dropped: AtomicBool,
}

struct CacheState {
    inventory: TableInventory,
    /// By size and by the blank's home.
    current: HashMap<(Size, usize), Arc<Heuristics>>,
    without_tables: HashMap<(Size, usize), Arc<Heuristics>>,
    spending: HashMap<Size, Arc<Spending>>,
    /// The size of board that tables are being built for.
    building: Option<Size>,
    /// Why tables that the options demand could not be built, until a search has been told.
    failure: Option<Error>,
    /// The size of board for each set that has been built.
    built: Vec<Size>,
}

impl HeuristicCache {
    pub fn new(options: Options) -> HeuristicCache {
        let state = Mutex::new(CacheState {
            inventory: TableInventory::new(options.table_directory.as_ref().map(Store::new)),
            current: HashMap::default(),
            without_tables: HashMap::default(),
            spending: HashMap::default(),
            building: None,
            failure: None,
            built: Vec::new(),
        });
        let (build_ended, is_dropped) = Default::default();
        HeuristicCache(Arc::new(SharedCache { options, state, build_ended, is_dropped }))
    }

    /// The best heuristics that can be had without building anything.
    pub fn get(&self, size: Size, blank_home: usize) -> Result<Arc<Heuristics>, Error> {
        let state = &mut *self.0.lock();
        if let Some(heuristics) = state.current.get(&(size, blank_home)) {
            return Ok(heuristics.clone());
        }
        let spending = state.spending.entry(size).or_default().clone();
        let mut make = || {
            let inventory = &mut state.inventory;
            Heuristics::new(size, blank_home, &self.0.options, inventory, spending.clone())
                .inspect_err(|_| inventory.forget_files())
        };
        let heuristics = Arc::new(match make() {
            // The store may have set a damaged table aside, or someone may have deleted one.
            Err(error) if error.is_missing_file() => make()?,
            made => made?,
        });
        state.current.insert((size, blank_home), heuristics.clone());
        Ok(heuristics)
    }

    /// Manhattan distance alone, which is the quickest to start, unless the options ask for some
    /// heuristic or tables in particular.
    pub fn without_tables(&self, size: Size, blank_home: usize) -> Option<Arc<Heuristics>> {
        let options = &self.0.options;
        (options.heuristic == Heuristic::Auto && options.tables.is_none()).then(|| {
            let (heuristic, instructions) = (Heuristic::Manhattan, options.instructions);
            let make =
                || Arc::new(Heuristics::without_tables(size, blank_home, heuristic, instructions));
            self.0.lock().without_tables.entry((size, blank_home)).or_insert_with(make).clone()
        })
    }

    /// [`Heuristics::check_files`]. If that fails, later searches open the files afresh.
    pub fn check_files(&self, heuristics: &Heuristics) -> Result<(), Error> {
        heuristics.check_files().inspect_err(|_| {
            let mut state = self.0.lock();
            state.inventory.forget_files();
            state.current.drain().for_each(|(_, heuristics)| heuristics.mark_outdated());
        })
    }

    pub fn built_in_memory(&self) -> Vec<Size> {
        self.0.lock().built.clone()
    }

    /// Starts on the upgrade from `heuristics`, unless a build is under way. `is_awaited` says that
    /// the caller will wait for it.
    pub fn start_build(
        &self,
        heuristics: &Heuristics,
        is_awaited: bool,
        threads: usize,
    ) -> Result<(), Error> {
        let mut state = self.0.lock();
        let Some(upgrade) = &heuristics.upgrade else { return Ok(()) };
        if state.building.is_some() || heuristics.is_outdated() {
            return Ok(());
        }
        state.failure.take().map_or(Ok(()), Err)?;

        let is_demanded = heuristics.is_stand_in;
        let mut steps = vec![upgrade.missing.clone()];
        if is_demanded && !is_awaited {
            steps.splice(..0, stand_ins(heuristics, upgrade, &state.inventory));
        }
        // A search can do without optional tables, so those must leave as much memory as they take.
        let room =
            require_memory(memory_to_build(&upgrade.missing) * if is_demanded { 1 } else { 2 });
        let pool = match room.and_then(|()| thread_pool(threads)) {
            Ok(pool) => pool,
            Err(error) => {
                upgrade.spending.record_build(false);
                return if is_demanded { Err(error.into()) } else { Ok(()) };
            }
        };
        state.building = Some(heuristics.size);
        let (shared, size, spending) = (self.0.clone(), heuristics.size, upgrade.spending.clone());
        // The pool's threads end once it is dropped and this is done.
        pool.spawn(move || {
            let (last, earlier) = steps.split_last().expect("the upgrade itself is a step");
            for patterns in earlier {
                let _only_a_stand_in = shared.build(patterns).map(|()| shared.lock().outdate(size));
            }
            let result = shared.build(last);
            spending.record_build(result.is_ok());
            let mut state = shared.lock();
            match result {
                Ok(()) => {
                    state.built.push(size);
                    state.outdate(size);
                }
                Err(error) => state.failure = is_demanded.then_some(error),
            }
            state.building = None;
            shared.build_ended.notify_all();
        });
        Ok(())
    }

    /// Waits at most `time` for the build that is under way to end.
    pub fn wait_for_build(&self, time: Duration) {
        let is_building = |state: &mut CacheState| state.building.is_some();
        drop(self.0.build_ended.wait_timeout_while(self.0.lock(), time, is_building));
    }

    pub fn is_building_for(&self, size: Size) -> bool {
        self.0.lock().building == Some(size)
    }
}

impl Drop for HeuristicCache {
    fn drop(&mut self) {
        self.0.is_dropped.store(true, Relaxed);
    }
}

impl SharedCache {
    fn lock(&self) -> MutexGuard<'_, CacheState> {
        self.state.lock().expect(UNPOISONED)
    }

    fn build(&self, patterns: &[Pattern]) -> Result<(), Error> {
        for pattern in patterns {
            let table = build_in_memory(pattern, &|_, _| !self.is_dropped.load(Relaxed))?;
            self.lock().inventory.add(table);
        }
        Ok(())
    }
}

impl CacheState {
    /// Makes the searches on boards of `size` look for better tables.
    fn outdate(&mut self, size: Size) {
        let shares_tables =
            |&(other, _): &(Size, usize)| other == size || other == size.transposed();
        for (_, heuristics) in self.current.extract_if(|key, _| shares_tables(key)) {
            heuristics.mark_outdated();
        }
    }
}

/// The presets to build before demanded tables, for the searches that cannot wait: those that are
/// better than what is at hand, and quick beside the tables themselves.
fn stand_ins(now: &Heuristics, upgrade: &Upgrade, inventory: &TableInventory) -> Vec<Vec<Pattern>> {
    let is_better =
        |set: &TableSet| now.set.as_ref().is_none_or(|now| set.strength() > now.strength());
    let presets = TableSet::presets(now.size).into_iter().filter(is_better);
    let missing = presets.map(|set| inventory.missing(&set, now.size, now.blank_home, Goals::This));
    missing.filter(|patterns| price(patterns) < price(&upgrade.missing) / 8).collect()
}
