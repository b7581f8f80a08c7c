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
const RACE_FROM: u64 = 300;
/// Passes up to this size are repeated in full; larger ones are judged by an earlier pass.
const FULL_TRIAL: u64 = 1500;
const TRIAL_SHARE: u64 = 16;

/// One way to search a problem.
pub(crate) struct Entrant<'a> {
    pub course: Box<dyn Course + 'a>,
    /// Whether it goes from the goal to the start.
    pub backwards: bool,
}

pub(crate) struct Race<'a> {
    pub wanted: Wanted,
    /// Hears each solution.
    pub found: &'a (dyn Fn(Vec<Move>) + Sync),
    pub meter: Meter<'a>,
    pub cores: &'a Cores,
}

impl Race<'_> {
    /// Searches until a pass finds a solution. `start_rivals` is called at most once.
    pub fn run<'e>(
        &self,
        mut leader: Entrant<'e>,
        start_rivals: impl Fn() -> Result<Vec<Entrant<'e>>, Halt>,
    ) -> Result<(), Halt> {
        let watch = self.meter.watch;
        let mut length = watch.prove(leader.course.estimate())?;
        // The length and the least cost of each pass so far.
        let (mut costs, mut rivals): (Vec<(u32, u64)>, _) = (Vec::new(), None);
        let mut last_trial = None;
        loop {
            self.meter.check()?;
            let expected = costs.last().map_or(0, |last| GROWTH * last.1);
            let Some(cost) = self.pass(&leader, length, expected, u64::MAX)? else { return Ok(()) };
            costs.push((length, cost));
            length = watch.prove(length + 2)?;
            if cost < RACE_FROM {
                continue;
            }
            let rivals = match &mut rivals {
                Some(rivals) => rivals,
                None => rivals.insert(start_rivals()?),
            };
            let affordable = FULL_TRIAL.max(cost / TRIAL_SHARE);
            let trial = costs.iter().rposition(|pass| pass.1 <= affordable).unwrap_or(0);
            if last_trial.replace(trial) == Some(trial) {
                continue;
            }
            let (trial_length, mut best) = costs[trial];
            for rival in rivals {
                length = watch.prove(rival.course.estimate())?;
                let cost = match rival.course.estimate() > trial_length {
                    true => 0,
                    false => self.pass(rival, trial_length, best, best)?.unwrap_or(u64::MAX),
                };
                if cost < best {
                    best = cost;
                    std::mem::swap(&mut leader, rival);
                }
            }
        }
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
