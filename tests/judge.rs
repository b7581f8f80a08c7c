//! `fifteen judge`, as a user runs it. The judge crate's own tests compile the emitted programs.

mod common;

use std::fs;

use common::Sandbox;
use fifteen_judge::{Answer, Judge, Language, Style};
use fifteen_puzzle::Board;

/// The exit status, standard output and standard error, from a directory with no sources in it.
fn judge(arguments: &[&str], input: &str) -> (i32, String, String) {
    let run = Sandbox::new().run_with_input(&[&["judge"], arguments].concat(), input);
    (run.code.unwrap(), run.stdout, run.stderr)
}

#[test]
fn lists_every_problem() {
    let (status, list, _) = judge(&["list"], "");
    assert_eq!((status, list.lines().count()), (0, 1 + 13));
    assert!(list.contains("uva-10181       4x4   c         many boards"), "{list}");
}

#[test]
fn emits_the_language_that_the_judge_takes() {
    let source = |id, language| Judge::find(id).unwrap().emit(language, Style::Fast).unwrap();
    let aoj = "aoj-alds1-13-c";
    assert_eq!(judge(&["emit", aoj], ""), (0, source(aoj, Language::Rust), String::new()));
    assert_eq!(judge(&["emit", aoj, "--lang", "c"], "").1, source(aoj, Language::C));

    let (_, program, notes) = judge(&["emit", "uva-10181"], "");
    assert_eq!(program, source("uva-10181", Language::C));
    assert!(notes.contains("unconfirmed: a solved board gets an empty line"));
    let (_, program, notes) = judge(&["emit", "poj-1077", "--lang", "rust"], "");
    assert_eq!(program, source("poj-1077", Language::Rust));
    assert!(notes.contains("takes no Rust"));
}

#[test]
fn emits_plain_and_custom_programs() {
    let plain = Judge::find("aoj-alds1-13-c").unwrap().emit(Language::C, Style::Plain).unwrap();
    assert_eq!(judge(&["emit", "ALDS1_13_C", "--plain", "--lang", "cpp"], "").1, plain);

    let goal: Board = "0 1 2/3 4 5".parse().unwrap();
    let custom = Judge::custom(goal, Answer::Moves).emit(Language::Rust, Style::Fast).unwrap();
    for shape in [&["--size", "3x2", "--goal", "first"][..], &["--goal", "0 1 2/3 4 5"]] {
        assert_eq!(
            judge(&[&["emit", "custom", "--answer", "moves"], shape].concat(), "").1,
            custom
        );
    }
}

#[test]
fn writes_a_file_in_the_language_of_its_name() {
    let sandbox = Sandbox::new();
    for (name, language) in
        [("a.cpp", Language::C), ("a.rs", Language::Rust), ("a", Language::Rust)]
    {
        assert_eq!(sandbox.run(&["judge", "emit", "1139", "--output", name]).success(), "");
        let expected = Judge::find("lightoj-1139").unwrap().emit(language, Style::Fast).unwrap();
        assert_eq!(fs::read_to_string(sandbox.path().join(name)).unwrap(), expected);
    }
}

#[test]
fn reads_text_by_its_byte_order_mark() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.into(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let sandbox = Sandbox::new();
    for encode in encodings {
        let input = encode("\u{feff}1 0 3\r\n4 2 5\r\n7 8 6\r\n");
        assert_eq!(sandbox.run_with_input(&["judge", "run", "1525"], &input).success(), "3\n");
        fs::write(sandbox.path().join("input"), input).unwrap();
        let check = ["judge", "check", "1525", "input", "-"];
        let verdict = sandbox.run_with_input(&check, encode("\u{feff}3\r\n")).success();
        assert_eq!(verdict, "accepted: 1 case\n");
    }
}

#[test]
fn refuses_other_encodings() {
    let latin_1 = &b"103425786\xa0"[..];
    let unmarked_utf_16 = b"1\x000\x003\x00";
    let utf_32 = b"\xff\xfe\x00\x001\x00\x00\x00";
    let damaged = b"\xef\xbb\xbf103425786\xa0";
    for input in [latin_1, unmarked_utf_16, utf_32, damaged] {
        Sandbox::new().run_with_input(&["judge", "run", "1525"], input).fails(2, "not UTF-8");
    }
}

#[test]
fn generates_runs_and_checks() {
    let directory = tempfile::tempdir().unwrap();
    let save = |name: &str, text: &str| {
        let path = directory.path().join(name);
        fs::write(&path, text).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let input = judge(&["gen", "lightoj-1139", "--seed", "5"], "").1;
    assert_eq!(input, judge(&["gen", "lightoj-1139", "--seed", "5"], "").1);
    assert_ne!(input, judge(&["gen", "lightoj-1139", "--seed", "6"], "").1);
    let output = judge(&["run", "lightoj-1139"], &input).1;
    let (input, saved) = (save("input", &input), save("output", &output));

    let accepted = (0, "accepted: 1,000 cases\n".to_owned(), String::new());
    assert_eq!(judge(&["check", "lightoj-1139", &input, &saved], ""), accepted);
    let wrong = output.replace("Case 7: ", "Case 7: 1");
    let (status, verdict, _) = judge(&["check", "lightoj-1139", &input, "-"], &wrong);
    assert_eq!(status, 1);
    assert!(verdict.starts_with("rejected: case 7: "), "{verdict}");

    let (status, _, error) = judge(&["check", "lightoj-1139", &saved, &input], "");
    assert_eq!(status, 2);
    assert!(error.contains("output: the input must start with the number of cases"), "{error}");
}

#[test]
fn names_the_cause_of_bad_usage() {
    for (arguments, input, cause) in [
        (&["emit", "uva-1"][..], "", "choose one of aoj-alds1-13-c, uva-10181"),
        (&["emit", "uva-652", "--lang", "java"], "", "possible values: rust, c, cpp"),
        (&["emit", "custom", "--size", "5x5"], "", "--plain gives one"),
        (&["emit", "custom", "--size", "4x4", "--goal", "1 2/3 0"], "", "--goal"),
        (&["emit", "10181", "--goal", "first"], "", "they are for custom"),
        (&["emit", "10181", "--output", "no/main.c"], "", "cannot write no/main.c"),
        (&["run", "boj-1525"], "1 2 3 4 5 6 7 7 0", "case 1: 7 is repeated and 8 is missing"),
        (&["check", "boj-1525", "no-such-file", "-"], "", "cannot read no-such-file"),
    ] {
        let (status, output, error) = judge(arguments, input);
        assert_eq!((status, &*output), (2, ""));
        assert!(error.contains(cause), "{error}");
    }
}
