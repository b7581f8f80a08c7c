//! The searches and the audit, against the tuned solver and known figures.

use std::time::Duration;

use fifteen_classroom::{
    Algorithm, Classroom, DeadEnd, Failure, Heuristic, SearchReport, Strategy, draw,
};
use fifteen_puzzle::{Board, Goal, Move, Problem, Size};
use fifteen_solver::{Cancel, Limits, Options, Solver, Stop};

fn problem(board: &str, goal: Goal) -> Problem {
    Problem::new(board.parse().unwrap(), &goal).unwrap()
}

fn search(strategy: Strategy, problem: &Problem) -> SearchReport {
    Classroom::new(Options::default()).search(strategy, problem, &Limits::default()).unwrap()
}

#[test]
fn every_claim_agrees_with_the_tuned_solver() {
    let (classroom, solver) = (Classroom::new(Options::default()), Solver::new(Options::default()));
    let (mut rng, limits) = (fastrand::Rng::with_seed(1), Limits::default());
    for (width, height) in [(2, 2), (3, 2), (2, 3), (3, 3), (4, 2)] {
        for length in [0, 1, 2, 5, 6, 11, 14].into_iter().filter(|&n| n <= 6 || width + height > 4)
        {
            let last = Goal::Last.board(Size::new(width, height).unwrap()).unwrap();
            let goal = Board::random(&last, &mut rng);
            let start = solver.scramble(&goal, length, &mut rng, &limits).unwrap().unwrap();
            let problem = Problem::new(start, &Goal::Board(goal)).unwrap();
            for algorithm in Algorithm::ALL {
                for heuristic in Heuristic::ALL {
                    // The tightest limit, at which a careless depth-first search misses the goal.
                    let depth_limit = length as u32;
                    let strategy = Strategy { depth_limit, ..Strategy::new(algorithm, heuristic) };
                    let report = classroom.search(strategy, &problem, &limits).unwrap();
                    let context = format!("{strategy} on {problem:?}: {report:?}");
                    assert!(report.lower_bound as usize <= length, "{context}");
                    match (algorithm, &report.moves) {
                        (Algorithm::HillClimbing, Err(Failure::Stuck(_))) => continue,
                        (Algorithm::Bfs | Algorithm::AStar | Algorithm::Ida, _) => {
                            assert!(report.is_optimal(), "{context}")
                        }
                        _ => {}
                    }
                    assert!(problem.is_solved_by(&report.moves.expect(&context)), "{context}");
                }
            }
        }
    }
}

#[test]
fn a_better_heuristic_expands_fewer_nodes() {
    for board in ["2 8 3/1 6 4/7 0 5", "2 1 6/4 0 8/7 5 3"] {
        let [manhattan, misplaced, bfs] = [
            Strategy::new(Algorithm::AStar, Heuristic::MANHATTAN),
            Strategy::new(Algorithm::AStar, Heuristic::Misplaced),
            Strategy::new(Algorithm::Bfs, Heuristic::Zero),
        ]
        .map(|strategy| search(strategy, &problem(board, Goal::Spiral)).statistics.expanded);
        assert!(manhattan < misplaced && misplaced < bfs, "{manhattan} {misplaced} {bfs}");
    }
}

#[test]
fn breadth_first_search_solves_the_hardest_8_puzzle() {
    let hardest = problem("8 6 7/2 5 4/3 0 1", Goal::Last);
    let report = search(Strategy::new(Algorithm::Bfs, Heuristic::Zero), &hardest);
    // Of the 181,440 boards, two are 31 moves away.
    assert!((181_438..=181_439).contains(&report.statistics.expanded));
    assert_eq!((report.lower_bound, report.moves.unwrap().len()), (31, 31));
}

