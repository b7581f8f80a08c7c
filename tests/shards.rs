//! `--shard`, and the built-in sets with their selections.

mod common;

use common::{Run, Sandbox};
use fifteen_solver::korf_felner;
use serde_json::Value;

const GRIDS: &str = "\
# Five grids, of which one has a typo and one is unsolvable.
1 2 3\n4 5 6\n7 0 8\n
1 2 3\n4 4 6\n0 7 8\n
8 6 7\n2 5 4\n3 0 1\n
2 1 3\n4 5 6\n7 8 0\n
1 2 3\n0 5 6\n4 7 8\n";
const TABLE: &str = "\
id,board,goal
a,1 0 2/3 4 5/6 7 8,first
b,1 2 3/4 5 6/0 7 8,last
c,nonsense,last
d,2 8 3/1 6 4/7 0 5,spiral
";
const ONE_LINE: &str = "[[1,2,3,0],[1,2,0,3],[0,2,1,3]]\n";
/// These end a search at its first estimate, with no tables.
const NO_SEARCH: [&str; 4] = ["--heuristic", "manhattan", "--max-length", "0"];

/// The JSON answers, without the figures that differ from run to run.
fn answers(run: &Run) -> Vec<Value> {
    let answer = |line| {
        let mut answer: Value = serde_json::from_str(line).unwrap();
        for figure in ["generated", "expanded", "seconds"] {
            answer[figure].take();
        }
        answer
    };
    run.stdout.lines().map(answer).collect()
}

fn lines(run: &Run) -> Vec<u64> {
    answers(run).iter().map(|answer| answer["line"].as_u64().unwrap()).collect()
}

#[test]
fn the_shards_in_turn_give_the_whole_run() {
    let sandbox = Sandbox::new();
    let many = sandbox.run(&["scramble", "--size", "3x2", "--count", "3000"]).success();
    for (input, entries) in [(GRIDS, 5), (TABLE, 4), (ONE_LINE, 3), (&many, 3000)] {
        let solve = |options: &[&str]| {
            let args = [&["solve", "--format", "json", "--lexicographic"], options].concat();
            sandbox.run_with_input(&args, input)
        };
        let whole = solve(&[]);
        let expected = answers(&whole);
        assert_eq!(expected.len(), entries);
        for count in [1, 2, 3, 7] {
            let shards =
                Vec::from_iter((1..=count).map(|k| solve(&["--shard", &format!("{k}/{count}")])));
            for (offset, shard) in shards.iter().enumerate() {
                assert!(answers(shard).iter().eq(expected.iter().skip(offset).step_by(count)));
            }
            let mut complaints = Vec::from_iter(shards.iter().flat_map(|it| it.stderr.lines()));
            complaints.sort_by_key(|complaint| whole.stderr.find(complaint));
            assert_eq!(complaints, Vec::from_iter(whole.stderr.lines()));
            assert_eq!(shards.iter().map(|shard| shard.code).max(), Some(whole.code));
        }
    }
}

#[test]
fn an_empty_shard_succeeds_but_an_empty_input_does_not() {
    let sandbox = Sandbox::new();
    let solve = ["solve", "--shard", "2/2", "--format", "csv"];
    let output = sandbox.run_with_input(&solve, "1 2/3 0").success();
    assert!(output.starts_with("line,label,") && output.lines().count() == 1, "{output}");
    sandbox.run_with_input(&solve, "").fails(2, "no board");
    assert_eq!(sandbox.run(&["korf100", "7", "--shard", "2/2", "--format", "json"]).success(), "");
}

#[cfg(unix)]
#[test]
fn a_pause_between_a_board_and_its_goal_changes_no_shards_boards() {
    let script = r#"(echo 1 2/0 3; sleep 0.3; echo Goal: 1 2/0 3; echo 1 2/3 0; echo 0 2/1 3) |
        "$FIFTEEN" solve --shard 1/2 --format length"#;
    assert_eq!(Run::of(&mut Sandbox::new().shell(script), "").success(), "0\n2\n");
}

#[test]
fn every_shard_reports_bytes_that_end_the_input() {
    for shard in ["1/3", "2/3", "3/3"] {
        let input = b"1 2/0 3\nd\xe9part 1 2/3 0\n0 2/1 3\n";
        Sandbox::new().run_with_input(&["solve", "--shard", shard], input).fails(2, "UTF-8");
    }
}

#[test]
fn a_bad_shard_or_selection_names_its_fault() {
    for (args, message) in [
        (&["solve", "--shard", "0/4"][..], "K must be from 1 to 4"),
        (&["solve", "--shard", "5/4"], "K must be from 1 to 4"),
        (&["solve", "--shard", "1/0"], "at least 1"),
        (&["solve", "--shard", "3"], "write K/N"),
        (&["korf100", "0"], "no instance 0: they are numbered from 1 to 100"),
        (&["korf-felner", "49-51"], "no instance 51: they are numbered from 1 to 50"),
        (&["korf100", "5-1"], "write 1-5"),
        (&["korf100", "1,x"], "`x` is not a number or a range"),
        (&["korf100", "3-"], "`3-` is not a number or a range"),
        (&["korf100", ""], "no instance is named"),
    ] {
        assert_eq!(Sandbox::new().run(args).fails(2, message).stdout, "");
    }
}

#[test]
fn both_sets_take_a_selection_and_a_shard_of_it() {
    let sandbox = Sandbox::new();
    for (set, last) in [("korf100", 100), ("korf-felner", 50)] {
        let chosen = |args: &[&str]| {
            lines(&sandbox.run(&[&[set, "--format", "json"], args, &NO_SEARCH].concat()))
        };
        assert_eq!(chosen(&[]), Vec::from_iter(1..=last));
        assert_eq!(chosen(&["1-3,38"]), [1, 2, 3, 38]);
        assert_eq!(chosen(&["38,", "2-4", "3"]), [38, 2, 3, 4]);
        assert_eq!(chosen(&["11-15,38", "--shard", "2/2"]), [12, 14, 38]);
        assert_eq!(chosen(&["--shard", "10/10"]), Vec::from_iter((10..=last).step_by(10)));
    }
    let table = sandbox.run(&["korf100", "12,79", "--heuristic", "linear-conflict"]).success();
    assert!(table.ends_with("2 of 2 lengths are the published ones.\n"), "{table}");
}

#[test]
fn the_fifty_have_their_published_figures() {
    assert_eq!(korf_felner::instances().map(|instance| instance.length).sum::<usize>(), 5039);
    for instance in korf_felner::instances() {
        // All solutions of a board have one parity, so this catches many a mistyped board.
        let some_length = instance.problem.quick_solution().len();
        assert!(some_length >= instance.length && some_length % 2 == instance.length % 2);
    }
    let run = Sandbox::new().run(&[&["korf-felner", "50"][..], &NO_SEARCH].concat());
    let table = run.fails(1, "instance 50: ").stdout;
    let row = Vec::from_iter(table.lines().nth(1).unwrap().split_whitespace());
    assert_eq!([row[0], row[1], row[2], row[4]], ["50", "limit", "113", "4,156,099,168,506"]);
}
