//! The heuristics for one size of board and one goal, made from the tables that are at hand.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fifteen_pdb::{SetError, SharedSums, Sum, TableSet, View};
use fifteen_puzzle::Size;
use fifteen_search::heuristic::{self, Additive, Catalogue, LinearConflict, Manhattan, Max, Part};
use fifteen_search::{Instructions, Processor};
use fifteen_store::TableFile;

use crate::build_budget::{Spending, Upgrade};
use crate::error::Error;
use crate::extras::Extras;
use crate::options::{Algorithm, Heuristic, Options};
use crate::table_inventory::{Goals, TableInventory};

type AnyHeuristic = Arc<dyn heuristic::Heuristic>;

/// What guides the searches for boards of one size whose blank has one home.
pub(crate) struct Heuristics {
    pub size: Size,
    pub blank_home: usize,
    /// One for each partition of the set, and then any catalogue, for IDA* to choose from. There is
    /// at least one.
    pub alternatives: Vec<Arc<Max>>,
    pub extras: Option<Arc<Extras>>,
    pub set: Option<TableSet>,
    /// Whether these only stand in for tables that the options demand, and that are yet to be built.
    pub is_stand_in: bool,
    /// The demanded tables, or else the next better preset.
    pub upgrade: Option<Upgrade>,
    files: Vec<TableFile>,
    is_outdated: AtomicBool,
}

impl Heuristics {
    pub fn new(
        size: Size,
        blank_home: usize,
        options: &Options,
        inventory: &mut TableInventory,
        spending: Arc<Spending>,
    ) -> Result<Heuristics, Error> {
        let (set, better_set) = match options.heuristic.uses_tables() {
            true => choose_sets(size, blank_home, options, inventory)?,
            false => (None, None),
        };
        let demands_tables = options.heuristic != Heuristic::Auto && set.is_none();
        let mut heuristics =
            Heuristics::without_tables(size, blank_home, options.heuristic, options.instructions);
        if let Some(better_set) = better_set {
            heuristics.is_stand_in = options.tables.is_some() || demands_tables;
            // Half of a catalogue's strength is that it serves the reverse problem too.
            let is_whole = options.tables.is_some() || better_set.is_catalogue();
            let goals = if is_whole { Goals::Any } else { Goals::This };
            let missing = inventory.missing(&better_set, size, blank_home, goals);
            heuristics.upgrade = Some(Upgrade::new(missing, spending));
        }
        if let Some(set) = set {
            let partitions = set.sums(size, blank_home);
            let largest = |sums: &Vec<Sum>| heuristics.largest(sums, options, inventory);
            heuristics.alternatives = partitions.iter().map(largest).collect::<Result<_, _>>()?;
            if let Some(catalogue) = set.catalogue(size, blank_home) {
                let catalogue = heuristics.catalogue(catalogue, options, inventory)?;
                heuristics.alternatives.push(catalogue);
            }
            if set.has_extras() {
                let views = set.extras(size, blank_home).into_iter();
                let tables = views.map(|view| inventory.table_for(view)).collect();
                let usual = heuristics.alternatives[0].clone();
                heuristics.extras = Some(Arc::new(Extras::new(usual, tables)));
            }
            heuristics.set = Some(set);
        }
        Ok(heuristics)
    }

    /// Manhattan distance if that is the `heuristic`, and otherwise linear conflict.
    pub fn without_tables(
        size: Size,
        blank_home: usize,
        heuristic: Heuristic,
        instructions: Instructions,
    ) -> Heuristics {
        let processor = Processor::new(instructions);
        let term: AnyHeuristic = match heuristic {
            Heuristic::Manhattan => Arc::new(Manhattan::new(size, processor)),
            _ => Arc::new(LinearConflict::new(size, processor)),
        };
        Heuristics {
            size,
            blank_home,
            alternatives: vec![Arc::new(Max::new(size, blank_home, vec![term], processor))],
            set: None,
            is_stand_in: false,
            upgrade: None,
            files: Vec::new(),
            extras: None,
            is_outdated: AtomicBool::new(false),
        }
    }

