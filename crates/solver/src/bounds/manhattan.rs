//! The sum of the tiles' distances from their goal cells.

use std::marker::PhantomData;

use fifteen_puzzle::{Position, Size};

use super::{BatchBound, Cells};
use crate::kernel::Bound;

pub(crate) struct Manhattan<C> {
    /// By a tile's goal cell, and the cell that it is on.
    distances: Vec<[u8; 256]>,
    cells: PhantomData<C>,
}

impl<C> Manhattan<C> {
    pub fn new(size: Size) -> Manhattan<C> {
        let mut distances = vec![[0; 256]; size.cells()];
        for (home, distances) in distances.iter_mut().enumerate() {
            (0..size.cells()).for_each(|cell| distances[cell] = size.distance(home, cell) as u8);
        }
        Manhattan { distances, cells: PhantomData }
    }
}

impl<C: Cells> Bound for Manhattan<C> {
    type State = (C, u32);
    type Query = ();

    fn start(&self, position: &Position) -> Option<(Self::State, u32)> {
        let tiles = (0..position.size().cells()).filter(|&cell| cell != position.blank());
        let sum = tiles.map(|cell| u32::from(self.distances[position.home(cell)][cell])).sum();
        Some(((C::pack(position), sum), sum))
    }

    #[inline(always)]
    fn slide(&self, (cells, sum): &mut Self::State, from: usize, to: usize, (): &mut ()) {
        let distances = &self.distances[cells.swap(from, to)];
        *sum = *sum + u32::from(distances[to % 256]) - u32::from(distances[from % 256]);
    }

    #[inline(always)]
    fn settle(&self, state: &mut Self::State, (): &(), _: u32) -> u32 {
        state.1
    }
}

impl<C: Cells> BatchBound for Manhattan<C> {
    #[inline(always)]
    fn remoteness(&self, state: &Self::State) -> u32 {
        state.1
    }
}
