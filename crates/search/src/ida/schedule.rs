//! Chooses the direction and the heuristic for each iteration.
//!
//! An iteration that fails proves the same bound whichever root it ran from, but some roots take
//! many times the nodes of others. So the best so far, the *leader*, runs each new iteration. Its
//! *rivals* only repeat an earlier, much smaller one, a *trial*, to see if they would do better.
//! Where there are many tables to choose from, a long search samples its next iteration instead.

use super::GROWTH;
use super::portfolio::{Portfolio, Portfolios};
use crate::counts::NodeCounts;
use crate::job::{Job, Pruning, Remainder};
use crate::proof::Proof;
use crate::root::Root;

/// After a smaller iteration than this, a rival would save less than it costs to start.
const RIVALS_FROM: u64 = 30_000;
/// Before a smaller iteration than this, samples would cost more than they save.
const SAMPLES_FROM: u64 = 360_000;
/// A trial takes at most this many nodes, or this fraction of the last iteration.
const SMALL_TRIAL: u64 = 500;
const TRIAL_SHARE: u64 = 16;
/// A larger trial would tell no more, and one that is stopped has to start again.
const LARGEST_TRIAL: u64 = 200_000_000;

/// What the iterations so far say of a later one.
#[derive(Clone, Copy, Debug)]
pub struct Forecast {
    /// About its nodes, if it finds no solution.
    pub nodes: f64,
    /// About how many times as many each further iteration takes.
    pub growth: f64,
}

/// The next job to run.
pub struct Task<'a> {
    /// The job.
    pub job: Job,
    /// What to run it from.
    pub root: &'a Root,
    /// About how many nodes it will take.
    pub expected_nodes: u64,
    /// For a trial: the nodes at which it has lost, and can be abandoned.
    pub most_nodes: Option<u64>,
}

struct Candidate {
    root: Root,
    /// The bound and the nodes of each job that it has exhausted.
    costs: Vec<(u32, u64)>,
}

impl Candidate {
    fn has_catalogue(&self) -> bool {
        self.root.heuristic.catalogue().is_some()
    }
}

/// The rivals' turn, between two iterations.
#[derive(Clone, Copy)]
struct Trials {
    bound: u32,
    /// The nodes that the leader takes at that bound.
    to_beat: u64,
    /// The rival that is being tried.
    rival: usize,
}

/// The order of the jobs of one IDA* search. Call [`next_task`](Self::next_task), run its job, and
/// [`record`](Self::record) its nodes, until a job finds a solution.
pub struct Schedule {
    leader: Candidate,
    /// `None` until they have been asked for.
    rivals: Option<Vec<Candidate>>,
    /// Likewise.
    portfolios: Option<Portfolios>,
    /// The nodes that a sample has foretold for the next iteration.
    sampled_nodes: Option<u64>,
    pruning: Pruning,
    trials: Option<Trials>,
    /// The bound of the leader's latest iteration.
    bound: u32,
    /// That of the latest that has ended.
    last_bound: Option<u32>,
    /// Its nodes.
    last_cost: u64,
    /// The ratio of the last two iterations that one root has run.
    growth: f64,
    /// An early iteration of up to this many nodes is run again, so that rivals can be compared on it.
    most_to_repeat: u64,
    /// What an earlier run has left of the next iteration.
    remainder: Option<Remainder>,
}

impl Schedule {
    /// A search that starts with `leader`.
    pub fn new(leader: Root, pruning: Pruning, proof: &mut Proof) -> Schedule {
        proof.raise_to_estimate(&leader);
        let leader = Candidate { root: leader, costs: Vec::new() };
        Schedule {
            leader,
            rivals: None,
            portfolios: None,
            sampled_nodes: None,
            pruning,
            trials: None,
            bound: 0,
            last_bound: None,
            last_cost: 0,
            growth: GROWTH as f64,
            most_to_repeat: 0,
            remainder: None,
        }
    }

    /// For a search that starts from a high bound: has it first repeat the iterations of up to so
    /// many nodes, which show the best root.
    pub fn repeat_early_iterations(&mut self, most_nodes: u64) {
        self.most_to_repeat = most_nodes;
    }

    /// Has the next iteration search only this, if it is at that bound and a root has its direction.
    /// It must be of the same problem.
    pub fn go_on_with(&mut self, remainder: Remainder) {
        self.remainder = Some(remainder).filter(|_| self.pruning == Pruning::Duplicates);
    }

    /// The root that has done best.
    pub fn leader(&self) -> &Root {
        &self.leader.root
    }

    /// What to expect of the iteration at `bound`.
    pub fn forecast(&self, bound: u32) -> Forecast {
        let &(known, nodes) = self.leader.costs.last().unwrap_or(&(self.leader.root.estimate(), 1));
        let iterations = bound.saturating_sub(known) / 2;
        Forecast { nodes: nodes as f64 * self.growth.powi(iterations as i32), growth: self.growth }
    }

    /// Whether the search has grown large enough for [`add_rivals`](Self::add_rivals) to pay.
    pub fn wants_rivals(&self) -> bool {
        let needs_them = |remainder: &Remainder| {
            let is_long = self.most_to_repeat > 0;
            is_long || remainder.direction != self.leader.root.direction
        };
        self.rivals.is_none()
            && (self.last_cost >= RIVALS_FROM || self.remainder.as_ref().is_some_and(needs_them))
    }

    /// Adds the other directions and heuristics to try.
    pub fn add_rivals(&mut self, roots: Vec<Root>, proof: &mut Proof) {
        roots.iter().for_each(|root| proof.raise_to_estimate(root));
        let candidates = roots.into_iter().map(|root| Candidate { root, costs: Vec::new() });
        self.rivals.get_or_insert_default().extend(candidates);
    }

