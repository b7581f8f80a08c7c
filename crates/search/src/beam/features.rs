//! What the ranking notices about a position.
//!
//! Manhattan distance counts each tile's moves as if it were alone. But a tile moves only when the
//! blank comes by, and the blank moves other tiles on its way. So a tile is cheap where its
//! neighbours want to go the way that the blank will push them, and dear where they are home. Most
//! features are therefore pairs of neighbours: tiles that stand side by side, and tiles whose homes
//! are side by side.

use fifteen_puzzle::{Move, Size};

/// Where a tile has to go: so many columns to the right, and so many rows down.
type Offset = (i32, i32);

/// All that a pair's feature knows of one of the two: its offset, up to [`Class::REACH`] each way.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Class(pub u8);

impl Class {
    const REACH: i32 = 3;
    const SIDE: i32 = 2 * Class::REACH + 1;
    pub const BLANK: Class = Class((Class::SIDE * Class::SIDE) as u8);
    /// What lies beyond the edge of the board.
    const WALL: Class = Class(Class::BLANK.0 + 1);
    const COUNT: usize = Class::WALL.0 as usize + 1;
    /// The length of a table by class. A power of two needs no check of the index.
    pub const SLOTS: usize = Class::COUNT.next_power_of_two();

    pub fn all() -> impl Iterator<Item = Class> {
        (0..Class::COUNT as u8).map(Class)
    }

    #[inline(always)]
    pub fn slot(self) -> usize {
        usize::from(self.0) % Class::SLOTS
    }

    fn of((right, down): Offset) -> Class {
        let clip = |steps: i32| steps.clamp(-Class::REACH, Class::REACH) + Class::REACH;
        Class((clip(down) * Class::SIDE + clip(right)) as u8)
    }

    /// The class of a tile whose offset has been reflected by `reflect`.
    fn reflected(self, reflect: fn(Offset) -> Offset) -> Class {
        if self == Class::BLANK || self == Class::WALL {
            return self;
        }
        let code = i32::from(self.0);
        Class::of(reflect((code % Class::SIDE - Class::REACH, code / Class::SIDE - Class::REACH)))
    }
}

/// In what sense two tiles are neighbours.
#[derive(Clone, Copy)]
pub(super) enum Adjacent {
    Cells,
    Homes,
}

// The features are numbered kind by kind. These are the first of each kind.
const TILE_OFFSETS: usize = 0;
const BLANK_OFFSETS: usize = TILE_OFFSETS + OFFSETS;
const HOME_RINGS: usize = BLANK_OFFSETS + OFFSETS;
const CELL_RINGS: usize = HOME_RINGS + RINGS * DISTANCES;
pub(super) const CONFLICT: usize = CELL_RINGS + RINGS * DISTANCES;
const PAIRS: usize = CONFLICT + 1;

const OFFSETS: usize = Size::MAX_SIDE * Size::MAX_SIDE;
/// A ring is the cells at one distance from the blank's home.
const RINGS: usize = 2 * Size::MAX_SIDE - 1;
/// The distances from home that a ring's features tell apart.
const DISTANCES: usize = 5;

/// The features of the positions of one size and goal, each known by its number.
#[derive(Clone, Copy)]
pub struct Features {
    pub(super) size: Size,
    pub(super) blank_home: usize,
}

impl Features {
    /// How many there are.
    pub const COUNT: usize = PAIRS + 2 * Class::COUNT * Class::COUNT;

    /// Those of boards of `size` whose blank belongs on `blank_home`.
    pub fn new(size: Size, blank_home: usize) -> Features {
        Features { size, blank_home }
    }

    /// The features of the position that has `homes` on its cells, each as often as it occurs.
    pub fn of(self, homes: &[u8]) -> Vec<usize> {
        let mut features = Vec::new();
        let (mut by_cell, mut by_home) = ([Class::WALL; OFFSETS], [Class::WALL; OFFSETS]);
        for (cell, &home) in homes.iter().enumerate() {
            self.of_one(home.into(), cell, |feature| features.push(feature));
            by_cell[cell] = self.class(home.into(), cell);
            by_home[usize::from(home)] = by_cell[cell];
        }
        for (adjacent, classes) in [(Adjacent::Cells, by_cell), (Adjacent::Homes, by_home)] {
            for cell in 0..homes.len() {
                for (side, next) in self.size.steps(cell).filter(|&(_, next)| next > cell) {
                    features.push(pair(adjacent, side, classes[cell], classes[next]));
                }
            }
        }
        features.extend(std::iter::repeat_n(CONFLICT, self.conflicts(homes)));
        features
    }

