//! A node's score, worked out from its parent's.
//!
//! A move changes only the features of one tile, of the blank and of their neighbours. The tables
//! here have the weights of those ready for one size and goal.

use fifteen_puzzle::{Move, Position, Random, Rng, Size};

use super::boards::{BoardView, Change};
use super::features::{Adjacent, CONFLICT, Class, Features, pair};
use super::weights::Weights;

/// Enough to send a beam another way, and too little to make its solutions longer.
const MOST_NOISE: usize = Weights::UNIT as usize / 4;

/// What the beam knows of a position without looking at its board.
#[derive(Clone, Copy, Default)]
pub(super) struct Evaluation {
    /// The sum of its features' weights, less the start's.
    pub score: i32,
    /// Equal positions have equal hashes.
    pub hash: u32,
    pub manhattan: u16,
}

/// One tile, or the blank, on one cell.
#[derive(Clone, Copy)]
struct TileOnCell {
    /// The weight that depends on nothing else.
    score: i16,
    class: Class,
    distance: u8,
    /// A position's hash is the exclusive or of its tiles' keys (Zobrist, 1970).
    key: u32,
}

/// What a tile of one class weighs with each class of neighbour, on each side, beyond what the two
/// would weigh beside the blank. That much is in their placements. So the blank weighs nothing
/// here, and can stand in for a neighbour that is missing.
type Interactions = [[i16; Class::SLOTS]; 4];

/// One legal move from one cell of the blank.
#[derive(Clone, Copy)]
pub(super) struct TileMove {
    pub blank_move: Move,
    /// The tile's cells. The blank goes the other way.
    from: u8,
    to: u8,
    /// The tile's neighbours before and after.
    around_from: [u8; 4],
    around_to: [u8; 4],
    /// The lines that it leaves and enters.
    axis: u8,
    line_from: LineStart,
    line_to: LineStart,
    blank_score: i16,
}

/// A row or a column, by its first cell.
#[derive(Clone, Copy, PartialEq)]
struct LineStart(u8);

/// What depends on a tile's home alone.
#[derive(Clone, Copy)]
struct Home {
    neighbours: [u8; 4],
    /// Its row and its column.
    lines: [LineStart; 2],
}

pub(super) struct Ranking {
    size: Size,
    /// By home, and then by cell.
    placements: Vec<TileOnCell>,
    /// By the blank's cell, and then by the move that brought it there. None undoes that move.
    steps: Vec<[Vec<TileMove>; 5]>,
    homes: Box<[Home; 256]>,
    between_cells: Box<[Interactions; Class::SLOTS]>,
    between_homes: Box<[Interactions; Class::SLOTS]>,
    conflict: i32,
}

impl Ranking {
    /// Any `seed` but 0 adds noise to the placements.
    pub fn new(features: Features, weights: &Weights, seed: u64) -> Ranking {
        let (mut rng, noise) = (Rng::with_seed(seed), if seed == 0 { 0 } else { MOST_NOISE });
        let Features { size, blank_home } = features;
        let cells = size.cells();
        let placements = Vec::from_iter((0..cells * cells).map(|index| {
            let (home, cell) = (index / cells, index % cells);
            TileOnCell {
                score: placement_score(features, weights, home, cell) + rng.below(noise + 1) as i16,
                class: features.class(home, cell),
                distance: size.distance(home, cell) as u8,
                key: rng.next_bits() as u32,
            }
        }));
        let home = |home: usize| Home {
            neighbours: Move::ALL.map(|side| size.step(home, side).unwrap_or(blank_home) as u8),
            lines: [Move::Down, Move::Right].map(|across| line(size, home, across)),
        };
        let of_blank = &placements[blank_home * cells..];
        Ranking {
            size,
            steps: (0..cells).map(|blank| steps(size, blank, of_blank)).collect(),
            placements,
            homes: Box::new(std::array::from_fn(|index| home(index % cells))),
            between_cells: interactions(weights, Adjacent::Cells),
            between_homes: interactions(weights, Adjacent::Homes),
            conflict: weights.of(CONFLICT).into(),
        }
    }

    pub fn start(&self, position: &Position) -> Evaluation {
        let tiles = (0..self.size.cells()).filter(|&cell| cell != position.blank());
        let keys = tiles.map(|cell| self.placement(position.home(cell) as u8, cell as u8).key);
        let hash = keys.fold(0, |hash, key| hash ^ key);
        Evaluation { score: 0, hash, manhattan: position.manhattan_distance() as u16 }
    }

    /// The moves that may follow `last`, which brought the blank to that cell.
    #[inline(always)]
    pub fn steps(&self, blank: u8, last: Option<Move>) -> &[TileMove] {
        &self.steps[usize::from(blank)][last.map_or(4, |last| last as usize)]
    }

