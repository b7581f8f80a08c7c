//! The table reads of a batch, while they are under way.
//!
//! Each child reads one of a sum's tables. Where those are few, the lookups are sorted by table, so
//! that the scalar loops over them are as short as can be, and their results are then put back in
//! the children's order.

use std::ops::Range;

use fearless_simd::prelude::*;
use fifteen_pdb::{MAX_CELLS, Reader, Table, Word, order_rank};

use super::column::{CAPACITY, Column};
use super::part::Part;
use crate::simd::{Selection, in_use, load, store, vectors, vectors_of};

/// The owner of a tile that is in none of the tables, and so needs no lookup.
pub(super) const NO_OWNER: u32 = u32::MAX;

/// What a lookup needs besides the order: the cells of a table's tiles, and above them the blank's.
#[derive(Clone, Copy)]
pub(super) struct Cells<W>(pub W);

impl<W: Word> Cells<W> {
    #[inline(always)]
    pub fn new(tiles: W, blank: W) -> Cells<W> {
        Cells(tiles | (blank << blank.constant(MAX_CELLS as u64)))
    }

    #[inline(always)]
    fn tiles(self) -> W {
        self.0 & self.0.constant((1 << MAX_CELLS) - 1)
    }

    #[inline(always)]
    fn blank(self) -> W {
        self.0 >> self.0.constant(MAX_CELLS as u64)
    }
}

/// What a lookup gives: the additive entry in the lowest bit, and above it any all-moves entries.
#[derive(Clone, Copy)]
pub(super) struct Entries<W>(pub W);

impl<W: Word> Entries<W> {
    #[inline(always)]
    fn new(read: W, additive_offset: W) -> Entries<W> {
        let one = read.constant(1);
        Entries((read << one) | ((read >> additive_offset) & one))
    }

    /// Only its lowest bit counts.
    #[inline(always)]
    pub fn additive(self) -> W {
        self.0
    }

    #[inline(always)]
    pub fn all_moves(self) -> W {
        self.0 >> self.0.constant(1)
    }
}

/// One lookup for each child of a batch.
#[derive(Default)]
pub(crate) struct Lookups {
    /// Which of the sum's parts has the tile that moved.
    pub(super) owners: Column,
    /// The [`Cells`] and the order to look up there, or the order's rank if it is too long for a word.
    pub(super) cells: Column,
    pub(super) orders: Column,
    /// The [`Entries`] that were read.
    pub(super) entries: Column,
    /// Where children have sums of their own: the number of each one's table.
    pub(super) tables: Column,
    /// Where they share a sum: the range of each part's lookups in `reads`.
    ranges: Vec<Range<usize>>,
    reads: Reads,
}

/// The steps of each lookup, from its placement to its entries.
#[derive(Default)]
struct Reads {
    cells: Column,
    /// These are orders until they have been ranked.
    order_ranks: Column,
    set_ranks: Column,
    first_rows: Column,
    regions: Column,
    first_bytes: Column<usize>,
    words: Column,
    entries: Column,
}

impl Lookups {
    /// Asks for the entries of `len` children before any is needed, so that the reads overlap.
    #[inline(always)]
    pub(super) fn start<S: Simd>(&mut self, simd: S, len: usize, parts: &[Part], are_ranked: bool) {
        self.ranges.clear();
        let mut end = 0;
        for owner in 0..parts.len() {
            let start = end;
            for first in vectors(len) {
                let owned = self.owned_by(simd, owner, first, len);
                owned.store(load(simd, &self.cells, first), &mut self.reads.cells, end);
                owned.store(load(simd, &self.orders, first), &mut self.reads.order_ranks, end);
                end += owned.count();
            }
            self.ranges.push(start..end);
        }
        for (part, lookups) in parts.iter().zip(&self.ranges) {
            let table = part.table.reader();
            self.reads.prefetch_records(|_| table, within_capacity(lookups));
        }
        if !are_ranked {
            self.reads.rank_orders(simd, end);
        }
        for (part, lookups) in parts.iter().zip(&self.ranges) {
            let table = part.table.reader();
            self.reads.prefetch_entries(|_| table, within_capacity(lookups));
        }
    }

    /// Reads what was asked for, into `entries`.
    #[inline(always)]
    pub(super) fn finish<S: Simd>(&mut self, simd: S, len: usize, parts: &[Part]) {
        for (part, lookups) in parts.iter().zip(&self.ranges) {
            let table = part.table.reader();
            self.reads.read(|_| table, within_capacity(lookups));
        }
        for (part, lookups) in parts.iter().zip(&self.ranges) {
            self.reads.pick_entries(simd, part.table.reader(), lookups.clone());
        }
        for (owner, lookups) in self.ranges.iter().enumerate() {
            let mut next = lookups.start;
            for first in vectors(len) {
                let owned = self.owned_by(simd, owner, first, len);
                owned.spread(&self.reads.entries, next, &mut self.entries, first);
                next += owned.count();
            }
        }
    }

