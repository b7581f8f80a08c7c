//! The textbook's searches, traces and pictures, through the real binary.

mod common;

use std::fs;
use std::path::Path;

use common::{Run, Sandbox};
use serde_json::Value;

const LECTURE: &str = "2 8 3/1 6 4/7 0 5";
const LOCAL_MINIMUM: &str = "1 5 2/4 3 6/7 8 0";
/// Korf's instance 88, for the blank-first goal.
const HARD: &str = "15 2 12 11/14 13 9 5/1 3 8 7/0 10 6 4";

fn run_in(sandbox: &Sandbox, command: &str, input: &str) -> Run {
    let words = shlex::split(command).unwrap();
    sandbox.run_with_input(&Vec::from_iter(words.iter().map(String::as_str)), input)
}

fn run(command: &str, input: &str) -> Run {
    run_in(&Sandbox::new(), command, input)
}

fn json(options: &str, board: &str) -> Value {
    serde_json::from_str(&run(&format!("solve --format json {options}"), board).stdout).unwrap()
}

/// The words of a table's line that starts with `name`.
fn row<'a>(table: &'a str, name: &str) -> Vec<&'a str> {
    let rest = table.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
    rest.unwrap_or_else(|| panic!("no {name} in {table}")).split_whitespace().collect()
}

#[test]
fn estimates_are_the_known_ones() {
    let cases = [
        (LECTURE, "spiral", "misplaced", "4"),
        (LECTURE, "spiral", "manhattan", "5"),
        (LECTURE, "spiral", "distance", "5"),
        ("2 8 3/1 0 4/7 6 5", "spiral", "distance", "4"),
        (LOCAL_MINIMUM, "last", "manhattan", "4"),
        (LOCAL_MINIMUM, "last", "distance", "6"),
        ("7 8 0/6 5 4/1 2 3", "last", "distance", "26"),
    ];
    for (board, goal, name, value) in cases {
        let table = run(&format!("estimate --goal {goal}"), board).success();
        assert_eq!(row(&table, name), [value], "{name} of {board}");
    }
    let table = run("estimate", "1 2 3/4 5 6/7 0 8").success();
    assert!(table.lines().skip(1).all(|line| line.ends_with(" 1")), "{table}");
}

#[test]
fn solve_says_optimal_only_when_it_is_proven() {
    for options in
        ["--algorithm bfs", "--heuristic misplaced", "--algorithm astar --heuristic zero"]
    {
        let answer = json(options, LOCAL_MINIMUM);
        assert!(answer["length"] == 6 && answer["optimal"] == true, "{options}: {answer}");
    }
    for options in ["--algorithm greedy", "--algorithm hill-climbing", "--algorithm dfs"] {
        let answer = json(options, LOCAL_MINIMUM);
        assert!(answer["status"] == "solved" && answer["optimal"] == false, "{options}: {answer}");
    }
}

#[test]
fn a_dead_end_is_a_limit_that_names_its_cause() {
    let cases = [
        ("--algorithm hill-climbing --seed 4", "hill climbing is stuck"),
        ("--algorithm dfs --depth-limit 5", "depth limit of 5; every solution has at least 6"),
        ("--algorithm dfs --max-length 5", "maximum length"),
        ("--algorithm greedy --max-length 5", "maximum length; every solution has at least 6"),
        ("--algorithm hill-climbing --seed 5 --max-length 20", "would pass the maximum length"),
    ];
    for (options, message) in cases {
        let run = run(&format!("solve --format length {options}"), LOCAL_MINIMUM);
        assert_eq!(run.fails(1, message).stdout, "limit\n");
    }
}

#[test]
fn hopeless_searches_stop_at_their_limits() {
    run("solve --goal first --algorithm bfs --memory-limit 1MB", HARD).fails(1, "--algorithm ida");
    run("solve --goal first --heuristic zero --time-limit 20ms", HARD).fails(1, "time limit");
    let options = "--algorithm bfs,greedy --heuristic manhattan --memory-limit 9MB --time-limit 1h";
    let table = run(&format!("compare --goal first {options}"), HARD).success();
    assert_eq!(row(&table, "bfs")[..4], ["-", "-", "memory", "limit"]);
    assert_eq!(row(&table, "greedy")[2..4], ["not", "proven"]);
}

#[test]
fn a_board_too_large_for_tables_still_has_the_other_heuristics() {
    let board = run("scramble --size 6x6 --length 4 --seed 1", "").success();
    let table = run("estimate", &board).success();
    assert_eq!((row(&table, "pdb"), row(&table, "distance")), (vec!["no", "tables"], vec!["4"]));
    let table = run("compare --algorithm astar --heuristic pdb,misplaced", &board).success();
    assert!(table.contains("no tables") && table.contains("4  optimal"), "{table}");
}

