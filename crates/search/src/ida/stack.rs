//! The nodes that wait to be expanded.

use fearless_simd::prelude::*;

use crate::batch::{Batch, PATH};
use crate::simd::{LANES, Mask, Selection, load};

/// A stack of nodes as a struct of arrays, with the columns of a [`Batch`].
/// Each column is longer than the stack, so that a vector can overhang the top.
#[derive(Default)]
pub(super) struct Stack {
    pub len: usize,
    pub columns: Vec<Vec<u32>>,
    room: usize,
}

impl Stack {
    /// Empties the stack, and gives it that many columns.
    pub fn reset(&mut self, columns: usize) {
        self.len = 0;
        self.columns.resize_with(columns, || vec![0; self.room]);
    }

    /// Makes room for `more` nodes.
    #[inline(always)]
    fn reserve(&mut self, more: usize) {
        if self.len + more + LANES > self.room {
            self.grow(self.len + more + LANES);
        }
    }

    #[cold]
    fn grow(&mut self, least: usize) {
        self.room = (2 * least).max(256);
        self.columns.iter_mut().for_each(|column| column.resize(self.room, 0));
    }

    /// Adds a node, given word by word.
    pub fn push(&mut self, words: impl Iterator<Item = u32>) {
        self.reserve(1);
        for (column, word) in self.columns.iter_mut().zip(words) {
            column[self.len] = word;
        }
        self.len += 1;
    }

    /// Adds the `chosen` nodes of the batch's vector at `first`.
    #[inline(always)]
    pub fn push_selected<S: Simd>(
        &mut self,
        simd: S,
        batch: &Batch,
        first: usize,
        chosen: Mask<S>,
    ) {
        self.reserve(LANES);
        let selection = Selection::new(chosen);
        for (column, stacked) in batch.columns.iter().zip(&mut self.columns) {
            selection.store(load(simd, column, first), stacked, self.len);
        }
        self.len += selection.count();
    }

    /// Each node's index in the path tree.
    pub fn paths(&self) -> &[u32] {
        self.columns.get(PATH).map_or(&[], |paths| &paths[..self.len])
    }

    pub fn paths_mut(&mut self) -> &mut [u32] {
        self.columns.get_mut(PATH).map_or(&mut [], |paths| &mut paths[..self.len])
    }

    /// Takes out about half of the work, and returns the paths to it.
    pub fn take_half(&mut self) -> Vec<u32> {
        // Subtrees are larger the lower they are on the stack, so a few there are most of the work.
        const MOST_TAKEN: usize = 64;
        let is_taken = |&node: &usize| node % 2 == 1 && node < 2 * MOST_TAKEN;
        let (taken, kept): (Vec<_>, Vec<_>) = (0..self.len).partition(is_taken);
        let paths = taken.into_iter().map(|node| self.paths()[node]).collect();
        self.keep(&kept);
        paths
    }

    /// Keeps only the nodes with those indices, which must be in increasing order.
    fn keep(&mut self, indices: &[usize]) {
        for column in &mut self.columns {
            for (new, &old) in indices.iter().enumerate() {
                column[new] = column[old];
            }
        }
        self.len = indices.len();
    }
}
