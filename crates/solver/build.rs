//! Makes the automaton that prunes duplicate move sequences (Taylor and Korf, 1993).
//!
//! A sequence is a duplicate if a shorter or alphabetically earlier one has the same effect and
//! stays within the same rectangle, so that it is legal wherever the duplicate is. The first of
//! the shortest paths between two boards therefore holds no duplicate, on a board of any size.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::{env, fs, io, path::Path};

/// The longest duplicates looked for. Longer ones prune little and push tables out of the cache.
const LONGEST: usize = 12;

/// Column and row offsets of D, L, R and U.
const STEPS: [[i8; 2]; 4] = [[0, 1], [-1, 0], [1, 0], [0, -1]];

type Sequence = Vec<u8>;
type Cell = [i8; 2];
/// How far the blank strays in each of the four directions.
type Reach = [i8; 4];

/// What a sequence does on an endless board: each tile that ends up elsewhere, as (cell, origin).
fn play(sequence: &[u8]) -> (Vec<(Cell, Cell)>, Reach) {
    let (mut moved, mut blank, mut reach): (Vec<(Cell, Cell)>, Cell, Reach) = Default::default();
    for &step in sequence {
        let [right, down] = STEPS[step as usize];
        let next = [blank[0] + right, blank[1] + down];
        match moved.iter_mut().find(|(cell, _)| *cell == next) {
            Some((cell, _)) => *cell = blank,
            None => moved.push((blank, next)),
        }
        blank = next;
        reach[step as usize] = reach[step as usize].max(blank[0] * right + blank[1] * down);
    }
    moved.retain(|(cell, origin)| cell != origin);
    moved.sort_unstable();
    (moved, reach)
}

/// The duplicates that hold no shorter one.
fn duplicates() -> HashSet<Sequence> {
    let mut reaches = HashMap::from([(Vec::new(), vec![Reach::default()])]);
    let (mut layer, mut duplicates) = (vec![Sequence::new()], HashSet::new());
    for _ in 0..LONGEST {
        let longer =
            layer.iter().flat_map(|start| (0..4).map(move |step| [start, &[step][..]].concat()));
        let mut next = Vec::new();
        for sequence in
            longer.filter(|s| layer.binary_search_by(|kept| kept[..].cmp(&s[1..])).is_ok())
        {
            let (effect, reach) = play(&sequence);
            let earlier = reaches.entry(effect).or_default();
            if earlier.iter().any(|inner| (0..4).all(|way| inner[way] <= reach[way])) {
                duplicates.insert(sequence);
            } else {
                earlier.push(reach);
                next.push(sequence);
            }
        }
        layer = next;
    }
    duplicates
}

/// A state is the longest end of the path that starts some duplicate. State 0 is the empty path.
fn automaton(duplicates: &HashSet<Sequence>) -> Vec<[usize; 4]> {
    let starts =
        duplicates.iter().flat_map(|sequence| (0..sequence.len()).map(|len| &sequence[..len]));
    let states = Vec::from_iter(BTreeSet::from_iter(starts));
    let next = |state: &[u8], step: u8| {
        let path = [state, &[step]].concat();
        let mut ends = (0..path.len()).map(|from| &path[from..]);
        let pruned = ends.clone().any(|end| duplicates.contains(end));
        ends.find_map(|end| states.binary_search(&end).ok()).filter(|_| !pruned).unwrap_or(0)
    };
    states.iter().map(|state| [0, 1, 2, 3].map(|step| next(state, step))).collect()
}

/// Merges the states that allow the same futures.
fn minimised(states: &[[usize; 4]]) -> Vec<[usize; 4]> {
    let mut classes: Vec<usize> = (0..states.len()).map(|state| state.min(1)).collect();
    loop {
        let (mut numbers, mut merged) = (HashMap::new(), Vec::new());
        let refined = states.iter().zip(&classes).map(|(next, &class)| {
            let next = next.map(|state| classes[state]);
            *numbers.entry((class, next)).or_insert_with(|| {
                merged.push(next);
                merged.len() - 1
            })
        });
        let refined: Vec<_> = refined.collect();
        if refined == classes {
            return merged;
        }
        classes = refined;
    }
}

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let directory = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    fs::write(
        Path::new(&directory).join("automaton.rs"),
        format!("&{:?}", minimised(&automaton(&duplicates()))),
    )
}
