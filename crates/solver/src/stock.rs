//! Which tables are to hand, on disk or in memory, and which would be worth building next.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use fifteen_pdb::{Layout, Pattern, SetError, Table, TableSet};
use fifteen_puzzle::Size;
use fifteen_store::Store;
use foldhash::HashMap;

use crate::{Error, Options};

pub(crate) struct Stock {
    store: Option<Store>,
    chosen: Option<TableSet>,
    /// The store's patterns and custom sets, once it has been listed.
    on_disk: Option<(Vec<Pattern>, Vec<TableSet>)>,
    loaded: HashMap<Pattern, Arc<Table>>,
    accounts: HashMap<Size, Account>,
}

#[derive(Default)]
struct Account {
    spent: Arc<AtomicU64>,
    /// Each build that a limit or a lack of memory cut short makes the next one wait longer.
    setbacks: u32,
}

/// The step up to the next preset.
pub(crate) struct Upgrade {
    pub missing: Vec<Pattern>,
    /// The nodes that take as long as the build.
    pub price: u64,
    /// The nodes spent on boards of this size since the last build.
    pub spent: Arc<AtomicU64>,
}

/// The nodes that take about as long as building a table.
fn price(pattern: &Pattern) -> u64 {
    20_000 + pattern.placements() / if pattern.all_moves { 2 } else { 8 }
}

impl Stock {
    pub fn new(options: &Options) -> Stock {
        let (store, chosen) =
            (options.table_directory.as_ref().map(Store::new), options.tables.clone());
        Stock {
            store,
            chosen,
            on_disk: None,
            loaded: HashMap::default(),
            accounts: HashMap::default(),
        }
    }

    pub fn has_chosen_set(&self) -> bool {
        self.chosen.is_some()
    }

    fn has(&self, pattern: &Pattern) -> bool {
        self.loaded.contains_key(pattern)
            || self.on_disk.as_ref().is_some_and(|disk| disk.0.contains(pattern))
    }

    /// The sets that may be built, from the weakest.
    fn ladder(&self, size: Size) -> Vec<TableSet> {
        self.chosen.clone().map_or_else(|| TableSet::presets(size), |set| vec![set])
    }

    /// The strongest set that is complete for a goal.
    pub fn best(&mut self, size: Size, blank_home: usize) -> Result<Option<TableSet>, Error> {
        if let (None, Some(store)) = (&self.on_disk, &self.store) {
            self.on_disk = Some((store.patterns()?, store.custom_sets()?));
        }
        let mut sets = self.ladder(size);
        match (&self.chosen, &self.on_disk) {
            (Some(set), _) if !set.fits(size) => {
                Err(SetError::OtherSize { tables: set.size(), board: size })?
            }
            (None, Some((_, custom))) => {
                sets.extend(custom.iter().filter(|set| set.fits(size)).cloned())
            }
            _ => {}
        }
        sets.sort_by_key(TableSet::strength);
        Ok(sets.into_iter().rfind(|set| {
            let mut parts = set.layouts(size, blank_home).into_iter().flatten().flatten();
            parts.all(|part| self.has(&part.pattern))
        }))
    }

    pub fn upgrade_from(
        &mut self,
        current: Option<&TableSet>,
        size: Size,
        blank_home: usize,
    ) -> Option<Upgrade> {
        let is_stronger =
            |next: &TableSet| current.is_none_or(|current| next.strength() > current.strength());
        let mut missing =
            self.ladder(size).into_iter().find(is_stronger)?.patterns(size, blank_home);
        missing.retain(|pattern| !self.has(pattern));
        let account = self.accounts.entry(size).or_default();
        let price =
            missing.iter().map(price).sum::<u64>().saturating_mul(1 << account.setbacks.min(32));
        Some(Upgrade { missing, price, spent: account.spent.clone() })
    }

    /// The tables of a layout of a complete set, view by view and part by part.
    pub fn load(&mut self, layout: &Layout) -> Result<Vec<Vec<Arc<Table>>>, Error> {
        let mut load = |pattern: Pattern| {
            if let (None, Some(store)) = (self.loaded.get(&pattern), &self.store) {
                self.loaded.insert(pattern, Arc::new(store.open(&pattern)?));
            }
            Ok(self.loaded[&pattern].clone())
        };
        layout.iter().map(|view| view.iter().map(|placed| load(placed.pattern)).collect()).collect()
    }

    pub fn add(&mut self, pattern: Pattern, table: Table) {
        self.loaded.insert(pattern, Arc::new(table));
    }

    pub fn record_setback(&mut self, size: Size) {
        self.accounts.entry(size).or_default().setbacks += 1;
    }
}
