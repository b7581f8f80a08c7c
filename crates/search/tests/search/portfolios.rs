//! Long searches that choose among extra tables.

use fifteen_puzzle::{Board, Position, Rng};
use fifteen_search::{
    BatchedDfs, Direction, Outcome, Portfolio, Proof, Pruning, Root, Schedule, Task,
};

use crate::fixtures::{Kind, board, position, root};

const EXTRAS: Kind =
    Kind::Extras(&[0b0_0000_0001_1111, 0b111_1100_0000_0000, 0b100_0101_0001_0001]);

/// The length that IDA* finds with Manhattan distance and those portfolios, and its nodes.
fn search(start: &Position, mut portfolios: Vec<Root>) -> (usize, u64) {
    let (mut proof, mut nodes) = (Proof::new(start.clone()), 0);
    let manhattan = root(Kind::Manhattan, start, Direction::Forwards);
    let mut schedule = Schedule::new(manhattan, Pruning::Duplicates, &mut proof);
    loop {
        if schedule.wants_portfolios() {
            let portfolios = portfolios.drain(..).map(|root| Portfolio::new(root, 1));
            schedule.add_portfolios(portfolios.collect(), &mut proof);
        }
        nodes += schedule.sample_if_due(proof.lower_bound()).generated;
        let Task { job, root, .. } = schedule.next_task(&mut proof);
        let mut dfs = BatchedDfs::new(job, root, Default::default());
        let outcome = dfs.run(u64::MAX);
        nodes += dfs.generated();
        match outcome {
            Outcome::Found(moves) => return (moves.len(), nodes),
            Outcome::Exhausted(exhausted) => proof.record(exhausted),
            Outcome::Paused => unreachable!("the budget is endless"),
        }
        schedule.record(dfs.generated());
    }
}

#[test]
fn the_chosen_tables_save_nodes_and_change_no_length() {
    let (goal, mut rng) = (board("1 2 3/4 5 6/7 8 9/10 11 12/13 14 0"), Rng::with_seed(2));
    let (mut plain_nodes, mut chosen_nodes) = (0, 0);
    for _ in 0..4 {
        let start = position(&Board::random(&goal, &mut rng), &goal);
        let both_ends = [Direction::Forwards, Direction::Backwards];
        let plain = search(&start, Vec::new());
        let chosen = search(&start, both_ends.map(|end| root(EXTRAS, &start, end)).into());
        assert_eq!(chosen.0, plain.0, "{start:?}");
        plain_nodes += plain.1;
        chosen_nodes += chosen.1;
    }
    assert!(chosen_nodes < plain_nodes * 3 / 4, "{chosen_nodes} against {plain_nodes}");
}
