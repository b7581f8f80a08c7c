//! The lower bound, on which the word "optimal" rests.

use fifteen_puzzle::Position;
use serde::{Deserialize, Serialize};

use crate::job::{Exhausted, Job, Pruning, Ticket};
use crate::root::{Direction, Root};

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
    tickets_issued: u64,
    /// Whether a job of the current iteration has held a solution.
    has_solution: bool,
}

impl Proof {
    /// What is known with no search at all.
    pub fn new(start: Position) -> Proof {
        let lower_bound = start.next_possible_length(0);
        Proof { start, lower_bound, open: Vec::new(), tickets_issued: 0, has_solution: false }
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
        self.open.clear();
        let job = Job::whole(self.start.clone(), direction, self.lower_bound, pruning);
        Job { ticket: Some(self.issue_ticket()), ..job }
    }

    /// Moves every other prefix of `job` into a new job. From now on both must be exhausted, and
    /// copies of `job` as it was do not count. `None` if it has fewer than two prefixes.
    pub fn split(&mut self, job: &mut Job) -> Option<Job> {
        if job.prefixes.len() < 2 {
            return None;
        }
        let (mut kept, mut given) = (Vec::new(), Vec::new());
        for (index, prefix) in job.prefixes.drain(..).enumerate() {
            if index % 2 == 0 { &mut kept } else { &mut given }.push(prefix);
        }
        let mut other = job.with_prefixes(given);
        job.prefixes = kept;
        (job.ticket, other.ticket) = self.split_ticket(job.ticket);
        Some(other)
    }

    /// Two tickets in place of one. A job that does not count is split into two that do not.
    pub(crate) fn split_ticket(
        &mut self,
        ticket: Option<Ticket>,
    ) -> (Option<Ticket>, Option<Ticket>) {
        match self.close(ticket) {
            true => (Some(self.issue_ticket()), Some(self.issue_ticket())),
            false => (None, None),
        }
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

    fn issue_ticket(&mut self) -> Ticket {
        self.tickets_issued += 1;
        let problem = fingerprint(&self.start);
        let ticket = Ticket { problem, bound: self.lower_bound, number: self.tickets_issued };
        self.open.push(ticket);
        ticket
    }

    /// Takes a ticket off the open list, and tells whether it was there.
    fn close(&mut self, ticket: Option<Ticket>) -> bool {
        let index = self.open.iter().position(|&open| Some(open) == ticket);
        index.map(|index| self.open.swap_remove(index)).is_some()
    }
}

/// FNV-1a, which is the same in every process.
fn fingerprint(start: &Position) -> u64 {
    let homes = (0..start.size().cells()).map(|cell| start.home(cell));
    let fields = [start.size().width(), start.blank()].into_iter().chain(homes);
    fields.fold(0xcbf2_9ce4_8422_2325, |hash, field| {
        (hash ^ field as u64).wrapping_mul(0x100_0000_01b3)
    })
}
