//! One problem of one online judge.

use fifteen_puzzle::Size;

use crate::runtime::{CompleteTable, Format, Ladder, Rung, Solve};
use crate::{InputError, Language, catalog};

/// A problem: its input, its output, and which answers it accepts.
#[derive(Clone, Copy, Debug)]
pub struct Judge {
    /// The name that selects it, such as `uva-10181`.
    pub id: &'static str,
    /// What it asks for, in a few words.
    pub summary: &'static str,
    /// Rust if the judge takes that, and otherwise C.
    pub language: Language,
    /// What the public statements leave open, and this crate assumes.
    pub unconfirmed: &'static [&'static str],
    pub(crate) format: Format,
    /// The most cases in one input. Where the statement gives no limit, a generous guess.
    pub max_cases: usize,
    /// The most moves that a solvable board is promised to need.
    pub(crate) promised_moves: Option<u32>,
    /// Solutions of up to this many moves are accepted even if they are not optimal.
    pub(crate) tolerated_moves: usize,
    pub(crate) layout: Layout,
    pub(crate) ladder: &'static [Rung],
}

/// How a judge writes a board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    pub blank: &'static str,
    pub between_cells: &'static str,
    pub between_rows: &'static str,
    pub before_case: &'static str,
}

/// An id that names no problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no problem `{0}`: choose one of {ids}", ids = known_ids())]
pub struct UnknownJudge(String);

fn known_ids() -> String {
    Judge::all().iter().map(|judge| judge.id).collect::<Vec<_>>().join(", ")
}

impl Judge {
    /// Every supported problem.
    pub fn all() -> &'static [Judge] {
        &catalog::JUDGES
    }

    /// The problem with that id, in either case.
    pub fn find(id: &str) -> Result<&'static Judge, UnknownJudge> {
        let found = Judge::all().iter().find(|judge| judge.id.eq_ignore_ascii_case(id));
        found.ok_or_else(|| UnknownJudge(id.to_owned()))
    }

    /// The size of its boards.
    pub fn size(&self) -> Size {
        self.format.size
    }

    /// What the emitted Rust program prints for `input`, which is validated first.
    pub fn run(&self, input: &str) -> Result<String, InputError> {
        self.read_cases(input)?;
        Ok(self.format.answer(input, &mut *self.solver()))
    }

    pub(crate) fn is_small(&self) -> bool {
        self.size().cells() <= CompleteTable::MAX_CELLS
    }

    pub(crate) fn solver(&self) -> Box<dyn Solve> {
        match self.is_small() {
            true => Box::new(CompleteTable::default()),
            false => Box::new(Ladder::new(self.ladder)),
        }
    }
}
