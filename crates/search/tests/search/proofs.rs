//! What must not raise the lower bound.

use fifteen_search::{BatchedDfs, Direction, Exhausted, Job, Outcome, Proof, Pruning, Root};

use crate::fixtures::{Kind, board, position, root};

/// A 31-move board, with its proof raised to `bound`, and the job for that iteration.
fn iteration(start: &str, bound: u32) -> (Root, Proof, Job) {
    let start = position(&board(start), &board("1 2 3/4 5 6/7 8 0"));
    let (root, mut proof) = (root(Kind::Manhattan, &start, Direction::Forwards), Proof::new(start));
    loop {
        let job = proof.open_iteration(Direction::Forwards, Pruning::Undoing);
        if job.bound() == bound {
            return (root, proof, job);
        }
        proof.record(exhaust(job, &root));
    }
}

fn exhaust(job: Job, root: &Root) -> Exhausted {
    let mut dfs = BatchedDfs::new(job, root, Default::default());
    loop {
        if let Outcome::Exhausted(exhausted) = dfs.run(u64::MAX) {
            return exhausted;
        }
    }
}

fn halves(job: Job, root: &Root, proof: &mut Proof) -> [Job; 2] {
    let mut dfs = BatchedDfs::new(job, root, Default::default());
    assert!(matches!(dfs.run(50), Outcome::Paused));
    let mut first = dfs.remaining_job();
    let second = proof.split(&mut first).unwrap();
    [first, second]
}

const FURTHEST: &str = "8 6 7/2 5 4/3 0 1";

#[test]
fn half_an_iteration_however_often_it_is_reported() {
    let (root, mut proof, job) = iteration(FURTHEST, 29);
    let [first, second] = halves(job, &root, &mut proof);
    let exhausted = exhaust(first, &root);
    proof.record(exhausted.clone());
    proof.record(exhausted);
    assert_eq!(proof.lower_bound(), 29);
    proof.record(exhaust(second, &root));
    assert_eq!(proof.lower_bound(), 31);
}

#[test]
fn the_halves_of_a_job_that_was_split_twice() {
    let (root, mut proof, job) = iteration(FURTHEST, 29);
    let [first, _lost] = halves(job.clone(), &root, &mut proof);
    let [_, stale] = halves(job, &root, &mut proof);
    proof.record(exhaust(first, &root));
    proof.record(exhaust(stale, &root));
    assert_eq!(proof.lower_bound(), 29);
}

#[test]
fn a_part_from_before_the_proof_was_restored() {
    let (root, saved, job) = iteration(FURTHEST, 29);
    let [from_before, _] = halves(job.clone(), &root, &mut saved.clone());

    let (mut proof, mut dfs) = (saved, BatchedDfs::new(job, &root, Default::default()));
    assert!(matches!(dfs.run(500), Outcome::Paused));
    let split_off = dfs.split(&mut proof).unwrap();
    proof.record(exhaust(from_before, &root));
    proof.record(exhaust(split_off, &root));
    assert_eq!(proof.lower_bound(), 29);
}

#[test]
fn a_job_of_another_problem_or_of_none() {
    let (root, mut proof, _) = iteration(FURTHEST, 29);
    let (other_root, _, others_job) = iteration("6 4 7/8 5 0/3 2 1", 29);
    proof.record(exhaust(others_job, &other_root));
    proof.record(exhaust(Job::new(&root, 29, Pruning::Undoing), &root));
    assert_eq!(proof.lower_bound(), 29);
}

#[test]
fn an_iteration_whose_solutions_were_all_taken_before_it_was_suspended() {
    let (root, mut proof, job) = iteration(FURTHEST, 31);
    let mut dfs = BatchedDfs::new(job, &root, Default::default());
    for _ in 0..40 {
        assert!(matches!(dfs.run(u64::MAX), Outcome::Found(_)));
    }
    proof.record(exhaust(dfs.remaining_job(), &root));
    assert_eq!(proof.lower_bound(), 31);
}
