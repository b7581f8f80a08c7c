//! A set's all-moves tables beyond those of its partitions.
//!
//! Few boards need them, so they are opened only for a long search. That may mean hashing gigabytes,
//! so it is done on a thread of its own, which a search can stop waiting for.

use std::sync::{Arc, Condvar, Mutex, OnceLock};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use fifteen_pdb::View;
use fifteen_search::heuristic::{Additive, Max, Part};
use fifteen_store::TableFile;

use crate::error::Error;
use crate::table_inventory::LazyTable;

const UNPOISONED: &str = "no thread panics while it opens tables";

/// The extras for one size of board and one goal.
pub(crate) struct Extras {
    /// The heuristic that they add to.
    usual: Arc<Max>,
    tables: Vec<(View, Arc<LazyTable>)>,
    /// Set once the opening has begun: its thread, if it could have one.
    opening: OnceLock<Option<JoinHandle<()>>>,
    opened: OnceLock<Opened>,
    /// Why one could not be opened, until a search has been told.
    failure: Mutex<Option<Error>>,
    opening_ended: Condvar,
}

struct Opened {
    every_term: Arc<Max>,
    files: Vec<TableFile>,
}

impl Extras {
    pub fn new(usual: Arc<Max>, tables: Vec<(View, Arc<LazyTable>)>) -> Extras {
        let (opened, failure, opening_ended) = Default::default();
        Extras { usual, tables, opening: OnceLock::new(), opened, failure, opening_ended }
    }

    pub fn usual_terms(&self) -> usize {
        self.usual.term_count()
    }

    /// The usual terms, and then one for each view of an extra. `None` if they are not open within `time`.
    pub fn wait(self: &Arc<Self>, time: Duration) -> Result<Option<Arc<Max>>, Error> {
        let thread = self.opening.get_or_init(|| {
            let extras = self.clone();
            thread::Builder::new().spawn(move || extras.open()).inspect_err(|_| self.open()).ok()
        });
        if thread.as_ref().is_some_and(JoinHandle::is_finished) {
            assert!(self.opened.get().is_some(), "the thread that opens the extras has panicked");
        }
        let failure = self.failure.lock().expect(UNPOISONED);
        let is_opening = |_: &mut _| self.opened.get().is_none();
        let (mut failure, _) =
            self.opening_ended.wait_timeout_while(failure, time, is_opening).expect(UNPOISONED);
        failure.take().map_or(Ok(self.opened.get().map(|it| it.every_term.clone())), Err)
    }

    /// The files that have been opened.
    pub fn files(&self) -> &[TableFile] {
        self.opened.get().map_or(&[], |opened| &opened.files)
    }

    fn open(&self) {
        let (size, blank_home, processor) =
            (self.usual.size(), self.usual.blank_home(), self.usual.processor());
        let (mut terms, mut files, mut first_error) = (Vec::new(), Vec::new(), None);
        for (view, table) in &self.tables {
            match table.open() {
                Ok(open) => {
                    let parts = vec![Part::new(size, open.table.clone(), *view, true)];
                    terms.push(Arc::new(Additive::new(size, blank_home, parts, processor)) as _);
                    open.add_file_to(&mut files);
                }
                Err(error) if error.is_missing_file() => {}
                Err(error) => first_error = first_error.or(Some(error)),
            }
        }
        let mut failure = self.failure.lock().expect(UNPOISONED);
        *failure = first_error;
        self.opened
            .get_or_init(|| Opened { every_term: Arc::new(self.usual.with_more(terms)), files });
        self.opening_ended.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use fifteen_pdb::Pattern;
    use fifteen_search::Processor;
    use fifteen_search::heuristic::Manhattan;
    use fifteen_store::build_in_memory;

    use super::*;
    use crate::table_inventory::TableInventory;

    #[test]
    #[should_panic(expected = "the thread that opens the extras has panicked")]
    fn a_panic_while_opening_reaches_the_search() {
        let pattern = Pattern::from_file_name("2x3-0a-b0.pdb").unwrap();
        let mut inventory = TableInventory::new(None);
        inventory.add(build_in_memory(&pattern, &|_, _| true).unwrap());
        let (_, table) = inventory.table_for(View::identity(pattern));
        let wrong_view = View::identity(Pattern { tiles: 0b110, ..pattern });
        let (size, processor) = (pattern.size, Processor::default());
        let usual = Max::new(size, 0, vec![Arc::new(Manhattan::new(size, processor))], processor);
        let extras = Arc::new(Extras::new(Arc::new(usual), vec![(wrong_view, table)]));
        while extras.wait(Duration::from_millis(1)).unwrap().is_none() {}
    }
}