    /// Whether the search has grown large enough for [`add_portfolios`](Self::add_portfolios) to pay.
    pub fn wants_portfolios(&self) -> bool {
        self.portfolios.is_none() && GROWTH * self.last_cost >= SAMPLES_FROM
    }

    /// Adds more tables to choose from. Once samples of these choose the root, the trials end.
    pub fn add_portfolios(&mut self, portfolios: Vec<Portfolio>, proof: &mut Proof) {
        portfolios.iter().for_each(|portfolio| proof.raise_to_estimate(portfolio.every_term()));
        self.portfolios = Some(Portfolios(portfolios));
    }

    /// Has the portfolios choose the root for the iteration at `bound`, if that is long enough to pay
    /// for their samples. Returns the nodes that those took.
    pub fn sample_if_due(&mut self, bound: u32) -> NodeCounts {
        let (expected_nodes, mut counts) = (GROWTH * self.last_cost, NodeCounts::default());
        if let Some(portfolios) = &mut self.portfolios
            && self.sampled_nodes.is_none()
            && expected_nodes >= SAMPLES_FROM
            && portfolios.are_worth_sampling(bound, expected_nodes)
        {
            let (root, nodes) = portfolios.choose(bound, expected_nodes, &mut counts);
            (self.leader.root, self.sampled_nodes) = (root, Some(nodes));
            (self.rivals, self.trials) = (Some(Vec::new()), None);
        }
        counts
    }

    /// A rival's trial if one is due, and otherwise the iteration at the proof's lower bound.
    pub fn next_task(&mut self, proof: &mut Proof) -> Task<'_> {
        while let Some(Trials { bound, to_beat, rival }) = self.trials {
            let Some(candidate) = self.rivals.as_ref().and_then(|rivals| rivals.get(rival)) else {
                self.trials = None;
                break;
            };
            if let Some(&(_, known)) = candidate.costs.iter().find(|cost| cost.0 == bound) {
                self.record(known);
                continue;
            }
            let root = &self.rivals.as_ref().expect("one of them is due")[rival].root;
            let job = Job::new(root, bound, self.pruning);
            return Task { job, root, expected_nodes: to_beat, most_nodes: Some(to_beat) };
        }
        let expected_nodes = self.sampled_nodes.unwrap_or(GROWTH * self.last_cost);
        let job = self.early_iteration(proof).or_else(|| self.rest_of_iteration(proof));
        let root = &self.leader.root;
        let job = job.unwrap_or_else(|| proof.open_iteration(root.direction, self.pruning));
        self.bound = job.bound;
        Task { job, root, expected_nodes, most_nodes: None }
    }

    /// The next early iteration to repeat, if any.
    fn early_iteration(&self, proof: &Proof) -> Option<Job> {
        // Then no trial is needed: the remainder fixes the direction, and a catalogue beats any partition.
        let mut candidates = self.rivals.iter().flatten().chain([&self.leader]);
        let root_is_known = self.remainder.is_some() && candidates.any(Candidate::has_catalogue);
        if root_is_known || GROWTH * self.last_cost >= self.most_to_repeat {
            return None;
        }
        let least = self.last_bound.map_or(self.leader.root.estimate(), |bound| bound + 1);
        let bound = proof.start().next_possible_length(least);
        (bound < proof.lower_bound()).then(|| Job::new(&self.leader.root, bound, self.pruning))
    }

    /// The job for the remainder, for which a root of its direction takes the lead.
    fn rest_of_iteration(&mut self, proof: &mut Proof) -> Option<Job> {
        let remainder = self.remainder.take().filter(|it| it.bound == proof.lower_bound())?;
        let fitness =
            |it: &Candidate| (it.root.direction == remainder.direction, it.has_catalogue());
        let rivals = self.rivals.iter_mut().flatten();
        if let Some(fittest) = rivals.max_by_key(|rival| (fitness(rival), rival.root.estimate()))
            && fitness(fittest) > fitness(&self.leader)
        {
            std::mem::swap(&mut self.leader, fittest);
        }
        (self.leader.root.direction == remainder.direction)
            .then(|| proof.reopen_iteration(remainder))
    }

    /// Takes in the nodes of the last task, which ended without a solution.
    pub fn record(&mut self, nodes: u64) {
        let (Some(trials), Some(rivals)) = (&mut self.trials, &mut self.rivals) else {
            return self.record_iteration(nodes);
        };
        if nodes < trials.to_beat {
            let winner = &mut rivals[trials.rival];
            winner.costs.push((trials.bound, nodes));
            std::mem::swap(&mut self.leader, winner);
            trials.to_beat = nodes;
        }
        trials.rival += 1;
    }

    fn record_iteration(&mut self, nodes: u64) {
        // Small iterations grow erratically.
        let is_telling =
            |&&(bound, nodes): &&(u32, u64)| bound < self.bound && nodes >= SMALL_TRIAL;
        if let Some(&(bound, earlier)) = self.leader.costs.last().filter(is_telling) {
            self.growth =
                (nodes as f64 / earlier as f64).powf(2.0 / f64::from(self.bound - bound)).max(1.0);
        }
        self.leader.costs.push((self.bound, nodes));
        (self.last_bound, self.last_cost, self.sampled_nodes) = (Some(self.bound), nodes, None);
        let affordable = (nodes / TRIAL_SHARE).clamp(SMALL_TRIAL, LARGEST_TRIAL);
        let trial = self.leader.costs.iter().rfind(|cost| cost.1 <= affordable);
        self.trials = trial.filter(|_| nodes >= RIVALS_FROM).map(|&(bound, to_beat)| Trials {
            bound,
            to_beat,
            rival: 0,
        });
    }
}
