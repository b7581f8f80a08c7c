//! The part of an iteration's tree that is searched with a whole [`Catalogue`].
//!
//! A node's *slack* is how far its g + h is below the bound. It never grows along a path, and each
//! 2 of it mean about six times the nodes below. So nodes with much slack are few, and can afford
//! every sum. Where the slack runs low, a node chooses its highest sum and a high one unlike
//! it, and its subtree is searched with those two alone.

use std::sync::Arc;

use fearless_simd::dispatch;

use super::expander::Expander;
use super::stack::Stack;
use crate::batch::{Batch, SLIDE, STATE};
use crate::heuristic::{Catalogue, Choices, Heuristic, Max};
use crate::job::Job;
use crate::root::Root;
use crate::slide::Slide;

/// A node with less slack leaves the upper tree. About one in a hundred has this much.
const LEAST_SLACK: u32 = 4;

/// The nodes that are expanded together. Each has hundreds of words, and should stay in the cache.
const WIDTH: usize = 64;

#[derive(Default)]
pub(super) struct UpperTree {
    pub stack: Stack,
    batch: Option<Box<Batch>>,
    choices: Option<Box<Choices>>,
    /// The root's heuristic, and the catalogue that is its first term.
    heuristic: Option<(Arc<Max>, Arc<Catalogue>)>,
}

impl UpperTree {
    /// Takes on the job if the root's heuristic is a catalogue, and then returns the heuristic for
    /// the subtrees that it will pass on.
    #[inline]
    pub fn start(&mut self, job: &Job, root: &Root, expander: &mut Expander) -> Option<Arc<Max>> {
        (self.stack.len, self.heuristic) = (0, None);
        let catalogue = root.heuristic.catalogue()?;
        dispatch!(root.heuristic.processor().0, simd => {
            expander.load_prefixes(simd, job, root, self.batch.get_or_insert_default(), &mut self.stack)
        });
        self.heuristic = Some((root.heuristic.clone(), catalogue.clone()));
        root.heuristic.after_choosing().map(Arc::new)
    }

    /// The same memory, without the hold on the tables, which may be gigabytes.
    pub fn without_heuristic(self) -> UpperTree {
        UpperTree { heuristic: None, ..self }
    }

    /// Expands a batch. The children that have little slack go to `below`, the search's usual stack.
    #[inline(never)]
    pub fn expand(&mut self, expander: &mut Expander, below: &mut Stack) {
        let (heuristic, catalogue) = self.heuristic.as_ref().expect("it has started on a job");
        let (batch, choices) =
            (self.batch.get_or_insert_default(), self.choices.get_or_insert_default());
        dispatch!(heuristic.processor().0, simd => {
            batch.len = 0;
            expander.make_children(simd, &mut self.stack, WIDTH, batch);
            batch.evaluate_fully(simd, heuristic);
            expander.collect_solutions(simd, batch, 0..batch.len);
            catalogue.choose(simd, batch.len, &batch.columns[STATE..], choices);

            let bottom = below.len;
            pass_on(batch, catalogue, choices, below);
            expander.complete(simd, below, bottom);
            expander.push_all(simd, batch, 0..batch.len, &mut self.stack);
        });
    }
}

fn pass_on(batch: &mut Batch, catalogue: &Catalogue, choices: &Choices, below: &mut Stack) {
    let (own_words, states) = batch.columns.split_at(STATE);
    let mut node = Vec::new();
    for child in 0..batch.len {
        let slack = Slide(own_words[SLIDE][child]).moves_left().checked_sub(batch.estimates[child]);
        if slack.is_some_and(|slack| slack < LEAST_SLACK) {
            node.extend(own_words.iter().map(|column| column[child]));
            catalogue.add_chosen_state(child, states, choices, &mut node);
            node.extend(states[catalogue.words()..].iter().map(|column| column[child]));
            below.push(node.drain(..));
            // This keeps it off the upper stack.
            batch.estimates[child] = u32::MAX;
        }
    }
}
