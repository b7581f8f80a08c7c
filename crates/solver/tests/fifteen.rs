//! The 15-puzzle, with each set of tables.

mod common;

use std::collections::HashSet;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::LazyLock;

use common::{board, problem};
use fifteen_solver::pdb::{Store, TableSet};
use fifteen_solver::puzzle::{Board, BoardReader, Goal, Move, Problem, Size};
use fifteen_solver::{
    Algorithm, Error, Heuristic, Instructions, Limits, Options, Solver, Stop, korf100,
};

/// The default tables, built afresh on each run so that the builder is tested too.
static TABLES: LazyLock<PathBuf> = LazyLock::new(|| {
    let directory = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("default-tables");
    let _may_not_exist = std::fs::remove_dir_all(&directory);
    let (set, goal) =
        (TableSet::best(Size::FIFTEEN).unwrap(), Goal::Last.board(Size::FIFTEEN).unwrap());
    Store::new(&directory).build(&set, &goal, &|_, _| true).unwrap();
    directory
});

fn on_disk(threads: usize) -> Options {
    Options {
        table_directory: Some(TABLES.clone()),
        threads: NonZeroUsize::new(threads),
        ..Options::default()
    }
}

fn preset(name: &str) -> Option<TableSet> {
    Some(TableSet::preset(Size::FIFTEEN, name).unwrap())
}

/// Checks the lengths of Korf's first `count`, and returns the nodes generated.
fn solve_korf(options: Options, count: usize) -> u64 {
    let solver = Solver::new(options);
    let solve = |instance: korf100::Instance| {
        let solution = solver.solve(&instance.problem).unwrap();
        assert_eq!(
            (solution.moves.len(), solution.is_optimal()),
            (instance.length, true),
            "instance {}",
            instance.number
        );
        solution.statistics.generated
    };
    korf100::instances().take(count).map(solve).sum()
}

/// The search's signature. A change that alters it says so, and gives the new figure.
const KORF_100_NODES: u64 = 867_086;

#[test]
fn korf_100_take_the_pinned_nodes_on_every_processor() {
    assert_eq!(korf100::instances().map(|instance| instance.length).sum::<usize>(), 5305);
    for instructions in [Instructions::Best, Instructions::Avx2, Instructions::Portable] {
        assert_eq!(solve_korf(Options { instructions, ..on_disk(1) }, 100), KORF_100_NODES);
    }
}

#[test]
fn korf_100_with_every_search() {
    for algorithm in [Algorithm::Ida, Algorithm::AStar, Algorithm::PlainIda] {
        for heuristic in [Heuristic::Pdb, Heuristic::Max] {
            solve_korf(Options { algorithm, heuristic, ..on_disk(2) }, 100);
        }
    }
}

#[test]
fn korf_100_with_no_tables_on_disk() {
    solve_korf(Options::default(), 100);
}

#[test]
fn smaller_sets_of_tables() {
    let goal = Goal::First.board(Size::FIFTEEN).unwrap();
    let many_parts = TableSet::partition("1,2,3/4,8,12/5,6,7,11/9,10,13,14", &goal).ok();
    for tables in [preset("5-5-5"), preset("6-6-3"), many_parts] {
        solve_korf(Options { tables, ..Options::default() }, 2);
    }
}

#[test]
fn plain_ida_generates_korfs_own_nodes() {
    let solver = Solver::new(Options {
        algorithm: Algorithm::PlainIda,
        heuristic: Heuristic::Manhattan,
        ..Options::default()
    });
    let quick: Vec<_> =
        korf100::instances().filter(|instance| instance.nodes < 5_000_000).collect();
    assert!(quick.len() > 10);
    for instance in quick {
        let solution = solver.solve(&instance.problem).unwrap();
        assert_eq!(
            (solution.moves.len(), solution.statistics.generated),
            (instance.length, instance.nodes)
        );
    }
}

