//! What one beam search teaches about the weights.

use fifteen_puzzle::{Position, Random, Rng};
use fifteen_search::Direction;
use fifteen_search::beam::{Beam, BeamState, Features, Weights};

/// The other nodes of its layer that a node on the solution's path is compared with.
const RIVALS: usize = 6;

/// How a beam is run and sampled.
#[derive(Clone, Copy)]
pub struct Sampling {
    pub width: usize,
    /// The mean distance between the layers that are sampled.
    pub layers_apart: usize,
}

/// Solves `start`, and gives for each feature the slope of the log loss: minus the logarithm of the
/// chance that the solution's nodes are picked from among their rivals.
pub fn gradient(start: &Position, weights: &Weights, sampling: Sampling, mut rng: Rng) -> Vec<f32> {
    let mut beam = Beam::new(start, Direction::Forwards, weights, 0);
    let mut rivals_by_layer = Vec::new();
    let moves = loop {
        match beam.advance(sampling.width, usize::MAX) {
            BeamState::Searching => {}
            BeamState::Solved(moves) => break moves,
            BeamState::DiedOut => break Vec::new(),
        }
        let nodes = beam.node_count();
        let is_sampled = nodes > sampling.width && rng.below(sampling.layers_apart) == 0;
        let rivals = if is_sampled { RIVALS } else { 0 };
        rivals_by_layer.push(Vec::from_iter((0..rivals).map(|_| beam.homes(rng.below(nodes)))));
    };
    // The moves after a stall are not the beam's.
    rivals_by_layer.truncate(beam.best_depth());

    let features = Features::new(start.size(), start.blank_home());
    let mut slopes = vec![0.0; Features::COUNT];
    let mut position = start.clone();
    for (step, rivals) in moves.into_iter().zip(rivals_by_layer) {
        position.slide(step);
        if !rivals.is_empty() {
            let mut nodes = vec![features.of(position.homes())];
            nodes.extend(rivals.iter().map(|homes| features.of(homes)));
            add_slopes(&nodes, weights, &mut slopes);
        }
    }
    slopes
}

/// `nodes` has the features of each, and the first is the one that should be picked.
fn add_slopes(nodes: &[Vec<usize>], weights: &Weights, slopes: &mut [f32]) {
    let scores = Vec::from_iter(nodes.iter().map(|features| weights.sum(features)));
    let least = scores.iter().min().expect("there are nodes");
    let odds = Vec::from_iter(scores.iter().map(|it| ((least - it) as f32 / Weights::UNIT).exp()));
    let all_odds: f32 = odds.iter().sum();
    for (index, features) in nodes.iter().enumerate() {
        let error = f32::from(index == 0) - odds[index] / all_odds;
        for &feature in features {
            slopes[feature] += error;
        }
    }
}
