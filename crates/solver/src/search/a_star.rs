//! A*, plain or weighted. The bounds are consistent, so no board is expanded twice.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use fifteen_puzzle::{Move, Size};
use foldhash::HashMap;

use super::Root;
use crate::bounds::Cells;
use crate::kernel::Bound;
use crate::memory::Claim;
use crate::watch::{Halt, Meter};
use crate::{Stop, Weight};

struct Node<K, S> {
    cells: K,
    states: S,
    depth: u32,
    blank: u8,
    last: Option<Move>,
}

/// Buckets by priority, and within that by estimate: of equals, the nearest to the goal goes first.
struct Open<N>(BTreeMap<(u64, u32), Vec<N>>);

impl<N> Open<N> {
    #[inline(always)]
    fn push(&mut self, key: (u64, u32), node: N, memory: &mut Claim) -> Result<(), Stop> {
        let bucket = self.0.entry(key).or_default();
        if bucket.len() == bucket.capacity() {
            let more = (bucket.len() / 2).max(16);
            memory.take(more * size_of::<N>())?;
            bucket.try_reserve_exact(more).map_err(|_| Stop::Memory)?;
        }
        bucket.push(node);
        Ok(())
    }

    #[inline(always)]
    fn pop(&mut self, memory: &mut Claim) -> Option<((u64, u32), N)> {
        let mut first = self.0.first_entry()?;
        let (key, node) = (*first.key(), first.get_mut().pop()?);
        if first.get().is_empty() {
            memory.give_back(first.remove().capacity() * size_of::<N>());
        }
        Some((key, node))
    }
}

/// Each expanded board, with the move that led to it.
struct Closed<K>(HashMap<K, Option<Move>>);

impl<K: Cells> Closed<K> {
    /// Adds a board, and tells whether it is new.
    #[inline(always)]
    fn insert(&mut self, cells: K, last: Option<Move>, memory: &mut Claim) -> Result<bool, Stop> {
        if self.0.len() == self.0.capacity() {
            // A table has a control byte a slot and is filled to 7/8. It doubles beside the old one.
            let bytes = |capacity: usize| capacity * 8 / 7 * (size_of::<(K, Option<Move>)>() + 1);
            let (old, new) = (self.0.capacity(), (2 * self.0.capacity()).max(112));
            memory.take(bytes(new))?;
            self.0.try_reserve(new - old).map_err(|_| Stop::Memory)?;
            memory.give_back(bytes(old));
        }
        Ok(match self.0.entry(cells) {
            Entry::Occupied(_) => false,
            Entry::Vacant(entry) => {
                entry.insert(last);
                true
            }
        })
    }

    fn path(&self, size: Size, mut cells: K, mut blank: usize) -> Vec<Move> {
        let mut moves = Vec::new();
        while let Some(step) = self.0[&cells] {
            let before = size.step(blank, step.opposite()).expect("a move can be undone");
            cells.swap(before, blank);
            blank = before;
            moves.push(step);
        }
        moves.reverse();
        moves
    }
}

#[inline(always)]
pub(crate) fn a_star<B: Bound, K: Cells, const VIEWS: usize>(
    root: &Root<B, VIEWS>,
    weight: Weight,
    memory: &mut Claim,
    meter: Meter,
) -> Result<Vec<Move>, Halt> {
    let (size, blank) = (root.position.size(), root.position.blank() as u8);
    let steps: Vec<Vec<_>> = (0..size.cells()).map(|cell| size.steps(cell).collect()).collect();
    let key = |depth: u32, estimate: u32| {
        (Weight::ONE.0 * u64::from(depth) + weight.0 * u64::from(estimate), estimate)
    };
    let (mut open, mut closed) = (Open(BTreeMap::new()), Closed(HashMap::default()));
    let start =
        Node { cells: K::pack(root.position), states: root.states, depth: 0, blank, last: None };
    meter.watch.prove(root.estimate)?;
    open.push(key(0, root.estimate), start, memory)?;

    let (mut tally, mut highest) = (meter.tally(), 0);
    loop {
        let ((priority, estimate), node) = open.pop(memory).expect("a problem has a solution");
        if priority > highest {
            // Some open node has a priority of at most the weight times the optimum.
            highest = priority;
            meter.watch.prove(priority.div_ceil(weight.0) as u32)?;
        }
        if !closed.insert(node.cells, node.last, memory)? {
            continue;
        }
        if estimate == 0 {
            return Ok(closed.path(size, node.cells, node.blank.into()));
        }
        tally.expanded += 1;
        for &(step, blank) in &steps[node.blank as usize] {
            if node.last != Some(step.opposite()) {
                let mut child =
                    Node { depth: node.depth + 1, blank: blank as u8, last: Some(step), ..node };
                child.cells.swap(blank, node.blank.into());
                let estimate = root.step(&mut child.states, blank, node.blank.into());
                tally.generated += 1;
                open.push(key(child.depth, estimate), child, memory)?;
            }
        }
        tally.check()?;
    }
}
