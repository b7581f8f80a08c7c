//! Finds the best tables to hand, and builds better ones in memory when the work has paid for them.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, RwLock, TryLockError};
use std::time::Duration;

use fifteen_pdb::{Layout, Pattern, Store, Table, TableSet};
use fifteen_puzzle::{Position, Size};
use foldhash::HashMap;

use crate::cores::Cores;
use crate::cpu::Cpu;
use crate::guide::{self, Guide, Purpose};
use crate::watch::{Meter, Watch};
use crate::{Error, Heuristic, Options};

/// Building a table takes about as long as a node for this many placements, on top of a fixed part.
const PLACEMENTS_A_NODE: u64 = 8;
const NODES_A_TABLE: u64 = 20_000;

const UNPOISONED: &str = "no thread panics while it holds the shelf";

/// The heuristics in use for one size of board and one goal cell of the blank.
pub(crate) struct Tier {
    /// Alternatives to race. None at all if the heuristic needs tables that are yet to be built.
    pub guides: Vec<Box<dyn Guide>>,
    pub set: Option<TableSet>,
    next: Option<Upgrade>,
    purpose: Purpose,
}

struct Upgrade {
    missing: Vec<Pattern>,
    /// The nodes that take as long as the build.
    price: u64,
    /// The nodes spent on boards of this size since the last build.
    spent: Arc<AtomicU64>,
}

impl Tier {
    pub fn serves(&self, position: &Position) -> bool {
        (self.purpose.size, self.purpose.blank_home) == (position.size(), position.blank_home())
    }

    pub fn meter<'a>(&'a self, watch: &'a Watch<'a>) -> Meter<'a> {
        Meter { watch, account: self.next.as_ref().map(|next| (&*next.spent, next.price)) }
    }
}

#[derive(Default)]
struct Stock {
    /// The store's patterns and custom sets, once it has been listed.
    on_disk: Option<(Vec<Pattern>, Vec<TableSet>)>,
    loaded: HashMap<Pattern, Arc<Table>>,
    built: Vec<Size>,
    accounts: HashMap<Size, Account>,
}

#[derive(Default)]
struct Account {
    spent: Arc<AtomicU64>,
    /// Each build that a limit or a lack of memory cut short makes the next one wait longer.
    setbacks: u32,
}

pub(crate) struct Shelf {
    store: Option<Store>,
    chosen: Option<TableSet>,
    heuristic: Heuristic,
    cpu: Cpu,
    stock: Mutex<Stock>,
    tiers: RwLock<HashMap<(Size, usize), Arc<Tier>>>,
    building: Mutex<()>,
}

impl Shelf {
    pub fn new(options: &Options) -> Shelf {
        Shelf {
            store: options.table_directory.as_ref().map(Store::new),
            chosen: options.tables.clone(),
            heuristic: options.heuristic,
            cpu: Cpu::detect(options.instructions),
            stock: Mutex::default(),
            tiers: RwLock::default(),
            building: Mutex::default(),
        }
    }

