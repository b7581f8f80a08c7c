//! What is timed.

use fastrand::Rng;
use fifteen_puzzle::Goal;

use super::boards::{Batch, FURTHEST, HARD, TWENTY_FOUR, goal, korf, listed, structured, wander};

pub struct Workload {
    pub name: String,
    pub job: Job,
    pub tables: Tables,
    pub rival: Rival,
}

pub enum Job {
    /// `fifteen solve` with these options, once for each batch.
    Solve { options: String, batches: Vec<Batch> },
    /// The same on one batch: the `count` boards of `among` that cost the most with `--preset 7-8`.
    SolveCostliest { options: &'static str, among: Batch, count: usize },
    /// `fifteen pdb build` with these options, in an empty directory.
    Build(&'static str),
    /// `fifteen` with these arguments.
    Command(&'static str),
}

#[derive(Clone, Copy)]
pub enum Tables {
    None,
    /// Built with these options, and in the page cache.
    Built(&'static str),
    /// The default ones, on disk only.
    Cold,
}

/// Who is timed on the same work, and must agree.
#[derive(Clone, Copy, PartialEq)]
pub enum Rival {
    None,
    Peer,
    /// `fifteen solve` with these options.
    Ours(&'static str),
}

const DEFAULT: Tables = Tables::Built("");
const PORTFOLIO: Tables = Tables::Built("--preset portfolio");
const ONE_THREAD: &str = "--threads 1";

fn solve(name: &str, options: &str, batch: Batch, tables: Tables, rival: Rival) -> Workload {
    Workload {
        name: name.to_owned(),
        job: Job::Solve { options: options.to_owned(), batches: vec![batch] },
        tables,
        rival,
    }
}

fn other(name: &str, job: Job, rival: Rival) -> Workload {
    Workload { name: name.to_owned(), job, tables: DEFAULT, rival }
}

pub fn headline(rng: &mut Rng) -> Vec<Workload> {
    let fifteen = goal(Goal::Last, 4, 4);
    let against_peer = |name, threads: u32, batch| {
        solve(name, &format!("--threads {threads}"), batch, DEFAULT, Rival::Peer)
    };
    let random = Batch::random(&fifteen, 2000, rng);
    let nearly_hard =
        Batch::new(listed(FURTHEST).chain(listed(HARD)).map(|(board, _)| wander(board, 10, rng)));
    let singles = Job::Solve {
        options: String::new(),
        batches: (0..101).map(|_| Batch::random(&fifteen, 1, rng)).collect(),
    };
    let many_random = Batch::random(&fifteen, 300_000, rng);
    let many_structured = Batch::new((0..400).map(|_| structured(&fifteen, rng)));
    let costliest = |name, among, count, tables| Workload {
        tables,
        ..other(name, Job::SolveCostliest { options: ONE_THREAD, among, count }, Rival::Peer)
    };
    vec![
        other("building the tables, 2 threads", Job::Build("--threads 2"), Rival::Peer),
        against_peer("2,000 random boards, 1 thread", 1, random.clone()),
        against_peer("2,000 random boards, 2 threads", 2, random),
        against_peer("Korf's 100, 2 threads", 2, korf(u64::MAX)),
        solve(
            "Korf's 100, no tables on disk, 1 thread",
            ONE_THREAD,
            korf(u64::MAX),
            Tables::None,
            Rival::Peer,
        ),
        other("one random board", singles, Rival::None),
        against_peer("the 17 80-move boards, 1 thread", 1, Batch::published(listed(FURTHEST))),
        against_peer("those and the hard boards after 10 random moves, 1 thread", 1, nearly_hard),
        solve(
            "one hard board, 2 threads against 1",
            "--threads 2",
            Batch::published(listed(HARD).take(1)),
            DEFAULT,
            Rival::Ours(ONE_THREAD),
        ),
        against_peer("21 hard boards, 1 thread", 1, Batch::published(listed(HARD))),
        solve(
            "21 hard boards, `portfolio`, 1 thread",
            ONE_THREAD,
            Batch::published(listed(HARD)),
            PORTFOLIO,
            Rival::Peer,
        ),
        costliest(
            "the 100 costliest of 300,000 random boards, 1 thread",
            many_random,
            100,
            DEFAULT,
        ),
        costliest(
            "the 20 costliest of 400 structured boards, `portfolio`, 1 thread",
            many_structured,
            20,
            PORTFOLIO,
        ),
    ]
}

/// Most are set against the default search, on one thread.
pub fn wide(rng: &mut Rng) -> Vec<Workload> {
    let (fifteen, usual) = (goal(Goal::Last, 4, 4), Rival::Ours(ONE_THREAD));
    let varied = |boards: &str, options: &str, batch: &Batch, tables| {
        solve(
            &format!("{boards}, `{options}`"),
            &format!("{ONE_THREAD} {options}"),
            batch.clone(),
            tables,
            usual,
        )
    };
    let (random, easier, mut all) =
        (Batch::random(&fifteen, 1000, rng), korf(50_000_000), Vec::new());
    for options in [
        "--heuristic max",
        "--algorithm astar",
        "--algorithm plain-ida",
        "--instructions avx2",
        "--instructions portable",
    ] {
        all.push(varied("1,000 random", options, &random, DEFAULT));
    }
    for preset in ["--preset 7-8", "--preset 6-6-3", "--preset 5-5-5"] {
        all.push(Workload {
            rival: Rival::None,
            ..varied("1,000 random", preset, &random, Tables::Built(preset))
        });
    }
    for options in [
        "--heuristic linear-conflict",
        "--heuristic manhattan",
        "--heuristic manhattan --algorithm plain-ida",
    ] {
        all.push(varied("Korf's 49 easiest", options, &easier, DEFAULT));
    }
    let mut alone = |name: &str, options: &str, batch, tables| {
        all.push(solve(name, &format!("{ONE_THREAD} {options}"), batch, tables, Rival::None))
    };
    for (name, to) in [
        ("first", Goal::First),
        ("spiral", Goal::Spiral),
        ("0x123456789abcd0ef", "0x123456789abcd0ef".parse().expect("a board")),
    ] {
        let options = format!("--goal {name}");
        alone(
            &format!("1,000 random, `{options}`"),
            &options,
            Batch::random(&goal(to, 4, 4), 1000, rng),
            DEFAULT,
        );
    }
    alone("1,000 random, cold page cache", "", random, Tables::Cold);
    alone(
        "a million boards 12 moves from the goal",
        "",
        Batch::new((0..1_000_000).map(|_| wander(fifteen.clone(), 12, rng))),
        DEFAULT,
    );
    for (width, height, count) in [(3, 3, 100_000), (4, 3, 1000), (5, 3, 100), (8, 2, 20)] {
        alone(
            &format!("{count} random {width}x{height}, no tables on disk"),
            "",
            Batch::random(&goal(Goal::Last, width, height), count, rng),
            Tables::None,
        );
    }
    alone(
        "one random 16x16, `--quick`",
        "--quick",
        Batch::random(&goal(Goal::Last, 16, 16), 1, rng),
        Tables::None,
    );
    alone(
        "ten 24-puzzles",
        "--goal first",
        Batch::published(listed(TWENTY_FOUR)),
        Tables::Built("--size 5x5"),
    );
    all.extend([
        other("`pdb build --preset portfolio`", Job::Build("--preset portfolio"), Rival::None),
        other("`pdb build --size 5x5`", Job::Build("--size 5x5"), Rival::None),
        other("`pdb verify`", Job::Command("pdb verify"), Rival::None),
        other("archive: `pdb pack`", Job::Command("pdb pack tables.tar.zst"), Rival::None),
        other(
            "archive: `pdb unpack`",
            Job::Command("pdb unpack tables.tar.zst --pdb-dir unpacked"),
            Rival::None,
        ),
    ]);
    all
}
