//! Searches that share batches, against the same searches alone.

use fifteen_puzzle::{Board, Rng};
use fifteen_search::{BatchedDfs, Direction, Instructions, Job, Outcome, Pruning, Root};

use crate::fixtures::{Kind, board, heuristic, position, reference, run_whole};

#[test]
fn sharing_a_batch_changes_neither_solutions_nor_nodes() {
    let (goal, mut rng) = (board("1 2 3/4 5 6/7 8 0"), Rng::with_seed(3));
    let reference = reference(&goal);
    let heuristics = [Kind::Manhattan, Kind::Everything("1,2,3/4,5")]
        .map(|kind| heuristic(kind, goal.size(), goal.blank(), Instructions::Best));

    // More than one batch has room for, and every third has a bound that is too low.
    let (mut searches, mut alone) = (Vec::new(), Vec::new());
    for index in 0..100 {
        let start = Board::random(&goal, &mut rng);
        let heuristic = heuristics[index % 2].clone();
        let root = Root::new(heuristic, &position(&start, &goal), Direction::Forwards).unwrap();
        let bound = reference[&start].0 - if index % 3 == 0 { 2 } else { 0 };
        let job = Job::new(&root, bound, Pruning::Undoing);
        alone.push(run_whole(job.clone(), &root));
        searches.push(BatchedDfs::new(job, &root, Default::default()));
    }

    let mut solutions = vec![Vec::new(); searches.len()];
    let mut is_running = true;
    while std::mem::take(&mut is_running) {
        BatchedDfs::run_together(&mut Vec::from_iter(&mut searches));
        for (search, solutions) in searches.iter_mut().zip(&mut solutions) {
            let outcome = search.outcome();
            is_running |= !matches!(outcome, Outcome::Exhausted(_));
            if let Outcome::Found(moves) = outcome {
                solutions.push(moves);
            }
        }
    }
    for ((search, solutions), alone) in searches.iter().zip(solutions).zip(alone) {
        assert_eq!((solutions, search.generated()), alone);
    }
}
