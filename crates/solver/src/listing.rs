//! Passes on the optimal solutions of a problem as they are found.

use std::ops::ControlFlow;

use fifteen_puzzle::{Move, Problem};

use crate::error::Error;

pub(crate) struct Listing<'a, V> {
    problem: &'a Problem,
    visit: V,
    first: Option<Vec<Move>>,
    /// Set by a path that is no solution. Tables that mistake another board for the goal may hide
    /// true solutions as well, so the whole list is void.
    is_void: bool,
}

impl<'a, V: FnMut(&[Move])> Listing<'a, V> {
    pub fn new(problem: &'a Problem, visit: V) -> Self {
        Listing { problem, visit, first: None, is_void: false }
    }

    /// Replays a path, shows it to the visitor, and says whether to go on.
    pub fn add(&mut self, moves: Vec<Move>) -> ControlFlow<()> {
        self.is_void |= !self.problem.is_solved_by(&moves);
        if self.is_void {
            return ControlFlow::Break(());
        }
        (self.visit)(&moves);
        if self.first.as_ref().is_none_or(|first| moves < *first) {
            self.first = Some(moves);
        }
        ControlFlow::Continue(())
    }

    /// The first of the solutions in the order D, L, R, U.
    pub fn first(&mut self) -> Result<Vec<Move>, Error> {
        self.first.take().filter(|_| !self.is_void).ok_or(Error::Inconsistent)
    }
}

#[cfg(test)]
mod tests {
    use fifteen_puzzle::Goal;
    use fifteen_puzzle::Move::{Down, Right};

    use super::*;

    #[test]
    fn a_path_that_fails_its_replay_is_an_error() {
        let problem = Problem::new("1 2 3/4 0 6/7 5 8".parse().unwrap(), &Goal::Last).unwrap();
        let mut visits = 0;
        let mut listing = Listing::new(&problem, |_: &[Move]| visits += 1);
        assert!(listing.add(vec![Down, Right]).is_continue());
        assert!(listing.add(vec![Right, Down]).is_break());
        assert!(matches!(listing.first(), Err(Error::Inconsistent)));
        assert_eq!(visits, 1);
    }
}
