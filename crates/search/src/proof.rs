//! The lower bound, on which the word "optimal" rests.

use fifteen_puzzle::{Move, Position};
use serde::{Deserialize, Serialize};

use crate::job::{Exhausted, Job, Pruning, Remainder};
use crate::root::{Direction, Root};
use crate::ticket::Ticket;

/// What is proven about the length of a problem's solutions.
///
/// It starts from a heuristic's estimate. After that, it hands out each iteration as a job, keeps
/// account of the jobs that this is split into, and rises only when every one of them has been
/// exhausted without a solution. So a job that is lost, abandoned or run twice proves nothing false.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proof {
    start: Position,
    lower_bound: u32,
    /// The jobs of the current iteration that have not been exhausted.
    open: Vec<Ticket>,
    /// Whether a job of the current iteration has held a solution.
    has_solution: bool,
}

impl Proof {
    /// What is known with no search at all.
    pub fn new(start: Position) -> Proof {
        let lower_bound = start.next_possible_length(0);
        Proof { start, lower_bound, open: Vec::new(), has_solution: false }
    }

    /// What an earlier search has proven, which is taken on trust.
    pub fn restored(start: Position, lower_bound: u32) -> Proof {
        let mut proof = Proof::new(start);
        proof.raise(lower_bound);
        proof
    }

    /// The problem's start.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// No solution is shorter than this.
    pub fn lower_bound(&self) -> u32 {
        self.lower_bound
    }

    /// Takes in a heuristic's estimate for either end of the problem.
    pub fn raise_to_estimate(&mut self, root: &Root) {
        assert!(root.start == self.start, "the estimate is for another problem");
        self.raise(root.estimate());
    }

    /// Records that no solution is shorter than `length`.
    pub(crate) fn raise(&mut self, length: u32) {
        if length > self.lower_bound {
            self.lower_bound = self.start.next_possible_length(length);
            self.open.clear();
        }
    }

    /// The whole iteration at the lower bound, as one job. Any earlier jobs stop counting.
    pub fn open_iteration(&mut self, direction: Direction, pruning: Pruning) -> Job {
        let variant = 2 * direction as usize + pruning as usize;
        let ticket = Ticket::of_iteration(&self.start, self.lower_bound, variant);
        self.open.clear();
        self.open.push(ticket);
        let job = Job::whole(self.start.clone(), direction, self.lower_bound, pruning);
        Job { ticket: Some(ticket), ..job }
    }

    /// What is left of the current iteration, if `jobs` are all of its open jobs, and none has held
    /// a solution.
    pub fn remainder(&self, jobs: &[Job]) -> Option<Remainder> {
        let Job { direction, pruning, .. } = *jobs.first()?;
        let is_among_jobs = |&open: &Ticket| jobs.iter().any(|job| job.ticket == Some(open));
        let is_complete = jobs.len() == self.open.len() && self.open.iter().all(is_among_jobs);
        let had_solution = self.has_solution || jobs.iter().any(|job| job.had_solution);
        (is_complete && !had_solution && pruning == Pruning::Duplicates).then(|| {
            let prefixes = jobs.iter().flat_map(|job| job.prefixes.clone()).collect();
            Remainder { bound: self.lower_bound, direction, prefixes }
        })
    }

    /// Like [`open_iteration`](Self::open_iteration), but only for what is left of it. The
    /// remainder must be of this problem.
    pub(crate) fn reopen_iteration(&mut self, remainder: Remainder) -> Job {
        let Remainder { bound, direction, prefixes } = remainder;
        assert!(bound == self.lower_bound, "the remainder is of another iteration");
        let mut searched = self.open_iteration(direction, Pruning::Duplicates);
        let left = self.split_off(&mut searched, prefixes);
        self.close(searched.ticket);
        left
    }

    /// Moves every other prefix of `job` into a new job. From now on both must be exhausted, and
    /// copies of `job` as it was do not count. `None` if it has fewer than two prefixes.
    pub fn split(&mut self, job: &mut Job) -> Option<Job> {
        let given = job.take_half();
        (!given.is_empty()).then(|| self.split_off(job, given))
    }

    /// The job for the subtrees that `job` has given up. If `job` does not count, nor do its parts.
    pub(crate) fn split_off(&mut self, job: &mut Job, given: Vec<Vec<Move>>) -> Job {
        let tickets = job.ticket.filter(|_| self.close(job.ticket)).map(|old| old.split(&given));
        self.open.extend(tickets.into_iter().flatten());
        job.ticket = tickets.map(|[rest, _]| rest);
        Job { ticket: tickets.map(|[_, split_off]| split_off), ..job.with_prefixes(given) }
    }

    /// Takes in the end of a job. If it was the iteration's last, the lower bound rises.
    pub fn record(&mut self, exhausted: Exhausted) {
        if self.close(exhausted.ticket) {
            self.has_solution |= exhausted.had_solution;
            if self.open.is_empty() && !self.has_solution {
                self.raise(self.lower_bound + 1);
            }
        }
    }

    /// Takes a ticket off the open list, and tells whether it was there.
    fn close(&mut self, ticket: Option<Ticket>) -> bool {
        let index = self.open.iter().position(|&open| Some(open) == ticket);
        index.map(|index| self.open.swap_remove(index)).is_some()
    }
}
