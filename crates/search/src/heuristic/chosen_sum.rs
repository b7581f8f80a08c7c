//! A sum of tables that each node has chosen for itself from a catalogue.
//!
//! It does what [`Additive`](super::Additive) does, but the tables and their views are part of a
//! node's state. So nodes that have made different choices still share a batch.

use std::sync::Arc;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fifteen_pdb::{Table, Walk, Word};
use fifteen_puzzle::Position;

use super::column::Column;
use super::interface::{Children, Heuristic, Inconsistent, Walks};
use super::part::{CellMap, CellPair, Occupancy, Part};
use super::placements::Placements;
use crate::simd::{Processor, Vector, load, store, vectors};
use crate::slide::Slide;

/// The words of a state: the [`Total`], the [`TableNumbers`], and then the [`Placements`].
const PLACEMENTS: usize = 2;

/// The most parts that those first two words have room for.
pub(super) const MOST_PARTS: usize = 4;

/// A board has at most this many symmetries.
const MAPS: usize = 8;

/// The sum in the low 16 bits, and above it 4 bits for the number of each part's [`CellMap`].
#[derive(Clone, Copy)]
struct Total<W>(W);

impl<W: Word> Total<W> {
    #[inline(always)]
    fn sum(self) -> W {
        self.0 & self.0.constant(0xffff)
    }

    #[inline(always)]
    fn with_part(self, slot: usize, distance: W, map: W) -> Total<W> {
        Total(self.0 + distance + (map << map.constant(16 + 4 * slot as u64)))
    }

    #[inline(always)]
    fn map(self, slot: usize) -> W {
        (self.0 >> self.0.constant(16 + 4 * slot as u64)) & self.0.constant(15)
    }
}

/// A byte for the number of each part's table.
#[derive(Clone, Copy)]
struct TableNumbers<W>(W);

impl<W: Word> TableNumbers<W> {
    #[inline(always)]
    fn with_part(self, slot: usize, table: W) -> TableNumbers<W> {
        TableNumbers(self.0 | (table << table.constant(8 * slot as u64)))
    }

    #[inline(always)]
    fn of(self, slot: W) -> W {
        (self.0 >> ((slot << slot.constant(3)) & slot.constant(31))) & slot.constant(0xff)
    }
}

/// The parts to choose from, with their tables and maps numbered.
pub(super) struct PartList {
    parts: Vec<NumberedPart>,
    tables: Vec<Table>,
    maps: [CellMap; MAPS],
}

struct NumberedPart {
    part: Part,
    table: u32,
    map: u32,
}

impl PartList {
    pub fn new(parts: Vec<Part>) -> PartList {
        let (mut tables, mut maps) = (Vec::<Table>::new(), Vec::new());
        let number = |part: Part| {
            let pattern = part.table.pattern();
            assert!(
                !pattern.all_moves && pattern.tile_count() <= u32::MAX_TILES,
                "{pattern} is unfit"
            );
            let table = tables.iter().position(|it| it.pattern() == pattern).unwrap_or_else(|| {
                let sharing = tables.iter().find_map(|other| part.table.sharing_directory(other));
                tables.push(sharing.unwrap_or_else(|| Table::clone(&part.table)));
                tables.len() - 1
            });
            let map = maps.iter().position(|&map| map == part.map).unwrap_or_else(|| {
                maps.push(part.map);
                maps.len() - 1
            });
            NumberedPart {
                part,
                table: u8::try_from(table).expect("too many tables").into(),
                map: map as u32,
            }
        };
        let parts = parts.into_iter().map(number).collect();
        PartList { parts, tables, maps: std::array::from_fn(|map| maps[map % maps.len()]) }
    }

    /// Writes the state of a node that chooses `sum`, given each part's occupancy and order.
    #[inline(always)]
    pub fn write_state(
        &self,
        sum: &[usize],
        placement_of: impl Fn(usize) -> [u32; 2],
        state: &mut [u32],
    ) {
        let (mut total, mut tables) = (Total(0), TableNumbers(0));
        for (slot, &part) in sum.iter().enumerate() {
            let (NumberedPart { table, map, .. }, placement) =
                (&self.parts[part], placement_of(slot));
            total = total.with_part(slot, Occupancy(placement[0]).distance(), *map);
            tables = tables.with_part(slot, *table);
            state[ChosenSum::occupancy_word(slot)..][..2].copy_from_slice(&placement);
        }
        state[..PLACEMENTS].copy_from_slice(&[total.0, tables.0]);
    }

