//! The boards that are timed.

use std::cmp::Reverse;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use fifteen_puzzle::{Board, BoardReader, Goal, Move, Problem, Size, Symmetry};
use fifteen_solver::korf100;

pub const FURTHEST: &str = include_str!("../../../benches/boards/80-moves.txt");
pub const HARD: &str = include_str!("../../../benches/boards/hard.txt");
pub const TWENTY_FOUR: &str = include_str!("../../../benches/boards/24-puzzle.txt");

/// One process's input.
#[derive(Clone)]
pub struct Batch {
    pub text: String,
    count: usize,
    /// The published lengths, if there are any.
    lengths: Option<Vec<usize>>,
}

impl Batch {
    pub fn new(boards: impl IntoIterator<Item = Board>) -> Batch {
        let line = |board: Board| {
            let separator = if board.size().width() == board.size().height() { " " } else { "/" };
            board.to_string().replace('/', separator) + "\n"
        };
        let text: String = boards.into_iter().map(line).collect();
        Batch { count: text.lines().count(), text, lengths: None }
    }

    pub fn published(boards: impl IntoIterator<Item = (Board, usize)>) -> Batch {
        let (boards, lengths): (Vec<_>, _) = boards.into_iter().unzip();
        Batch { lengths: Some(lengths), ..Batch::new(boards) }
    }

    pub fn random(goal: &Board, count: usize, rng: &mut Rng) -> Batch {
        Batch::new((0..count).map(|_| Board::random(goal, rng)))
    }

    /// The `count` boards that took the most nodes, given the answers in JSON.
    pub fn costliest(&self, answers: &str, count: usize) -> Result<Batch> {
        let mut by_nodes = Vec::new();
        for (board, answer) in self.text.split_inclusive('\n').zip(answers.lines()) {
            let answer: serde_json::Value = serde_json::from_str(answer)?;
            let nodes = answer["generated"].as_u64().context("an answer has no node count")?;
            by_nodes.push((Reverse(nodes), board));
        }
        by_nodes.sort();
        by_nodes.dedup();
        let text = by_nodes.iter().take(count).map(|&(_, board)| board).collect();
        Ok(Batch { text, count, lengths: None })
    }

    pub fn check(&self, output: &str) -> Result<()> {
        let found: Vec<usize> = output.lines().map(str::parse).collect::<Result<_, _>>()?;
        ensure!(
            found.len() == self.count,
            "there are {} answers to {} boards",
            found.len(),
            self.count
        );
        ensure!(
            self.lengths.as_ref().is_none_or(|lengths| *lengths == found),
            "a length is not the published one"
        );
        Ok(())
    }
}

/// The boards of a list, each with its label, which is its length.
pub fn listed(list: &str) -> impl Iterator<Item = (Board, usize)> {
    let entries =
        BoardReader::new(list.as_bytes(), None).map(|entry| entry.expect("the list is in memory"));
    let length = |label: Option<String>| label?.parse().ok();
    entries.map(move |entry| {
        entry.board.ok().zip(length(entry.label)).expect("the list is well formed")
    })
}

/// Korf's boards with fewer nodes than that, turned half round to have the blank-last goal.
pub fn korf(most_nodes: u64) -> Batch {
    Batch::published(korf100::instances().filter(|instance| instance.nodes <= most_nodes).map(
        |instance| {
            let tiles: Vec<_> = instance
                .problem
                .start()
                .tiles()
                .iter()
                .rev()
                .map(|tile| (16 - tile) % 16)
                .collect();
            (Board::new(Size::FIFTEEN, tiles).expect("each tile is still there"), instance.length)
        },
    ))
}

pub fn goal(goal: Goal, width: usize, height: usize) -> Board {
    Size::new(width, height)
        .ok()
        .and_then(|size| goal.board(size))
        .expect("a named goal has every size")
}

/// The board after that many random moves, none of which undoes the one before.
pub fn wander(mut board: Board, moves: usize, rng: &mut Rng) -> Board {
    let mut last: Option<Move> = None;
    for _ in 0..moves {
        let onward =
            board.size().steps(board.blank()).filter(|step| last != Some(step.0.opposite()));
        last = onward.map(|step| step.0).min_by_key(|_| rng.u32(..));
        board = board.after(last.as_slice()).expect("the move is legal");
    }
    board
}

/// A square goal after up to three reflections, rotations and swaps of rows, and a few random moves.
pub fn structured(goal: &Board, rng: &mut Rng) -> Board {
    let (size, mut tiles) = (goal.size(), goal.tiles().to_vec());
    let symmetries = Vec::from_iter(Symmetry::all());
    for _ in 0..rng.usize(1..=3) {
        if rng.bool() {
            let symmetry = symmetries[rng.usize(..symmetries.len())];
            tiles = (0..size.cells()).map(|cell| tiles[symmetry.cell(size, cell)]).collect();
        } else {
            let [a, b] = [(); 2].map(|()| rng.usize(..size.height()) * size.width());
            (0..size.width()).for_each(|column| tiles.swap(a + column, b + column));
        }
    }
    let board = |tiles: &[u8]| Board::new(size, tiles.to_vec()).expect("each tile is still there");
    // A swap of two neighbours mends the parity, unless one of them is the blank.
    while Problem::new(board(&tiles), &Goal::Board(goal.clone())).is_err() {
        let cell = rng.usize(1..size.cells());
        tiles.swap(cell - 1, cell);
    }
    wander(board(&tiles), rng.usize(..=10), rng)
}
