//! A piece of an iteration of IDA*, as plain data.

use fifteen_puzzle::{Move, Position};
use serde::{Deserialize, Serialize};

use crate::root::{Direction, Root};
use crate::ticket::Ticket;

/// Which paths a search leaves out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pruning {
    /// Those that undo a move. Every optimal solution is left.
    Undoing,
    /// Those with a stretch that a shorter or alphabetically earlier one could replace. The first
    /// optimal solution in the order D, L, R, U is left, and perhaps no other.
    Duplicates,
}

/// The task of finding the solutions of `bound` moves that begin with one of some prefixes, where
/// no solution is shorter. It holds nothing that depends on the tables, so any process can run it,
/// with any heuristic.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Job {
    pub(crate) start: Position,
    pub(crate) direction: Direction,
    pub(crate) bound: u32,
    pub(crate) pruning: Pruning,
    /// In the job's direction. None of them starts with another.
    pub(crate) prefixes: Vec<Vec<Move>>,
    /// `None` for a job that is no part of a proof.
    pub(crate) ticket: Option<Ticket>,
    /// Whether the part that has been run held a solution.
    pub(crate) had_solution: bool,
}

/// The evidence that a job has been searched to its end. It comes only from a search, here or in
/// a trusted process: a job that was abandoned has none to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exhausted {
    pub(crate) ticket: Option<Ticket>,
    pub(crate) had_solution: bool,
}

/// What is left of an iteration that prunes [duplicates](Pruning::Duplicates): if there is a
/// solution of `bound` moves, the first of them begins with one of the prefixes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Remainder {
    pub(crate) bound: u32,
    pub(crate) direction: Direction,
    pub(crate) prefixes: Vec<Vec<Move>>,
}

impl Remainder {
    /// One that was saved. It is trusted to be complete, and only checked to fit `start`.
    pub fn restored(
        start: &Position,
        bound: u32,
        direction: Direction,
        prefixes: Vec<Vec<Move>>,
    ) -> Result<Remainder, &'static str> {
        check_prefixes(&direction.origin(start), bound, &prefixes)?;
        Ok(Remainder { bound, direction, prefixes })
    }

    /// Which end of the problem the prefixes start from.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// The paths whose subtrees are yet to be searched.
    pub fn prefixes(&self) -> &[Vec<Move>] {
        &self.prefixes
    }
}

impl Job {
    /// The largest bound that a search has room for.
    pub const MAX_BOUND: u32 = u16::MAX as u32;

    /// A whole iteration from `root` that is no part of a proof, such as one that lists the optima.
    pub fn new(root: &Root, bound: u32, pruning: Pruning) -> Job {
        Job::whole(root.start.clone(), root.direction, bound, pruning)
    }

    pub(crate) fn whole(
        start: Position,
        direction: Direction,
        bound: u32,
        pruning: Pruning,
    ) -> Job {
        assert!(bound <= Job::MAX_BOUND, "no board needs {bound} moves");
        let prefixes = vec![Vec::new()];
        Job { start, direction, bound, pruning, prefixes, ticket: None, had_solution: false }
    }

    /// The problem's start.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// Which end of the problem the prefixes start from.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// The length of the solutions that it looks for.
    pub fn bound(&self) -> u32 {
        self.bound
    }

    /// Whether its end can raise a proof's bound.
    pub fn is_part_of_proof(&self) -> bool {
        self.ticket.is_some()
    }

    /// Whether it has the whole tree.
    pub fn is_whole(&self) -> bool {
        self.prefixes.first().is_some_and(Vec::is_empty)
    }

    /// Takes out every other prefix.
    pub(crate) fn take_half(&mut self) -> Vec<Vec<Move>> {
        let mut is_taken = true;
        let every_other = |_: &mut Vec<Move>| {
            is_taken = !is_taken;
            is_taken
        };
        self.prefixes.extract_if(.., every_other).collect()
    }

    /// The same job with other prefixes.
    pub(crate) fn with_prefixes(&self, prefixes: Vec<Vec<Move>>) -> Job {
        Job { start: self.start.clone(), prefixes, ..*self }
    }
}

/// A job as it is read. A search trusts its job, so it is checked first.
#[derive(Deserialize)]
struct Unchecked {
    start: Position,
    direction: Direction,
    bound: u32,
    pruning: Pruning,
    prefixes: Vec<Vec<Move>>,
    ticket: Option<Ticket>,
    had_solution: bool,
}

impl TryFrom<Unchecked> for Job {
    type Error = &'static str;

    fn try_from(read: Unchecked) -> Result<Job, &'static str> {
        let Unchecked { start, direction, bound, pruning, prefixes, ticket, had_solution } = read;
        if bound > Job::MAX_BOUND || ticket.is_some_and(|ticket| ticket.bound != bound) {
            return Err("the job has an impossible bound");
        }
        check_prefixes(&direction.origin(&start), bound, &prefixes)?;
        Ok(Job { start, direction, bound, pruning, prefixes, ticket, had_solution })
    }
}

fn check_prefixes(
    origin: &Position,
    bound: u32,
    prefixes: &[Vec<Move>],
) -> Result<(), &'static str> {
    let is_legal = |prefix: &Vec<Move>| {
        let mut position = origin.clone();
        prefix.len() <= bound as usize && prefix.iter().all(|&step| position.slide(step))
    };
    if !prefixes.iter().all(is_legal) {
        return Err("the prefixes do not fit the board and the bound");
    }
    let mut sorted = Vec::from_iter(prefixes);
    sorted.sort();
    if sorted.windows(2).any(|pair| pair[1].starts_with(pair[0])) {
        return Err("the prefixes overlap");
    }
    Ok(())
}