    /// The largest of `sums`.
    fn largest(
        &mut self,
        sums: &[Sum],
        options: &Options,
        inventory: &mut TableInventory,
    ) -> Result<Arc<Max>, Error> {
        let (size, processor) = (self.size, Processor::new(options.instructions));
        let mut terms: Vec<AnyHeuristic> = Vec::new();
        for sum in sums {
            let parts = self.open(sum, inventory)?;
            terms.push(Arc::new(Additive::new(size, self.blank_home, parts, processor)));
        }
        Ok(self.completed(Max::new(size, self.blank_home, terms, processor), options))
    }

    /// Manhattan distance never exceeds linear conflict, so that completes [`Heuristic::Max`].
    fn completed(&self, tables: Max, options: &Options) -> Arc<Max> {
        Arc::new(match options.heuristic {
            Heuristic::Max => {
                tables.with_more(vec![Arc::new(LinearConflict::new(self.size, tables.processor()))])
            }
            _ => tables,
        })
    }

    fn catalogue(
        &mut self,
        SharedSums { views, sums }: SharedSums,
        options: &Options,
        inventory: &mut TableInventory,
    ) -> Result<Arc<Max>, Error> {
        let (parts, processor) =
            (self.open(&views, inventory)?, Processor::new(options.instructions));
        let catalogue = Catalogue::new(self.size, self.blank_home, parts, sums, processor);
        Ok(self.completed(Max::of_catalogue(catalogue), options))
    }

    /// The tables for `views`, whose files it adds to those that are checked.
    fn open(&mut self, views: &[View], inventory: &mut TableInventory) -> Result<Vec<Part>, Error> {
        let open = |&wanted: &View| {
            let (view, table) = inventory.table_for(wanted);
            let open = table.open()?;
            open.add_file_to(&mut self.files);
            Ok(Part::new(self.size, open.table, view, wanted.pattern().all_moves))
        };
        views.iter().map(open).collect()
    }

    /// Fails if another program has written to one of the tables' files. Nothing that was read
    /// from them can be trusted until this has passed afterwards.
    pub fn check_files(&self) -> Result<(), Error> {
        let extra_files = self.extras.iter().flat_map(|extras| extras.files());
        Ok(self.files.iter().chain(extra_files).try_for_each(TableFile::check_unchanged)?)
    }

    /// Whether tables have been built since these were made.
    pub fn is_outdated(&self) -> bool {
        self.is_outdated.load(Relaxed)
    }

    pub fn mark_outdated(&self) {
        self.is_outdated.store(true, Relaxed);
    }
}

/// The set to use now, and the one to build next.
fn choose_sets(
    size: Size,
    blank_home: usize,
    options: &Options,
    inventory: &mut TableInventory,
) -> Result<(Option<TableSet>, Option<TableSet>), Error> {
    inventory.list()?;
    if let Some(chosen) = options.tables.clone() {
        if !chosen.fits(size) {
            return Err(SetError::OtherSize { tables: chosen.size(), board: size }.into());
        }
        return Ok(match inventory.has(&chosen, size, blank_home) {
            true => (Some(chosen), None),
            false => (inventory.best(size, blank_home), Some(chosen)),
        });
    }
    let best = inventory.best(size, blank_home);
    let is_better =
        |preset: &TableSet| best.as_ref().is_none_or(|best| preset.strength() > best.strength());
    // Too few boards gain from extras to pay for building them in memory, and these searches keep
    // to the two sums of a catalogue that they start with.
    let keeps_its_sums = matches!(options.algorithm, Algorithm::AStar | Algorithm::PlainIda);
    let pays = |set: &TableSet| !(set.has_extras() || set.is_catalogue() && keeps_its_sums);
    let next = TableSet::presets(size).into_iter().find(is_better).filter(pays);
    if options.heuristic == Heuristic::Pdb && best.is_none() && next.is_none() {
        return Err(SetError::TooManyCells(size).into());
    }
    Ok((best, next))
}