#[test]
fn the_default_tables_serve_every_goal() {
    let (best, small) = (
        Solver::new(on_disk(1)),
        Solver::new(Options { tables: preset("6-6-3"), ..Options::default() }),
    );
    let mut rng = fastrand::Rng::with_seed(4);
    for blank in 0..16 {
        let mut tiles: Vec<u8> = (1..16).collect();
        rng.shuffle(&mut tiles);
        tiles.insert(blank, 0);
        let goal = Board::new(Size::FIFTEEN, tiles).unwrap();
        for moves in [1, 2, 3, 10, 30, 100, 300, 1000, 3000] {
            let problem = problem(&common::wander(&goal, moves, &mut rng), &goal);
            assert_eq!(
                best.solve(&problem).unwrap().moves.len(),
                small.solve(&problem).unwrap().moves.len(),
                "{problem:?}"
            );
        }
    }
    assert_eq!(best.built_in_memory(), []);
}

#[test]
fn the_extra_tables_shorten_hard_searches_and_change_no_length() {
    let with_extras = Solver::new(on_disk(1));
    let without = Solver::new(Options { tables: preset("7-8-plus"), ..on_disk(1) });
    let (transposed, goal) =
        (board("0x159d26ae37bf48c0"), Goal::Last.board(Size::FIFTEEN).unwrap());
    let (mut rng, mut nodes) = (fastrand::Rng::with_seed(7), [0, 0]);
    // The blank starts and ends on cells of every kind, and so takes every view of the tables.
    for moves in [0, 3, 6, 9, 12, 15, 18, 21] {
        let [start, goal] = [&transposed, &goal].map(|end| common::wander(end, moves, &mut rng));
        let problem = problem(&start, &goal);
        let solutions = [&with_extras, &without].map(|solver| solver.solve(&problem).unwrap());
        assert_eq!(solutions[0].moves.len(), solutions[1].moves.len(), "{problem:?}");
        nodes = [0, 1].map(|solver| nodes[solver] + solutions[solver].statistics.generated);
    }
    assert!(nodes[0] < nodes[1] / 2, "{nodes:?}");
}

/// A solver whose directory links to the default tables, but has a copy of the one that it returns.
#[cfg(unix)]
fn with_own_extra(directory: &std::path::Path) -> (Solver, PathBuf) {
    let set = TableSet::best(Size::FIFTEEN).unwrap();
    let extra = set.extras(Size::FIFTEEN, 0)[0].pattern().file_name();
    for name in set.patterns(Size::FIFTEEN, 0).iter().map(|pattern| pattern.file_name()) {
        let (shared, own) = (TABLES.join(&name), directory.join(&name));
        match name == extra {
            true => std::fs::write(own, std::fs::read(shared).unwrap()).unwrap(),
            false => std::os::unix::fs::symlink(shared, own).unwrap(),
        }
    }
    let options = Options { table_directory: Some(directory.into()), ..on_disk(1) };
    (Solver::new(options), directory.join(extra))
}

#[cfg(unix)]
#[test]
fn a_change_to_an_extra_table_is_noticed() {
    use std::os::unix::fs::FileExt;

    let directory = tempfile::tempdir().unwrap();
    let (solver, extra) = with_own_extra(directory.path());
    let transposed = Problem::new(board("0x159d26ae37bf48c0"), &Goal::Last).unwrap();
    assert_eq!(solver.solve(&transposed).unwrap().moves.len(), 72);

    let file = std::fs::File::options().write(true).open(&extra).unwrap();
    file.write_all_at(&[0; 64], 1 << 20).unwrap();
    let error = solver.solve(&transposed).unwrap_err().to_string();
    assert!(error.contains(extra.to_str().unwrap()), "{error}");
}

#[cfg(unix)]
#[test]
fn tables_that_are_deleted_before_they_are_needed_are_done_without() {
    let directory = tempfile::tempdir().unwrap();
    let (solver, _) = with_own_extra(directory.path());
    let length = |text| {
        let problem = Problem::new(board(text), &Goal::Last).unwrap();
        solver.solve(&problem).unwrap().moves.len()
    };
    assert_eq!(length("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2"), 52);
    drop(directory);
    // This one wants the extras, and the tables for the reverse problem.
    assert_eq!(length("0x65ed21a9870f43cb"), 70);
}

