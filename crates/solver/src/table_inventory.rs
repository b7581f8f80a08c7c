//! Which tables are at hand, on disk or in memory.

use std::sync::Arc;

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

/// What the store held when it was listed.
#[derive(Default)]
struct StoreContents {
    patterns: Vec<Pattern>,
    custom_sets: Vec<TableSet>,
}

pub(crate) struct TableInventory {
    store: Option<Store>,
    contents: Option<StoreContents>,
    open: HashMap<Pattern, OpenTable>,
}

impl TableInventory {
    pub fn new(store: Option<Store>) -> TableInventory {
        TableInventory { store, contents: None, open: HashMap::default() }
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
        self.open.retain(|_, open| open.file.is_none());
    }

    fn patterns(&self) -> impl Iterator<Item = &Pattern> {
        self.open.keys().chain(self.contents.iter().flat_map(|contents| &contents.patterns))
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
            && set.views(size, blank_home).into_iter().all(|view| self.find(view).is_some())
    }

    /// The tables to build so as to have `set`.
    pub fn missing(&self, set: &TableSet, size: Size, blank_home: usize) -> Vec<Pattern> {
        let mut patterns = set.patterns(size, blank_home);
        patterns.retain(|&pattern| self.find(View::identity(pattern)).is_none());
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
    pub fn open(&mut self, view: View) -> Result<(OpenTable, View), Error> {
        let view = self.find(view).expect("the table is at hand");
        if let (None, Some(store)) = (self.open.get(view.pattern()), &self.store) {
            let file = store.open(view.pattern())?;
            let open = OpenTable { table: file.table().clone(), file: Some(file) };
            self.open.insert(*view.pattern(), open);
        }
        Ok((self.open[view.pattern()].clone(), view))
    }

    pub fn add(&mut self, table: Table) {
        self.open.insert(*table.pattern(), OpenTable { table: Arc::new(table), file: None });
    }
}
