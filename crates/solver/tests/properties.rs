//! Random sizes and goals.

mod common;

use std::collections::HashMap;
use std::sync::LazyLock;

use common::{distances, problem, solver, wander};
use fastrand::Rng;
use fifteen_solver::puzzle::{Board, Goal, Move, Problem, Size};
use fifteen_solver::{Algorithm, Heuristic, Limits, Options, Solver, Weight};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

static SOLVER: LazyLock<Solver> = LazyLock::new(|| solver(Heuristic::Auto));

fn shuffled(size: Size, rng: &mut Rng) -> Board {
    let mut tiles: Vec<u8> = (0..size.cells()).map(|tile| tile as u8).collect();
    rng.shuffle(&mut tiles);
    Board::new(size, tiles).unwrap()
}

/// A goal with the blank anywhere, and a source of further chances.
fn goals(cells: std::ops::RangeInclusive<usize>) -> impl Strategy<Value = (Board, Rng)> {
    let sides = || 2..=Size::MAX_SIDE;
    let sizes =
        sides().flat_map(|width| sides().map(move |height| Size::new(width, height).unwrap()));
    let sizes: Vec<_> = sizes.filter(|size| cells.contains(&size.cells())).collect();
    (prop::sample::select(sizes), any::<u64>()).prop_map(|(size, seed)| {
        let mut rng = Rng::with_seed(seed);
        (shuffled(size, &mut rng), rng)
    })
}

fn optima(board: &Board, distances: &HashMap<Board, u32>) -> Vec<Vec<Move>> {
    let closer = |step| {
        Some((step, board.after(&[step]).ok().filter(|next| distances[next] < distances[board])?))
    };
    let onward = |(step, next)| {
        optima(&next, distances).into_iter().map(move |rest| [vec![step], rest].concat())
    };
    if distances[board] == 0 {
        vec![vec![]]
    } else {
        Move::ALL.into_iter().filter_map(closer).flat_map(onward).collect()
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(15), failure_persistence: None, ..Default::default() })]

    #[test]
    fn small_boards_agree_with_breadth_first_search((goal, mut rng) in goals(4..=8)) {
        let (distances, limits) = (distances(&goal), Limits::default());
        for start in (0..10).map(|_| shuffled(goal.size(), &mut rng)) {
            let problem = Problem::new(start.clone(), &Goal::Board(goal.clone()));
            prop_assert_eq!(problem.is_ok(), distances.contains_key(&start));
            let Ok(problem) = problem else { continue };
            let (expected, mut found) = (optima(&start, &distances), Vec::new());
            let first = SOLVER.visit_optima(&problem, &limits, |moves| found.push(moves.to_vec())).unwrap();
            found.sort();
            prop_assert_eq!((&first.moves, &found), (&expected[0], &expected));

            prop_assert_eq!(&SOLVER.first_optimum(&problem, &limits).unwrap().moves, &expected[0]);

            let mut first_moves: Vec<_> = expected.iter().filter_map(|moves| moves.first().copied()).collect();
            first_moves.dedup();
            let hint = SOLVER.hint(&problem, &limits).unwrap();
            prop_assert_eq!((hint.distance, hint.best_moves), (distances[&start], first_moves));
        }
    }

    #[test]
    fn a_problem_and_its_reverse_have_one_length((goal, mut rng) in goals(9..=12)) {
        let start = Board::random(&goal, &mut rng);
        let length = |from, to| SOLVER.solve(&problem(from, to)).unwrap().moves.len();
        prop_assert_eq!(length(&start, &goal), length(&goal, &start));
    }

    #[test]
    fn all_searches_agree_on_larger_boards((goal, mut rng) in prop_oneof![goals(13..=25), goals(26..=256)]) {
        let problem = problem(&wander(&goal, 60, &mut rng), &goal);
        let length = |algorithm, heuristic| {
            Solver::new(Options { algorithm, heuristic, ..Options::default() }).solve(&problem).unwrap().moves.len()
        };
        let expected = length(Algorithm::PlainIda, Heuristic::Manhattan);
        prop_assert_eq!(length(Algorithm::Ida, Heuristic::Auto), expected);
        prop_assert_eq!(length(Algorithm::AStar, Heuristic::LinearConflict), expected);
        if goal.size().cells() <= 24 {
            prop_assert_eq!(length(Algorithm::Ida, Heuristic::Max), expected);
        }
    }

    #[test]
    fn inexact_solutions_keep_their_promises((goal, mut rng) in goals(9..=12), factor in 1.0..3.0) {
        let problem = problem(&Board::random(&goal, &mut rng), &goal);
        let optimum = SOLVER.solve(&problem).unwrap().moves.len();
        let weighted = Algorithm::Weighted(Weight::new(factor).unwrap());
        for (algorithm, factor) in [(weighted, factor), (Algorithm::Quick, 10.0)] {
            let solution = Solver::new(Options { algorithm, ..Options::default() }).solve(&problem).unwrap();
            prop_assert!(solution.lower_bound as usize <= optimum);
            prop_assert!(solution.moves.len() as f64 <= factor * optimum as f64);
            prop_assert!(problem.is_solved_by(&solution.moves));
            let is_proven_within = solution.moves.len() as f64 <= factor * f64::from(solution.lower_bound);
            prop_assert!(algorithm == Algorithm::Quick || is_proven_within);
        }
    }

    #[test]
    fn scrambles_have_the_length_asked_for((goal, mut rng) in goals(6..=36), length in 0..20usize) {
        let start = SOLVER.scramble(&goal, length, &mut rng, &Limits::default()).unwrap().unwrap();
        prop_assert_eq!(SOLVER.solve(&problem(&start, &goal)).unwrap().moves.len(), length);
    }
}
