//! Jobs that are suspended, split, serialised and resumed with other heuristics.

use fifteen_puzzle::{Board, Goal, Move, Position, Problem, Random, Rng};
use fifteen_search::{BatchedDfs, Direction, Job, Outcome, Proof, Pruning, Remainder, Schedule};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::fixtures::{Kind, board, position, reference, root, run_whole};

fn through_text<T: Serialize + DeserializeOwned>(value: &T) -> T {
    serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap()
}

/// Runs IDA* in pieces of random length. Returns the proof, the solutions and the number of pieces.
fn search_in_pieces(
    start: &Position,
    pruning: Pruning,
    rng: &mut Rng,
) -> (Proof, Vec<Vec<Move>>, u32) {
    let directions = [Direction::Forwards, Direction::Backwards];
    let kinds = [
        Kind::Manhattan,
        Kind::LinearConflict,
        Kind::Everything("1,2,3/4,5"),
        Kind::Catalogue(&["1,2,3/4,5/6,7", "1,4/2,3,5/6,7", "1,2/3,6/4,5,7"]),
    ];
    let roots = directions.map(|direction| kinds.map(|kind| root(kind, start, direction)));
    let (mut proof, mut solutions, mut pieces) = (Proof::new(start.clone()), Vec::new(), 0);
    while solutions.is_empty() {
        let (bound, side) = (proof.lower_bound(), rng.below(2));
        let mut jobs = vec![proof.open_iteration(directions[side], pruning)];
        while !jobs.is_empty() {
            assert_eq!(proof.lower_bound(), bound, "the bound rose with jobs still open");
            let job = through_text(&jobs.swap_remove(rng.below(jobs.len())));
            let mut dfs =
                BatchedDfs::new(job, &roots[side][rng.below(kinds.len())], Default::default());
            pieces += 1;
            match dfs.run(rng.below(200) as u64) {
                Outcome::Exhausted(exhausted) => {
                    proof.record(through_text(&exhausted));
                    continue;
                }
                Outcome::Found(moves) => solutions.push(moves),
                Outcome::Paused => {}
            }
            if rng.below(3) == 0 {
                jobs.extend(dfs.split(&mut proof));
            }
            let mut rest = dfs.remaining_job();
            if rng.below(3) == 0 {
                jobs.extend(proof.split(&mut rest));
            }
            jobs.push(rest);
            proof = through_text(&proof);
        }
    }
    (proof, solutions, pieces)
}

#[test]
fn a_search_that_is_suspended_at_random_finds_the_same_lengths_and_optima() {
    let (mut rng, mut all_pieces) = (Rng::with_seed(12), 0);
    for goal in ["1 2 3/4 5 6/7 8 0", "1 2 3/8 0 4/7 6 5", "1 0 2 3/4 5 6 7"].map(board) {
        let reference = reference(&goal);
        let starts = Vec::from_iter((0..12).map(|_| Board::random(&goal, &mut rng)));
        for start in starts.into_iter().chain([goal.clone()]) {
            let (distance, optima) = reference[&start];
            let problem = Problem::new(start.clone(), &Goal::Board(goal.clone())).unwrap();
            for pruning in [Pruning::Undoing, Pruning::Duplicates] {
                let (proof, mut solutions, pieces) =
                    search_in_pieces(&problem.position(), pruning, &mut rng);
                all_pieces += pieces;
                assert_eq!(proof.lower_bound(), distance, "{start}");
                for moves in &solutions {
                    assert!(moves.len() == distance as usize && problem.is_solved_by(moves));
                }
                let found = solutions.len();
                solutions.sort();
                solutions.dedup();
                assert_eq!(solutions.len(), found, "{start}: a solution came twice");
                assert!(pruning == Pruning::Duplicates || found as u64 == optima, "{start}");
            }
        }
    }
    assert!(all_pieces > 1000, "only {all_pieces} pieces");
}

#[test]
fn a_job_that_makes_no_sense_is_refused() {
    let start = position(&board("1 2 3/4 5 6/0 7 8"), &board("1 2 3/4 5 6/7 8 0"));
    let job = Proof::new(start).open_iteration(Direction::Forwards, Pruning::Duplicates);
    let text = serde_json::to_string(&job).unwrap();
    for (sound, damaged, cause) in [
        (r#""prefixes":[[]]"#, r#""prefixes":[["L"]]"#, "do not fit"),
        (r#""prefixes":[[]]"#, r#""prefixes":[["R","L","R"]]"#, "do not fit"),
        (r#""prefixes":[[]]"#, r#""prefixes":[["R"],[]]"#, "overlap"),
        (r#""bound":2,"pruning""#, r#""bound":4,"pruning""#, "impossible bound"),
        ("[0,1,2,", "[0,1,1,", "not the cells"),
        (r#""width":3"#, r#""width":17"#, "not supported"),
    ] {
        assert!(text.contains(sound), "{text}");
        let error = serde_json::from_str::<Job>(&text.replace(sound, damaged)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn an_iteration_that_goes_on_from_its_remainders_generates_each_node_once() {
    let start = position(&board("8 6 7/2 5 4/3 0 1"), &board("1 2 3/4 5 6/7 8 0"));
    let root = || root(Kind::Manhattan, &start, Direction::Backwards);
    let (mut remainder, mut nodes, mut pauses) = (None, 0, 0);
    loop {
        let mut proof = Proof::restored(start.clone(), 29);
        let mut schedule = Schedule::new(root(), Pruning::Duplicates, &mut proof);
        remainder.into_iter().for_each(|remainder| schedule.go_on_with(remainder));
        let task = schedule.next_task(&mut proof);
        let mut dfs = BatchedDfs::new(task.job, task.root, Default::default());
        let outcome = dfs.run(100);
        nodes += dfs.generated();
        if let Outcome::Exhausted(exhausted) = outcome {
            proof.record(exhausted);
            assert_eq!(proof.lower_bound(), 31);
            break;
        }
        let mut jobs = Vec::from_iter(dfs.split(&mut proof));
        assert_eq!(proof.remainder(&jobs), None, "a job is missing");
        jobs.push(dfs.remaining_job());
        let prefixes = proof.remainder(&jobs).unwrap().prefixes().to_vec();
        remainder = Some(Remainder::restored(&start, 29, Direction::Backwards, prefixes).unwrap());
        pauses += 1;
    }
    assert!(pauses > 10);
    assert_eq!(nodes, run_whole(Job::new(&root(), 29, Pruning::Duplicates), &root()).1);
}

#[test]
fn a_remainder_of_another_bound_or_direction_is_passed_over() {
    let start = position(&board("8 6 7/2 5 4/3 0 1"), &board("1 2 3/4 5 6/7 8 0"));
    for (bound, direction, is_used) in [
        (31, Direction::Forwards, true),
        (29, Direction::Forwards, false),
        (31, Direction::Backwards, false),
    ] {
        let mut proof = Proof::restored(start.clone(), 31);
        let root = root(Kind::Manhattan, &start, Direction::Forwards);
        let mut schedule = Schedule::new(root, Pruning::Duplicates, &mut proof);
        schedule.go_on_with(
            Remainder::restored(&start, bound, direction, vec![vec![Move::Up]]).unwrap(),
        );
        assert_eq!(schedule.next_task(&mut proof).job.is_whole(), !is_used);
    }
}