    fn stock(&self) -> MutexGuard<'_, Stock> {
        self.stock.lock().expect(UNPOISONED)
    }

    pub fn built(&self) -> Vec<Size> {
        self.stock().built.clone()
    }

    pub fn tier(&self, size: Size, blank_home: usize) -> Result<Arc<Tier>, Error> {
        let cached = || self.tiers.read().expect(UNPOISONED).get(&(size, blank_home)).cloned();
        if let Some(tier) = cached() {
            return Ok(tier);
        }
        let mut stock = self.stock();
        if let Some(tier) = cached() {
            return Ok(tier);
        }
        let purpose = Purpose { size, blank_home, heuristic: self.heuristic };
        let tier = Arc::new(self.assemble(&mut stock, purpose, self.cpu)?);
        self.tiers.write().expect(UNPOISONED).insert((size, blank_home), tier.clone());
        Ok(tier)
    }

    fn assemble(&self, stock: &mut Stock, purpose: Purpose, cpu: Cpu) -> Result<Tier, Error> {
        let Purpose { size, blank_home, heuristic } = purpose;
        let without_tables = || vec![guide::without_tables(size, heuristic, cpu)];
        if matches!(heuristic, Heuristic::Manhattan | Heuristic::LinearConflict) {
            return Ok(Tier { guides: without_tables(), set: None, next: None, purpose });
        }
        if heuristic == Heuristic::Pdb {
            TableSet::best(size)?;
        }
        if let (None, Some(store)) = (&stock.on_disk, &self.store) {
            stock.on_disk = Some((store.patterns()?, store.custom_sets()?));
        }
        let (on_disk, custom) = stock.on_disk.clone().unwrap_or_default();
        let to_hand =
            |pattern: &Pattern| on_disk.contains(pattern) || stock.loaded.contains_key(pattern);

        let chosen = self.chosen.as_ref().filter(|set| set.fits(size));
        let ladder = chosen.map_or_else(|| TableSet::presets(size), |set| vec![set.clone()]);
        let mut usable = ladder.clone();
        usable.extend(custom.into_iter().filter(|set| chosen.is_none() && set.fits(size)));
        usable.sort_by_key(TableSet::strength);
        let complete = |set: &TableSet| {
            set.layouts(size, blank_home)
                .iter()
                .flatten()
                .flatten()
                .all(|placed| to_hand(&placed.pattern))
        };
        let set = usable.into_iter().rfind(complete);

        let needs_tables = set.is_none() && (chosen.is_some() || heuristic != Heuristic::Auto);
        let stronger =
            |next: &TableSet| set.as_ref().is_none_or(|set| next.strength() > set.strength());
        let next = ladder.into_iter().find(stronger).map(|set| {
            let mut missing = set.patterns(size, blank_home);
            missing.retain(|pattern| !to_hand(pattern));
            missing
        });
        let account = stock.accounts.entry(size).or_default();
        let next = next.map(|missing| {
            let price = missing
                .iter()
                .map(|pattern| NODES_A_TABLE + pattern.placements() / PLACEMENTS_A_NODE);
            let price = price.sum::<u64>().saturating_mul(1 << account.setbacks.min(32));
            Upgrade { missing, price, spent: account.spent.clone() }
        });

        let guides = match &set {
            Some(set) => {
                let guide =
                    |layout: &Layout| Ok(purpose.guide(layout, self.load(stock, layout)?, cpu));
                set.layouts(size, blank_home).iter().map(guide).collect::<Result<_, Error>>()?
            }
            None if needs_tables && next.is_some() => Vec::new(),
            None => without_tables(),
        };
        Ok(Tier { guides, set, next, purpose })
    }

    fn load(&self, stock: &mut Stock, layout: &Layout) -> Result<Vec<Vec<Arc<Table>>>, Error> {
        let mut load = |pattern: Pattern| {
            if let (None, Some(store)) = (stock.loaded.get(&pattern), &self.store) {
                stock.loaded.insert(pattern, Arc::new(store.open(&pattern)?));
            }
            Ok(stock.loaded[&pattern].clone())
        };
        layout.iter().map(|view| view.iter().map(|placed| load(placed.pattern)).collect()).collect()
    }

    /// Builds the tables that come after `tier`, or waits for the thread that is building them.
    pub fn upgrade(&self, tier: &Arc<Tier>, watch: &Watch, cores: &Cores) -> Result<(), Error> {
        let Some(next) = &tier.next else { return Ok(()) };
        let _building = loop {
            watch.check().map_err(|stop| watch.error(stop))?;
            match self.building.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_micros(200)),
                taken => break taken.expect(UNPOISONED),
            }
        };
        if !self.tiers.read().expect(UNPOISONED).values().any(|current| Arc::ptr_eq(current, tier))
        {
            return Ok(());
        }
        let built = next.missing.iter().try_for_each(|pattern| {
            let build = || fifteen_pdb::build_in_memory(pattern, &|_, _| watch.check().is_ok());
            let table = cores.with_pool(|pool| pool.install(build))?;
            self.stock().loaded.insert(*pattern, Arc::new(table));
            Ok(())
        });
        let mut stock = self.stock();
        match built {
            Ok(()) => stock.built.push(tier.purpose.size),
            Err(_) => stock.accounts.entry(tier.purpose.size).or_default().setbacks += 1,
        }
        next.spent.store(0, Relaxed);
        self.tiers.write().expect(UNPOISONED).clear();
        drop(stock);
        watch.check().map_err(|stop| watch.error(stop))?;
        // A search that has a heuristic can go on without the better one.
        built.or_else(
            |error| if tier.guides.is_empty() { Err(Error::Tables(error)) } else { Ok(()) },
        )
    }
}
