//! The schedule, the beam, the first solution and A*.

use std::convert::Infallible;

use fifteen_puzzle::{Board, Goal, Move, Problem, Rng};
use fifteen_search::{
    AStar, BatchedDfs, Direction, Job, NodeCounts, OutOfMemory, Outcome, PAGE_WORDS, Page,
    PagePool, Proof, Pruning, Schedule, Subtree, first_solution,
};

use crate::fixtures::{Kind, board, reference, root, run_whole};

/// Random 8-puzzles, with their distances.
fn problems() -> Vec<(Problem, u32)> {
    let (goal, mut rng) = (board("1 2 3/4 5 6/7 8 0"), Rng::with_seed(5));
    let reference = reference(&goal);
    let problem =
        |start: Board| (Problem::new(start.clone(), &Goal::Last).unwrap(), reference[&start].0);
    (0..20).map(|_| problem(Board::random(&goal, &mut rng))).collect()
}

#[test]
fn the_strongest_of_several_partitions_takes_the_lead_in_either_direction() {
    // Korf's instance 12.
    let problem =
        Problem::new(board("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15"), &Goal::First).unwrap();
    let start = problem.position();
    for direction in [Direction::Forwards, Direction::Backwards] {
        let strong = root(Kind::Tables("1,2,3,4,5/6,7,10,11,15/8,9,12,13,14"), &start, direction);
        let weak = |kind| root(kind, &start, Direction::Forwards);
        let (mut proof, strong_estimate) = (Proof::new(start.clone()), strong.estimate());
        let mut schedule = Schedule::new(weak(Kind::Manhattan), Pruning::Duplicates, &mut proof);
        let mut rivals = vec![weak(Kind::Tables("1,2")), strong, weak(Kind::Tables("3,7"))];
        let moves = loop {
            if schedule.wants_rivals() {
                schedule.add_rivals(std::mem::take(&mut rivals), &mut proof);
            }
            let task = schedule.next_task(&mut proof);
            let mut dfs = BatchedDfs::new(task.job, task.root, Default::default());
            match dfs.run(task.most_nodes.unwrap_or(u64::MAX)) {
                Outcome::Found(moves) => break moves,
                Outcome::Exhausted(exhausted) => proof.record(exhausted),
                Outcome::Paused => {}
            }
            schedule.record(dfs.generated());
        };
        assert!(moves.len() == 45 && proof.lower_bound() == 45 && problem.is_solved_by(&moves));
        let leader = schedule.leader();
        assert_eq!((leader.direction(), leader.estimate()), (direction, strong_estimate));
    }
}

#[test]
fn the_first_solution_is_found_from_the_last() {
    for (problem, distance) in problems() {
        let root = root(Kind::LinearConflict, &problem.position(), Direction::Forwards);
        let (optima, _) = run_whole(Job::new(&root, distance, Pruning::Undoing), &root);
        for pruning in [Pruning::Undoing, Pruning::Duplicates] {
            let run = |job| {
                let latest = run_whole(job, &root).0.into_iter().max();
                Ok::<_, Infallible>(
                    latest.map_or(Subtree::NoSolution(NodeCounts::default()), Subtree::Solved),
                )
            };
            let last = optima.iter().max().unwrap().clone();
            let Ok((first, _)) = first_solution(&root, last, Move::ALL, pruning, run);
            assert_eq!(Some(&first), optima.iter().min());
        }
    }
}

/// Pages that are not zeroed, as reused ones are not.
struct DirtyPages;

impl PagePool for DirtyPages {
    fn take(&self) -> Result<Page, OutOfMemory> {
        Ok(Box::new([3; PAGE_WORDS]))
    }

    fn give_back(&self, _: Vec<Page>) {}
}

#[test]
fn a_star_finds_and_proves_the_optimum() {
    for (problem, distance) in problems() {
        for direction in [Direction::Forwards, Direction::Backwards] {
            let root = root(Kind::Manhattan, &problem.position(), direction);
            let mut proof = Proof::new(problem.position());
            let mut search = AStar::new(&root, &DirtyPages).unwrap();
            let moves = std::iter::repeat_with(|| search.run(100, &mut proof).unwrap())
                .flatten()
                .next()
                .unwrap();
            assert!(problem.is_solved_by(&moves));
            assert_eq!((moves.len() as u32, proof.lower_bound()), (distance, distance));
        }
    }
}
