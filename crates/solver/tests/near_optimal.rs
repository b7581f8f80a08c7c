//! Solutions that need not be optimal, and the best that a stopped search knows.

mod common;

use std::sync::Mutex;
use std::time::Duration;

use common::{board, distances, problem, wander};
use fastrand::Rng;
use fifteen_solver::puzzle::{Board, Goal, Move, Problem, Size};
use fifteen_solver::{
    Algorithm, Cancel, Error, Heuristic, Limits, Options, Progress, Solution, Solver, Stop, Weight,
};

/// No test waits for this: each ends with a proof, or is cancelled.
const AGES: Duration = Duration::from_secs(86_400);

fn solver(algorithm: Algorithm) -> Solver {
    Solver::new(Options { algorithm, ..Options::default() })
}

fn random(width: usize, height: usize, rng: &mut Rng) -> Problem {
    let usual = Goal::Last.board(Size::new(width, height).unwrap()).unwrap();
    let goal = Board::random(&usual, rng);
    problem(&Board::random(&goal, rng), &goal)
}

#[test]
fn a_proven_optimum_ends_the_search_early() {
    let (goal, mut rng) = (board("1 2 3/4 0 5/6 7 8"), Rng::with_seed(1));
    let (distances, solver) = (distances(&goal), solver(Algorithm::BestWithin(Duration::MAX)));
    for start in (0..50).map(|_| Board::random(&goal, &mut rng)).chain([goal.clone()]) {
        let solution = solver.solve(&problem(&start, &goal)).unwrap();
        assert!(solution.is_optimal());
        assert_eq!(solution.moves.len(), distances[&start] as usize);
    }
}

/// With so weak a heuristic, the beams have had several rounds before the proof is complete.
#[test]
fn a_proof_ends_the_beams() {
    let (algorithm, heuristic) = (Algorithm::BestWithin(Duration::MAX), Heuristic::Manhattan);
    let timed = Solver::new(Options { algorithm, heuristic, ..Options::default() });
    let (exact, mut rng) = (solver(Algorithm::Ida), Rng::with_seed(11));
    for problem in (0..10).map(|_| random(4, 3, &mut rng)) {
        let solution = timed.solve(&problem).unwrap();
        assert!(solution.is_optimal());
        assert_eq!(solution.moves.len(), exact.solve(&problem).unwrap().moves.len());
    }
}

#[test]
fn there_is_an_answer_with_no_time_or_memory_at_all() {
    let mut rng = Rng::with_seed(2);
    for (width, height) in [(2, 2), (4, 4), (16, 2), (7, 9), (16, 16)] {
        let problem = random(width, height, &mut rng);
        for time in [Duration::ZERO, Duration::from_millis(30)] {
            let algorithm = Algorithm::BestWithin(time);
            let options = Options {
                algorithm,
                memory_limit: Some(0),
                threads: 64.try_into().ok(),
                ..Options::default()
            };
            let solution = Solver::new(options).solve(&problem).unwrap();
            assert!(problem.is_solved_by(&solution.moves));
            assert!(solution.moves.len() <= problem.quick_solution().len());
            assert!(solution.lower_bound >= problem.position().manhattan_distance());
        }
    }
}

#[test]
fn each_improvement_is_heard_and_the_last_survives_an_interruption() {
    let problem = random(7, 7, &mut Rng::with_seed(3));
    let good_enough = problem.quick_solution().len() * 3 / 4;
    let (cancel, heard) = (Cancel::default(), Mutex::new(Vec::new()));
    let listen = |solution: &Solution| {
        assert!(problem.is_solved_by(&solution.moves));
        heard.lock().unwrap().push(solution.moves.clone());
        if solution.moves.len() <= good_enough {
            cancel.cancel();
        }
    };
    let limits = Limits { cancel: Some(&cancel), improvement: Some(&listen), ..Limits::default() };
    let result = solver(Algorithm::BestWithin(AGES)).solve_within(&problem, &limits);

    let heard = heard.into_inner().unwrap();
    assert!(heard.len() >= 2 && heard.is_sorted_by(|earlier, later| earlier.len() > later.len()));
    let Err(Error::Stopped { stop: Stop::Cancelled, best, .. }) = result else {
        panic!("{result:?}")
    };
    assert_eq!(best.as_ref(), heard.last());
}

#[test]
fn a_weight_is_proven_on_boards_that_are_far_out_of_reach() {
    let mut rng = Rng::with_seed(4);
    for (side, factor) in [(5, 1.3), (6, 1.5), (7, 1.5), (10, 2.0)] {
        let problem = random(side, side, &mut rng);
        let weighted = Algorithm::Weighted(Weight::new(factor).unwrap());
        let solution = solver(weighted).solve(&problem).unwrap();
        assert!(problem.is_solved_by(&solution.moves));
        assert!(solution.moves.len() as f64 <= factor * f64::from(solution.lower_bound));
    }
}

#[test]
fn a_long_search_for_the_optimum_comes_to_know_a_good_solution() {
    let problem = random(6, 6, &mut Rng::with_seed(5));
    let good_enough = problem.quick_solution().len() * 3 / 4;
    let cancel = Cancel::default();
    let listen = |progress: &Progress| {
        if progress.best_length.is_some_and(|length| length <= good_enough) {
            cancel.cancel();
        }
    };
    let limits = Limits { cancel: Some(&cancel), progress: Some(&listen), ..Limits::default() };
    let result = solver(Algorithm::Ida).solve_within(&problem, &limits);
    let Err(Error::Stopped { best: Some(best), .. }) = result else { panic!("{result:?}") };
    assert!(best.len() <= good_enough && problem.is_solved_by(&best));
}