#[test]
fn the_furthest_boards_need_80_moves_on_any_number_of_threads() {
    let boards =
        BoardReader::new(include_bytes!("../../../benches/boards/80-moves.txt").as_slice(), None);
    for (entry, threads) in boards.zip([1, 2, 7].into_iter().cycle()) {
        let problem = Problem::new(entry.unwrap().board.unwrap(), &Goal::Last).unwrap();
        assert_eq!(Solver::new(on_disk(threads)).solve(&problem).unwrap().moves.len(), 80);
    }
}

#[test]
fn the_transposed_goal_needs_72_moves() {
    let problem =
        Problem::new(board("1 5 9 13/2 6 10 14/3 7 11 15/4 8 12 0"), &Goal::Last).unwrap();
    assert_eq!(Solver::new(on_disk(2)).solve(&problem).unwrap().moves.len(), 72);
}

/// Checks that `start` has `count` optima, each visited once. Returns how many threads found any.
fn threads_that_find_optima(options: Options, start: &str, count: usize) -> usize {
    let problem = Problem::new(board(start), &Goal::Last).unwrap();
    let (mut optima, mut threads) = (HashSet::new(), HashSet::new());
    let visit = |moves: &[Move]| {
        assert!(optima.insert(moves.to_vec()), "{start}: a solution came twice");
        threads.insert(std::thread::current().id());
        // On a busy machine, one thread could otherwise do all the work before its helpers start.
        std::thread::sleep(std::time::Duration::from_millis(5));
    };
    Solver::new(options).visit_optima(&problem, &Limits::default(), visit).unwrap();
    assert_eq!(optima.len(), count, "{start}");
    threads.len()
}

#[test]
fn a_split_search_finds_each_optimum_once() {
    let boards = [
        ("15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2", 2),
        ("11 12 5 7/0 13 15 14/4 3 1 6/10 8 2 9", 16),
    ];
    for (start, count) in boards {
        assert_eq!(threads_that_find_optima(on_disk(1), start, count), 1);
    }
    // Which thread finds an optimum is up to the scheduler, so this repeats until several have.
    let eight_threads = || Options { tables: preset("5-5-5"), ..on_disk(8) };
    let is_shared = (0..50).any(|_| {
        let threads =
            boards.map(|(start, count)| threads_that_find_optima(eight_threads(), start, count));
        threads.iter().any(|&threads| threads > 1)
    });
    assert!(is_shared, "no search was split");
}

#[test]
fn many_boards_at_once_take_the_lengths_that_they_take_alone() {
    let instances = Vec::from_iter(korf100::instances());
    let problems = Vec::from_iter(instances.iter().map(|instance| instance.problem.clone()));
    let limits = Limits { max_length: Some(60), ..Limits::default() };
    for options in [on_disk(1), on_disk(3), Options::default()] {
        for (instance, result) in
            instances.iter().zip(Solver::new(options).solve_many(&problems, &limits))
        {
            match result {
                Ok(solution) => {
                    assert!(solution.is_optimal() && solution.moves.len() == instance.length)
                }
                Err(Error::Stopped { stop: Stop::Length, lower_bound, .. }) => {
                    assert!((61..=instance.length).contains(&(lower_bound as usize)))
                }
                Err(error) => panic!("{error}"),
            }
        }
    }
}

#[test]
fn the_default_tables_serve_the_7_8_preset_too() {
    let solver = Solver::new(Options { tables: preset("7-8"), ..on_disk(1) });
    let mut nodes = 0;
    for instance in korf100::instances() {
        let solution = solver.solve(&instance.problem).unwrap();
        assert_eq!(solution.moves.len(), instance.length);
        nodes += solution.statistics.generated;
    }
    assert_eq!(solver.built_in_memory(), []);
    assert!(nodes > KORF_100_NODES, "the all-moves distances were used");
}