    /// Each lane's slide under its own one of the maps.
    #[inline(always)]
    fn pick<S: Simd>(under_each_map: &[Vector<S>; MAPS], map: Vector<S>) -> CellPair<S> {
        let mut pair = under_each_map[0];
        for (other, &its_pair) in under_each_map.iter().enumerate().skip(1) {
            pair = map.simd_eq(other as u32).select(its_pair, pair);
        }
        CellPair(pair)
    }
}

#[derive(Clone)]
pub(super) struct ChosenSum {
    pub list: Arc<PartList>,
    /// The choice of a node that has no parent. The parts cover every tile.
    pub first_choice: Vec<usize>,
    pub processor: Processor,
}

impl ChosenSum {
    /// The length of the state of a sum of so many parts.
    pub fn words_for(parts: usize) -> usize {
        PLACEMENTS + 2 * parts
    }

    /// Where a state has a part's occupancy. Its order comes next.
    #[inline(always)]
    pub fn occupancy_word(slot: usize) -> usize {
        PLACEMENTS + 2 * slot
    }

    #[inline(always)]
    fn state(states: &mut [Column]) -> (&mut [Column; PLACEMENTS], Placements<'_>) {
        let (own, placements) = states.split_first_chunk_mut().expect("a state has its own words");
        (own, Placements(placements.as_chunks_mut().0))
    }

    #[inline(always)]
    fn slide_tiles<S: Simd>(&self, simd: S, children: &mut Children) {
        let ([totals, tables], mut placements) = ChosenSum::state(children.states);
        for first in vectors(children.len) {
            let slide = Slide(load(simd, children.slides, first));
            let mut under_each_map = [slide.0; MAPS];
            for (pair, map) in under_each_map.iter_mut().zip(&self.list.maps) {
                *pair = map.cells_of(slide).0;
            }
            let total = Total(load(simd, totals, first));
            let owner = placements.slide_tiles(
                simd,
                first,
                #[inline(always)]
                |slot| PartList::pick(&under_each_map, total.map(slot)),
                children.lookups,
            );
            let table = TableNumbers(load(simd, tables, first)).of(owner);
            store(table, &mut children.lookups.tables, first);
        }
    }
}

impl Heuristic for ChosenSum {
    fn words(&self) -> usize {
        ChosenSum::words_for(self.first_choice.len())
    }

    fn add_walks<'a>(&'a self, position: &Position, walks: &mut Vec<Walk<'a>>) {
        for &part in &self.first_choice {
            let NumberedPart { part: Part { view, .. }, table, .. } = &self.list.parts[part];
            let (placement, blank) = (view.placement(position), view.table_cell(position.blank()));
            walks.push(Walk::new(&self.list.tables[*table as usize], placement, blank));
        }
    }

    fn start(
        &self,
        _: &Position,
        walks: &mut Walks,
        state: &mut [u32],
    ) -> Result<u32, Inconsistent> {
        let mut placements = Vec::new();
        for walk in walks.take(self.first_choice.len()) {
            let (distance, placement) =
                (walk.distances().ok_or(Inconsistent)?.additive, walk.first_placement());
            placements
                .push([Occupancy::new(placement.cells as u32, distance).0, placement.order as u32]);
        }
        self.list.write_state(&self.first_choice, |slot| placements[slot], state);
        Ok(Total(state[0]).sum())
    }

    fn request(&self, children: &mut Children) {
        dispatch!(self.processor.0, simd => {
            self.slide_tiles(simd, children);
            children.lookups.start_unsorted(simd, children.len, &self.list.tables);
        });
    }

    fn evaluate(&self, children: &mut Children) {
        dispatch!(self.processor.0, simd => {
            children.lookups.finish_unsorted(simd, children.len, &self.list.tables);
            for first in vectors(children.len) {
                let ([totals, _], mut placements) = ChosenSum::state(children.states);
                let total = load(simd, totals, first) + placements.update_distances(simd, first, children.lookups);
                store(total, totals, first);
                children.raise_estimates(first, Total(total).sum());
            }
        });
    }

    fn add_scores(&self, len: usize, states: &[Column], scores: &mut Column) {
        dispatch!(self.processor.0, simd => for first in vectors(len) {
            store(load(simd, scores, first) + Total(load(simd, &states[0], first)).sum(), scores, first);
        });
    }
}
