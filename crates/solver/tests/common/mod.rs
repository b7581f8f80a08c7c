//! Helpers, and a reference that shares nothing with the solver.
#![allow(dead_code)]

use std::collections::{HashMap, VecDeque};

use fifteen_solver::puzzle::{Board, Goal, Move, Problem};
use fifteen_solver::{Heuristic, Options, Solver};

pub const HEURISTICS: [Heuristic; 5] = [
    Heuristic::Auto,
    Heuristic::Manhattan,
    Heuristic::LinearConflict,
    Heuristic::Pdb,
    Heuristic::Max,
];

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub fn problem(start: &Board, goal: &Board) -> Problem {
    Problem::new(start.clone(), &Goal::Board(goal.clone())).unwrap()
}

pub fn solver(heuristic: Heuristic) -> Solver {
    Solver::new(Options { heuristic, ..Options::default() })
}

/// The distance of every board that can reach `goal`.
pub fn distances(goal: &Board) -> HashMap<Board, u32> {
    let (mut distances, mut queue) =
        (HashMap::from([(goal.clone(), 0)]), VecDeque::from([goal.clone()]));
    while let Some(board) = queue.pop_front() {
        let distance = distances[&board] + 1;
        for next in Move::ALL.iter().filter_map(|&step| board.after(&[step]).ok()) {
            distances.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                distance
            });
        }
    }
    distances
}

/// The board after that many random moves.
pub fn wander(board: &Board, moves: usize, rng: &mut fastrand::Rng) -> Board {
    let mut board = board.clone();
    for _ in 0..moves {
        while board.slide(Move::ALL[rng.usize(..4)]).is_err() {}
    }
    board
}
