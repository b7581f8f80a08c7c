//! The largest of many sums that have their tables in common: a *catalogue*, as the solver
//! `clausecker/24puzzle` calls it.
//!
//! A hundred tables, the [`Part`]s, make hundreds of sums, and a move needs a read only in the
//! quarter of them that have its tile.

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use fifteen_pdb::{CellSet, Walk};
use fifteen_puzzle::{Position, Size};

use super::chosen_sum::{ChosenSum, MOST_PARTS, PartList};
use super::column::Column;
use super::interface::{Children, Heuristic, Inconsistent, Walks};
use super::part::{Occupancy, Part};
use crate::simd::{LANES, Processor, Vector, load, store, vectors};

/// Sums that group the tiles alike tend to rise and fall together, so a second one like the first
/// prunes little. It loses a move for each such number of pairs of tiles that share a pattern in both.
const SHARED_PAIRS_PER_MOVE: u32 = 8;

/// The largest of many sums of additive tables. Give it to [`of_catalogue`](super::Max::of_catalogue).
pub struct Catalogue {
    pub(super) size: Size,
    pub(super) blank_home: usize,
    pub(super) processor: Processor,
    parts: Arc<PartList>,
    /// Each is a list of parts.
    sums: Vec<Vec<usize>>,
    /// A few of the sums that have every part among them. A node's state is theirs, end to end.
    tracked: Vec<ChosenSum>,
    words_a_sum: usize,
    /// For each part: where that state has its occupancy.
    occupancy_words: Vec<usize>,
    /// For each sum and each part: the pairs of the part's tiles that the sum keeps together.
    shared_pairs: Vec<Vec<u8>>,
}

/// The two sums that each child of a batch has chosen. A third would save about as much as it costs.
#[derive(Default)]
pub(crate) struct Choices([Column; 2]);

/// A distance for each lane of a vector.
type Lanes = [u32; LANES];

impl Catalogue {
    /// For boards of `size` whose blank belongs on `blank_home`. Each of `sums` lists some of `parts`,
    /// which must cover each tile once. All have the same number, at most four, of at most eight
    /// tiles each. The most promising should come first, since the earlier wins a tie.
    pub fn new(
        size: Size,
        blank_home: usize,
        parts: Vec<Part>,
        sums: Vec<Vec<usize>>,
        processor: Processor,
    ) -> Catalogue {
        assert!(parts.iter().all(|part| part.view.suits(blank_home)), "a table has another goal");
        assert!((1..=usize::from(u16::MAX)).contains(&sums.len()), "too many sums, or none");
        let homes = || 0..size.cells();
        let tiles_of = |part: &Part| {
            homes().filter(|&home| part.view.covers(home)).map(|home| 1 << home).sum()
        };
        let tiles: Vec<CellSet> = parts.iter().map(tiles_of).collect();
        for sum in &sums {
            assert!(
                sum.len() == sums[0].len() && sum.len() <= MOST_PARTS,
                "a sum has too many parts"
            );
            let owners = |home: usize| sum.iter().map(|&part| tiles[part] >> home & 1).sum::<u32>();
            assert!(
                homes().all(|home| owners(home) == u32::from(home != blank_home)),
                "each tile must be counted once"
            );
        }
        let shared_pairs = sums.iter().map(|sum| shared_pairs(&tiles, sum)).collect();

        let (mut tracked, mut words) = (Vec::<ChosenSum>::new(), vec![None; parts.len()]);
        let (parts, words_a_sum) =
            (Arc::new(PartList::new(parts)), ChosenSum::words_for(sums[0].len()));
        while words.contains(&None) {
            let new_parts =
                |sum: &&Vec<usize>| sum.iter().filter(|&&part| words[part].is_none()).count();
            let sum = sums.iter().max_by_key(new_parts).filter(|sum| new_parts(sum) > 0);
            let sum = sum.expect("every part is in a sum");
            let first_word = tracked.len() * words_a_sum;
            for (slot, &part) in sum.iter().enumerate() {
                words[part].get_or_insert(first_word + ChosenSum::occupancy_word(slot));
            }
            tracked.push(ChosenSum { list: parts.clone(), first_choice: sum.clone(), processor });
        }
        let occupancy_words = words.into_iter().flatten().collect();
        Catalogue {
            size,
            blank_home,
            processor,
            parts,
            sums,
            tracked,
            words_a_sum,
            occupancy_words,
            shared_pairs,
        }
    }

    /// The terms for nodes that have [chosen](Self::choose).
    pub(crate) fn chosen_terms(&self) -> [Arc<dyn Heuristic>; 2] {
        // Only a node's state tells which sum it has, so any tracked one serves.
        let term: Arc<dyn Heuristic> = Arc::new(self.tracked[0].clone());
        [term.clone(), term]
    }

