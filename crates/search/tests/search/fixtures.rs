//! Boards, heuristics and the reference.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use fifteen_pdb::{Builder, Pattern, Sum, Table, TableSet, View};
use fifteen_puzzle::{Board, Goal, Move, Position, Problem, Random, Rng, Size};
use fifteen_search::heuristic::{
    Additive, Catalogue, Heuristic, LinearConflict, Manhattan, Max, Part,
};
use fifteen_search::{BatchedDfs, Direction, Instructions, Job, Outcome, Processor, Root};

pub fn board(text: &str) -> Board {
    text.parse().unwrap()
}

pub fn position(start: &Board, goal: &Board) -> Position {
    Problem::new(start.clone(), &Goal::Board(goal.clone())).unwrap().position()
}

pub fn wander(board: &Board, moves: usize, rng: &mut Rng) -> Board {
    let mut board = board.clone();
    for _ in 0..moves {
        while board.slide(Move::ALL[rng.below(4)]).is_err() {}
    }
    board
}

/// For every board that can reach `goal`: its distance, and its number of optimal solutions.
pub fn reference(goal: &Board) -> HashMap<Board, (u32, u64)> {
    let mut found = HashMap::from([(goal.clone(), (0, 1))]);
    let mut queue = VecDeque::from([goal.clone()]);
    while let Some(board) = queue.pop_front() {
        let (distance, paths) = found[&board];
        for next in Move::ALL.iter().filter_map(|&step| board.after(&[step]).ok()) {
            let entry = found.entry(next.clone()).or_insert_with(|| {
                queue.push_back(next);
                (distance + 1, 0)
            });
            entry.1 += if entry.0 == distance + 1 { paths } else { 0 };
        }
    }
    found
}

fn table(pattern: &Pattern) -> Arc<Table> {
    let builder = Builder::new(pattern);
    let (mut table, mut spare) = (vec![0; builder.buffer_bytes()], vec![0; builder.buffer_bytes()]);
    assert!(builder.run(&mut table, &mut spare, &|_, _| true));
    Arc::new(Table::new(pattern, builder.rows(), table.into()))
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Manhattan,
    LinearConflict,
    /// Tables of a partition, whose tiles are named as in a goal that counts up around its blank.
    Tables(&'static str),
    /// The same, with all-moves distances for the first pattern, and with linear conflict.
    Everything(&'static str),
    /// Manhattan distance, and the all-moves table of each of these sets of goal cells.
    Extras(&'static [u32]),
    /// The sums of these partitions, which have equally many patterns, and of their mirror images.
    Catalogue(&'static [&'static str]),
}

fn sums(partition: &str, size: Size, blank_home: usize) -> Vec<Sum> {
    let mut tiles = Vec::from_iter(1..size.cells() as u8);
    tiles.insert(blank_home, 0);
    let set = TableSet::partition(partition, &Board::new(size, tiles).unwrap()).unwrap();
    set.sums(size, blank_home).remove(0)
}

fn catalogue(
    partitions: &[&str],
    size: Size,
    blank_home: usize,
    processor: Processor,
) -> Catalogue {
    let all = Vec::from_iter(partitions.iter().flat_map(|it| sums(it, size, blank_home)));
    let mut views = Vec::new();
    let mut index = |view: &View| {
        views.extend(Some(*view).filter(|view| !views.contains(view)));
        views.iter().position(|other| other == view).unwrap()
    };
    let sums = all.iter().map(|sum| sum.iter().map(&mut index).collect()).collect();
    let parts = views.iter().map(|view| Part::new(size, table(view.pattern()), *view, false));
    Catalogue::new(size, blank_home, parts.collect(), sums, processor)
}

pub fn heuristic(
    kind: Kind,
    size: Size,
    blank_home: usize,
    instructions: Instructions,
) -> Arc<Max> {
    let (processor, mut terms) = (Processor::new(instructions), Vec::<Arc<dyn Heuristic>>::new());
    if let Kind::Catalogue(partitions) = kind {
        // Manhattan distance changes no estimate, but its state must be passed on with the sums'.
        let catalogue = Max::of_catalogue(catalogue(partitions, size, blank_home, processor));
        return Arc::new(catalogue.with_more(vec![Arc::new(Manhattan::new(size, processor))]));
    }
    if let Kind::Tables(partition) | Kind::Everything(partition) = kind {
        for sum in sums(partition, size, blank_home) {
            let part = |(index, view): (usize, View)| {
                let all_moves = index == 0 && matches!(kind, Kind::Everything(_));
                let pattern = Pattern { all_moves, ..*view.pattern() };
                Part::new(size, table(&pattern), view.onto(&pattern).unwrap(), all_moves)
            };
            let parts = sum.into_iter().enumerate().map(part).collect();
            terms.push(Arc::new(Additive::new(size, blank_home, parts, processor)));
        }
    }
    match kind {
        Kind::Manhattan => terms.push(Arc::new(Manhattan::new(size, processor))),
        Kind::Tables(_) => {}
        Kind::Extras(patterns) => {
            terms.push(Arc::new(Manhattan::new(size, processor)));
            for &tiles in patterns {
                let tiles = tiles & !(1 << blank_home);
                let pattern = Pattern { size, tiles, blank: blank_home, all_moves: true };
                let part = Part::new(size, table(&pattern), View::identity(pattern), true);
                terms.push(Arc::new(Additive::new(size, blank_home, vec![part], processor)));
            }
        }
        _ => terms.push(Arc::new(LinearConflict::new(size, processor))),
    }
    Arc::new(Max::new(size, blank_home, terms, processor))
}

pub fn root(kind: Kind, start: &Position, direction: Direction) -> Root {
    let blank_home = direction.origin(start).blank_home();
    Root::new(heuristic(kind, start.size(), blank_home, Instructions::Best), start, direction)
        .unwrap()
}

/// Every solution of a job, and the nodes that it generated.
pub fn run_whole(job: Job, root: &Root) -> (Vec<Vec<Move>>, u64) {
    let (mut dfs, mut solutions) = (BatchedDfs::new(job, root, Default::default()), Vec::new());
    while let Outcome::Found(moves) = dfs.run(u64::MAX) {
        solutions.push(moves);
    }
    (solutions, dfs.generated())
}
