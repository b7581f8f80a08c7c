//! Chooses the partitions of a *catalogue*: many that have their patterns in common.
//!
//! Tiles that are neighbours in the goal get in each other's way most. So the best partitions are
//! those that keep the most pairs of neighbours within a pattern, and a catalogue has as many of
//! those as its patterns allow.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex, PoisonError};

use fifteen_puzzle::{Size, Symmetry};

use crate::cell_set::{CellSet, Grid, MAX_CELLS, contains, image, members};
use crate::partition::Partition;
use crate::pattern::Pattern;

/// With more patterns for one goal, reading them costs more than it saves.
const MOST_PATTERNS: usize = 96;

/// A table of up to this many tiles is small enough for a catalogue to have any that it likes.
const MOST_TILES_OF_ANY_SHAPE: usize = 6;

/// Up to this many cells, it can also afford a larger one for each way to fill a corner. Beyond
/// that they take half a gigabyte each, so it has only those of another preset.
const MOST_CELLS_FOR_CORNERS: usize = 20;

/// The partitions for a goal whose blank is on `blank`, the best first. They have as many patterns
/// as those of `preset`.
pub(crate) fn partitions(preset: &[Partition], blank: usize) -> Arc<[Vec<CellSet>]> {
    type Known = BTreeMap<(Size, usize), Arc<[Vec<CellSet>]>>;
    /// Choosing takes milliseconds. Each size has one catalogue.
    static KNOWN: Mutex<Known> = Mutex::new(BTreeMap::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    known.entry((preset[0].size, blank)).or_insert_with(|| choose(preset, blank).into()).clone()
}

fn choose(preset: &[Partition], blank: usize) -> Vec<Vec<CellSet>> {
    let (size, grid) = (preset[0].size, Grid::new(preset[0].size));
    let tiles = grid.all ^ 1 << blank;
    let mut candidates =
        Vec::from_iter(connected_sets(grid, tiles).take(MOST_TILES_OF_ANY_SHAPE).flatten());
    match size.cells() {
        ..=MOST_CELLS_FOR_CORNERS => candidates.extend(large_corners(size, tiles)),
        _ => candidates.extend(large_patterns_of(preset, blank)),
    }
    let mut partitions = Covers::new(candidates).of(tiles, preset[0].parts.len());
    partitions.sort_by_cached_key(|parts| Reverse(merit(size, parts)));

    let mut patterns = BTreeSet::<CellSet>::new();
    for parts in &partitions {
        let new = Vec::from_iter(parts.iter().filter(|part| !patterns.contains(*part)));
        if patterns.len() + new.len() > MOST_PATTERNS {
            break;
        }
        patterns.extend(new);
    }
    partitions.retain(|parts| parts.iter().all(|part| patterns.contains(part)));
    partitions
}

/// The pairs of tiles that share a pattern: first those of neighbours, and then all.
fn merit(size: Size, parts: &[CellSet]) -> (u32, u32) {
    let grid = Grid::new(size);
    let neighbours = parts.iter().map(|&part| grid.neighbouring_pairs(part)).sum();
    (neighbours, parts.iter().map(|part| part.count_ones().pow(2)).sum())
}

/// The sets of `tiles` that are in one piece: those of one tile, those of two, and so on.
fn connected_sets(grid: Grid, tiles: CellSet) -> impl Iterator<Item = Vec<CellSet>> {
    let singles = Vec::from_iter(members(tiles).map(|cell| 1 << cell));
    let one_larger = move |sets: &Vec<CellSet>| {
        let grown = |&set: &CellSet| {
            members(grid.around(set) & tiles & !set).map(move |cell| set | 1 << cell)
        };
        let mut larger = Vec::from_iter(sets.iter().flat_map(grown));
        larger.sort_unstable();
        larger.dedup();
        Some(larger)
    };
    std::iter::successors(Some(singles), one_larger)
}

/// The most compact sets of seven tiles that take in a corner of the board.
fn large_corners(size: Size, tiles: CellSet) -> Vec<CellSet> {
    /// Seven cells have at most so many pairs of neighbours.
    const MOST_PAIRS: u32 = 8;
    let (grid, last) = (Grid::new(size), size.cells() - 1);
    let corners = [0, size.width() - 1, last - (size.width() - 1), last];
    let mut sets =
        connected_sets(grid, tiles).find(|sets| sets[0].count_ones() == 7).unwrap_or_default();
    sets.retain(|&set| {
        grid.neighbouring_pairs(set) == MOST_PAIRS
            && corners.iter().any(|&corner| contains(set, corner))
    });
    sets
}

/// Each way in which one of the preset's large tables serves this goal.
fn large_patterns_of(preset: &[Partition], blank: usize) -> BTreeSet<CellSet> {
    let size = preset[0].size;
    let patterns = preset.iter().flat_map(|partition| partition.patterns(partition.blank));
    let large = patterns.filter(|pattern| pattern.tile_count() > MOST_TILES_OF_ANY_SHAPE);
    let mut sets = BTreeSet::new();
    for (stored, _) in large.map(Pattern::canonical) {
        for symmetry in Symmetry::all().filter(|symmetry| symmetry.size(size) == size) {
            let tiles = image(stored.tiles, size, symmetry);
            if contains(image(stored.goal_region(), size, symmetry), blank) {
                sets.insert(tiles);
            }
        }
    }
    sets
}

/// Finds the ways to cover some cells exactly with a few of the candidates.
struct Covers {
    /// The candidates, by their first cell and then sorted.
    starting_at: [Vec<CellSet>; MAX_CELLS],
    largest: u32,
}

impl Covers {
    fn new(mut candidates: Vec<CellSet>) -> Covers {
        candidates.sort_unstable();
        let largest = candidates.iter().map(|set| set.count_ones()).fold(0, u32::max);
        let mut starting_at: [Vec<CellSet>; MAX_CELLS] = Default::default();
        candidates.into_iter().for_each(|set| starting_at[set.trailing_zeros() as usize].push(set));
        Covers { starting_at, largest }
    }

    fn of(&self, cells: CellSet, parts: usize) -> Vec<Vec<CellSet>> {
        let Some(candidates) = self.starting_at.get(cells.trailing_zeros() as usize) else {
            return Vec::new();
        };
        if parts == 1 {
            return Vec::from_iter(candidates.binary_search(&cells).ok().map(|_| vec![cells]));
        }
        let most_left = self.largest * (parts as u32 - 1);
        let fits = |&&set: &&CellSet| set & !cells == 0 && (cells ^ set).count_ones() <= most_left;
        let mut covers = Vec::new();
        for &set in candidates.iter().filter(fits) {
            for mut rest in self.of(cells ^ set, parts - 1) {
                rest.push(set);
                covers.push(rest);
            }
        }
        covers
    }
}
