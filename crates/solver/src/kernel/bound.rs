//! What searches ask of a heuristic.

use fifteen_puzzle::Position;

/// A consistent lower bound on the moves left, which is 0 only at the goal and is kept up to date
/// move by move. A move takes two calls, so that many table reads can be in flight between them.
pub trait Bound {
    /// What the bound remembers of a board.
    type State: Copy;
    /// A read that has been started.
    type Probe<'a>: Copy + Default
    where
        Self: 'a;

    /// The state and the bound of a position; `None` if a table is damaged.
    fn start(&self, position: &Position) -> Option<(Self::State, u32)>;

    /// Slides the tile on cell `from` to the blank's cell `to`.
    fn slide(&self, state: &mut Self::State, from: usize, to: usize) -> Self::Probe<'_>;

    /// Completes the move, and returns the new bound.
    fn settle<'a>(&'a self, state: &mut Self::State, probe: Self::Probe<'a>) -> u32;
}
