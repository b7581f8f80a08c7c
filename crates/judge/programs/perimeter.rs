//! An optimal solver for sliding puzzles of up to 9 cells: perimeter search. A breadth-first search
//! from the goal gives the distance of every board within some radius. IDA* from the start uses
//! that as its heuristic, and the radius grows with the work done.

use std::collections::HashMap;

// ---- Settings for hdu-3567 ----
const WIDTH: usize = 3;
const HEIGHT: usize = 3;
const GOAL: [usize; CELLS] = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const READS_GOAL: bool = true; // each start is followed by its goal
const COUNTED: bool = true; // the number of cases comes first
const NUMBERED: bool = true; // answers start with `Case k: `
const SPACED: bool = false; // an empty line separates answers
const PRINTS_LENGTH: bool = true;
const PRINTS_MOVES: bool = true;
const LETTERS: [char; 4] = ['d', 'l', 'r', 'u']; // the blank's moves
const UNSOLVABLE_TEXT: &str = "unsolvable";
const MAX_MOVES: usize = 150; // a board that needs more gets TOO_LONG_TEXT
const TOO_LONG_TEXT: &str = "too long";
// ---- End of settings ----

const CELLS: usize = WIDTH * HEIGHT;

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

/// For each cell, the goal cell of what stands on it; and the blank's cell.
type Board = ([u8; CELLS], usize);

fn slide((mut tiles, blank): Board, step: usize) -> Option<Board> {
    let target = neighbour(blank, step)?;
    tiles.swap(blank, target);
    Some((tiles, target))
}

#[derive(Default)]
struct Perimeter {
    distances: HashMap<[u8; CELLS], u8>,
    /// The boards that are exactly `radius` moves from the goal.
    frontier: Vec<Board>,
    radius: u8,
    /// IDA*'s nodes, over all cases.
    searched: usize,
}

impl Perimeter {
    fn add(&mut self, board: Board) {
        let (radius, frontier) = (self.radius, &mut self.frontier);
        self.distances.entry(board.0).or_insert_with(|| {
            frontier.push(board);
            radius
        });
    }

    /// Adds one layer of the breadth-first search.
    fn widen(&mut self) {
        self.radius += 1;
        for board in std::mem::take(&mut self.frontier) {
            (0..4).filter_map(|step| slide(board, step)).for_each(|next| self.add(next));
        }
    }

    /// The alphabetically first way to finish within `to_go` moves, last step first.
    fn search(&mut self, board: Board, back: Option<usize>, to_go: usize) -> Option<Vec<usize>> {
        self.searched += 1;
        let estimate = self.distances.get(&board.0).copied().unwrap_or(self.radius + 1);
        if estimate == 0 || usize::from(estimate) > to_go {
            return (estimate == 0).then(Vec::new);
        }
        (0..4).filter(|&step| Some(step) != back).find_map(|step| {
            let mut steps = self.search(slide(board, step)?, Some(3 - step), to_go - 1)?;
            steps.push(step);
            Some(steps)
        })
    }
}

/// As tiles are named by their goal cells, goals differ only in where the blank is.
#[derive(Default)]
struct Solver {
    by_goal_blank: [Perimeter; CELLS],
}

impl Solver {
    /// The moves of an optimal solution, or the text that says why there is none.
    fn solve(&mut self, start: &[usize], goal: &[usize]) -> Result<String, &'static str> {
        let find = |board: &[usize], tile| board.iter().position(|&other| other == tile).unwrap();
        let tiles: [u8; CELLS] = std::array::from_fn(|cell| find(goal, start[cell]) as u8);
        let (blank, goal_blank) = (find(start, 0), find(goal, 0));
        let pairs = (0..CELLS).flat_map(|b| (0..b).map(move |a| (a, b)));
        let inversions = pairs.filter(|&(a, b)| tiles[a] > tiles[b]).count();
        // Each move changes the parity of both terms, and at the goal both are 0.
        if (inversions + distance(blank, goal_blank)) % 2 == 1 {
            return Err(UNSOLVABLE_TEXT);
        }
        let perimeter = &mut self.by_goal_blank[goal_blank];
        perimeter.add((std::array::from_fn(|cell| cell as u8), goal_blank));
        for bound in (distance(blank, goal_blank)..=MAX_MOVES).step_by(2) {
            if let Some(steps) = perimeter.search((tiles, blank), None, bound) {
                return Ok(steps.iter().rev().map(|&step| LETTERS[step]).collect());
            }
            // Both searches get about the same work.
            while perimeter.searched > 2 * perimeter.distances.len()
                && !perimeter.frontier.is_empty()
            {
                perimeter.widen();
            }
        }
        Err(TOO_LONG_TEXT)
    }
}

/// Reads the next board, if there is one.
fn read_board(tiles: &mut impl Iterator<Item = usize>) -> Option<Vec<usize>> {
    let board = (0..CELLS).map(|_| tiles.next()).collect::<Option<Vec<_>>>()?;
    assert!((0..CELLS).all(|tile| board.contains(&tile)), "a board must hold each tile once");
    Some(board)
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap().replace(['x', 'X'], "0");
    let mut words = input.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty());
    let count = if COUNTED { words.next().unwrap().parse().unwrap() } else { usize::MAX };
    // On small boards a tile is one character, with or without spaces.
    let tile_width = if CELLS > 10 { usize::MAX } else { 1 };
    let symbols = words.flat_map(|word| word.as_bytes().chunks(tile_width));
    let mut tiles = symbols.map(|digits| String::from_utf8_lossy(digits).parse().unwrap());

    let mut solver = Solver::default();
    let mut output = String::new();
    for number in 1..=count {
        let Some(start) = read_board(&mut tiles) else { break };
        let goal = if READS_GOAL { read_board(&mut tiles).unwrap() } else { GOAL.to_vec() };
        if SPACED && number > 1 {
            output += "\n";
        }
        if NUMBERED {
            output += &format!("Case {number}: ");
        }
        output += &match solver.solve(&start, &goal) {
            Ok(moves) if !PRINTS_MOVES => format!("{}\n", moves.len()),
            Ok(moves) if !PRINTS_LENGTH => format!("{moves}\n"),
            Ok(moves) => format!("{}\n{moves}\n", moves.len()),
            Err(text) => format!("{text}\n"),
        };
    }
    print!("{output}");
}
