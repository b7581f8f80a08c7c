//! An optimal solver for sliding puzzles of up to 9 cells: perimeter search. Breadth-first search
//! gives the distance of every board within a radius of the goal, which grows with the work done.
//! IDA* with Manhattan distance finds the way there.

use std::io::{BufWriter, Write};

// ---- Settings for hdu-3567 ----
// Change WIDTH, HEIGHT and GOAL with `fifteen judge emit custom`.
const WIDTH: usize = 3;
const HEIGHT: usize = 3;
const GOAL: [usize; CELLS] = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const READS_GOAL: bool = true; // each start is followed by its goal
const COUNTED: bool = true; // the number of cases comes first
const NUMBERED: bool = true; // answers start with `Case k: `
const SPACED: bool = false; // an empty line separates answers
const PRINTS_LENGTH: bool = true;
const PRINTS_MOVES: bool = true;
const LETTERS: [char; 4] = ['d', 'l', 'r', 'u']; // the blank goes down, left, right, up
const UNSOLVABLE_TEXT: &str = "unsolvable";
const MAX_MOVES: usize = 150; // a board that needs more gets TOO_LONG_TEXT
const TOO_LONG_TEXT: &str = "too long";
// ---- End of settings ----

const CELLS: usize = WIDTH * HEIGHT;
const _: () = assert!(CELLS <= 9, "larger boards need `emit custom`");

/// The cell that the blank reaches by a step: down, left, right or up. `3 - step` undoes it.
fn neighbour(cell: usize, step: usize) -> Option<usize> {
	match step {
		0 if cell + WIDTH < CELLS => Some(cell + WIDTH),
		1 if cell % WIDTH >= 1 => Some(cell - 1),
		2 if cell % WIDTH < WIDTH - 1 => Some(cell + 1),
		3 if cell >= WIDTH => Some(cell - WIDTH),
		_ => None,
	}
}

fn distance(a: usize, b: usize) -> usize {
	(a / WIDTH).abs_diff(b / WIDTH) + (a % WIDTH).abs_diff(b % WIDTH)
}

#[derive(Clone, Copy)]
struct Board {
	tiles: [u8; CELLS], // named by their goal cells, so goals differ only in where the blank is
	blank: usize,
	manhattan: usize,
}

impl Board {
	fn slide(mut self, step: usize) -> Option<Board> {
		let target = neighbour(self.blank, step)?;
		let tile = self.tiles[target] as usize;
		self.manhattan = self.manhattan + distance(self.blank, tile) - distance(target, tile);
		self.tiles.swap(self.blank, target);
		Some(Board { blank: target, ..self })
	}

	/// Its rank in the factorial base: a cell's digit counts the smaller tiles still to come. Octal
	/// digit t of `smaller_seen` counts the tiles below t that have been passed, so passing a tile
	/// adds 1 to each octal digit above its own.
	fn rank(&self) -> usize {
		let (mut rank, mut smaller_seen) = (0, 0u64);
		for (cell, &tile) in self.tiles[..CELLS - 1].iter().enumerate() {
			rank =
				rank * (CELLS - cell) + tile as usize - (smaller_seen >> (3 * tile) & 7) as usize;
			smaller_seen += 0o111_111_110 << (3 * tile);
		}
		rank
	}
}

#[derive(Default)]
struct Perimeter {
	moves_plus_one: Vec<u8>, // by rank; 0 beyond the radius
	frontier: Vec<Board>,
	radius: usize,
	searched: usize, // IDA*'s nodes since the radius last grew
}

impl Perimeter {
	fn add(&mut self, board: Board) {
		if self.moves_plus_one[board.rank()] == 0 {
			self.moves_plus_one[board.rank()] = self.radius as u8 + 1;
			self.frontier.push(board);
		}
	}

	/// Adds one layer of the breadth-first search.
	fn widen(&mut self) {
		(self.radius, self.searched) = (self.radius + 1, 0);
		for board in std::mem::take(&mut self.frontier) {
			(0..4).filter_map(|step| board.slide(step)).for_each(|next| self.add(next));
		}
	}