    /// [`start`](Self::start), for children that each name one of these additive `tables`.
    #[inline(always)]
    pub(super) fn start_unsorted<S: Simd>(&mut self, simd: S, len: usize, tables: &[Table]) {
        self.reads.cells[..len].copy_from_slice(&self.cells[..len]);
        self.reads.order_ranks[..len].copy_from_slice(&self.orders[..len]);
        let table_of = |lookup: usize| tables[self.tables[lookup] as usize].reader();
        self.reads.prefetch_records(table_of, within_capacity(&(0..len)));
        self.reads.rank_orders(simd, len);
        self.reads.prefetch_entries(table_of, within_capacity(&(0..len)));
    }

    /// [`finish`](Self::finish), for those.
    #[inline(always)]
    pub(super) fn finish_unsorted<S: Simd>(&mut self, simd: S, len: usize, tables: &[Table]) {
        let table_of = |lookup: usize| tables[self.tables[lookup] as usize].reader();
        self.reads.read(table_of, within_capacity(&(0..len)));
        // Every additive table has its entry at the same place in a word.
        self.reads.pick_entries(simd, tables[0].reader(), 0..len);
        self.entries[..len].copy_from_slice(&self.reads.entries[..len]);
    }

    /// The children of one vector whose lookup is in that part.
    #[inline(always)]
    fn owned_by<S: Simd>(&self, simd: S, owner: usize, first: usize, len: usize) -> Selection<S> {
        let is_owned = load(simd, &self.owners, first).simd_eq(owner as u32);
        Selection::new(is_owned & in_use(simd, first, len))
    }
}

impl Reads {
    /// Each loop waits for one kind of memory and does little else, so that the processor, which
    /// looks only so many instructions ahead, has many of its waits going at once.
    #[inline(always)]
    fn prefetch_records<'a>(
        &mut self,
        table_of: impl Fn(usize) -> Reader<'a>,
        lookups: Range<usize>,
    ) {
        for lookup in lookups {
            let table = table_of(lookup);
            let set_rank = table.set_rank(Cells(self.cells[lookup]).tiles());
            table.prefetch_record(set_rank);
            self.set_ranks[lookup] = set_rank;
        }
    }

    /// This fills the wait for the records.
    #[inline(always)]
    fn rank_orders<S: Simd>(&mut self, simd: S, len: usize) {
        let orders = &mut self.order_ranks;
        for first in vectors(len) {
            store(order_rank(load(simd, orders, first)), orders, first);
        }
    }

    #[inline(always)]
    fn prefetch_entries<'a>(
        &mut self,
        table_of: impl Fn(usize) -> Reader<'a>,
        lookups: Range<usize>,
    ) {
        for lookup in lookups.clone() {
            let record = table_of(lookup).record(self.set_ranks[lookup]);
            self.first_rows[lookup] = record.first_row();
            self.regions[lookup] = record.regions_around(Cells(self.cells[lookup]).blank());
        }
        for lookup in lookups.clone() {
            let first_bit =
                table_of(lookup).first_bit(self.first_rows[lookup], self.order_ranks[lookup]);
            self.first_bytes[lookup] = (first_bit / 8) as usize;
        }
        for lookup in lookups {
            table_of(lookup).prefetch(self.first_bytes[lookup]);
        }
    }

    #[inline(always)]
    fn read<'a>(&mut self, table_of: impl Fn(usize) -> Reader<'a>, lookups: Range<usize>) {
        for lookup in lookups {
            self.words[lookup] = table_of(lookup).word(self.first_bytes[lookup]);
        }
    }

    #[inline(always)]
    fn pick_entries<S: Simd>(&mut self, simd: S, table: Reader, lookups: Range<usize>) {
        for first in vectors_of(lookups) {
            let blank = Cells(load(simd, &self.cells, first)).blank();
            let offset = table.additive_offset(load(simd, &self.regions, first), blank);
            let read = Reader::entries(
                load(simd, &self.words, first),
                load(simd, &self.first_rows, first),
            );
            store(Entries::new(read, offset).0, &mut self.entries, first);
        }
    }
}

/// The same range, in a form that lets the compiler leave out the checks on its indices.
#[inline(always)]
fn within_capacity(lookups: &Range<usize>) -> Range<usize> {
    lookups.start..lookups.end.min(CAPACITY)
}