    /// The child that `step` makes of `board`.
    #[inline(always)]
    pub fn child(
        &self,
        parent: Evaluation,
        board: BoardView,
        step: &TileMove,
    ) -> (Evaluation, Change) {
        let home = board.home(step.from);
        let (old, new) = (self.placement(home, step.from), self.placement(home, step.to));
        let Home { neighbours, lines } = &self.homes[usize::from(home)];

        let mut change = new.score - old.score + step.blank_score;
        let between_cells = |class: Class| &self.between_cells[class.slot()];
        let between_homes = |class: Class| &self.between_homes[class.slot()];
        for (side, &neighbour) in neighbours.iter().enumerate() {
            let before = board.class_on(step.around_from[side]).slot();
            let after = board.class_on(step.around_to[side]).slot();
            let at_home = board.class_of(neighbour).slot();
            change +=
                between_cells(new.class)[side][after] + between_homes(new.class)[side][at_home];
            change -=
                between_cells(old.class)[side][before] + between_homes(old.class)[side][at_home];
        }
        let mut score = parent.score + i32::from(change);

        let axis = usize::from(step.axis) % 2;
        let home_line = lines[axis];
        let enters = home_line == step.line_to;
        if enters | (home_line == step.line_from) {
            let (cell, sign) = if enters { (step.to, 1) } else { (step.from, -1) };
            score += sign * self.conflict * self.conflicts(board, home, cell, axis);
        }

        let manhattan = parent.manhattan + u16::from(new.distance) - u16::from(old.distance);
        let evaluation = Evaluation { score, hash: parent.hash ^ old.key ^ new.key, manhattan };
        (evaluation, Change { home, from: step.from, to: step.to, class: new.class })
    }

    /// The tiles that conflict with the one of that home when it is on `cell`, in its home line.
    #[inline(always)]
    fn conflicts(&self, board: BoardView, home: u8, cell: u8, axis: usize) -> i32 {
        let line = self.homes[usize::from(home)].lines[axis];
        let (mut other_cell, mut conflicts) = (line.0, 0);
        let (length, stride) =
            [(self.size.width(), 1), (self.size.height(), self.size.width())][axis];
        for _ in 0..length {
            let other = board.home(other_cell);
            let is_in_line = self.homes[usize::from(other)].lines[axis] == line;
            let is_reversed = (other > home) != (other_cell > cell);
            conflicts += i32::from(is_in_line & is_reversed & (other_cell != cell));
            other_cell = other_cell.wrapping_add(stride as u8);
        }
        conflicts
    }

    #[inline(always)]
    fn placement(&self, home: u8, cell: u8) -> &TileOnCell {
        &self.placements[usize::from(home) * self.size.cells() + usize::from(cell)]
    }
}

fn interactions(weights: &Weights, adjacent: Adjacent) -> Box<[Interactions; Class::SLOTS]> {
    let mut interactions = Box::new([[[0; Class::SLOTS]; 4]; Class::SLOTS]);
    for side in Move::ALL {
        let weight = |own, other| weights.of(pair(adjacent, side, own, other));
        let over_blank = |own, other| weight(own, other) - weight(Class::BLANK, other);
        for own in Class::all() {
            for other in Class::all() {
                interactions[own.slot()][side as usize][other.slot()] =
                    over_blank(own, other) - over_blank(own, Class::BLANK);
            }
        }
    }
    interactions
}

/// The weight of a tile's own features, and of its pairs if all its neighbours were the blank.
fn placement_score(features: Features, weights: &Weights, home: usize, cell: usize) -> i16 {
    let mut score = 0;
    features.of_one(home, cell, |feature| score += weights.of(feature));
    for (adjacent, at) in [(Adjacent::Cells, cell), (Adjacent::Homes, home)] {
        for (side, _) in features.size.steps(at) {
            let beside_blank = |own| weights.of(pair(adjacent, side, own, Class::BLANK));
            score += beside_blank(features.class(home, cell)) - beside_blank(Class::BLANK);
        }
    }
    score
}

/// The line of `cell` that a move `across` leaves.
fn line(size: Size, cell: usize, across: Move) -> LineStart {
    let column = size.coordinates(cell).1;
    match across {
        Move::Down | Move::Up => LineStart((cell - column) as u8),
        Move::Left | Move::Right => LineStart(column as u8),
    }
}

/// `of_blank` has the blank's placement on each cell.
fn steps(size: Size, blank: usize, of_blank: &[TileOnCell]) -> [Vec<TileMove>; 5] {
    let step = |(step, from): (Move, usize)| {
        let neighbour = |cell, side| size.step(cell, side).filter(|&other| other != from);
        let around = |cell| Move::ALL.map(|side| neighbour(cell, side).unwrap_or(blank) as u8);
        TileMove {
            blank_move: step,
            from: from as u8,
            to: blank as u8,
            around_from: around(from),
            around_to: around(blank),
            axis: u8::from(matches!(step, Move::Left | Move::Right)),
            line_from: line(size, from, step),
            line_to: line(size, blank, step),
            blank_score: of_blank[from].score - of_blank[blank].score,
        }
    };
    std::array::from_fn(|last| {
        let onwards = size.steps(blank).filter(|(step, _)| step.opposite() as usize != last);
        onwards.map(step).collect()
    })
}
