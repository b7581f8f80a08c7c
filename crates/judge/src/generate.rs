//! Legal test inputs, edge cases included.

use fifteen_puzzle::{Board, Goal, Problem, Random, Rng};
use fifteen_solver::{Error, Limits, Solver, Stop};

use crate::judge::Judge;

/// A board counts as near a limit if it needs at most this many moves fewer.
const NEAR: u32 = 5;

/// What a case is there to test.
#[derive(Clone, Copy)]
enum Kind {
    /// A board that needs exactly this many moves.
    Needs(u32),
    /// A board near this limit whose tiles are close to their goal cells, so that estimates fall
    /// far short.
    Deceptive(u32),
    Solvable,
    Unsolvable,
}

impl Judge {
    /// An input with the most cases allowed, which depends on `seed` alone. Every such input holds
    /// the edge cases. Where there is room for one board only, the first seeds from 0 give them.
    pub fn generate(&self, seed: u64, solver: &Solver) -> Result<String, Error> {
        let mut generator = Generator { judge: self, rng: Rng::with_seed(seed), solver };
        let mut kinds = self.edge_cases();
        if self.max_cases == 1 {
            let chosen = usize::try_from(seed).ok().and_then(|index| kinds.get(index).copied());
            kinds = Vec::from_iter(chosen);
        }
        kinds.resize_with(self.max_cases, || generator.ordinary_kind());
        generator.rng.shuffle(&mut kinds);

        let mut input = String::new();
        if self.format.counted {
            input += &format!("{}\n", kinds.len());
        }
        for kind in kinds {
            input += &generator.case(kind)?;
        }
        Ok(input)
    }

    fn edge_cases(&self) -> Vec<Kind> {
        let mut kinds: Vec<_> = (self.fewest_moves..=1).map(Kind::Needs).collect();
        kinds.extend(self.format.unsolvable.map(|_| Kind::Unsolvable));
        if let Some(most) = self.promised_moves {
            kinds.extend([Kind::Needs(most), Kind::Deceptive(most)]);
        }
        if let Some(cap) = self.format.cap {
            kinds.extend((cap.moves - 1..=cap.moves + 2).map(Kind::Needs));
        }
        kinds
    }
}

struct Generator<'a> {
    judge: &'a Judge,
    rng: Rng,
    solver: &'a Solver,
}

impl Generator<'_> {
    /// Mostly boards near the problem's limit, as those take longest.
    fn ordinary_kind(&mut self) -> Kind {
        let judge = self.judge;
        let limit = judge.promised_moves.or(judge.format.cap.map(|cap| cap.moves));
        match (self.rng.below(10), limit) {
            (0, _) if judge.format.unsolvable.is_some() => Kind::Unsolvable,
            (1, _) if judge.promised_moves.is_none() => Kind::Solvable,
            (_, None) => Kind::Solvable,
            (2, Some(limit)) => Kind::Needs(self.between(judge.fewest_moves, limit)),
            (3..=5, Some(limit)) => Kind::Deceptive(limit),
            (_, Some(limit)) => Kind::Needs(self.between(limit - NEAR, limit)),
        }
    }

    fn between(&mut self, least: u32, most: u32) -> u32 {
        least + self.rng.below((most - least + 1) as usize) as u32
    }

    fn case(&mut self, kind: Kind) -> Result<String, Error> {
        let Judge { format, punctuation, .. } = self.judge;
        let goal = format.goal.clone().unwrap_or_else(|| self.any_board());
        let start = match kind {
            Kind::Needs(moves) => self.scramble(&goal, moves)?,
            Kind::Deceptive(limit) => self.deceptive(&goal, limit)?,
            Kind::Solvable => Board::random(&goal, &mut self.rng),
            Kind::Unsolvable => {
                let solvable = Board::random(&goal, &mut self.rng);
                self.swap_neighbours(&solvable)
            }
        };
        let mut text = punctuation.before_case.to_owned() + &punctuation.write(&start);
        if format.goal.is_none() {
            text += &punctuation.write(&goal);
        }
        Ok(text)
    }

    fn any_board(&mut self) -> Board {
        let size = self.judge.size();
        let mut tiles: Vec<u8> = (0..size.cells()).map(|tile| tile as u8).collect();
        self.rng.shuffle(&mut tiles);
        Board::new(size, tiles).expect("a shuffle keeps every tile")
    }

    fn scramble(&mut self, goal: &Board, moves: u32) -> Result<Board, Error> {
        let board =
            self.solver.scramble(goal, moves as usize, &mut self.rng, &Limits::default())?;
        Ok(board.expect("the problems' limits are far below the longest solutions"))
    }

    /// Swaps neighbouring tiles of an easy board until it is near `limit`, and starts again if it
    /// gets beyond. A swap adds many moves, but at most 2 to the Manhattan distance.
    fn deceptive(&mut self, goal: &Board, limit: u32) -> Result<Board, Error> {
        let limits = Limits { max_length: Some(limit), ..Limits::default() };
        let mut board = self.scramble(goal, NEAR)?;
        loop {
            let unsolvable = self.swap_neighbours(&board);
            board = self.swap_neighbours(&unsolvable);
            let problem = Problem::new(board.clone(), &Goal::Board(goal.clone()));
            match self.solver.solve_within(&problem.expect("two swaps keep the parity"), &limits) {
                Ok(solution) if solution.moves.len() as u32 + NEAR >= limit => return Ok(board),
                Ok(_) => {}
                Err(Error::Stopped { stop: Stop::Length, .. }) => {
                    board = self.scramble(goal, NEAR)?
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Swaps two neighbouring tiles, which changes whether the board can be solved.
    fn swap_neighbours(&mut self, board: &Board) -> Board {
        let size = board.size();
        let pairs: Vec<_> = (0..size.cells())
            .flat_map(|cell| size.steps(cell).map(move |(_, next)| [cell, next]))
            .filter(|pair| !pair.contains(&board.blank()))
            .collect();
        let [a, b] = pairs[self.rng.below(pairs.len())];
        let mut tiles = board.tiles().to_vec();
        tiles.swap(a, b);
        Board::new(size, tiles).expect("a swap keeps every tile")
    }
}
