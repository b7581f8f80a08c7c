//! The beam search.

use fifteen_puzzle::{Board, Goal, Move, Position, Random, Rng, Size};
use fifteen_search::Direction;
use fifteen_search::beam::{Beam, BeamState, Features, Weights};

use crate::fixtures::{board, position, reference};

const DIRECTIONS: [Direction; 2] = [Direction::Forwards, Direction::Backwards];

fn run(mut beam: Beam, width: usize, most_moves: usize) -> Option<Vec<Move>> {
    loop {
        match beam.advance(width, most_moves) {
            BeamState::Searching => {}
            BeamState::Solved(moves) => return Some(moves),
            BeamState::DiedOut => return None,
        }
    }
}

fn fitted(start: &Position, direction: Direction) -> Beam {
    Beam::new(start, direction, Weights::fitted(start.size()), 0)
}

/// Its blank may belong anywhere.
fn random_position(width: usize, height: usize, rng: &mut Rng) -> Position {
    let usual = Goal::Last.board(Size::new(width, height).unwrap()).unwrap();
    let goal = Board::random(&usual, rng);
    position(&Board::random(&goal, rng), &goal)
}

#[test]
fn a_beam_that_keeps_every_node_finds_an_optimum_and_nothing_shorter() {
    let goal = board("1 2 3/4 0 5");
    for (start, (distance, _)) in reference(&goal) {
        let (start, distance) = (position(&start, &goal), distance as usize);
        for direction in DIRECTIONS {
            let moves = run(fitted(&start, direction), 1000, distance).unwrap();
            assert!(moves.len() == distance && start.is_solved_by(&moves));
            // A goal that is generated is never turned down.
            if distance > 1 {
                assert_eq!(run(fitted(&start, direction), 1000, distance - 1), None);
            }
        }
    }
}

#[test]
fn every_size_is_solved_even_by_a_beam_that_stalls() {
    let mut rng = Rng::with_seed(1);
    let mut solved = 0;
    for (width, height) in [(2, 2), (16, 2), (3, 11), (5, 5), (7, 6), (9, 9), (16, 16)] {
        let start = random_position(width, height, &mut rng);
        let useless = Weights::new(vec![0; Features::COUNT]);
        for direction in DIRECTIONS {
            for beam in [fitted(&start, direction), Beam::new(&start, direction, &useless, 1)] {
                solved += usize::from(start.is_solved_by(&run(beam, 20, usize::MAX).unwrap()));
            }
        }
    }
    assert_eq!(solved, 7 * 4);
}

/// The beam works its scores out move by move, from tables of its own.
#[test]
fn a_score_is_the_sum_of_the_features_whatever_the_weights() {
    let mut rng = Rng::with_seed(2);
    for (width, height) in [(2, 5), (4, 3), (5, 5), (8, 3), (16, 16)] {
        let start = random_position(width, height, &mut rng);
        let features = Features::new(start.size(), start.blank_home());
        let weights = (0..Features::COUNT).map(|_| rng.below(1000) as i16 - 500);
        let weights = Weights::new(weights.collect());
        let score = |homes: &[u8]| weights.sum(&features.of(homes));

        let mut beam = Beam::new(&start, Direction::Forwards, &weights, 0);
        let mut compared = 0;
        while beam.advance(30, usize::MAX) == BeamState::Searching && beam.depth() < 50 {
            for node in 0..beam.node_count() {
                let Some(gain) = beam.score(node) else { continue };
                assert_eq!(gain, score(&beam.homes(node)) - score(start.homes()));
                compared += 1;
            }
        }
        assert!(compared > 100, "{width}x{height}");
    }
}

#[test]
fn the_fitted_weights_beat_their_first_guess_and_the_quick_solution() {
    let guess = (0..Features::COUNT).map(|it| (Features::first_guess(it) * Weights::UNIT) as i16);
    let guess = Weights::new(guess.collect());
    let mut rng = Rng::with_seed(3);
    for side in [5, 6, 8, 10] {
        let (mut of_fitted, mut of_guess, mut of_quick) = (0, 0, 0);
        for _ in 0..8 {
            let start = random_position(side, side, &mut rng);
            let length = |beam| run(beam, 300, usize::MAX).unwrap().len();
            of_fitted += length(fitted(&start, Direction::Forwards));
            of_guess += length(Beam::new(&start, Direction::Forwards, &guess, 0));
            of_quick += start.quick_solution().len();
        }
        assert!(of_fitted < of_guess, "{side}: {of_fitted} against {of_guess}");
        assert!(of_fitted < of_quick * 4 / 5, "{side}: {of_fitted} against {of_quick}");
    }
}
