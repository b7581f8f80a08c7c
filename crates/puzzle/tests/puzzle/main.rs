//! Tests of the public interface.

mod cases;
mod faults;
mod forms;
mod moves;
mod problems;
mod pushes;
mod round_trip;
mod streams;

use std::io::{self, Read};

use fifteen_puzzle::{Board, BoardReader, Entry, Goal, Size};
use proptest::{prelude::*, test_runner::RngSeed};

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(15);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn any_size() -> impl Strategy<Value = Size> {
    let side = || prop_oneof![2..=5usize, 2..=Size::MAX_SIDE];
    (side(), side()).prop_map(|(width, height)| Size::new(width, height).unwrap())
}

fn shuffled(size: Size) -> impl Strategy<Value = Board> {
    let tiles = Goal::First.board(size).unwrap().tiles().to_vec();
    Just(tiles).prop_shuffle().prop_map(move |tiles| Board::new(size, tiles).unwrap())
}

fn any_board() -> impl Strategy<Value = Board> {
    any_size().prop_flat_map(shuffled)
}

/// Gives its bytes in pieces of the lengths in turn.
struct Chunks<'a>(&'a [u8], std::iter::Cycle<std::vec::IntoIter<usize>>);

impl Read for Chunks<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        (&mut self.0).take(self.1.next().unwrap() as u64).read(buffer)
    }
}

fn entries(text: impl AsRef<[u8]>, size: Option<Size>) -> Vec<Entry> {
    BoardReader::new(text.as_ref(), size).map(Result::unwrap).collect()
}

/// Each entry as `[label=]board[ -> goal]` or `line N: message`.
fn read(text: &str, size: Option<&str>) -> Vec<String> {
    let show = |entry: Entry| {
        let label = entry.label.map(|label| label + "=").unwrap_or_default();
        let goal = entry.goal.map(|goal| format!(" -> {goal}")).unwrap_or_default();
        match entry.board {
            Ok(board) => format!("{label}{board}{goal}"),
            Err(error) => format!("line {}: {error}", entry.line),
        }
    };
    entries(text, size.map(|size| size.parse().unwrap())).into_iter().map(show).collect()
}
