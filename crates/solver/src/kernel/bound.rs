//! What searches ask of a heuristic.

use fifteen_puzzle::Position;

/// A consistent lower bound on the moves left, which is 0 only at the goal and is kept up to date
/// move by move. A move takes four calls, so that a search can make each for a whole batch in a
/// tight loop: those that compute become vector code, and those that read wait side by side.
pub trait Bound {
    /// What the bound remembers of a board.
    type State: Copy;
    /// What a move has to look up.
    type Query: Copy + Default;

    /// The state and the bound of a position; `None` if a table is damaged.
    fn start(&self, position: &Position) -> Option<(Self::State, u32)>;

    /// Slides the tile on cell `from` to the blank's cell `to`.
    fn slide(&self, state: &mut Self::State, from: usize, to: usize, query: &mut Self::Query);

    /// Asks for the memory to read.
    fn fetch(&self, _query: &mut Self::Query) {}

    /// Reads it.
    fn read(&self, _query: &Self::Query) -> u32 {
        0
    }

    /// Completes the move, and returns the new bound.
    fn settle(&self, state: &mut Self::State, query: &Self::Query, reading: u32) -> u32;

    /// A whole move.
    #[inline(always)]
    fn step(&self, state: &mut Self::State, from: usize, to: usize) -> u32 {
        let mut query = Default::default();
        self.slide(state, from, to, &mut query);
        self.fetch(&mut query);
        self.settle(state, &query, self.read(&query))
    }
}
