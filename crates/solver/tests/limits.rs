//! Searches that stop early.

mod common;

use std::time::Duration;

use common::board;
use fifteen_solver::puzzle::{Goal, Problem};
use fifteen_solver::{
    Algorithm, Cancel, Error, Heuristic, Limits, Options, Solution, Solver, Stop, korf100,
};
use rayon::prelude::*;

const SEARCHES: [Algorithm; 3] = [Algorithm::Ida, Algorithm::AStar, Algorithm::PlainIda];

fn manhattan(algorithm: Algorithm) -> Options {
    Options { algorithm, heuristic: Heuristic::Manhattan, ..Options::default() }
}

/// Korf's hardest: 65 moves, with a Manhattan distance of 43.
fn korf_88() -> Problem {
    korf100::instances().nth(87).unwrap().problem
}

fn stopped(result: Result<Solution, Error>) -> (Stop, u32) {
    match result {
        Err(Error::Stopped { stop, lower_bound, .. }) => (stop, lower_bound),
        other => panic!("expected a stop, got {other:?}"),
    }
}

#[test]
fn a_solver_can_be_shared() {
    let solver = Solver::new(Options::default());
    let instances = Vec::from_iter(korf100::instances().take(8));
    instances.par_iter().for_each(|instance| {
        assert_eq!(solver.solve(&instance.problem).unwrap().moves.len(), instance.length)
    });
}

#[test]
fn the_time_limit_leaves_a_true_bound() {
    for algorithm in SEARCHES {
        let limits = Limits { time: Some(Duration::from_millis(30)), ..Limits::default() };
        let (stop, bound) =
            stopped(Solver::new(manhattan(algorithm)).solve_within(&korf_88(), &limits));
        assert!(
            stop == Stop::Time && bound % 2 == 1 && bound <= 65,
            "{algorithm:?}: {stop:?} at {bound}"
        );
    }
}

#[test]
fn a_search_reports_progress_and_can_be_cancelled() {
    for algorithm in SEARCHES {
        let cancel = Cancel::default();
        let limits = Limits {
            cancel: Some(&cancel),
            progress: Some(&|_| cancel.cancel()),
            ..Limits::default()
        };
        assert_eq!(
            stopped(Solver::new(manhattan(algorithm)).solve_within(&korf_88(), &limits)).0,
            Stop::Cancelled
        );
    }
}

#[test]
fn a_hint_that_is_cut_short_gives_a_bound_for_its_own_board() {
    // Wherever a limit falls, a neighbour's bound would show by its parity.
    let problem = Problem::new(board("8 6 7/2 5 4/0 3 1"), &Goal::Last).unwrap();
    let solver = Solver::new(manhattan(Algorithm::Ida));
    for microseconds in 0..400 {
        let limits =
            Limits { time: Some(Duration::from_micros(microseconds)), ..Limits::default() };
        match solver.hint(&problem, &limits) {
            Err(Error::Stopped { lower_bound, .. }) => {
                assert!(lower_bound <= 30 && lower_bound % 2 == 0)
            }
            hint => assert_eq!(hint.unwrap().distance, 30),
        }
    }
}

#[test]
fn the_maximum_length_is_inclusive() {
    let problem = Problem::new(board("8 6 7/2 5 4/3 0 1"), &Goal::Last).unwrap();
    for algorithm in SEARCHES {
        let solver = Solver::new(manhattan(algorithm));
        let within = |most| {
            solver.solve_within(&problem, &Limits { max_length: Some(most), ..Limits::default() })
        };
        assert_eq!(within(31).unwrap().moves.len(), 31);
        assert_eq!(stopped(within(30)), (Stop::Length, 31));
    }
}

#[test]
fn a_star_stops_at_its_memory_limit_and_frees_it() {
    let solver =
        Solver::new(Options { memory_limit: Some(4 << 20), ..manhattan(Algorithm::AStar) });
    let easy = Problem::new(board("8 6 7/2 5 4/3 0 1"), &Goal::Last).unwrap();
    // The easy board is solved whatever its neighbours take.
    (0..16).into_par_iter().for_each(|turn| match turn % 2 {
        0 => assert_eq!(stopped(solver.solve(&korf_88())).0, Stop::Memory),
        _ => assert_eq!(solver.solve(&easy).unwrap().moves.len(), 31),
    });
}

#[test]
fn no_scramble_is_beyond_the_furthest_board() {
    let (solver, mut rng) = (Solver::new(Options::default()), fastrand::Rng::with_seed(1));
    let mut scramble = |length| {
        solver.scramble(&board("1 2 3/4 5 0"), length, &mut rng, &Limits::default()).unwrap()
    };
    assert_eq!(scramble(21), Some(board("4 5 0/1 2 3")));
    assert_eq!(scramble(22), None);
}
