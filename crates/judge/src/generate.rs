//! Legal test inputs, edge cases included.

use fastrand::Rng;
use fifteen_puzzle::{Board, Goal, Move, Problem};

use crate::Judge;
use crate::runtime::Solve;

/// What a case is there to test.
#[derive(Clone, Copy)]
enum Kind {
    /// A board that needs exactly this many moves.
    Needs(u32),
    /// The same, with its tiles near home, so that estimates fall far short.
    Tangled(u32),
    Solvable,
    Unsolvable,
}

impl Judge {
    /// An input with the most cases allowed, which depends on `seed` alone. Every such input holds
    /// the edge cases. Where there is room for one board only, the first seeds from 0 give them.
    pub fn generate(&self, seed: u64) -> String {
        let (rng, solver) = (Rng::with_seed(seed), self.solver());
        let mut generator = Generator { judge: self, rng, solver };
        let mut kinds = self.edge_cases();
        if self.max_cases == 1 {
            kinds = kinds.get(seed as usize).copied().into_iter().collect();
        }
        kinds.resize_with(self.max_cases, || generator.ordinary_kind());
        generator.rng.shuffle(&mut kinds);

        let count = self.format.counted.then(|| format!("{}\n", kinds.len()));
        count.into_iter().chain(kinds.into_iter().map(|kind| generator.case(kind))).collect()
    }

    fn edge_cases(&self) -> Vec<Kind> {
        let mut kinds = vec![Kind::Needs(0), Kind::Needs(1)];
        kinds.extend(self.format.unsolvable.map(|_| Kind::Unsolvable));
        if let Some(most) = self.promised_moves {
            kinds.extend([Kind::Needs(most), Kind::Tangled(most)]);
        }
        if let Some((cap, _)) = self.format.cap {
            kinds.extend((cap - 1..=cap + 2).map(Kind::Needs));
        }
        kinds
    }

    fn write_board(&self, board: &Board) -> String {
        let symbol = |&tile: &u8| match tile {
            0 => self.layout.blank.to_owned(),
            _ => tile.to_string(),
        };
        let row =
            |row: &[u8]| row.iter().map(symbol).collect::<Vec<_>>().join(self.layout.between_cells);
        let rows: Vec<_> = board.tiles().chunks(self.size().width()).map(row).collect();
        rows.join(self.layout.between_rows) + "\n"
    }
}

struct Generator<'a> {
    judge: &'a Judge,
    rng: Rng,
    solver: Box<dyn Solve>,
}

impl Generator<'_> {
    /// Mostly boards near the problem's limit, as those take longest.
    fn ordinary_kind(&mut self) -> Kind {
        let format = &self.judge.format;
        let limit = self.judge.promised_moves.or(format.cap.map(|cap| cap.0));
        match (self.rng.u8(..10), limit) {
            (0, _) if format.unsolvable.is_some() => Kind::Unsolvable,
            (1, _) if self.judge.promised_moves.is_none() => Kind::Solvable,
            (_, None) => Kind::Solvable,
            (2, Some(limit)) => Kind::Needs(self.rng.u32(..=limit)),
            (3..=5, Some(limit)) => Kind::Tangled(limit - self.rng.u32(..=5)),
            (_, Some(limit)) => Kind::Needs(limit - self.rng.u32(..=5)),
        }
    }

    fn case(&mut self, kind: Kind) -> String {
        let judge = self.judge;
        let goal = judge.goal().unwrap_or_else(|| self.shuffled());
        let start = match kind {
            Kind::Needs(moves) => self.needing(moves, &goal, Generator::walk),
            Kind::Tangled(moves) => self.needing(moves, &goal, Generator::tangle),
            Kind::Solvable | Kind::Unsolvable => loop {
                let board = self.shuffled();
                if problem(&board, &goal).is_some() == matches!(kind, Kind::Solvable) {
                    break board;
                }
            },
        };
        let goal = if judge.format.goal.is_none() { judge.write_board(&goal) } else { "".into() };
        [judge.layout.before_case, &judge.write_board(&start), &goal].concat()
    }

    fn shuffled(&mut self) -> Board {
        let size = self.judge.size();
        let mut tiles: Vec<u8> = (0..size.cells() as u8).collect();
        self.rng.shuffle(&mut tiles);
        Board::new(size, tiles).expect("a shuffle keeps every tile")
    }

    /// Disturbs the goal until it needs at least `moves`, then plays an optimum down to that many.
    fn needing(&mut self, moves: u32, goal: &Board, disturb: fn(&mut Self, &mut Board)) -> Board {
        let mut board = goal.clone();
        loop {
            disturb(self, &mut board);
            let position = problem(&board, goal).expect("parity is kept").position();
            let solution = self.solver.solve(&position, u32::MAX).expect("there is no cap");
            if let Some(surplus) = solution.len().checked_sub(moves as usize) {
                return board.after(&solution[..surplus]).expect("a solution is legal");
            }
        }
    }

    fn walk(&mut self, board: &mut Board) {
        let mut back = None;
        for _ in 0..20 {
            let steps = board.size().steps(board.blank()).map(|(step, _)| step);
            let onward: Vec<Move> = steps.filter(|&step| Some(step) != back).collect();
            let step = onward[self.rng.usize(..onward.len())];
            board.slide(step).expect("the step stays on the board");
            back = Some(step.opposite());
        }
    }

    /// Swaps two pairs of neighbouring tiles.
    fn tangle(&mut self, board: &mut Board) {
        let (size, mut tiles) = (board.size(), board.tiles().to_vec());
        let pairs: Vec<_> = (0..size.cells())
            .flat_map(|cell| size.steps(cell).map(move |(_, next)| [cell, next]))
            .filter(|pair| !pair.contains(&board.blank()))
            .collect();
        for _ in 0..2 {
            let [a, b] = pairs[self.rng.usize(..pairs.len())];
            tiles.swap(a, b);
        }
        *board = Board::new(size, tiles).expect("a swap keeps every tile");
    }
}

fn problem(start: &Board, goal: &Board) -> Option<Problem> {
    Problem::new(start.clone(), &Goal::Board(goal.clone())).ok()
}
