//! `fifteen judge`, as a user runs it. The judge crate's own tests compile the emitted programs.

mod common;

use std::fs;

use common::Sandbox;
use fifteen_judge::{Judge, Language};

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
    let source = |id, language| Judge::find(id).unwrap().emit(language);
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
        (&["emit", "uva-652", "--lang", "java"], "", "possible values: rust, c"),
        (&["run", "boj-1525"], "1 2 3 4 5 6 7 7 0", "case 1: 7 is repeated and 8 is missing"),
        (&["check", "boj-1525", "no-such-file", "-"], "", "cannot read no-such-file"),
    ] {
        let (status, output, error) = judge(arguments, input);
        assert_eq!((status, &*output), (2, ""));
        assert!(error.contains(cause), "{error}");
    }
}
