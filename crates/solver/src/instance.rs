//! A board from a paper.

use fifteen_puzzle::{Board, Goal, Problem};

/// A board of a published set, with its paper's figures.
#[derive(Clone, Debug)]
pub struct Instance {
    /// Its number, from 1.
    pub number: usize,
    /// The board, with the goal that has the blank first.
    pub problem: Problem,
    /// The optimal length.
    pub length: usize,
    /// The nodes that the paper's IDA* generated: with Manhattan distance for Korf's 100, and with
    /// pattern databases for Korf and Felner's 50.
    pub nodes: u64,
}

impl Instance {
    pub(crate) fn new(number: usize, board: Board, length: usize, nodes: u64) -> Instance {
        let problem = Problem::new(board, &Goal::First).expect("published boards are solvable");
        Instance { number, problem, length, nodes }
    }
}
