//! How a problem writes its input and its output.

use fifteen_puzzle::{Board, Move, Size};

/// All that a program needs to know of a problem.
#[derive(Clone, Debug)]
pub(crate) struct Format {
    pub size: Size,
    /// `None` if each case gives its own, after its start.
    pub goal: Option<Board>,
    /// The number of cases comes first.
    pub counted: bool,
    /// Answers start with `Case k: `.
    pub numbered: bool,
    /// An empty line separates answers.
    pub spaced: bool,
    pub prints_length: bool,
    /// The letters for down, left, right and up, if moves are printed.
    pub letters: Option<&'static str>,
    /// Of all optima, only the alphabetically first will do.
    pub first_optimum: bool,
    /// The answer to an unsolvable board, if there can be one.
    pub unsolvable: Option<&'static str>,
    pub cap: Option<Cap>,
}

/// The most moves to look for, and the answer for a board that needs more.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cap {
    pub moves: u32,
    pub answer: &'static str,
}

/// What stands between the tiles of a judge's input, and for its blank.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Punctuation {
    pub blank: &'static str,
    pub between_cells: &'static str,
    pub between_rows: &'static str,
    pub before_case: &'static str,
}

impl Punctuation {
    pub fn write(&self, board: &Board) -> String {
        let symbol = |&tile: &u8| if tile == 0 { self.blank.to_owned() } else { tile.to_string() };
        let row = |row: &[u8]| row.iter().map(symbol).collect::<Vec<_>>().join(self.between_cells);
        let rows: Vec<_> = board.tiles().chunks(board.size().width()).map(row).collect();
        rows.join(self.between_rows) + "\n"
    }
}

/// The moves in a judge's letters for down, left, right and up.
pub(crate) fn spell(moves: &[Move], letters: &str) -> String {
    moves.iter().map(|&step| char::from(letters.as_bytes()[step as usize])).collect()
}