    /// Finds the highest sum of each of `len` nodes, and a second that is high but unlike it.
    #[inline(always)]
    pub(crate) fn choose<S: Simd>(
        &self,
        simd: S,
        len: usize,
        states: &[Column],
        choices: &mut Choices,
    ) {
        let mut distances = vec![[0; LANES]; self.occupancy_words.len()];
        let Choices([highest, second]) = choices;
        for first in vectors(len) {
            self.read_distances(simd, states, first, &mut distances);
            store(self.highest_sum(simd, &distances).index, highest, first);
            self.discount_likeness(&highest[first..], &mut distances);
            store(self.highest_sum(simd, &distances).index, second, first);
        }
    }

    /// Turns each part's distance into its worth for a second sum, given each lane's first.
    #[inline(always)]
    fn discount_likeness(&self, first_sums: &[u32], distances: &mut [Lanes]) {
        for lane in 0..LANES {
            let shared_pairs = &self.shared_pairs[first_sums[lane] as usize];
            for (distance, &pairs) in distances.iter_mut().zip(shared_pairs) {
                distance[lane] =
                    (SHARED_PAIRS_PER_MOVE * distance[lane]).saturating_sub(pairs.into());
            }
        }
    }

    /// Adds to `state` what one of those nodes needs under [`chosen_terms`](Self::chosen_terms).
    #[inline(always)]
    pub(crate) fn add_chosen_state(
        &self,
        node: usize,
        states: &[Column],
        choices: &Choices,
        state: &mut Vec<u32>,
    ) {
        for chosen in &choices.0 {
            let (sum, start) = (&self.sums[chosen[node] as usize], state.len());
            let placement_of = |slot: usize| {
                [0, 1].map(|word| states[self.occupancy_words[sum[slot]] + word][node])
            };
            state.resize(start + self.words_a_sum, 0);
            self.parts.write_state(sum, placement_of, &mut state[start..]);
        }
    }

    #[inline(always)]
    fn read_distances<S: Simd>(
        &self,
        simd: S,
        states: &[Column],
        first: usize,
        distances: &mut [Lanes],
    ) {
        for (&word, distance) in self.occupancy_words.iter().zip(distances) {
            store(Occupancy(load(simd, &states[word], first)).distance(), distance, 0);
        }
    }

    #[inline(always)]
    fn highest_sum<S: Simd>(&self, simd: S, distances: &[Lanes]) -> Highest<S> {
        // The index goes below the value, so that one comparison keeps both, and inverted, so that
        // the earlier wins a tie.
        let mut best = Vector::splat(simd, 0);
        for (index, sum) in self.sums.iter().enumerate() {
            let mut value = Vector::splat(simd, 0);
            for &part in sum {
                value += load(simd, &distances[part], 0);
            }
            best = best.max((value << 16) | u32::from(!(index as u16)));
        }
        Highest { value: best >> 16, index: !best & 0xffff }
    }

    /// Each tracked sum, with its words of the state.
    fn tracked(&self) -> impl Iterator<Item = (&ChosenSum, Range<usize>)> {
        let words = self.words_a_sum;
        self.tracked
            .iter()
            .enumerate()
            .map(move |(index, sum)| (sum, index * words..(index + 1) * words))
    }
}

fn shared_pairs(tiles: &[CellSet], sum: &[usize]) -> Vec<u8> {
    let pairs = |set: CellSet| (set.count_ones() * set.count_ones().saturating_sub(1) / 2) as u8;
    tiles.iter().map(|&part| sum.iter().map(|&other| pairs(part & tiles[other])).sum()).collect()
}

struct Highest<S: Simd> {
    value: Vector<S>,
    index: Vector<S>,
}

impl Heuristic for Catalogue {
    fn words(&self) -> usize {
        self.tracked.len() * self.words_a_sum
    }

    fn add_walks<'a>(&'a self, position: &Position, walks: &mut Vec<Walk<'a>>) {
        self.tracked.iter().for_each(|sum| sum.add_walks(position, walks));
    }

    fn start(
        &self,
        position: &Position,
        walks: &mut Walks,
        state: &mut [u32],
    ) -> Result<u32, Inconsistent> {
        for (sum, words) in self.tracked() {
            sum.start(position, walks, &mut state[words])?;
        }
        let distance = |&part: &usize| Occupancy(state[self.occupancy_words[part]]).distance();
        Ok(self.sums.iter().map(|sum| sum.iter().map(distance).sum()).fold(0, u32::max))
    }

    fn evaluate(&self, children: &mut Children) {
        for (sum, words) in self.tracked() {
            let children = &mut children.with_words(words);
            sum.request(children);
            sum.evaluate(children);
        }
        let mut distances = vec![[0; LANES]; self.occupancy_words.len()];
        dispatch!(self.processor.0, simd => for first in vectors(children.len) {
            self.read_distances(simd, children.states, first, &mut distances);
            children.raise_estimates(first, self.highest_sum(simd, &distances).value);
        });
    }

    fn add_scores(&self, len: usize, states: &[Column], scores: &mut Column) {
        self.tracked().for_each(|(sum, words)| sum.add_scores(len, &states[words], scores));
    }
}
