//! `fifteen audit`

use std::io::{self, Write};

use anyhow::Result;
use fifteen_classroom::{Classroom, Finding, Jump, Overestimate};
use fifteen_puzzle::Size;
use fifteen_solver::Options;

use crate::args::{Machine, Shape, TableChoice};
use crate::exit::Exit;
use crate::wording::counted;

const EXAMPLES: &str = "\
Examples:
  fifteen audit                            every 8-puzzle
  fifteen audit --size 4x2 --goal first";

/// Check the heuristics, and two common mistakes, on every board of a small puzzle
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("size", |size| size.help("Width x height, of up to 10 cells [default: 3x3]")))]
pub struct Args {
    #[command(flatten)]
    shape: Shape,
    #[command(flatten)]
    tables: TableChoice,
    #[command(flatten)]
    machine: Machine,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let goal = self.shape.goal_board_or(Size::new(3, 3)?)?;
        let options = Options { tables: self.tables.set(&goal)?, ..self.machine.options() };
        let (audit, mut out) = (Classroom::new(options).audit(&goal)?, io::stdout().lock());
        let (boards, mean) = (counted(audit.boards as u64, "board"), audit.mean_distance);
        writeln!(out, "{boards} can reach {goal}, in {mean:.2} moves on average\n")?;
        row(&mut out, ["heuristic", "mean", "admissible", "consistent", "dominates"])?;
        for finding in &audit.findings {
            let answer = |holds| if holds { "yes" } else { "no" };
            let (admissible, consistent) =
                (answer(finding.overestimate.is_none()), answer(finding.jump.is_none()));
            let note = match finding.is_mistake {
                true => "(a mistake, never used for solving)".to_owned(),
                false => finding.dominates.join(", "),
            };
            let mean = format!("{:.2}", finding.mean);
            row(&mut out, [finding.name, &mean, admissible, consistent, &note])?;
        }
        for finding in &audit.findings {
            counterexamples(&mut out, finding)?;
        }
        let is_sound = |finding: &Finding| finding.is_mistake || finding.overestimate.is_none();
        Ok(if audit.findings.iter().all(is_sound) { Exit::Success } else { Exit::Unsolved })
    }
}

fn row(out: &mut impl Write, cells: [&str; 5]) -> io::Result<()> {
    let [name, mean, admissible, consistent, note] = cells;
    let line = format!("{name:<20}  {mean:>5}  {admissible:<10}  {consistent:<10}  {note}");
    writeln!(out, "{}", line.trim_end())
}

fn counterexamples(out: &mut impl Write, finding: &Finding) -> io::Result<()> {
    if finding.overestimate.is_some() || finding.jump.is_some() {
        writeln!(out, "\n{}", finding.name)?;
    }
    if let Some(Overestimate { board, estimate, distance, count }) = &finding.overestimate {
        let boards = counted(*count as u64, "board");
        writeln!(out, "  too high on {boards}: {board} has h={estimate} and distance {distance}")?;
    }
    if let Some(Jump { boards: [from, to], estimates: [before, after] }) = &finding.jump {
        writeln!(out, "  jumps in one move: {from} has h={before} and {to} has h={after}")?;
    }
    Ok(())
}
