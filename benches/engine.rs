//! Criterion benchmarks of lookups, the builder's search and the solver's searches.
//! `cargo xtask bench` times whole processes instead.
#![allow(missing_docs)]

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use fifteen_pdb::{Pattern, TableSet, View, Walk};
use fifteen_puzzle::{Goal, Size};
use fifteen_solver::{Algorithm, Heuristic, Limits, Options, Solver, korf100};
use fifteen_store::{Store, build_in_memory};

/// One thread, and the default tables in `pdb-data/`, which are built if they are missing.
fn solver(algorithm: Algorithm, heuristic: Heuristic) -> Solver {
    let directory = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("pdb-data");
    let (set, goal) =
        (TableSet::best(Size::FIFTEEN).unwrap(), Goal::First.board(Size::FIFTEEN).unwrap());
    Store::new(&directory).build(&set, &goal, &|_, _| true).unwrap();
    let threads = Some(NonZeroUsize::MIN);
    Solver::new(Options {
        algorithm,
        heuristic,
        table_directory: Some(directory),
        threads,
        ..Options::default()
    })
}

/// A board's estimate from nothing, which for tables is a walk of lookups down to the goal.
fn lookup(criterion: &mut Criterion) {
    let positions: Vec<_> =
        korf100::instances().map(|instance| instance.problem.position()).collect();
    let problem = korf100::instances().next().unwrap().problem;
    let mut group = criterion.benchmark_group("lookup");
    group.throughput(Throughput::Elements(positions.len() as u64));
    // The first sum is Korf's; the other expected values in this file are pinned from this program.
    for (heuristic, sum) in
        [(Heuristic::Manhattan, 3705), (Heuristic::LinearConflict, 3909), (Heuristic::Pdb, 4701)]
    {
        let estimator =
            solver(Algorithm::Ida, heuristic).estimator(&problem, &Limits::default()).unwrap();
        let estimate_all =
            || positions.iter().map(|position| estimator.estimate(position).unwrap()).sum::<u32>();
        group.bench_function(format!("{heuristic:?}"), |bencher| {
            bencher.iter(|| assert_eq!(estimate_all(), sum))
        });
    }
}

fn breadth_first(criterion: &mut Criterion) {
    let position = korf100::instances().next().unwrap().problem.position();
    let mut group = criterion.benchmark_group("bfs");
    for (tiles, all_moves, distance) in
        [(0x3e, false, 17), (0x7e, false, 20), (0xfe, false, 23), (0xfe, true, 23)]
    {
        let pattern = Pattern { size: Size::FIFTEEN, tiles, blank: 0, all_moves };
        group.throughput(Throughput::Elements(pattern.placements())).bench_function(
            pattern.to_string(),
            |bencher| {
                bencher.iter(|| {
                    let table = build_in_memory(&pattern, &|_, _| true).unwrap();
                    let placement = View::identity(pattern).placement(&position);
                    let distances = Walk::alone(&table, placement, position.blank()).unwrap();
                    assert_eq!(distances.additive, distance);
                })
            },
        );
    }
}

fn search(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search");
    for (algorithm, heuristic, most_korf_nodes) in [
        (Algorithm::Ida, Heuristic::Auto, u64::MAX),
        (Algorithm::Ida, Heuristic::Max, u64::MAX),
        (Algorithm::AStar, Heuristic::Auto, u64::MAX),
        (Algorithm::Ida, Heuristic::LinearConflict, 5_000_000),
        (Algorithm::PlainIda, Heuristic::Manhattan, 5_000_000),
    ] {
        let instances: Vec<_> =
            korf100::instances().filter(|instance| instance.nodes <= most_korf_nodes).collect();
        let solver = solver(algorithm, heuristic);
        let solve = |instance: &korf100::Instance| {
            let solution = solver.solve(&instance.problem).unwrap();
            assert_eq!(solution.moves.len(), instance.length);
            solution.statistics.generated
        };
        let solve_all = || instances.iter().map(solve).sum();
        group.throughput(Throughput::Elements(solve_all()));
        group.bench_function(format!("{algorithm:?}/{heuristic:?}"), |bencher| {
            bencher.iter(solve_all)
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(500)).measurement_time(Duration::from_secs(2));
    targets = lookup, breadth_first, search
}
criterion_main!(benches);
