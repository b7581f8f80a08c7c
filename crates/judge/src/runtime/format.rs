//! A judge's input and output.

use fifteen_puzzle::{Move, Position, Size};

/// The answer to a board that the judge promised not to send.
pub const UNEXPECTEDLY_UNSOLVABLE: &str = "unsolvable";

/// All that a program needs to know of a problem.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub size: Size,
    /// `None` if each case gives its own, after its start.
    pub goal: Option<&'static str>,
    /// The number of cases comes first.
    pub counted: bool,
    /// Answers start with `Case k: `.
    pub numbered: bool,
    /// An empty line separates answers.
    pub spaced: bool,
    pub prints_length: bool,
    /// The letters for down, left, right and up, if moves are printed.
    pub letters: Option<&'static str>,
    /// Of all optima, only the lexicographically first will do.
    pub first_optimum: bool,
    /// The answer to an unsolvable board, if there can be one.
    pub unsolvable: Option<&'static str>,
    /// The most moves to look for, and the answer beyond them.
    pub cap: Option<(u32, &'static str)>,
}

/// An optimal solver, which may keep what it learns from case to case.
pub trait Solve {
    /// The lexicographically first optimum of a solvable position, unless that has over `cap` moves.
    fn solve(&mut self, position: &Position, cap: u32) -> Option<Vec<Move>>;
}

/// The tile that a symbol names, with 0 for the blank.
pub fn tile(symbol: &str) -> Option<u8> {
    if symbol.eq_ignore_ascii_case("x") { Some(0) } else { symbol.parse().ok() }
}

/// The moves in a judge's letters.
pub fn spell(moves: &[Move], letters: &str) -> String {
    moves.iter().map(|&step| &letters[step as usize..][..1]).collect()
}

impl Format {
    /// The count, if the format has one, and the rest of the input.
    pub fn split<'a>(&self, input: &'a str) -> (&'a str, &'a str) {
        let input = input.trim_start();
        let count = input.split_whitespace().next().filter(|_| self.counted);
        input.split_at(count.map_or(0, str::len))
    }

    /// A symbol for each cell. On small boards that is one character, spaced or not.
    pub fn symbols<'a>(&self, text: &'a str) -> Vec<&'a str> {
        if self.size.cells() > 10 {
            return text.split_whitespace().collect();
        }
        text.matches(|symbol: char| !symbol.is_whitespace()).collect()
    }

    /// The tiles up to the first symbol that is not one.
    pub fn tiles(&self, text: &str) -> Vec<u8> {
        self.symbols(text).into_iter().map_while(tile).collect()
    }

    /// The output for a legal input.
    pub fn answer(&self, input: &str, solver: &mut dyn Solve) -> String {
        let (count, boards) = self.split(input);
        let (cells, goal) = (self.size.cells(), self.goal.map(|goal| self.tiles(goal)));
        let tiles = self.tiles(boards);
        let cases = tiles.chunks_exact(if goal.is_some() { cells } else { 2 * cells });
        let mut output = String::new();
        for (number, case) in (1..=count.parse().unwrap_or(usize::MAX)).zip(cases) {
            if self.spaced && number > 1 {
                output += "\n";
            }
            if self.numbered {
                output += &format!("Case {number}: ");
            }
            let (start, given) = case.split_at(cells);
            let position = Position::between(self.size, start, goal.as_deref().unwrap_or(given));
            for line in self.lines(&position, solver) {
                output += &(line + "\n");
            }
        }
        output
    }

    fn lines(&self, position: &Position, solver: &mut dyn Solve) -> Vec<String> {
        if !position.is_solvable() {
            return vec![self.unsolvable.unwrap_or(UNEXPECTEDLY_UNSOLVABLE).into()];
        }
        let (cap, too_long) = self.cap.unwrap_or((u32::MAX, ""));
        let Some(moves) = solver.solve(position, cap) else {
            return vec![too_long.into()];
        };
        let length = self.prints_length.then(|| moves.len().to_string());
        length.into_iter().chain(self.letters.map(|letters| spell(&moves, letters))).collect()
    }
}
