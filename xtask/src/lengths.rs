//! `cargo xtask bench-lengths`: how `--best-within` trades time for moves.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tempfile::TempDir;

use crate::workspace::Fifteen;

const SIZES: [&str; 5] = ["5x5", "6x6", "7x7", "10x10", "16x16"];
const COLOURS: [&str; 5] = ["#3b78c4", "#d1701c", "#2e8b57", "#b03a68", "#6a51a3"];
const MILLISECONDS: [u32; 5] = [30, 100, 300, 1000, 3000];

/// Print the mean length that --best-within gives on random boards, on one thread with no tables
#[derive(clap::Args)]
pub struct Args {
    /// The boards of each size
    #[arg(long, default_value_t = 10, value_parser = clap::value_parser!(u32).range(1..))]
    boards: u32,
    /// Which boards
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Draw the lengths as an SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

/// The mean lengths for one size.
struct Curve {
    quick: f64,
    by_time: Vec<f64>,
}

impl Args {
    pub fn run(&self) -> Result<()> {
        let (fifteen, no_tables) = (Fifteen::build()?, TempDir::new()?);
        let output = |arguments: &str| -> Result<String> {
            let mut command = fifteen.command(&[]);
            command.args(arguments.split(' ')).env("FIFTEEN_PDB_DIR", no_tables.path());
            let output = command.current_dir(no_tables.path()).output()?;
            ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
            Ok(String::from_utf8(output.stdout)?)
        };
        let times = MILLISECONDS.map(|time| format!(" {} |", label(time))).concat();
        println!("| boards | `--quick` |{times}\n|---|{}", "--:|".repeat(1 + MILLISECONDS.len()));

        let (mut curves, mut worst_overrun) = (Vec::new(), 0.0_f64);
        for size in SIZES {
            let boards = output(&format!(
                "scramble --size {size} --count {} --seed {}",
                self.boards, self.seed
            ))?;
            fs::write(no_tables.path().join("boards.txt"), boards)?;
            let solve = |search: &str| {
                output(&format!("solve --input boards.txt --threads 1 --format json {search}"))
            };
            let mut curve =
                Curve { quick: mean(&field(&solve("--quick")?, "length")?), by_time: Vec::new() };
            for time in MILLISECONDS {
                let answers = solve(&format!("--best-within {time}ms"))?;
                curve.by_time.push(mean(&field(&answers, "length")?));
                let longest = field(&answers, "seconds")?.into_iter().fold(0.0, f64::max);
                worst_overrun = worst_overrun.max(1000.0 * longest / f64::from(time) - 1.0);
            }
            let lengths = curve.by_time.iter().map(|length| format!(" {length:.1} |"));
            println!("| {size} | {:.1} |{}", curve.quick, String::from_iter(lengths));
            curves.push(curve);
        }
        println!("\nThe furthest that a board ran over its time: {:.1}%.", 100.0 * worst_overrun);
        if let Some(path) = &self.chart {
            fs::write(path, chart(&curves)?)?;
        }
        Ok(())
    }
}

/// One number from each answer.
fn field(answers: &str, name: &str) -> Result<Vec<f64>> {
    let number =
        |line| serde_json::from_str::<Value>(line)?[name].as_f64().context("it is missing");
    answers.lines().map(number).collect()
}

fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

fn label(milliseconds: u32) -> String {
    if milliseconds < 1000 {
        format!("{milliseconds} ms")
    } else {
        format!("{} s", milliseconds / 1000)
    }
}

/// A line for each size. It has its own background, to read on light and dark pages.
fn chart(curves: &[Curve]) -> Result<String> {
    let x = |time: u32| 70.0 + 280.0 * (f64::from(time) / f64::from(MILLISECONDS[0])).log10();
    let y = |percent: f64| 50.0 + 6.0 * (100.0 - percent);
    let mut svg = String::from(
        "<svg xmlns='http://www.w3.org/2000/svg' width='720' height='390' font-family='sans-serif' font-size='13' fill='#222'>\n\
         <rect width='720' height='390' rx='8' fill='#fff'/>\n\
         <text x='16' y='26' font-weight='bold'>Mean length with --best-within on one thread, as a share of that with --quick</text>\n",
    );
    for percent in (50..=100).step_by(10) {
        let y = y(f64::from(percent));
        writeln!(svg, "<path d='M70 {y}H630' stroke='#ddd'/>")?;
        writeln!(svg, "<text x='60' y='{}' text-anchor='end'>{percent}%</text>", y + 4.0)?;
    }
    for time in MILLISECONDS {
        writeln!(
            svg,
            "<text x='{:.0}' y='372' text-anchor='middle'>{}</text>",
            x(time),
            label(time)
        )?;
    }
    for (index, (curve, (size, colour))) in curves.iter().zip(SIZES.iter().zip(COLOURS)).enumerate()
    {
        let point =
            |(&time, length)| format!("{:.0},{:.1} ", x(time), y(100.0 * length / curve.quick));
        let points = String::from_iter(MILLISECONDS.iter().zip(&curve.by_time).map(point));
        writeln!(
            svg,
            "<polyline points='{points}' fill='none' stroke='{colour}' stroke-width='2.5'/>"
        )?;
        writeln!(
            svg,
            "<text x='650' y='{}' fill='{colour}' font-weight='bold'>{size}</text>",
            60 + 22 * index
        )?;
    }
    Ok(svg + "</svg>\n")
}