/// With so weak a heuristic these searches are long, and beams often find their solutions first.
#[test]
fn beams_between_iterations_change_no_length() {
    let mut rng = Rng::with_seed(6);
    let weak = Solver::new(Options { heuristic: Heuristic::Manhattan, ..Options::default() });
    let (strong, mut long_searches) = (solver(Algorithm::Ida), 0);
    let goal = Goal::Last.board(Size::new(6, 3).unwrap()).unwrap();
    for _ in 0..8 {
        let start = strong.scramble(&goal, 52, &mut rng, &Limits::default()).unwrap().unwrap();
        let problem = problem(&start, &goal);
        let heard = Mutex::new(Vec::new());
        let listen = |solution: &Solution| heard.lock().unwrap().push(solution.is_optimal());
        let limits = Limits { improvement: Some(&listen), ..Limits::default() };
        let solution = weak.solve_within(&problem, &limits).unwrap();
        assert!(solution.is_optimal());
        assert_eq!(solution.moves.len(), 52);
        long_searches += usize::from(heard.into_inner().unwrap().contains(&false));
    }
    assert!(long_searches >= 3);
}

#[test]
fn no_search_ends_empty_handed() {
    let problem = random(6, 5, &mut Rng::with_seed(7));
    let cancel = Cancel::default();
    cancel.cancel();
    let none = Limits::default();
    for limits in [
        Limits { time: Some(Duration::from_millis(5)), ..none },
        Limits { max_length: Some(10), ..none },
        Limits { cancel: Some(&cancel), ..none },
    ] {
        let exact = Algorithm::Weighted(Weight::ONE);
        let algorithms = [Algorithm::Ida, Algorithm::AStar, Algorithm::PlainIda, exact];
        let ida = solver(Algorithm::Ida);
        let errors = algorithms.map(|it| solver(it).solve_within(&problem, &limits).err());
        let others = [
            ida.solve_many(std::slice::from_ref(&problem), &limits).remove(0).err(),
            ida.first_optimum(&problem, &limits).err(),
            ida.visit_optima(&problem, &limits, |_| {}).err(),
            ida.hint(&problem, &limits).err(),
            ida.distances_along(&problem, &[], &limits).err(),
        ];
        for error in errors.into_iter().chain(others) {
            let Some(Error::Stopped { best: Some(best), .. }) = error else { panic!("{error:?}") };
            assert!(problem.is_solved_by(&best));
        }
    }
}

#[test]
fn a_solution_that_is_too_long_is_not_an_answer() {
    let problem = random(8, 8, &mut Rng::with_seed(8));
    let max_length = Some(problem.position().manhattan_distance() + 50);
    let solver = solver(Algorithm::BestWithin(Duration::from_millis(20)));
    let result = solver.solve_within(&problem, &Limits { max_length, ..Limits::default() });
    assert!(matches!(result, Err(Error::Stopped { stop: Stop::Time, best: Some(_), .. })));
}

/// A board, and a solution that wanders back the way that it was scrambled.
fn scrambled(goal: &Board, moves: usize, rng: &mut Rng) -> (Problem, Vec<Move>) {
    let (mut start, mut back) = (goal.clone(), Vec::new());
    while back.len() < moves {
        let step = Move::ALL[rng.usize(..4)];
        back.extend(start.slide(step).ok().map(|_| step.opposite()));
    }
    back.reverse();
    (problem(&start, goal), back)
}

#[test]
fn shortening_ends_on_the_optimum_where_that_is_within_reach() {
    let (solver, mut rng) = (solver(Algorithm::Ida), Rng::with_seed(9));
    for (goal, moves) in
        [("1 2/3 0", 100), ("1 2 3/4 0 5/6 7 8", 2000), ("0 1 2 3/4 5 6 7/8 9 10 11", 500)]
    {
        for moves in [0, 1, 60, moves] {
            let (problem, long) = scrambled(&board(goal), moves, &mut rng);
            let solution =
                solver.shorten(&problem, &long, Duration::MAX, &Limits::default()).unwrap();
            assert!(problem.is_solved_by(&solution.moves) && solution.is_optimal());
            assert_eq!(solution.moves.len(), solver.solve(&problem).unwrap().moves.len());
        }
    }
}

#[test]
fn shortening_loses_nothing_when_it_is_stopped_and_refuses_what_is_no_solution() {
    let (solver, mut rng) = (solver(Algorithm::Ida), Rng::with_seed(10));
    let problem = random(9, 9, &mut rng);
    let (cancel, quick) = (Cancel::default(), problem.quick_solution());
    let detour = [&[quick[0], quick[0].opposite()], &quick[..]].concat();
    cancel.cancel();
    let cancelled = Limits { cancel: Some(&cancel), ..Limits::default() };
    for (time, limits) in [(AGES, cancelled), (Duration::ZERO, Limits::default())] {
        let solution = solver.shorten(&problem, &detour, time, &limits).unwrap();
        assert!(problem.is_solved_by(&solution.moves) && solution.moves.len() <= quick.len());
    }
    let other = common::problem(&wander(problem.start(), 9, &mut rng), problem.goal());
    let result = solver.shorten(&other, &quick, AGES, &Limits::default());
    assert!(matches!(result, Err(Error::NotASolution)));
}
