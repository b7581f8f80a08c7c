//! The boards that a solution can aim for.

use crate::{Board, Move, Size};

/// Where the tiles should end up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// 1, 2, .. row by row, then the blank.
    #[default]
    Last,
    /// The blank, then 1, 2, .. row by row, as in Korf's papers.
    First,
    /// 1, 2, .. clockwise from the top left corner inwards, then the blank.
    Spiral,
    /// Any board.
    Board(Board),
}

impl Goal {
    /// The goal's board at `size`, or `None` if it is a [`Goal::Board`] of another size.
    pub fn board(&self, size: Size) -> Option<Board> {
        let cells = size.cells();
        let tiles = match self {
            Goal::Last => (1..cells).chain([0]).map(|tile| tile as u8).collect(),
            Goal::First => (0..cells).map(|tile| tile as u8).collect(),
            Goal::Spiral => spiral(size),
            Goal::Board(board) => return (board.size() == size).then(|| board.clone()),
        };
        Some(Board::new(size, tiles).expect("a standard goal holds each tile once"))
    }
}

fn spiral(size: Size) -> Vec<u8> {
    const CLOCKWISE: [Move; 4] = [Move::Right, Move::Down, Move::Left, Move::Up];
    let mut tiles = vec![0; size.cells()];
    let (mut cell, mut heading) = (0, 0);
    for tile in 1..size.cells() {
        tiles[cell] = tile as u8;
        let ahead = |heading: usize| size.step(cell, CLOCKWISE[heading % 4]);
        (cell, heading) = (heading..heading + 4)
            .find_map(|heading| Some((ahead(heading).filter(|&next| tiles[next] == 0)?, heading)))
            .expect("the spiral has room until its last cell");
    }
    tiles
}
