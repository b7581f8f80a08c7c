//! Writes the file to submit: one of the sources in `programs/`, with a problem's settings.

mod settings;
mod stages;

use fifteen_puzzle::Size;

use crate::judge::{Judge, Language};

/// The most cells that `programs/perimeter.*` takes.
const PERIMETER_CELLS: usize = 9;
/// The most cells that `programs/pattern_databases.*` takes.
const PATTERN_DATABASE_CELLS: usize = 16;

/// What a program is for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// To pass: the fastest program for the problem's size.
    #[default]
    Fast,
    /// To learn from: IDA* with Manhattan distance and linear conflict.
    Plain,
}

/// A size for which there is no [`Style::Fast`] program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a {0} board has over {PATTERN_DATABASE_CELLS} cells: no program within a judge's time and \
     memory solves every such board optimally"
)]
pub struct BoardTooLarge(Size);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Program {
    Plain,
    Perimeter,
    PatternDatabases,
}

impl Program {
    fn choose(size: Size, style: Style) -> Result<Program, BoardTooLarge> {
        match style {
            Style::Plain => Ok(Program::Plain),
            Style::Fast if size.cells() <= PERIMETER_CELLS => Ok(Program::Perimeter),
            Style::Fast if size.cells() <= PATTERN_DATABASE_CELLS => Ok(Program::PatternDatabases),
            Style::Fast => Err(BoardTooLarge(size)),
        }
    }

    fn source(self, language: Language) -> &'static str {
        let (rust, c) = match self {
            Program::Plain => {
                (include_str!("../../programs/plain.rs"), include_str!("../../programs/plain.c"))
            }
            Program::Perimeter => (
                include_str!("../../programs/perimeter.rs"),
                include_str!("../../programs/perimeter.c"),
            ),
            Program::PatternDatabases => (
                include_str!("../../programs/pattern_databases.rs"),
                include_str!("../../programs/pattern_databases.c"),
            ),
        };
        if language == Language::Rust { rust } else { c }
    }
}

impl Judge {
    /// A self-contained program that solves the problem. This uses no files and no threads.
    pub fn emit(&self, language: Language, style: Style) -> Result<String, BoardTooLarge> {
        let program = Program::choose(self.size(), style)?;
        let stages = (program == Program::PatternDatabases).then(|| stages::for_problem(self));
        let settings = settings::write(self, stages.as_deref(), language);

        let lines: Vec<_> = program.source(language).lines().collect();
        let find = |marker| lines.iter().position(|line| line.contains(marker));
        let first = find("---- Settings").expect("every program has settings");
        let last = find("---- End of settings").expect("the settings end");
        Ok([&lines[..first], &[&settings], &lines[last..]].concat().join("\n") + "\n")
    }
}
