//! Which tables are at hand, on disk or in memory.

use std::sync::{Arc, Mutex, PoisonError};

use fifteen_pdb::{Pattern, Table, TableSet, View};
use fifteen_puzzle::Size;
use fifteen_store::{Store, TableFile};
use foldhash::HashMap;

use crate::error::Error;

/// A table that is ready for use, with its file unless it was built in memory.
#[derive(Clone)]
pub(crate) struct OpenTable {
    pub table: Arc<Table>,
    pub file: Option<TableFile>,
}

impl OpenTable {
    fn of_file(file: TableFile) -> OpenTable {
        OpenTable { table: file.table().clone(), file: Some(file) }
    }

    /// Adds its file to those that a search must check, unless it is there.
    pub fn add_file_to(&self, files: &mut Vec<TableFile>) {
        let is_known = files.iter().any(|file| Arc::ptr_eq(file.table(), &self.table));
        files.extend(self.file.clone().filter(|_| !is_known));
    }
}

/// A table that is at hand, and that any thread can open without the inventory.
pub(crate) struct LazyTable {
    pattern: Pattern,
    store: Option<Store>,
    open: Mutex<Option<OpenTable>>,
}

impl LazyTable {
    pub fn open(&self) -> Result<OpenTable, Error> {
        let mut open = self.open.lock().unwrap_or_else(PoisonError::into_inner);
        if let (None, Some(store)) = (&*open, &self.store) {
            *open = Some(OpenTable::of_file(store.open(&self.pattern)?));
        }
        Ok(open.clone().expect("a table that is at hand is open or in the store"))
    }
}

/// The goals to build a set's tables for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Goals {
    /// Only the board's own. The tables for others would serve only to try the reverse problem.
    This,
    /// Any others too that the set is meant for.
    Any,
}

/// What the store held when it was listed.
#[derive(Default)]
struct StoreContents {
    patterns: Vec<Pattern>,
    custom_sets: Vec<TableSet>,
}

pub(crate) struct TableInventory {
    store: Option<Store>,
    contents: Option<StoreContents>,
    /// Those that have been built in memory, or asked for.
    tables: HashMap<Pattern, Arc<LazyTable>>,
}

impl TableInventory {
    pub fn new(store: Option<Store>) -> TableInventory {
        TableInventory { store, contents: None, tables: HashMap::default() }
    }

    /// Lists the store, unless that has been done.
    pub fn list(&mut self) -> Result<(), Error> {
        if let (None, Some(store)) = (&self.contents, &self.store) {
            let (patterns, custom_sets) = (store.patterns()?, store.custom_sets()?);
            self.contents = Some(StoreContents { patterns, custom_sets });
        }
        Ok(())
    }

    /// Forgets all that came from the store, so that it is listed and opened afresh.
    pub fn forget_files(&mut self) {
        self.contents = None;
        self.tables.retain(|_, table| table.store.is_none());
    }

    fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.tables.keys().chain(self.contents.iter().flat_map(|contents| &contents.patterns))
    }

    /// `view`, or an equal view of another table, if either is at hand. A table with all-moves
    /// distances has the additive ones too.
    fn find(&self, view: View) -> Option<View> {
        if self.patterns().any(|pattern| pattern == view.pattern()) {
            return Some(view);
        }
        let is_additive = !view.pattern().all_moves;
        let mut others = self.patterns().filter(|other| is_additive && other.all_moves);
        others.find_map(|other| view.onto(other))
    }

    /// Whether all that `set` needs for one goal is at hand.
    pub fn has(&self, set: &TableSet, size: Size, blank_home: usize) -> bool {
        self.patterns().next().is_some()
            && set.extra_patterns().all(|extra| self.patterns().any(|&pattern| pattern == extra))
            && set.views(size, blank_home).into_iter().all(|view| self.find(view).is_some())
    }

    /// The tables to build so as to have `set`.
    pub fn missing(
        &self,
        set: &TableSet,
        size: Size,
        blank_home: usize,
        goals: Goals,
    ) -> Vec<Pattern> {
        let mut patterns = set.patterns(size, blank_home);
        patterns.retain(|&pattern| self.find(View::identity(pattern)).is_none());
        if goals == Goals::This {
            let views = set.views(size, blank_home).into_iter().map(|view| *view.pattern());
            let needed = Vec::from_iter(views.chain(set.extra_patterns()));
            patterns.retain(|pattern| needed.contains(pattern));
        }
        patterns
    }

    /// The strongest set that is at hand for a goal, among the presets and the store's partitions.
    pub fn best(&self, size: Size, blank_home: usize) -> Option<TableSet> {
        let mut sets = TableSet::presets(size);
        let custom_sets = self.contents.iter().flat_map(|contents| &contents.custom_sets);
        sets.extend(custom_sets.filter(|set| set.fits(size)).cloned());
        sets.sort_by_key(TableSet::strength);
        sets.into_iter().rfind(|set| self.has(set, size, blank_home))
    }

    /// The table for a view that is at hand, and the view to use it with.
    pub fn table_for(&mut self, view: View) -> (View, Arc<LazyTable>) {
        let view = self.find(view).expect("the table is at hand");
        let pattern = *view.pattern();
        let in_store = || LazyTable { pattern, store: self.store.clone(), open: Mutex::new(None) };
        (view, self.tables.entry(pattern).or_insert_with(|| Arc::new(in_store())).clone())
    }

    pub fn add(&mut self, table: Table) {
        let pattern = *table.pattern();
        let open = Mutex::new(Some(OpenTable { table: Arc::new(table), file: None }));
        self.tables.insert(pattern, Arc::new(LazyTable { pattern, store: None, open }));
    }
}