	/// The alphabetically first way to finish in `to_go` moves, last step first.
	fn search(&mut self, board: Board, back: Option<usize>, to_go: usize) -> Option<Vec<usize>> {
		self.searched += 1;
		if to_go <= self.radius && self.moves_plus_one[board.rank()] as usize != to_go + 1 {
			return None; // a shorter way would have been found at a lower bound
		} else if to_go == 0 {
			return Some(Vec::new());
		}
		(0..4).filter(|&step| Some(step) != back).find_map(|step| {
			let next = board.slide(step).filter(|next| next.manhattan < to_go)?;
			let mut steps = self.search(next, Some(3 - step), to_go - 1)?;
			steps.push(step);
			Some(steps)
		})
	}
}

fn find(board: &[usize], tile: usize) -> usize {
	board.iter().position(|&other| other == tile).expect("a board must hold each tile once")
}

/// The moves of an optimal solution, or the text that says why there is none.
fn solve(start: &[usize], goal: &[usize], known: &mut [Perimeter]) -> Result<String, &'static str> {
	let mut tiles = [0; CELLS];
	(0..CELLS).for_each(|tile| tiles[find(start, tile)] = find(goal, tile) as u8);
	let (blank, goal_blank) = (find(start, 0), find(goal, 0));
	let pairs = (0..CELLS).flat_map(|b| (0..b).map(move |a| (a, b)));
	let inversions = pairs.filter(|&(a, b)| tiles[a] > tiles[b]).count();
	// Each move changes the parity of both terms, and at the goal both are 0.
	if (inversions + distance(blank, goal_blank)) % 2 == 1 {
		return Err(UNSOLVABLE_TEXT);
	}
	let perimeter = &mut known[goal_blank];
	if perimeter.moves_plus_one.is_empty() {
		perimeter.moves_plus_one = vec![0; (1..=CELLS).product()];
		let tiles = std::array::from_fn(|cell| cell as u8);
		perimeter.add(Board { tiles, blank: goal_blank, manhattan: 0 });
	}
	let manhattan = (1..CELLS).map(|tile| distance(find(start, tile), find(goal, tile))).sum();
	for bound in (manhattan..=MAX_MOVES).step_by(2) {
		if let Some(steps) = perimeter.search(Board { tiles, blank, manhattan }, None, bound) {
			return Ok(steps.iter().rev().map(|&step| LETTERS[step]).collect());
		} else if perimeter.searched > 3 * perimeter.frontier.len() {
			perimeter.widen(); // so both searches get about the same work
		}
	}
	Err(TOO_LONG_TEXT)
}

fn main() -> std::io::Result<()> {
	let input = std::io::read_to_string(std::io::stdin())?.replace(['x', 'X'], "0");
	let mut words = input.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
	let count = if COUNTED { words.next().unwrap().parse().unwrap() } else { usize::MAX };
	let tiles: Vec<_> = words.flat_map(str::bytes).map(|digit| usize::from(digit - b'0')).collect();

	let mut perimeters: [Perimeter; CELLS] = Default::default();
	let mut output = BufWriter::new(std::io::stdout()); // a panic flushes it too
	let case_size = if READS_GOAL { 2 * CELLS } else { CELLS };
	for (number, case) in (1..=count).zip(tiles.chunks_exact(case_size)) {
		let (start, goal) = if READS_GOAL { case.split_at(CELLS) } else { (case, &GOAL[..]) };
		let gap = if SPACED && number > 1 { "\n" } else { "" };
		let label = if NUMBERED { format!("Case {number}: ") } else { String::new() };
		let answer = match solve(start, goal, &mut perimeters) {
			Ok(moves) if !PRINTS_MOVES => moves.len().to_string(),
			Ok(moves) if !PRINTS_LENGTH => moves,
			Ok(moves) => format!("{}\n{moves}", moves.len()),
			Err(text) => text.to_string(),
		};
		writeln!(output, "{gap}{label}{answer}")?;
	}
	output.flush()
}
