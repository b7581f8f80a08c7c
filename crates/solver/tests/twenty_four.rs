//! Boards of more than 16 cells, which have a choice of partitions, a catalogue and a beam search.

mod common;

use std::num::NonZeroUsize;

use common::{board, problem, wander};
use fifteen_solver::pdb::TableSet;
use fifteen_solver::puzzle::{Board, Goal, Problem, Size};
use fifteen_solver::{Heuristic, Limits, Options, Solver};

#[test]
fn the_24_puzzle_with_several_partitions() {
    let size = Size::new(5, 5).unwrap();
    let tables = TableSet::preset(size, "6-mix").ok();
    let solver = Solver::new(Options { tables, ..Options::default() });

    // Korf and Felner's instance 25, which takes long enough for the beam and for a second thread.
    let start = board("3 17 9 8 24/1 11 12 14 0/5 4 22 13 16/21 15 6 7 10/20 23 2 18 19");
    let solution = solver.solve(&Problem::new(start, &Goal::First).unwrap()).unwrap();
    assert_eq!((solution.moves.len(), solution.is_optimal()), (81, true));

    let goal = Goal::First.board(size).unwrap();
    let (without_tables, mut rng) =
        (common::solver(Heuristic::LinearConflict), fastrand::Rng::with_seed(24));
    for problem in (0..20).map(|_| problem(&wander(&goal, 160, &mut rng), &goal)) {
        let first =
            |solver: &Solver| solver.first_optimum(&problem, &Limits::default()).unwrap().moves;
        assert_eq!(first(&solver), first(&without_tables));
    }
}

#[test]
fn a_catalogue_gives_the_lengths_of_one_partition_in_fewer_nodes() {
    let size = Size::new(5, 4).unwrap();
    let solver = |name| {
        let (tables, threads) = (TableSet::preset(size, name).ok(), NonZeroUsize::new(1));
        Solver::new(Options { tables, threads, ..Options::default() })
    };
    let (catalogue, partition) = (solver("catalogue"), solver("6-6-7"));
    let (mut rng, mut nodes) = (fastrand::Rng::with_seed(20), [0, 0]);
    for goal in [Goal::Last, Goal::Spiral].map(|goal| goal.board(size).unwrap()) {
        let starts = std::iter::repeat_with(|| problem(&Board::random(&goal, &mut rng), &goal));
        for problem in starts.filter(|it| it.position().manhattan_distance() < 50).take(4) {
            let solutions = [&catalogue, &partition].map(|solver| solver.solve(&problem).unwrap());
            assert!(
                solutions
                    .iter()
                    .all(|it| it.is_optimal() && it.moves.len() == solutions[0].moves.len())
            );
            nodes = [0, 1].map(|side| nodes[side] + solutions[side].statistics.generated);
        }
    }
    assert!(nodes[0] < nodes[1], "{nodes:?}");
}
