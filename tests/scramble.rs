//! `fifteen scramble`, whose seeds people publish in place of boards.

mod common;

use common::Sandbox;

/// In place of the default limit, which a slow machine could reach.
const NO_HURRY: &[&str] = &["--time-limit", "24h"];

#[test]
fn a_seed_gives_the_boards_that_it_always_has() {
    let scramble =
        |args: &[&str]| Sandbox::new().run(&[&["scramble", "-n2"], args].concat()).success();
    assert_eq!(
        scramble(&["--seed", "7"]),
        "12 1 8 15/5 3 7 9/13 6 14 10/11 4 2 0\n6 12 11 1/9 13 2 8/15 5 4 10/3 7 0 14\n"
    );
    assert_eq!(scramble(&["--seed", "1", "--size", "3x2"]), "4 3 2/1 5 0\n1 2 5/3 4 0\n");
}

#[test]
fn a_seed_and_a_length_give_the_same_boards_with_any_tables_and_threads() {
    let sandbox = Sandbox::new();
    let scramble = |threads| {
        let args = ["scramble", "--length", "50", "--seed", "1", "-n12", "--threads", threads];
        sandbox.run(&[&args[..], NO_HURRY].concat()).success()
    };
    let boards = scramble("1");
    assert!(
        boards.starts_with("6 8 3 7/10 5 4 2/0 12 9 14/15 1 13 11\n5 15 3 2/7 11 14 10/"),
        "{boards}"
    );
    for preset in ["5-5-5", "6-6-3"] {
        sandbox.run(&["pdb", "build", "--preset", preset]).success();
        assert_eq!(scramble("3"), boards);
    }
    let lengths = sandbox.run_with_input(&["solve", "--format", "length"], boards).success();
    assert_eq!(lengths, "50\n".repeat(12));
}

#[test]
fn running_out_of_time_is_told_from_running_out_of_boards() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&["scramble", "--length", "78", "--time-limit", "10ms"])
        .fails(1, "ran out of time");
    sandbox.run(&["scramble", "--length", "81"]).fails(2, "few or none");
    let beyond_3x2 = ["scramble", "--length", "22", "--size", "3x2"];
    sandbox.run(&[&beyond_3x2[..], NO_HURRY].concat()).fails(2, "few or none");
}
