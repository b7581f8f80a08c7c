//! `cargo xtask fit-ranking`: fits the weights by which the beam search ranks its nodes.
//!
//! Narrow beams solve random boards. In each layer one node turns out to lead to the solution, and
//! the ranking should have told it from the others. So the weights take a step that makes that
//! likelier (a conditional logit, fitted by AdaGrad), and the next beams are ranked by the result.
//! Every choice is seeded, and the threads do not change the outcome.

mod gradient;

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Result;
use fifteen_puzzle::{Board, Goal, Position, Problem, Random, Rng, Size};
use fifteen_search::beam::{Features, Weights};
use rayon::prelude::*;

use self::gradient::{Sampling, gradient};

/// The boards that each step learns from.
const BATCH: usize = 4;

/// So many steps, with beams of one width.
struct Phase {
    /// The longer side of the boards.
    sides: RangeInclusive<usize>,
    steps: usize,
    sampling: Sampling,
    rate: f32,
}

const fn phase(sides: RangeInclusive<usize>, steps: usize, width: usize, rate: f32) -> Phase {
    // Layers that are close together teach the same, and a large board's features take long to list.
    let layers_apart = if *sides.start() > 8 { 10 } else { 2 };
    Phase { sides, steps, sampling: Sampling { width, layers_apart }, rate }
}

/// Each goes on from the weights of the one before, since a beam on a large board needs a fair
/// ranking to arrive at all. Narrow beams teach fast, and wide ones teach what matters to wide ones.
const PHASES: [Phase; 7] = [
    phase(5..=5, 4000, 100, 0.2),
    phase(5..=5, 1000, 600, 0.08),
    phase(6..=6, 4000, 200, 0.15),
    phase(6..=6, 800, 1000, 0.08),
    phase(7..=8, 1500, 200, 0.15),
    phase(9..=10, 300, 100, 0.15),
    phase(9..=16, 800, 80, 0.15),
];

/// Writes the weights for each range of sizes into `directory`.
pub fn run(directory: &Path) -> Result<()> {
    let mut rng = Rng::with_seed(1);
    let mut values = Vec::from_iter((0..Features::COUNT).map(Features::first_guess));
    for phase in &PHASES {
        values = phase.run(values, &mut rng);
        let longest_side = *phase.sides.end();
        if Weights::LONGEST_SIDES.contains(&longest_side) {
            fs::write(directory.join(format!("{longest_side}.txt")), rounded(&values).to_string())?;
        }
    }
    Ok(())
}

impl Phase {
    /// Returns the mean of the later steps' weights, which is steadier than the last.
    fn run(&self, mut values: Vec<f32>, rng: &mut Rng) -> Vec<f32> {
        let representatives = Vec::from_iter((0..Features::COUNT).map(Features::representative));
        // Starting above 0 keeps a rare feature's first step small.
        let mut squared_slopes = vec![10.0_f32; Features::COUNT];
        let mut means = vec![0.0; Features::COUNT];
        let first_averaged = self.steps / 2;

        for step in 0..self.steps {
            let weights = rounded(&values);
            let boards = [(); BATCH].map(|()| (self.random_position(rng), rng.next_bits()));
            let gradients: Vec<_> = boards
                .par_iter()
                .map(|(start, seed)| {
                    gradient(start, &weights, self.sampling, Rng::with_seed(*seed))
                })
                .collect();
            let mut slopes = vec![0.0; Features::COUNT];
            for (feature, &representative) in representatives.iter().enumerate() {
                slopes[representative] += gradients.iter().map(|it| it[feature]).sum::<f32>();
            }
            for (feature, &representative) in representatives.iter().enumerate() {
                let slope = slopes[representative];
                squared_slopes[feature] += slope * slope;
                values[feature] -= self.rate * slope / squared_slopes[feature].sqrt();
                if step >= first_averaged {
                    means[feature] += values[feature] / (self.steps - first_averaged) as f32;
                }
            }
        }
        eprintln!("sides {:?}: {} steps at width {}", self.sides, self.steps, self.sampling.width);
        means
    }

    /// One board in eight may be a rectangle. Half are reversed, so that the blank has any home.
    fn random_position(&self, rng: &mut Rng) -> Position {
        let width = self.sides.start() + rng.below(self.sides.clone().count());
        let height = if rng.below(8) == 0 { 2 + rng.below(width - 1) } else { width };
        let size = Size::new(width, height).expect("the sides are supported");
        let goal = Goal::Last.board(size).expect("a named goal has every size");
        let problem = Problem::new(Board::random(&goal, rng), &Goal::Last);
        let start = problem.expect("a random board is solvable").position();
        if rng.below(2) == 0 { start } else { start.reversed() }
    }
}

fn rounded(values: &[f32]) -> Weights {
    Weights::new(values.iter().map(|value| (value * Weights::UNIT).round() as i16).collect())
}
