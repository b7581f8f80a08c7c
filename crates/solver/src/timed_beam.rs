//! A beam that keeps to a deadline.
//!
//! The wider a beam, the shorter its solution, but it has none until its last layer. So it is made
//! as wide as still lets it arrive in time, and that is worked out afresh for every layer.

use std::time::{Duration, Instant};

use fifteen_puzzle::{Position, Size};
use fifteen_search::beam::{Beam, BeamState, Weights};
use fifteen_search::{Direction, NodeCounts};

/// About what it takes to expand a node. In a beam's estimate of its own speed, this guess counts
/// as much as so many nodes that it has timed.
const GUESSED_EXPANSION: Duration = Duration::from_nanos(150);
const NODES_GUESSED: u32 = 2000;

/// A narrower beam rarely beats the quick solution.
const LEAST_WIDTH: usize = 8;

/// What a beam may use.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    pub time: Duration,
    pub bytes: u64,
}

impl Allowance {
    /// Whether there is time for a useful beam of up to `length` layers.
    pub fn is_enough_for(self, size: Size, length: usize) -> bool {
        let least_nodes = Beam::cost_to_start(size) + LEAST_WIDTH * length;
        self.time >= GUESSED_EXPANSION * least_nodes as u32
    }
}

pub(crate) struct TimedBeam {
    beam: Beam,
    start_time: Instant,
    /// The time from then on that it may take.
    time: Duration,
    most_width: usize,
    expanded: u64,
}

impl TimedBeam {
    /// A search for a solution of fewer than `length` moves.
    ///
    /// Variants take turns to go backwards and forwards, and all but the first two add noise to the
    /// ranking. So they find different solutions, and each thread can run one of its own.
    pub fn new(start: &Position, variant: usize, length: usize, allowance: Allowance) -> TimedBeam {
        let (size, called) = (start.size(), Instant::now());
        let direction = [Direction::Backwards, Direction::Forwards][variant % 2];
        let beam = Beam::new(start, direction, Weights::fitted(size), variant as u64 / 2);
        let most_width = allowance.bytes / Beam::bytes_per_node(size, length) as u64;
        TimedBeam {
            beam,
            start_time: Instant::now(),
            time: allowance.time.saturating_sub(called.elapsed()),
            most_width: LEAST_WIDTH.max(most_width as usize),
            expanded: 0,
        }
    }

    /// Takes the beam one layer on. `length` is that of the solution to beat by now.
    pub fn advance(&mut self, length: usize) -> (BeamState, NodeCounts) {
        // All solutions have one parity.
        let most_moves = length.saturating_sub(2);
        let layers_left = most_moves.saturating_sub(self.beam.depth()).max(1);
        let elapsed = self.start_time.elapsed();
        let nodes_a_second = (self.expanded + u64::from(NODES_GUESSED)) as f64
            / (elapsed + GUESSED_EXPANSION * NODES_GUESSED).as_secs_f64();
        let nodes_left = nodes_a_second * self.time.saturating_sub(elapsed).as_secs_f64();
        let width = (nodes_left as usize / layers_left).clamp(LEAST_WIDTH, self.most_width);

        let state = self.beam.advance(width, most_moves);
        let counts = self.beam.take_counts();
        self.expanded += counts.expanded;
        (state, counts)
    }
}
