//! Builds a table on rayon's current thread pool. `docs/builder.md` has a worked example.
//!
//! The search (`bfs`) keeps each row as a string of bits, one for each order (`reorder`), so that
//! one move is made for all orders at once. Lookups want the bits the other way round, with the
//! rows of one order side by side, so the last step is to `transpose` them.

mod bfs;
mod memory;
mod reorder;
mod transpose;

use self::reorder::{Reorder, row_bytes};
use crate::pattern::Pattern;
use crate::rows::Rows;
use crate::table::table_bytes;

pub use self::memory::BuildMemory;

/// Hears how much of a table is built, from 0 to 1, and says whether to go on.
pub type Progress<'a> = &'a (dyn Fn(&Pattern, f64) -> bool + Sync);

/// Builds one table, in buffers that the caller allocates.
pub struct Builder(Rows);

impl Builder {
    /// Lists the table's rows, which is slow for a huge pattern: ask [`BuildMemory`] first.
    pub fn new(pattern: &Pattern) -> Builder {
        Builder(Rows::new(pattern))
    }

    /// The table's number of rows.
    pub fn rows(&self) -> usize {
        self.0.count()
    }

    /// The length of the finished table.
    pub fn table_bytes(&self) -> usize {
        table_bytes(&self.0.pattern, self.rows()) as usize
    }

    /// The length of each of the two buffers that [`Builder::run`] works in.
    pub fn buffer_bytes(&self) -> usize {
        self.table_bytes().max(self.rows() * row_bytes(&self.0.pattern))
    }

    /// Builds the table at the start of `table`. Both buffers must start zeroed.
    /// Returns false if `progress` called the build off.
    #[must_use]
    pub fn run(&self, table: &mut [u8], spare: &mut [u8], progress: Progress) -> bool {
        let (rows, pattern) = (&self.0, &self.0.pattern);
        let reorder = Reorder::new(pattern);
        let entries = &mut spare[..rows.count() * row_bytes(pattern)];

        // Until the search is over, the table's own memory serves to mark the states reached.
        if !bfs::search(rows, &reorder, table, entries, |done| progress(pattern, done)) {
            return false;
        }
        let (directory, lines) = table.split_at_mut(rows.directory().len());
        directory.copy_from_slice(rows.directory());
        transpose::transpose(entries, row_bytes(pattern), lines, reorder.rank_of_each_bit());
        true
    }
}
