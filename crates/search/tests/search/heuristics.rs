//! The batched updates of each heuristic, against its estimates from scratch.

use fifteen_puzzle::{Board, Move, Position, Random, Rng, Size};
use fifteen_search::heuristic::Max;
use fifteen_search::{Direction, Instructions, Job, Pruning, Root};

use crate::fixtures::{Kind, heuristic, position, run_whole, wander};

/// The children that textbook IDA* generates below a node, with every estimate made from scratch.
fn textbook_nodes(heuristic: &Max, node: &Position, last: Option<Move>, moves_left: u32) -> u64 {
    let mut nodes = 0;
    for step in Move::ALL.into_iter().filter(|step| Some(step.opposite()) != last) {
        let mut child = node.clone();
        if child.slide(step) {
            nodes += 1;
            if moves_left > 1 && heuristic.estimate(&child).unwrap() < moves_left {
                nodes += textbook_nodes(heuristic, &child, Some(step), moves_left - 1);
            }
        }
    }
    nodes
}

/// An estimate that was wrong at any node would change the size of the tree.
fn assert_same_trees(kind: Kind, size: &str) {
    let (size, mut rng): (Size, _) = (size.parse().unwrap(), Rng::with_seed(1));
    let mut tiles = Vec::from_iter((0..size.cells()).map(|tile| tile as u8));
    rng.shuffle(&mut tiles);
    let goal = Board::new(size, tiles).unwrap();
    let heuristics = [Instructions::Best, Instructions::Avx2, Instructions::Portable]
        .map(|instructions| heuristic(kind, size, goal.blank(), instructions));
    let mut total = 0;
    for moves in [0, 5, 20, 40, 80, 160] {
        let start = position(&wander(&goal, moves, &mut rng), &goal);
        let estimate = heuristics[0].estimate(&start).unwrap();
        assert_eq!(estimate == 0, start.is_solved());
        let bound = start.next_possible_length(estimate + if size.cells() > 50 { 1 } else { 4 });
        let expected = textbook_nodes(&heuristics[0], &start, None, bound);
        for heuristic in &heuristics {
            let root = Root::new(heuristic.clone(), &start, Direction::Forwards).unwrap();
            let (_, nodes) = run_whole(Job::new(&root, bound, Pruning::Undoing), &root);
            assert_eq!(nodes, expected, "{kind:?} on {start:?}");
        }
        total += expected;
    }
    assert!(total > 50, "{kind:?} on {size}: only {total} nodes");
}

#[test]
fn without_tables() {
    for size in ["2x2", "3x3", "4x4", "7x2", "3x5", "6x6", "16x3", "16x16"] {
        assert_same_trees(Kind::Manhattan, size);
        assert_same_trees(Kind::LinearConflict, size);
    }
}

#[test]
fn with_any_number_of_tables() {
    assert_same_trees(Kind::Tables("1,2,3,4,5,6,7,8"), "3x3");
    assert_same_trees(Kind::Tables("1,2,3,4/5,6,7,8/9,10,11"), "4x3");
    assert_same_trees(Kind::Tables("1,2,6/3,4,5/7,8/23,24"), "5x5");
    assert_same_trees(Kind::Tables("1,2,13"), "12x2");
}

#[test]
fn with_all_moves_distances() {
    assert_same_trees(Kind::Everything("1,2,3,4,5/6,7,8"), "3x3");
    assert_same_trees(Kind::Everything("9,10,13,14/1,2,5,6/3,4,7,8"), "4x4");
}

#[test]
fn with_more_tiles_than_a_lane_holds() {
    assert_same_trees(Kind::Tables("1,2,3,4,5,6,7,8,9"), "5x2");
}

#[test]
fn tables_that_leave_tiles_out() {
    assert_same_trees(Kind::Extras(&[0b1001_0000_0110, 0b0110_1101_0000]), "3x4");
    assert_same_trees(Kind::Extras(&[0b1_1111_1111]), "2x5");
}
