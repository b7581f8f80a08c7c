//! Makes the automaton that prunes duplicate move sequences (Taylor and Korf, 1993).
//!
//! A sequence is a duplicate if a shorter or alphabetically earlier one has the same effect and
//! stays within the same rectangle, so that it is legal wherever the duplicate is. The first of
//! the shortest paths between two boards therefore holds no duplicate, on a board of any size.

use std::collections::{BTreeSet, HashMap};
use std::{env, fs, io, path::Path};

/// The longest duplicates looked for. 14 saves a few percent of the nodes, and takes gigabytes here.
const LONGEST: u32 = 12;

/// Column and row offsets of D, L, R and U.
const STEPS: [(i8, i8); 4] = [(0, 1), (-1, 0), (1, 0), (0, -1)];

/// A 1, then two bits for each move. Sequences so sort by length, and then alphabetically.
type Sequence = u32;
const EMPTY: Sequence = 1;

fn length(sequence: Sequence) -> u32 {
    sequence.ilog2() / 2
}

/// The last `moves` moves.
fn ending(sequence: Sequence, moves: u32) -> Sequence {
    1 << (2 * moves) | sequence & ((1 << (2 * moves)) - 1)
}

/// What a sequence does on an endless board.
struct Effect {
    /// Each tile that ends up elsewhere, as its cell and its origin, in sorted order.
    moved: [[i8; 4]; LONGEST as usize],
    /// How far the blank strays in each of the four directions.
    reach: [i8; 4],
}

fn play(sequence: Sequence) -> Effect {
    let (mut moved, mut reach, mut x, mut y) = ([[0; 4]; LONGEST as usize], [0; 4], 0, 0);
    let mut count = 0;
    for step in (0..length(sequence)).rev().map(|back| (sequence >> (2 * back)) as usize % 4) {
        let (right, down) = STEPS[step];
        let (next_x, next_y) = (x + right, y + down);
        let tile = moved[..count].iter().position(|tile| tile[0] == next_x && tile[1] == next_y);
        match tile {
            Some(tile) => (moved[tile][0], moved[tile][1]) = (x, y),
            None => (moved[count], count) = ([x, y, next_x, next_y], count + 1),
        }
        (x, y) = (next_x, next_y);
        reach[step] = reach[step].max(x * right + y * down);
    }
    let mut moved = moved.map(|tile| if tile[..2] == tile[2..] { [0; 4] } else { tile });
    moved.sort_unstable_by_key(|tile| u32::from_le_bytes(tile.map(|at| at as u8)));
    Effect { moved, reach }
}

/// The duplicates that hold no shorter one.
fn duplicates() -> BTreeSet<Sequence> {
    let (mut layer, mut duplicates) = (vec![EMPTY], BTreeSet::new());
    let mut reaches = HashMap::from([(play(EMPTY).moved, vec![[0; 4]])]);
    for moves in 0..LONGEST {
        let longer = layer.iter().flat_map(|start| 4 * start..4 * start + 4);
        let mut next = Vec::new();
        for sequence in longer.filter(|&longer| layer.binary_search(&ending(longer, moves)).is_ok())
        {
            let Effect { moved, reach } = play(sequence);
            let earlier = reaches.entry(moved).or_default();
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

/// A state is the longest ending of the path that starts some duplicate. State 0 is the empty path,
/// and short endings, which are the common ones, come first.
fn automaton(duplicates: &BTreeSet<Sequence>) -> Vec<[usize; 4]> {
    let starts =
        |&sequence: &Sequence| (1..=length(sequence)).map(move |cut| sequence >> (2 * cut));
    let states = Vec::from_iter(BTreeSet::from_iter(duplicates.iter().flat_map(starts)));
    let next = |path: Sequence| {
        let mut endings = (1..=length(path)).rev().map(|moves| ending(path, moves));
        let pruned = endings.clone().any(|ending| duplicates.contains(&ending));
        endings
            .find_map(|ending| states.binary_search(&ending).ok())
            .filter(|_| !pruned)
            .unwrap_or(0)
    };
    states.iter().map(|state| [0, 1, 2, 3].map(|step| next(4 * state + step))).collect()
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

/// Writes the transitions in the form that `src/ida/automaton.rs` describes.
fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let states = minimised(&automaton(&duplicates()));
    // No path leads back to the empty one, so a transition to state 0 stands for a pruned move.
    let allowed_moves = |state: usize| -> usize {
        (0..4).map(|step| usize::from(states[state][step] != 0) << step).sum()
    };
    let transitions = states.as_flattened().iter().map(|&next| next << 4 | allowed_moves(next));
    let directory = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    let source = format!("&{:?}", Vec::from_iter(transitions));
    fs::write(Path::new(&directory).join("transitions.rs"), source)
}
