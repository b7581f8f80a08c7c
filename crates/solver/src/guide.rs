//! Pairs each heuristic with each search, so that the choice is made once a pass and not once a node.

use std::marker::PhantomData;
use std::sync::Arc;

use fifteen_pdb::kernel::MAX_CELLS;
use fifteen_pdb::{Bytes, HalfTables, Layout, Table};
use fifteen_puzzle::{Move, Position, Size};

use crate::bounds::{BatchBound, Cells, Conflicts, Halves, Larger, Manhattan, Nibbles, Quarters};
use crate::cpu::Cpu;
use crate::kernel::{Additive, Bound, Part};
use crate::memory::Claim;
use crate::search::{self, Pass, Root};
use crate::watch::{Halt, Meter};
use crate::{Heuristic, Weight};

/// A heuristic for one size of board and one goal cell of the blank.
pub(crate) trait Guide: Send + Sync {
    /// `None` if a table is damaged.
    fn start<'a>(&'a self, position: &'a Position) -> Option<Box<dyn Course + 'a>>;
}

/// A heuristic that has been started on a position.
pub(crate) trait Course {
    fn estimate(&self) -> u32;

    /// One iteration of the tuned IDA*. Returns the nodes generated.
    fn pass(&self, pass: &Pass) -> Result<u64, Halt>;

    fn plain_ida(&self, meter: Meter) -> Result<Vec<Move>, Halt>;

    fn a_star(&self, weight: Weight, memory: &mut Claim, meter: Meter) -> Result<Vec<Move>, Halt>;
}

/// The largest of up to `VIEWS` bounds, on boards that A* keeps as `K`.
struct Views<B, K, const VIEWS: usize> {
    bounds: Vec<B>,
    cpu: Cpu,
    key: PhantomData<K>,
}

struct Started<'a, B: Bound, K, const VIEWS: usize>(Root<'a, B, VIEWS>, &'a Views<B, K, VIEWS>);

impl<B: BatchBound, K: Cells, const VIEWS: usize> Guide for Views<B, K, VIEWS> {
    fn start<'a>(&'a self, position: &'a Position) -> Option<Box<dyn Course + 'a>> {
        let root = self.cpu.run(
            #[inline(always)]
            || Root::new(&self.bounds, position),
        )?;
        Some(Box::new(Started(root, self)))
    }
}

impl<B: BatchBound, K: Cells, const VIEWS: usize> Course for Started<'_, B, K, VIEWS> {
    fn estimate(&self) -> u32 {
        self.0.estimate
    }

    fn pass(&self, pass: &Pass) -> Result<u64, Halt> {
        pass.run(&self.0, self.1.cpu)
    }

    fn plain_ida(&self, meter: Meter) -> Result<Vec<Move>, Halt> {
        self.1.cpu.run(
            #[inline(always)]
            || search::plain_ida(&self.0, meter),
        )
    }

    fn a_star(&self, weight: Weight, memory: &mut Claim, meter: Meter) -> Result<Vec<Move>, Halt> {
        self.1.cpu.run(
            #[inline(always)]
            || search::a_star::<B, K, VIEWS>(&self.0, weight, memory, meter),
        )
    }
}

fn boxed<K: Cells, const VIEWS: usize>(
    bounds: impl IntoIterator<Item: BatchBound>,
    cpu: Cpu,
) -> Box<dyn Guide> {
    Box::new(Views::<_, K, VIEWS> { bounds: Vec::from_iter(bounds), cpu, key: PhantomData })
}

/// Manhattan distance if `heuristic` says so, and otherwise linear conflict.
pub(crate) fn without_tables(size: Size, heuristic: Heuristic, cpu: Cpu) -> Box<dyn Guide> {
    fn packed<C: Cells>(size: Size, heuristic: Heuristic, cpu: Cpu) -> Box<dyn Guide> {
        match heuristic {
            Heuristic::Manhattan => boxed::<C, 1>([Manhattan::<C>::new(size)], cpu),
            _ => boxed::<C, 1>([Conflicts::<C>::new(size)], cpu),
        }
    }
    match size.cells() {
        ..=16 => packed::<Nibbles>(size, heuristic, cpu),
        17..=MAX_CELLS => packed::<[u8; MAX_CELLS]>(size, heuristic, cpu),
        _ => packed::<[u8; 256]>(size, heuristic, cpu),
    }
}

/// What a guide with tables is for.
#[derive(Clone, Copy)]
pub(crate) struct Purpose {
    pub size: Size,
    pub blank_home: usize,
    pub heuristic: Heuristic,
}

impl Purpose {
    /// The tables of `layout`, which `tables` lists view by view and part by part.
    pub fn guide(self, layout: &Layout, tables: Vec<Vec<Arc<Table>>>, cpu: Cpu) -> Box<dyn Guide> {
        let views = layout.iter().zip(tables);
        if layout[0].iter().any(|placed| placed.pattern.all_moves) {
            let halves = views.map(|(placed, tables)| {
                Halves::new(
                    HalfTables::new([0, 1].map(|half| tables[half].clone())),
                    &placed[0].view,
                    self.blank_home,
                    cpu,
                )
            });
            return self.with_conflicts::<Nibbles>(halves, cpu);
        }
        let parts = views.map(|(placed, tables)| {
            placed
                .iter()
                .zip(tables)
                .map(|(placed, table)| Part { table, view: placed.view })
                .collect()
        });
        if !Quarters::suit(self.size, &layout[0]) {
            return self
                .with_conflicts::<[u8; MAX_CELLS]>(parts.map(Additive::<Bytes, MAX_CELLS>), cpu);
        }
        let quarters = parts.map(|parts| Quarters::new(self.size, parts, cpu));
        match self.size.cells() {
            ..=16 => self.with_conflicts::<Nibbles>(quarters, cpu),
            _ => self.with_conflicts::<[u8; MAX_CELLS]>(quarters, cpu),
        }
    }

    /// Manhattan distance never exceeds linear conflict, so adding that makes the full maximum.
    fn with_conflicts<C: Cells>(
        self,
        views: impl Iterator<Item: BatchBound>,
        cpu: Cpu,
    ) -> Box<dyn Guide> {
        match self.heuristic {
            Heuristic::Max => {
                boxed::<C, 2>(views.map(|view| Larger(view, Conflicts::<C>::new(self.size))), cpu)
            }
            _ => boxed::<C, 2>(views, cpu),
        }
    }
}
