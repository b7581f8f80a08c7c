//! The nodes that A* has yet to expand.

use std::collections::BTreeMap;

use fearless_simd::prelude::*;

use super::pages::{OutOfMemory, PAGE_WORDS, Page, PagePool};
use crate::heuristic::Column;
use crate::simd::{LANES, Selection, Vector, load, store, vectors};

/// What orders the nodes: their priority, g + h, and below it their estimate, so that of equals the
/// nearest to the goal go first. The estimate is rounded, so that a vector of nodes has few keys.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key<W = u32>(pub W);

const ESTIMATE_BITS: u32 = 12;
const ROUNDED_OFF_BITS: u32 = 3;

impl<S: Simd> Key<Vector<S>> {
    #[inline(always)]
    pub fn new(depth: Vector<S>, estimate: Vector<S>) -> Self {
        let rounded = (estimate >> ROUNDED_OFF_BITS).min((1 << ESTIMATE_BITS) - 1);
        Key(((depth + estimate) << ESTIMATE_BITS) | rounded)
    }
}

impl Key {
    fn priority(self) -> u32 {
        self.0 >> ESTIMATE_BITS
    }
}

/// A page of nodes as a struct of arrays: its words are divided equally among the columns.
struct NodePage {
    words: Page,
    len: usize,
}

/// A bucket queue. The nodes of each key are a stack of pages, none of them empty.
pub(super) struct Open<'a> {
    pool: &'a dyn PagePool,
    buckets: BTreeMap<Key, Vec<NodePage>>,
    /// The pages that have been emptied.
    spare: Vec<Page>,
    column_words: usize,
}

impl<'a> Open<'a> {
    pub fn new(pool: &'a dyn PagePool, node_words: usize) -> Open<'a> {
        // A vector may overhang the last column.
        let column_words = (PAGE_WORDS - LANES) / node_words;
        assert!(column_words >= LANES, "a page must hold a vector of nodes");
        Open { pool, buckets: BTreeMap::new(), spare: Vec::new(), column_words }
    }

    pub fn least_priority(&self) -> Option<u32> {
        self.buckets.first_key_value().map(|(key, _)| key.priority())
    }

    /// Adds the `chosen` nodes of the vector at `first` of `columns`. There must be some.
    #[inline(always)]
    pub fn push<'c, S: Simd>(
        &mut self,
        simd: S,
        key: Key,
        columns: impl Iterator<Item = &'c Column>,
        first: usize,
        chosen: Selection<S>,
    ) -> Result<(), OutOfMemory> {
        let column_words = self.column_words;
        let page = self.page_with_room(key)?;
        for (index, column) in columns.enumerate() {
            let top = index * column_words + page.len;
            chosen.store(load(simd, column, first), &mut page.words[..], top);
        }
        page.len += chosen.count();
        Ok(())
    }

    /// The top page of a bucket, with room for a vector.
    #[inline(always)]
    fn page_with_room(&mut self, key: Key) -> Result<&mut NodePage, OutOfMemory> {
        let bucket = self.buckets.entry(key).or_default();
        if bucket.last().is_none_or(|page| page.len + LANES > self.column_words) {
            let words = self.spare.pop().map_or_else(|| self.pool.take(), Ok)?;
            bucket.push(NodePage { words, len: 0 });
        }
        Ok(bucket.last_mut().expect("it has a page"))
    }

    /// Moves up to `most` nodes of `priority` to the start of `columns`, and returns how many.
    #[inline(always)]
    pub fn pop<S: Simd>(
        &mut self,
        simd: S,
        priority: u32,
        most: usize,
        columns: &mut [Column],
    ) -> usize {
        let mut popped = 0;
        while popped < most
            && let Some(mut bucket) = self.buckets.first_entry()
            && bucket.key().priority() == priority
        {
            let page = bucket.get_mut().last_mut().expect("no bucket is empty");
            let count = page.len.min(most - popped);
            page.len -= count;
            for offset in vectors(count) {
                for (index, column) in columns.iter_mut().enumerate() {
                    let first = index * self.column_words + page.len + offset;
                    store(load(simd, &page.words[..], first), column, popped + offset);
                }
            }
            popped += count;
            if page.len == 0 {
                self.spare.extend(bucket.get_mut().pop().map(|page| page.words));
            }
            if bucket.get().is_empty() {
                bucket.remove();
            }
        }
        popped
    }
}

impl Drop for Open<'_> {
    fn drop(&mut self) {
        let in_use = std::mem::take(&mut self.buckets).into_values().flatten();
        self.spare.extend(in_use.map(|page| page.words));
        self.pool.give_back(std::mem::take(&mut self.spare));
    }
}
