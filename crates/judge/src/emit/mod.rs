//! Writes the file to submit.

mod cutter;
mod layout;

use std::fmt;

use crate::Judge;
use crate::runtime::{self, UNEXPECTEDLY_UNSOLVABLE};

/// A source size that every supported judge takes.
pub const MAX_SOURCE_BYTES: usize = 32_000;

/// More than any position of the largest board, 4x4, needs.
const ENOUGH_MOVES: u32 = 100;

/// The language of a submission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Rust 1.70 or later, in any edition.
    Rust,
    /// Valid as both C99 and C++98.
    C,
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Language::Rust => "rust",
            Language::C => "c",
        })
    }
}

impl Judge {
    /// A self-contained program that solves the problem.
    pub fn emit(&self, language: Language) -> String {
        let version = env!("CARGO_PKG_VERSION");
        let title = format!("{}, {}. Written by fifteen {version}.", self.id, self.summary);
        match language {
            Language::Rust => self.emit_rust(&title),
            Language::C => self.emit_c(&title),
        }
    }

    fn emit_rust(&self, title: &str) -> String {
        let (solver, sources) = match self.is_small() {
            true => ("CompleteTable::default()".into(), vec![runtime::COMPLETE_TABLE_SOURCE]),
            false => {
                let kernels = [fifteen_solver::kernel::SOURCES, fifteen_pdb::kernel::SOURCES];
                let sources = [&[runtime::LADDER_SOURCE], kernels[0], kernels[1]].concat();
                (format!("Ladder::new(&{:#?})", self.ladder).replace('\n', "\n    "), sources)
            }
        };
        // The debug form of plain data is its literal.
        let main = format!(
            "//! The problem.\n\n\
             const FORMAT: Format = {:#?};\n\n\
             fn main() {{\n    \
                 let mut solver = {solver};\n    \
                 let input = std::io::read_to_string(std::io::stdin()).expect(\"text\");\n    \
                 print!(\"{{}}\", FORMAT.answer(&input, &mut solver));\n\
             }}\n",
            self.format
        );
        let own = [main.as_str(), runtime::FORMAT_SOURCE];
        let modules = [&own[..], &sources, fifteen_puzzle::kernel::SOURCES].concat();
        // The kernels also serve the full solver, so a field or a method can be left unused.
        let head = format!("// {title}\n#![allow(dead_code)]\n");
        let room = MAX_SOURCE_BYTES - head.len();
        head + &cutter::join(&modules, room)
    }

    fn emit_c(&self, title: &str) -> String {
        let format = &self.format;
        let (max_moves, too_long) = format.cap.unwrap_or((ENOUGH_MOVES, ""));
        let goal = format.tiles(format.goal.unwrap_or("0"));
        let goal: Vec<_> = goal.iter().map(u8::to_string).collect();
        let flag = |set: bool| u8::from(set).to_string();
        let text = |text: &str| format!("{text:?}");
        let definitions = [
            ("WIDTH", self.size().width().to_string()),
            ("HEIGHT", self.size().height().to_string()),
            ("READS_GOAL", flag(format.goal.is_none())),
            ("GOAL", format!("{{{}}}", goal.join(", "))),
            ("COUNTED", flag(format.counted)),
            ("NUMBERED", flag(format.numbered)),
            ("SPACED", flag(format.spaced)),
            ("PRINTS_LENGTH", flag(format.prints_length)),
            ("PRINTS_MOVES", flag(format.letters.is_some())),
            ("LETTERS", text(format.letters.unwrap_or("DLRU"))),
            ("UNSOLVABLE_TEXT", text(format.unsolvable.unwrap_or(UNEXPECTEDLY_UNSOLVABLE))),
            ("MAX_MOVES", max_moves.to_string()),
            ("TOO_LONG_TEXT", text(too_long)),
        ];
        let mut problem = String::from("static const Rung LADDER[] = {\n");
        for rung in self.ladder {
            problem += &format!("    {{{:?}, {}, {}}},\n", rung.partition, rung.views, rung.nodes);
        }
        problem += "};\n";
        for (name, value) in definitions {
            problem += &format!("\n#define {name} {value}");
        }
        format!("/* {title} */\n\n")
            + &include_str!("template.c").replace("/* PROBLEM */", &problem)
    }
}