#[test]
fn hill_climbing_misses_the_optimum_or_sticks_as_the_seed_decides() {
    let six_moves = problem("1 5 2/4 3 6/7 8 0", Goal::Last);
    let climb = |seed| {
        let usual = Strategy::new(Algorithm::HillClimbing, Heuristic::MANHATTAN);
        search(Strategy { seed, ..usual }, &six_moves).moves.map(|moves| moves.len())
    };
    let climbs = Vec::from_iter((0..20).map(climb));
    assert!(climbs.contains(&Ok(6)));
    assert!(climbs.iter().any(|climb| matches!(climb, Ok(7..))));
    assert!(climbs.iter().any(|climb| matches!(climb, Err(Failure::Stuck(_)))));
    assert_eq!(climbs, Vec::from_iter((0..20).map(climb)));
}

#[test]
fn every_algorithm_stops_at_each_limit() {
    let korf_88 = problem("15 2 12 11/14 13 9 5/1 3 8 7/0 10 6 4", Goal::First);
    let (cancel, none) = (Cancel::default(), Limits::default());
    cancel.cancel();
    let cases = [
        (Stop::Time, Limits { time: Some(Duration::ZERO), ..none }, None),
        (Stop::Cancelled, Limits { cancel: Some(&cancel), ..none }, None),
        (Stop::Memory, none, Some(500)),
    ];
    for (stop, limits, memory_limit) in cases {
        let classroom = Classroom::new(Options { memory_limit, ..Options::default() });
        for algorithm in Algorithm::ALL {
            let strategy = Strategy::new(algorithm, Heuristic::Misplaced);
            let report = classroom.search(strategy, &korf_88, &limits).unwrap();
            assert_eq!(report.moves, Err(Failure::Stopped(stop)), "{strategy}");
            assert!(report.lower_bound <= 65);
        }
    }
}

/// Every 3x2 board, with its distance.
fn every_3x2_problem() -> Vec<(Problem, u32)> {
    let goal = Goal::Last.board(Size::new(3, 2).unwrap()).unwrap();
    let mut boards = vec![(goal, 0)];
    for next in 0..360 {
        let (board, distance) = boards[next].clone();
        for child in Move::ALL.into_iter().filter_map(|step| board.after(&[step]).ok()) {
            if boards.iter().all(|(known, _)| *known != child) {
                boards.push((child, distance + 1));
            }
        }
    }
    let problem = |board| Problem::new(board, &Goal::Last).unwrap();
    boards.into_iter().map(|(board, distance)| (problem(board), distance)).collect()
}

#[test]
fn the_maximum_length_stops_a_search_only_with_proof() {
    let classroom = Classroom::new(Options::default());
    for (problem, distance) in every_3x2_problem() {
        for max_length in distance.saturating_sub(2)..=distance + 2 {
            let limits = Limits { max_length: Some(max_length), ..Limits::default() };
            for algorithm in Algorithm::ALL {
                let strategy = Strategy::new(algorithm, Heuristic::MANHATTAN);
                let report = classroom.search(strategy, &problem, &limits).unwrap();
                let is_right = match &report.moves {
                    Ok(moves) => moves.len() <= max_length as usize,
                    Err(Failure::Stopped(Stop::Length)) => report.lower_bound > max_length,
                    Err(Failure::Stuck(_)) => algorithm == Algorithm::HillClimbing,
                    Err(_) => false,
                };
                assert!(
                    is_right && report.lower_bound <= distance,
                    "{strategy} within {max_length} on {problem:?}: {report:?}"
                );
            }
        }
    }
}

#[test]
fn greedy_search_finds_a_shortest_solution_when_no_other_is_allowed() {
    let (classroom, hardest) =
        (Classroom::new(Options::default()), problem("8 6 7/2 5 4/3 0 1", Goal::Last));
    let strategy = Strategy::new(Algorithm::Greedy, Heuristic::MANHATTAN);
    let limits = Limits { max_length: Some(31), ..Limits::default() };
    assert_eq!(classroom.search(strategy, &hardest, &limits).unwrap().moves.unwrap().len(), 31);
}