#[test]
fn combinations_that_make_no_sense_are_refused() {
    let cases = [
        ("solve --algorithm bfs --heuristic manhattan", "bfs uses no heuristic"),
        ("trace --algorithm dfs --heuristic misplaced", "dfs uses no heuristic"),
        ("solve --algorithm greedy --count", "choose their own search"),
        ("solve --heuristic misplaced --weight 2", "choose their own search"),
        ("solve --seed 1", "--seed is for"),
        ("compare --algorithm bfs --depth-limit 4", "--depth-limit is for"),
        ("solve --show --format json", "leave out --format"),
        ("solve --heuristic conflict-per-pair", "invalid value"),
        ("trace --heuristic manhattan-with-blank", "invalid value"),
        ("korf100 --algorithm greedy", "need ida, astar or plain-ida"),
        ("audit --size 4x4", "up to 10 cells"),
        ("solve --svg missing/out.svg", "cannot write missing/out.svg"),
    ];
    for (command, message) in cases {
        run(command, LOCAL_MINIMUM).fails(2, message);
    }
    run("solve --svg out.svg", &format!("{LOCAL_MINIMUM}\n").repeat(2)).fails(2, "takes one board");
}

#[test]
fn each_command_takes_a_board_as_solve_does() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path().join("board"), "1 2 3 4 0 5").unwrap();
    for (command, answer) in
        [("estimate", "distance           1"), ("trace", "length 1,"), ("compare", "1  optimal")]
    {
        for (source, input) in [("'1 2 3 4 0 5'", ""), ("--input board", ""), ("", "1 2 3 4 0 5")] {
            let output = run_in(&sandbox, &format!("{command} --size 3x2 {source}"), input);
            assert!(output.success().contains(answer), "{command} {source}");
        }
        run(command, LECTURE).fails(1, "--goal spiral");
        assert!(run(&format!("{command} --help"), "").success().contains("Example"));
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let on_a_board = ["estimate", "trace", "compare"].map(|command| vec![command, LOCAL_MINIMUM]);
    let others = [vec!["audit", "--size", "3x2"], vec!["solve", "--show", LOCAL_MINIMUM]];
    for args in on_a_board.iter().chain(&others) {
        let (sandbox, (_, closed)) = (Sandbox::new(), std::io::pipe().unwrap());
        let run = Run::of(sandbox.command(args).stdout(closed), "");
        assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""), "{args:?}");
    }
}

#[test]
fn animation_off_a_terminal_prints_the_boards() {
    let output = run("solve --animate", "1 2/0 3").success();
    assert!(
        output.ends_with("\nstart        1: 3 left\n1 2          1 2\n. 3          3 .\n\n"),
        "{output}"
    );
}

#[test]
fn labels_stay_text_in_pictures() {
    let (sandbox, input) = (Sandbox::new(), format!(r#""<b>&lt; \N ""q""",{LOCAL_MINIMUM}"#));
    run_in(&sandbox, "solve --svg out.svg", &input).success();
    let animation = fs::read_to_string(sandbox.path().join("out.svg")).unwrap();
    for picture in [animation, run("trace --format svg", &input).success()] {
        let document = roxmltree::Document::parse(&picture).unwrap();
        let texts = document.descendants().filter(|node| node.has_tag_name("text"));
        let mut texts = texts.filter_map(|node| node.text());
        assert!(texts.any(|text| text.starts_with(r#"<b>&lt; \N "q": "#)), "{picture}");
    }
    let dot = run("trace --format dot", &input).success();
    assert!(dot.contains(r#"label="<b>&amp;lt; \\N \"q\": astar"#), "{dot}");
}

#[test]
fn every_format_cuts_a_large_tree_and_says_so() {
    for format in ["text", "dot", "svg"] {
        let command =
            format!("trace --goal spiral --algorithm bfs --max-nodes 8 --format {format}");
        let output = run(&command, LECTURE).success();
        assert!(output.contains("cut: these are the first 6 of 98 nodes"), "{output}");
        assert!(output.contains("n5") && !output.contains("n6"), "{output}");
    }
}

#[test]
fn the_pictures_of_the_docs_are_current() {
    let (sandbox, docs) = (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("docs"));
    let solve = "solve '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2' --lexicographic --svg solution.svg";
    let trace = format!("trace '{LECTURE}' --goal spiral --format svg");
    run_in(&sandbox, solve, "").success();
    let pictures = [
        ("solution.svg", solve, fs::read_to_string(sandbox.path().join("solution.svg")).unwrap()),
        ("tree.svg", &trace, run(&trace, "").success()),
    ];
    for (name, command, fresh) in pictures {
        let kept = fs::read_to_string(docs.join("images").join(name)).unwrap();
        assert!(kept.lines().eq(fresh.lines()), "remake docs/images/{name}: fifteen {command}");
    }
}
