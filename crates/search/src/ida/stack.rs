//! The nodes that wait to be expanded.

use fearless_simd::prelude::*;

use crate::batch::Batch;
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

    /// Keeps only the nodes with those indices, which must be in increasing order.
    pub fn keep(&mut self, indices: &[usize]) {
        for column in &mut self.columns {
            for (new, &old) in indices.iter().enumerate() {
                column[new] = column[old];
            }
        }
        self.len = indices.len();
    }
}