    /// Shows `visit` the features that depend only on the cell of one tile, or of the blank.
    pub(super) fn of_one(self, home: usize, cell: usize, mut visit: impl FnMut(usize)) {
        let (right, down) = self.offset(home, cell);
        let (right, down) = (right.unsigned_abs() as usize, down.unsigned_abs() as usize);
        let offset = right.max(down) * Size::MAX_SIDE + right.min(down);
        if home == self.blank_home {
            visit(BLANK_OFFSETS + offset);
        } else {
            visit(TILE_OFFSETS + offset);
            // The blank ends at its home, so the tiles that are far from there are wanted first.
            let distance = (right + down).min(DISTANCES - 1);
            visit(HOME_RINGS + self.size.distance(home, self.blank_home) * DISTANCES + distance);
            visit(CELL_RINGS + self.size.distance(cell, self.blank_home) * DISTANCES + distance);
        }
        for (adjacent, at) in [(Adjacent::Cells, cell), (Adjacent::Homes, home)] {
            for side in Move::ALL.into_iter().filter(|&side| self.size.step(at, side).is_none()) {
                visit(pair(adjacent, side, self.class(home, cell), Class::WALL));
            }
        }
    }

    pub(super) fn class(self, home: usize, cell: usize) -> Class {
        if home == self.blank_home { Class::BLANK } else { Class::of(self.offset(home, cell)) }
    }

    fn offset(self, home: usize, cell: usize) -> Offset {
        let (home, cell) = (self.size.coordinates(home), self.size.coordinates(cell));
        (home.1 as i32 - cell.1 as i32, home.0 as i32 - cell.0 as i32)
    }

    /// The pairs of tiles that are both in their home line, in the wrong order.
    fn conflicts(self, homes: &[u8]) -> usize {
        let (width, height) = (self.size.width(), self.size.height());
        let rows = (0..height).map(|row| Vec::from_iter(row * width..(row + 1) * width));
        let columns = (0..width).map(|column| Vec::from_iter((column..homes.len()).step_by(width)));
        let mut conflicts = 0;
        for line in rows.chain(columns) {
            let mut tiles = Vec::from_iter(line.iter().map(|&cell| usize::from(homes[cell])));
            tiles.retain(|home| *home != self.blank_home && line.contains(home));
            for (index, home) in tiles.iter().enumerate() {
                conflicts += tiles[index..].iter().filter(|later| *later < home).count();
            }
        }
        conflicts
    }

    /// A weight for the fit to start from: a tile counts by its distance to the power 1.4, since the
    /// furthest take the longest, and a conflict as much as three tiles that are one move away.
    pub fn first_guess(feature: usize) -> f32 {
        const ONE_MOVE: f32 = 0.3;
        match feature {
            TILE_OFFSETS..BLANK_OFFSETS => {
                let distance = feature / Size::MAX_SIDE + feature % Size::MAX_SIDE;
                ONE_MOVE * (distance as f32).powf(1.4)
            }
            CONFLICT => 3.0 * ONE_MOVE,
            _ => 0.0,
        }
    }

    /// The least of a feature's mirror images. They should all have one weight.
    pub fn representative(feature: usize) -> usize {
        let Some(pair) = feature.checked_sub(PAIRS) else { return feature };
        let classes = pair % Class::COUNT.pow(2);
        let (left, right) =
            (Class((classes / Class::COUNT) as u8), Class((classes % Class::COUNT) as u8));
        let flip_rows = |(left, right): (Class, Class)| {
            let flip = |class: Class| class.reflected(|(right, down)| (right, -down));
            (flip(left), flip(right))
        };
        let mirrored = (right.reflected(flip_columns), left.reflected(flip_columns));
        let images = [(left, right), flip_rows((left, right)), mirrored, flip_rows(mirrored)];
        let number = |(left, right): (Class, Class)| left.slot() * Class::COUNT + right.slot();
        feature - classes + images.map(number).into_iter().fold(classes, usize::min)
    }
}

fn flip_columns((right, down): Offset) -> Offset {
    (-right, down)
}

/// The feature of a tile of class `own` that has one of class `other` on that side. A pair in a
/// column counts as its transpose in a row.
pub(super) fn pair(adjacent: Adjacent, side: Move, own: Class, other: Class) -> usize {
    let transposed = |class: Class| class.reflected(|(right, down)| (down, right));
    let (left, right) = match side {
        Move::Right => (own, other),
        Move::Left => (other, own),
        Move::Down => (transposed(own), transposed(other)),
        Move::Up => (transposed(other), transposed(own)),
    };
    PAIRS + (adjacent as usize * Class::COUNT + left.slot()) * Class::COUNT + right.slot()
}
