//! A catalogue, and the search in which each subtree chooses from it.

use std::sync::Arc;

use fifteen_puzzle::{Board, Rng};
use fifteen_search::{BatchedDfs, Direction, Instructions, Job, Pruning, Root};

use crate::fixtures::{Kind, board, heuristic, position, root, run_whole, wander};

const PARTITIONS: [&str; 4] = [
    "1,2,5,6/3,4,7,8/9,10,13,14/11,12,15",
    "1,2,5,6/3,4,7,8/9,13,14/10,11,12,15",
    "1,2,3,4/5,9,13/6,7,8,12/10,11,14,15",
    "1,2,3/4,7,8,12/5,6,9,10/11,13,14,15",
];

#[test]
fn a_catalogue_estimates_the_largest_of_its_sums() {
    let mut rng = Rng::with_seed(15);
    for goal in ["0x0123456789abcdef", "0x1234567089abcdef"].map(board) {
        let (size, blank) = (goal.size(), goal.blank());
        let heuristic = |kind| heuristic(kind, size, blank, Instructions::Best);
        let (catalogue, each) =
            (heuristic(Kind::Catalogue(&PARTITIONS)), PARTITIONS.map(Kind::Tables).map(heuristic));
        for _ in 0..200 {
            let start = position(&Board::random(&goal, &mut rng), &goal);
            let largest = each.iter().map(|it| it.estimate(&start).unwrap()).max();
            assert_eq!(catalogue.estimate(&start).ok(), largest);
        }
    }
}

#[test]
fn its_search_finds_the_same_optima_in_fewer_nodes_than_any_one_partition() {
    let (goal, mut rng) = (board("0x123456789abcdef0"), Rng::with_seed(16));
    let (mut nodes, mut nodes_of_each) = (0, [0; PARTITIONS.len()]);
    for direction in [Direction::Forwards, Direction::Backwards].repeat(3) {
        let start = position(&wander(&goal, 400, &mut rng), &goal);
        let optima = |root: &Root, bound| {
            let (mut solutions, nodes) = run_whole(Job::new(root, bound, Pruning::Undoing), root);
            solutions.sort();
            (solutions, nodes)
        };
        let each = PARTITIONS.map(|partition| root(Kind::Tables(partition), &start, direction));
        let mut bounds = (start.next_possible_length(0)..).step_by(2);
        let length = bounds.find(|&bound| !optima(&each[0], bound).0.is_empty()).unwrap();
        let expected = each.each_ref().map(|root| optima(root, length));
        nodes_of_each.iter_mut().zip(&expected).for_each(|(sum, (_, nodes))| *sum += nodes);

        let home = direction.origin(&start).blank_home();
        let found =
            [Instructions::Best, Instructions::Avx2, Instructions::Portable].map(|allowed| {
                let catalogue =
                    heuristic(Kind::Catalogue(&PARTITIONS), start.size(), home, allowed);
                optima(&Root::new(catalogue, &start, direction).unwrap(), length)
            });
        assert!(found.iter().all(|it| it.0 == expected[0].0 && it.1 == found[0].1));
        nodes += found[0].1;
    }
    assert!(nodes_of_each.iter().all(|&more| nodes < more), "{nodes} against {nodes_of_each:?}");
}

#[test]
fn buffers_that_are_kept_for_later_do_not_keep_the_tables() {
    let start = position(&board("0x123456789abc0def"), &board("0x123456789abcdef0"));
    let kind = Kind::Catalogue(&PARTITIONS);
    let catalogue = heuristic(kind, start.size(), start.blank_home(), Instructions::Best);
    let root = Root::new(catalogue.clone(), &start, Direction::Forwards).unwrap();
    let job = Job::new(&root, 3, Pruning::Undoing);
    let _kept = BatchedDfs::new(job, &root, Default::default()).into_buffers();
    drop(root);
    assert_eq!(Arc::strong_count(&catalogue), 1);
}
