//! The nodes that A* has yet to expand.

use std::collections::BTreeSet;

use foldhash::HashMap;

use super::records::{OutOfMemory, PagePool, Records};

/// What orders the nodes: of those with the least priority, the nearest to the goal go first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key {
    pub priority: u64,
    pub estimate: u32,
    pub depth: u32,
}

/// The end of a list.
const NONE: u32 = u32::MAX;

/// A bucket queue. There are few keys and many nodes, so the nodes of each key are a linked list.
/// A record is the index of the next in its list, and then the node.
pub(super) struct Open<'a> {
    records: Records<'a>,
    /// The first record of each key's list, and the same keys in order.
    buckets: HashMap<Key, u32>,
    keys: BTreeSet<Key>,
    /// The list of the records that can be used again, and the first that has never been used.
    free: u32,
    fresh: u32,
}

impl<'a> Open<'a> {
    pub fn new(pool: &'a dyn PagePool, node_words: usize) -> Open<'a> {
        let records = Records::new(pool, 1 + node_words);
        Open { records, buckets: HashMap::default(), keys: BTreeSet::new(), free: NONE, fresh: 0 }
    }

    pub fn least_key(&self) -> Option<Key> {
        self.keys.first().copied()
    }

    /// Adds a node, and returns its words for the caller to fill in.
    #[inline(always)]
    pub fn push(&mut self, key: Key) -> Result<&mut [u32], OutOfMemory> {
        if self.free == NONE {
            if self.fresh == self.records.len() {
                self.records.add_page()?;
            }
            self.records.get_mut(self.fresh)[0] = NONE;
            self.free = self.fresh;
            self.fresh += 1;
        }
        let first = self.buckets.entry(key).or_insert_with(|| {
            self.keys.insert(key);
            NONE
        });
        let index = self.free;
        let record = self.records.get_mut(index);
        self.free = record[0];
        record[0] = std::mem::replace(first, index);
        Ok(&mut record[1..])
    }

    /// Moves up to `most` nodes of `key` to the end of `nodes`, and returns how many.
    #[inline(always)]
    pub fn pop(&mut self, key: Key, most: usize, nodes: &mut Vec<u32>) -> usize {
        let first = self.buckets.get_mut(&key).expect("the key has nodes");
        let mut count = 0;
        while *first != NONE && count < most {
            let index = *first;
            let record = self.records.get_mut(index);
            nodes.extend_from_slice(&record[1..]);
            *first = std::mem::replace(&mut record[0], self.free);
            self.free = index;
            count += 1;
        }
        if *first == NONE {
            self.buckets.remove(&key);
            self.keys.remove(&key);
        }
        count
    }
}
