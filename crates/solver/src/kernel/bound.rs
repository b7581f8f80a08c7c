//! What searches ask of a heuristic.

use fifteen_puzzle::Position;

/// A consistent lower bound on the moves left, which is 0 only at the goal and is kept up to date
/// move by move. A move takes three calls, so that a search can make each for a whole batch in a
/// tight loop, which lets the processor wait for many table reads at once.
pub trait Bound {
    /// What the bound remembers of a board.
    type State: Copy;
    /// What to look up.
    type Query: Copy + Default;
    /// A read that has been started.
    type Probe<'a>: Copy + Default
    where
        Self: 'a;

    /// The state and the bound of a position; `None` if a table is damaged.
    fn start(&self, position: &Position) -> Option<(Self::State, u32)>;

    /// Slides the tile on cell `from` to the blank's cell `to`.
    fn slide(&self, state: &mut Self::State, from: usize, to: usize) -> Self::Query;

    /// Starts the read.
    fn fetch(&self, _query: Self::Query) -> Self::Probe<'_> {
        Default::default()
    }

    /// Completes the move, and returns the new bound.
    fn settle<'a>(&'a self, state: &mut Self::State, probe: Self::Probe<'a>) -> u32;

    /// How far off the goal seems. It only decides which nodes are tried first.
    fn remoteness(&self, state: &Self::State) -> u32;
}
