//! The iterations of IDA*, run on whichever direction and partition is cheapest for the board.
//!
//! A pass that finds nothing proves the same bound whoever runs it. So the leader runs each new
//! pass, and the others only repeat an earlier, much smaller one, to see if they would do better.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use fifteen_puzzle::Move;

use super::{Pass, Wanted};
use crate::cores::Cores;
use crate::guide::Course;
use crate::watch::{Halt, Meter};

/// A pass takes about this many times the nodes of the one before.
const GROWTH: u64 = 6;
/// After a smaller pass than this, a rival would save less than it costs to start.
const RACE_FROM: u64 = 2000;
/// A trial takes at most this many nodes, or this fraction of the last pass.
const SMALL_TRIAL: u64 = 500;
const TRIAL_SHARE: u64 = 16;

/// One way to search a problem.
pub(crate) struct Entrant<'a> {
    course: Box<dyn Course + 'a>,
    /// Whether it goes from the goal to the start.
    backwards: bool,
    /// The length and the nodes of each pass that it has finished.
    costs: Vec<(u32, u64)>,
}

impl<'a> Entrant<'a> {
    pub fn new(course: Box<dyn Course + 'a>, backwards: bool) -> Entrant<'a> {
        Entrant { course, backwards, costs: Vec::new() }
    }
}

pub(crate) struct Race<'a> {
    pub wanted: Wanted,
    /// Hears each solution.
    pub found: &'a (dyn Fn(Vec<Move>) + Sync),
    pub meter: Meter<'a>,
    pub cores: &'a Cores,
}

impl Race<'_> {
    /// Searches until a pass finds a solution.
    pub fn run<'e>(
        &self,
        mut leader: Entrant<'e>,
        start_rivals: impl FnOnce() -> Result<Vec<Entrant<'e>>, Halt>,
    ) -> Result<(), Halt> {
        let watch = self.meter.watch;
        let mut length = watch.prove(leader.course.estimate())?;
        let (mut rivals, mut expected) = (Vec::new(), 0);
        let mut start_rivals = Some(start_rivals);
        loop {
            self.meter.check()?;
            let Some(cost) = self.pass(&leader, length, expected, u64::MAX)? else { return Ok(()) };
            leader.costs.push((length, cost));
            (length, expected) = (watch.prove(length + 2)?, GROWTH * cost);
            if cost < RACE_FROM {
                continue;
            }
            if let Some(start) = start_rivals.take() {
                rivals = start()?;
            }
            let affordable = SMALL_TRIAL.max(cost / TRIAL_SHARE);
            let trial = leader.costs.iter().rfind(|pass| pass.1 <= affordable);
            let Some(&(trial_length, mut best)) = trial else { continue };
            for rival in &mut rivals {
                length = watch.prove(rival.course.estimate())?;
                let cost = self.trial(rival, trial_length, best)?;
                if cost < best {
                    best = cost;
                    std::mem::swap(&mut leader, rival);
                }
            }
        }
    }

    /// The nodes that `rival` takes for a pass that is known to fail, or at least `to_beat`.
    fn trial(&self, rival: &mut Entrant, length: u32, to_beat: u64) -> Result<u64, Halt> {
        if let Some(known) = rival.costs.iter().find(|pass| pass.0 == length) {
            return Ok(known.1);
        }
        let cost = match rival.course.estimate() > length {
            true => 0,
            false => self.pass(rival, length, to_beat, to_beat)?.unwrap_or(u64::MAX),
        };
        rival.costs.extend((cost < to_beat).then_some((length, cost)));
        Ok(cost)
    }

    /// The nodes that a pass took, or `None` if it found a solution.
    fn pass(
        &self,
        entrant: &Entrant,
        length: u32,
        expected_nodes: u64,
        most_nodes: u64,
    ) -> Result<Option<u64>, Halt> {
        let (solved, backwards) = (AtomicBool::new(false), entrant.backwards);
        let found = &|mut moves: Vec<Move>| {
            if backwards {
                moves.reverse();
                moves.iter_mut().for_each(|step| *step = step.opposite());
            }
            solved.store(true, Relaxed);
            (self.found)(moves);
        };
        let Race { wanted, meter, cores, .. } = *self;
        let nodes = entrant.course.pass(&Pass {
            length,
            wanted,
            found,
            most_nodes,
            expected_nodes,
            meter,
            cores,
        })?;
        Ok((!solved.into_inner()).then_some(nodes))
    }
}
