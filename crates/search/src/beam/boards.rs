//! The boards of one layer of a beam.

use fifteen_puzzle::{Position, Size};

use super::features::{Class, Features};

const MOST_CELLS: usize = Size::MAX_SIDE * Size::MAX_SIDE;

/// A board, in the three ways that its features look at it.
///
/// The arrays run on past its cells into whatever follows, so that no index needs checking.
#[derive(Clone, Copy)]
pub(super) struct BoardView<'a> {
    homes: &'a [u8; MOST_CELLS],
    classes_by_cell: &'a [u8; MOST_CELLS],
    classes_by_home: &'a [u8; MOST_CELLS],
}

impl BoardView<'_> {
    /// The home of the tile on `cell`.
    #[inline(always)]
    pub fn home(self, cell: u8) -> u8 {
        self.homes[usize::from(cell)]
    }

    #[inline(always)]
    pub fn class_on(self, cell: u8) -> Class {
        Class(self.classes_by_cell[usize::from(cell)])
    }

    /// The class of the tile that has that home.
    #[inline(always)]
    pub fn class_of(self, home: u8) -> Class {
        Class(self.classes_by_home[usize::from(home)])
    }
}

/// What a move does to a board.
#[derive(Clone, Copy, Default)]
pub(super) struct Change {
    pub home: u8,
    pub from: u8,
    pub to: u8,
    /// The tile's class afterwards.
    pub class: Class,
}

/// Boards of one size and goal, one after another.
#[derive(Clone)]
pub(super) struct LayerBoards {
    cells: usize,
    blank_home: u8,
    len: usize,
    bytes: Vec<u8>,
}

impl LayerBoards {
    pub fn bytes_each(size: Size) -> usize {
        3 * size.cells()
    }

    /// Just that one.
    pub fn of(position: &Position) -> LayerBoards {
        let (size, blank_home) = (position.size(), position.blank_home());
        let (cells, features) = (size.cells(), Features::new(size, blank_home));
        let mut boards =
            LayerBoards { cells, blank_home: blank_home as u8, len: 0, bytes: Vec::new() };
        boards.resize(1);
        for cell in 0..cells {
            let home = position.home(cell);
            let Class(class) = features.class(home, cell);
            boards.bytes[cell] = home as u8;
            boards.bytes[cells + cell] = class;
            boards.bytes[2 * cells + home] = class;
        }
        boards
    }

    pub fn len(&self) -> usize {
        self.len
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> BoardView<'_> {
        let array = |number: usize| {
            let rest = &self.bytes[(3 * index + number) * self.cells..];
            rest.first_chunk().expect("there is room after the last board")
        };
        BoardView { homes: array(0), classes_by_cell: array(1), classes_by_home: array(2) }
    }

    /// Becomes some of the children of `parents`, each given by its parent's index and its change.
    pub fn fill(
        &mut self,
        parents: &LayerBoards,
        children: impl ExactSizeIterator<Item = (usize, Change)>,
    ) {
        let (cells, stride) = (self.cells, 3 * self.cells);
        self.resize(children.len());
        for (board, (parent, change)) in self.bytes.chunks_exact_mut(stride).zip(children) {
            board.copy_from_slice(&parents.bytes[parent * stride..][..stride]);
            let (from, to) = (usize::from(change.from), usize::from(change.to));
            board[from] = self.blank_home;
            board[to] = change.home;
            board[cells + from] = Class::BLANK.0;
            board[cells + to] = change.class.0;
            board[2 * cells + usize::from(change.home)] = change.class.0;
        }
    }

    fn resize(&mut self, len: usize) {
        let bytes = 3 * self.cells * len + MOST_CELLS;
        self.bytes.resize(bytes.max(self.bytes.len()), 0);
        self.len = len;
    }
}
