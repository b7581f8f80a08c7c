//! Times the emitted programs as whole processes, checks every answer, and prints Markdown.

#[path = "../tests/judge/toolchain.rs"]
mod toolchain;

use std::time::Duration;

use fifteen_judge::{Judge, Style};
use fifteen_puzzle::Size;
use fifteen_solver::{Options, Solver};
use toolchain::{CPP_98, Program, RUST_2018, korf100};

/// The least of this many runs counts.
const RUNS: usize = 3;
/// A Manhattan distance this low is at least 16 short of a solution of 40 moves.
const LOW_MANHATTAN: usize = 24;

type Programs = [Program; 2];

fn compile(id: &str) -> (&'static Judge, Programs) {
    let judge = Judge::find(id).unwrap();
    (judge, [RUST_2018, CPP_98].map(|compiler| compiler.compile(judge, Style::Fast)))
}

/// By language, each input's time in increasing order. `verify` sees each index and output.
fn measure(
    programs: &Programs,
    inputs: &[String],
    verify: impl Fn(usize, &str),
) -> [Vec<Duration>; 2] {
    programs.each_ref().map(|program| {
        let time = |(index, input): (usize, &String)| {
            let (outputs, times): (Vec<_>, Vec<_>) =
                (0..RUNS).map(|_| program.run(input, false)).unzip();
            assert!(outputs.iter().all(|output| output == &outputs[0]));
            verify(index, &outputs[0]);
            times.into_iter().min().unwrap()
        };
        let mut times: Vec<_> = inputs.iter().enumerate().map(time).collect();
        times.sort();
        times
    })
}

fn print_row(name: &str, times: &[Vec<Duration>; 2]) {
    print!("| {name} | {} |", times[0].len());
    for times in times {
        let [median, worst] = [times.len() / 2, times.len() - 1].map(|at| times[at].as_secs_f64());
        print!(" {:.1} | {:.1} |", 1e3 * median, 1e3 * worst);
    }
    println!();
}

fn manhattan(board: &str) -> usize {
    let tiles = board.split_whitespace().map(|tile| tile.parse::<usize>().unwrap()).enumerate();
    tiles.filter_map(|(cell, tile)| Some(Size::FIFTEEN.distance(cell, tile.checked_sub(1)?))).sum()
}

/// Boards of 40 to 45 moves with their lengths, from UVa 10181, which makes the same promise.
fn hard_aoj_boards(solver: &Solver) -> Vec<(String, usize)> {
    let uva = Judge::find("uva-10181").unwrap();
    let mut boards = Vec::new();
    for input in (0..4).map(|seed| uva.generate(seed, solver).unwrap()) {
        let (rows, output) =
            (input.lines().skip(1).collect::<Vec<_>>(), uva.run(&input, solver).unwrap());
        let lengths = output.lines().map(str::len);
        boards.extend(rows.chunks(4).map(|rows| rows.join("\n")).zip(lengths));
    }
    boards.retain(|(_, length)| (40..=45).contains(length));
    boards
}

fn main() {
    let solver = Solver::new(Options::default());
    println!(
        "| workload | inputs | Rust median, ms | Rust worst, ms | C median, ms | C worst, ms |"
    );
    println!("|---|--:|--:|--:|--:|--:|");

    let (all, (_, programs)) = (hard_aoj_boards(&solver), compile("aoj-alds1-13-c"));
    let low = all.iter().filter(|(board, _)| manhattan(board) <= LOW_MANHATTAN).cloned().collect();
    for (name, boards) in [
        ("`aoj-alds1-13-c`, 40-45 moves".to_owned(), all),
        (format!("of those, Manhattan distance at most {LOW_MANHATTAN}"), low),
    ] {
        let (inputs, lengths): (Vec<_>, Vec<_>) = boards.into_iter().unzip();
        let verify =
            |index: usize, output: &str| assert_eq!(output, format!("{}\n", lengths[index]));
        print_row(&name, &measure(&programs, &inputs, verify));
    }

    let ((uva, programs), (input, optima)) = (compile("uva-10181"), korf100());
    let times = measure(&programs, std::slice::from_ref(&input), |_, output| {
        assert_eq!(output.lines().map(str::len).collect::<Vec<_>>(), optima);
        uva.check(&input, output, &solver).unwrap();
    });
    print_row("`uva-10181`, Korf's 100", &times);

    for (judge, programs) in Judge::all().iter().map(|judge| compile(judge.id)) {
        let seeds = if judge.max_cases == 1 { 40 } else { 3 };
        let inputs: Vec<_> =
            (0..seeds).map(|seed| judge.generate(seed, &solver).unwrap()).collect();
        let times = measure(&programs, &inputs, |index, output| {
            judge.check(&inputs[index], output, &solver).unwrap();
        });
        print_row(&format!("`{}`, largest inputs", judge.id), &times);
    }
}
