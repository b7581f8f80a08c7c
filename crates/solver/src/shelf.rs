//! The heuristics that a solver's threads share, and their replacement once better tables are paid for.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, RwLock, TryLockError};
use std::time::Duration;

use fifteen_pdb::{Layout, TableSet};
use fifteen_puzzle::{Position, Size};
use fifteen_store::{build_in_memory, require_room};
use foldhash::HashMap;

use crate::cores::Cores;
use crate::cpu::Cpu;
use crate::guide::{self, Guide, Purpose};
use crate::stock::{Stock, Upgrade};
use crate::watch::{Meter, Watch};
use crate::{Error, Heuristic, Options};

const UNPOISONED: &str = "no thread panics while it holds the shelf";

/// The heuristics in use for one size of board and one goal cell of the blank.
pub(crate) struct Tier {
    /// Alternatives to race. None at all if the heuristic needs tables that are yet to be built.
    pub guides: Vec<Box<dyn Guide>>,
    pub set: Option<TableSet>,
    next: Option<Upgrade>,
    purpose: Purpose,
}

impl Tier {
    fn new(purpose: Purpose, stock: &mut Stock, cpu: Cpu) -> Result<Tier, Error> {
        let Purpose { size, blank_home, heuristic } = purpose;
        let (mut set, mut next) = (None, None);
        if !matches!(heuristic, Heuristic::Manhattan | Heuristic::LinearConflict) {
            set = stock.best(size, blank_home)?;
            next = stock.upgrade_from(set.as_ref(), size, blank_home);
        }
        let guides = match &set {
            Some(set) => {
                let guide = |layout: &Layout| Ok(purpose.guide(layout, stock.load(layout)?, cpu));
                set.layouts(size, blank_home).iter().map(guide).collect::<Result<_, Error>>()?
            }
            None if next.is_some() && (heuristic != Heuristic::Auto || stock.has_chosen_set()) => {
                Vec::new()
            }
            None if heuristic == Heuristic::Pdb => Err(fifteen_pdb::SetError::TooManyCells(size))?,
            None => vec![guide::without_tables(size, heuristic, cpu)],
        };
        Ok(Tier { guides, set, next, purpose })
    }

    pub fn serves(&self, position: &Position) -> bool {
        (self.purpose.size, self.purpose.blank_home) == (position.size(), position.blank_home())
    }

    pub fn meter<'a>(&'a self, watch: &'a Watch<'a>) -> Meter<'a> {
        Meter { watch, account: self.next.as_ref().map(|next| (&*next.spent, next.price)) }
    }
}

pub(crate) struct Shelf {
    heuristic: Heuristic,
    cpu: Cpu,
    stock: Mutex<Stock>,
    tiers: RwLock<HashMap<(Size, usize), Arc<Tier>>>,
    /// The size of each set built so far. Whoever is building one holds the lock.
    built: Mutex<Vec<Size>>,
}

impl Shelf {
    pub fn new(options: &Options) -> Shelf {
        Shelf {
            heuristic: options.heuristic,
            cpu: Cpu::detect(options.instructions),
            stock: Mutex::new(Stock::new(options)),
            tiers: RwLock::default(),
            built: Mutex::default(),
        }
    }

    fn stock(&self) -> MutexGuard<'_, Stock> {
        self.stock.lock().expect(UNPOISONED)
    }

    fn cached(&self, size: Size, blank_home: usize) -> Option<Arc<Tier>> {
        self.tiers.read().expect(UNPOISONED).get(&(size, blank_home)).cloned()
    }

    pub fn built(&self) -> Vec<Size> {
        self.built.lock().expect(UNPOISONED).clone()
    }

    pub fn tier(&self, size: Size, blank_home: usize) -> Result<Arc<Tier>, Error> {
        if let Some(tier) = self.cached(size, blank_home) {
            return Ok(tier);
        }
        let mut stock = self.stock();
        if let Some(made_meanwhile) = self.cached(size, blank_home) {
            return Ok(made_meanwhile);
        }
        let purpose = Purpose { size, blank_home, heuristic: self.heuristic };
        let tier = Arc::new(Tier::new(purpose, &mut stock, self.cpu)?);
        self.tiers.write().expect(UNPOISONED).insert((size, blank_home), tier.clone());
        Ok(tier)
    }

    /// Builds the tables that come after `tier`, or waits for the thread that is building them.
    pub fn upgrade(&self, tier: &Arc<Tier>, watch: &Watch, cores: &Cores) -> Result<(), Error> {
        let check = || watch.check().map_err(|stop| watch.error(stop));
        let mut built = loop {
            check()?;
            match self.built.try_lock() {
                Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_micros(200)),
                taken => break taken.expect(UNPOISONED),
            }
        };
        let Purpose { size, blank_home, .. } = tier.purpose;
        let is_current =
            self.cached(size, blank_home).is_some_and(|current| Arc::ptr_eq(&current, tier));
        let Some(next) = tier.next.as_ref().filter(|_| is_current) else { return Ok(()) };

        // A search that has a heuristic can do without better tables, so those leave room to spare.
        let is_optional = !tier.guides.is_empty();
        let build = |pattern| {
            let table = cores.with_pool(|pool| {
                pool.install(|| build_in_memory(pattern, &|_, _| watch.check().is_ok()))
            })?;
            self.stock().add(*pattern, table);
            Ok(())
        };
        let result = require_room(&next.missing, if is_optional { 2 } else { 1 })
            .and_then(|()| next.missing.iter().try_for_each(build));

        let mut stock = self.stock();
        match result {
            Ok(()) => built.push(size),
            Err(_) => stock.record_setback(size),
        }
        next.spent.store(0, Relaxed);
        self.tiers.write().expect(UNPOISONED).clear();
        drop(stock);
        check()?;
        if is_optional { Ok(()) } else { Ok(result?) }
    }
}
