//! Time limits, beside builds in memory and slow readers.
//!
//! Whether one board meets its limit is up to the machine. So these tests assert what holds of
//! every answer, and what a sound solver achieves sooner or later but a faulty one never does.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout};
use std::time::{Duration, Instant};

use fifteen_puzzle::{Goal, Problem};
use fifteen_solver::korf100;
use serde_json::Value;

use crate::common::{Run, Sandbox};

/// How long "sooner or later" may be. Only a test that fails takes this long.
const PATIENCE: Duration = Duration::from_secs(600);

const SOLVE: &[&str] = &["solve", "--goal", "first", "--format", "json", "--threads", "2"];
const ONE_MOVE: &str = "1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15";
const EIGHTY_MOVES: &str = "15 10 8 12/11 14 9 13/2 6 5 1/3 7 4 0";
/// Korf's 55th. Its few nodes are searched on one thread, so their count shows the tables in use.
const PROBE: &str = "13 8 14 3/9 1 0 7/15 5 4 10/12 2 6 11";

fn record(line: &str) -> Value {
    serde_json::from_str(line).unwrap()
}

fn probe_nodes_with(preset: &str) -> u64 {
    let run = Sandbox::new().run(&[SOLVE, &[PROBE, "--preset", preset]].concat());
    record(&run.success())["generated"].as_u64().unwrap()
}

/// A `solve` that is kept open, with no tables on disk.
struct LimitedSolve {
    sandbox: Sandbox,
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
    start: Instant,
}

impl LimitedSolve {
    fn start(options: &[&str]) -> LimitedSolve {
        let sandbox = Sandbox::new();
        // Each board that reaches its limit has a message, and they would fill a pipe.
        let messages = File::create(sandbox.path().join("messages")).unwrap();
        let mut child =
            sandbox.command(&[SOLVE, options].concat()).stderr(messages).spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap()).lines();
        LimitedSolve { sandbox, child, answers, start: Instant::now() }
    }

    fn ask(&mut self, boards: &[&str]) -> Vec<Value> {
        assert!(self.start.elapsed() < PATIENCE, "the tables never came");
        writeln!(self.child.stdin.as_mut().unwrap(), "{}", boards.join("\n")).unwrap();
        boards.iter().map(|_| record(&self.answers.next().unwrap().unwrap())).collect()
    }

    /// Checks that each board gets its true length, or a bound that is true and not trivial.
    fn assert_true_answers(&mut self, batch: &[(String, u64)]) {
        let boards = Vec::from_iter(batch.iter().map(|(board, _)| board.as_str()));
        for ((board, length), answer) in batch.iter().zip(self.ask(&boards)) {
            if answer["status"] == "solved" {
                assert!(answer["length"] == *length && answer["optimal"] == true, "{answer}");
                continue;
            }
            let problem = Problem::new(board.parse().unwrap(), &Goal::First).unwrap();
            let manhattan = u64::from(problem.position().manhattan_distance());
            let bound = answer["lower_bound"].as_u64().unwrap();
            let is_real = (manhattan..=*length).contains(&bound);
            assert!(answer["status"] == "limit" && is_real, "{board}: {answer}");
        }
    }

    fn solves_the_probe_within(&mut self, nodes: u64) -> bool {
        let answer = self.ask(&[PROBE]).remove(0);
        answer["status"] == "solved" && answer["generated"].as_u64().unwrap() <= nodes
    }

    /// Ends the input, and returns all that was written to standard error.
    fn finish(mut self) -> String {
        assert!(matches!(self.child.wait().unwrap().code(), Some(0 | 1)));
        fs::read_to_string(self.sandbox.path().join("messages")).unwrap()
    }
}

/// Boards with their lengths.
fn korfs_first(count: usize) -> Vec<(String, u64)> {
    let instances = korf100::instances().take(count);
    instances.map(|korf| (korf.problem.start().to_string(), korf.length as u64)).collect()
}

#[test]
fn an_easy_board_is_answered_before_its_preset_is_built() {
    let args = [SOLVE, &[ONE_MOVE, "--preset", "7-8", "--time-limit", "0.3"]].concat();
    // A build that has ended is mentioned on standard error.
    let is_answered_first = |run: Run| run.stderr.is_empty() && record(&run.stdout)["length"] == 1;
    assert!((0..20).any(|_| is_answered_first(Sandbox::new().run(&args))));
}

#[test]
fn boards_get_real_bounds_while_a_presets_build_outlives_their_limits() {
    let nodes = probe_nodes_with("7-8");
    let hard = [(EIGHTY_MOVES.to_owned(), 80)];
    let mut solve = LimitedSolve::start(&["--preset", "7-8", "--time-limit", "0.3"]);
    solve.assert_true_answers(&hard);
    solve.assert_true_answers(&korfs_first(60));
    while !solve.solves_the_probe_within(nodes) {
        solve.assert_true_answers(&hard);
    }
    assert_eq!(solve.finish().matches("tables were built in memory").count(), 1);
}

#[test]
fn a_large_batch_with_a_short_limit_gets_tables_that_take_longer_to_build() {
    let (nodes, batch) = (probe_nodes_with("6-6-3"), korfs_first(100));
    let mut solve = LimitedSolve::start(&["--time-limit", "20ms"]);
    let mut boards = 0;
    while boards < 1000 || !solve.solves_the_probe_within(nodes) {
        solve.assert_true_answers(&batch);
        boards += batch.len();
    }
    solve.finish();
}

#[cfg(unix)]
#[test]
fn a_reader_that_is_slow_costs_no_board_its_time() {
    let sandbox = Sandbox::new();
    let boards = sandbox.run(&["scramble", "--size", "3x3", "-n3000", "--seed=1"]).success();
    let solves_all = |seconds: u32| {
        let solve = format!(r#""$FIFTEEN" solve --time-limit {seconds} --threads 1 --format json"#);
        // Boards that take turns share the clock, so the wait must be several limits long.
        let script = format!("{solve} | (sleep {}; cat)", 4 * seconds);
        let answers = Run::of(&mut sandbox.shell(&script), &boards).stdout;
        answers.matches(r#""status":"solved""#).count() == 3000
    };
    // A machine that stalls for longer than one limit gets the next.
    assert!([1, 3, 10].into_iter().any(solves_all));
}