#[test]
fn the_maximum_length_ends_a_climb_but_does_not_steer_it() {
    let (classroom, six_moves) =
        (Classroom::new(Options::default()), problem("1 5 2/4 3 6/7 8 0", Goal::Last));
    let strategy =
        Strategy { seed: 5, ..Strategy::new(Algorithm::HillClimbing, Heuristic::MANHATTAN) };
    let climb = |max_length| {
        let limits = Limits { max_length, ..Limits::default() };
        classroom.search(strategy, &six_moves, &limits).unwrap().moves
    };
    assert_eq!(climb(None).unwrap().len(), 38);
    assert_eq!(climb(Some(38)), climb(None));
    assert!(matches!(climb(Some(37)), Err(Failure::Stuck(DeadEnd::OverLength(..37)))));
}

#[test]
fn ida_keeps_only_its_path() {
    let classroom = Classroom::new(Options { memory_limit: Some(10_000), ..Options::default() });
    let strategy = Strategy::new(Algorithm::Ida, Heuristic::MANHATTAN);
    let hardest = problem("8 6 7/2 5 4/3 0 1", Goal::Last);
    let report = classroom.search(strategy, &hardest, &Limits::default()).unwrap();
    assert!(report.is_optimal() && report.statistics.generated > 10_000);
}

#[test]
fn a_trace_shows_the_counts_that_it_reports_and_can_be_cut_anywhere() {
    let (classroom, problem) =
        (Classroom::new(Options::default()), problem("5 4 0/1 3 2", Goal::Last));
    for algorithm in Algorithm::ALL {
        let text = |most_nodes| {
            let strategy = Strategy::new(algorithm, Heuristic::Misplaced);
            let trace =
                classroom.trace(strategy, &problem, &Limits::default(), most_nodes).unwrap();
            let mut text = Vec::new();
            draw::trace_text(&mut text, &trace, None).unwrap();
            draw::trace_svg(&mut Vec::new(), &trace, None).unwrap();
            (String::from_utf8(text).unwrap(), trace.report)
        };
        let (whole, report) = text(5000);
        let count = |part: &str| whole.matches(part).count() as u64;
        let (steps, starts) = (count("\nstep "), count(" g=0 "));
        let lists = whole.lines().filter(|line| line.starts_with("  OPEN"));
        let idle = count("the goal") + count("at the depth limit");
        assert_eq!(steps - idle, report.statistics.expanded, "{whole}");
        assert_eq!(count(" g=") - steps + starts, report.statistics.generated, "{whole}");
        assert_eq!(lists.map(|list| list.matches('(').count()).max(), Some(report.peak_open));
        for most_nodes in 0..report.statistics.generated.min(30) as usize {
            let (cut, _) = text(most_nodes);
            assert!(whole.starts_with(cut.split_once("\ncut: ").unwrap().0), "{cut}");
        }
    }
}

#[test]
fn the_audit_convicts_the_mistakes_alone() {
    let goal = Goal::Last.board(Size::new(3, 3).unwrap()).unwrap();
    let audit = Classroom::new(Options::default()).audit(&goal).unwrap();
    assert_eq!(audit.boards, 181_440);
    for finding in &audit.findings {
        assert_eq!(finding.overestimate.is_some(), finding.is_mistake, "{finding:?}");
        assert_eq!(finding.jump.is_some(), finding.is_mistake, "{finding:?}");
    }
    let finding = |name| audit.findings.iter().find(|finding| finding.name == name).unwrap();
    assert_eq!(finding("linear-conflict").dominates, ["zero", "misplaced", "manhattan"]);
    let per_pair = finding("conflict-per-pair").overestimate.as_ref().unwrap();
    assert_eq!((per_pair.count, per_pair.estimate, per_pair.distance), (7, 28, 26));
    let with_blank = finding("manhattan-with-blank").overestimate.as_ref().unwrap();
    assert_eq!((with_blank.estimate, with_blank.distance), (2, 1));
}
