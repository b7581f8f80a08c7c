//! The nodes that wait to be expanded.

use crate::simd::LANES;

/// A stack of nodes as a struct of arrays, with the columns of a [`Batch`](crate::batch::Batch).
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
    pub fn reserve(&mut self, more: usize) {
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
