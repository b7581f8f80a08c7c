//! The library's entry point.

use fifteen_puzzle::{Board, Move, Problem, Random, Size};

use crate::analysis::{self, Hint};
use crate::error::Error;
use crate::estimator::Estimator;
use crate::limits::Limits;
use crate::options::{Algorithm, Options};
use crate::resources::Resources;
use crate::solution::Solution;
use crate::{algorithms, scramble};

/// Solves boards of any size and goal. It opens or builds tables as it comes to need them and
/// keeps them, so make one and share it: it is `Send` and `Sync`.
pub struct Solver {
    algorithm: Algorithm,
    resources: Resources,
}

impl Solver {
    /// A solver with those settings.
    pub fn new(options: Options) -> Solver {
        Solver { algorithm: options.algorithm, resources: Resources::new(options) }
    }

    /// Solves a problem, however long it takes.
    pub fn solve(&self, problem: &Problem) -> Result<Solution, Error> {
        self.solve_within(problem, &Limits::default())
    }

    /// Solves a problem, or stops at a limit with [`Error::Stopped`].
    pub fn solve_within(&self, problem: &Problem, limits: &Limits) -> Result<Solution, Error> {
        algorithms::solve(&self.resources, self.algorithm, problem, limits)
    }

    /// The first optimal solution in the order D, L, R, U. Unlike that of [`solve`](Self::solve),
    /// it is the same with any tables and threads. It always searches with IDA*.
    pub fn first_optimum(&self, problem: &Problem, limits: &Limits) -> Result<Solution, Error> {
        algorithms::first_optimum(&self.resources, problem, limits)
    }

    /// Shows `visit` each optimal solution once, in no particular order, and returns the first in
    /// the order D, L, R, U. It always searches with IDA*. After an error, what `visit` was shown
    /// may be neither complete nor optimal.
    ///
    /// ```
    /// use fifteen_solver::puzzle::{Goal, Problem};
    /// use fifteen_solver::{Limits, Options, Solver};
    ///
    /// let problem = Problem::new("8 6 7/2 5 4/3 0 1".parse()?, &Goal::Last)?;
    /// let mut count = 0;
    /// Solver::new(Options::default()).visit_optima(&problem, &Limits::default(), |_| count += 1)?;
    /// assert_eq!(count, 40);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn visit_optima(
        &self,
        problem: &Problem,
        limits: &Limits,
        visit: impl FnMut(&[Move]) + Send,
    ) -> Result<Solution, Error> {
        algorithms::visit_optima(&self.resources, problem, limits, visit)
    }

    /// The distance of a problem, and every optimal first move. The limits apply to each search.
    pub fn hint(&self, problem: &Problem, limits: &Limits) -> Result<Hint, Error> {
        analysis::hint(&self.resources, problem, limits)
    }

    /// The distance to the goal at the start and after each of `moves`, up to the first illegal one.
    /// The limits apply to each search.
    pub fn distances_along(
        &self,
        problem: &Problem,
        moves: &[Move],
        limits: &Limits,
    ) -> Result<Vec<u32>, Error> {
        analysis::distances_along(&self.resources, problem, moves, limits)
    }

    /// A random board that is exactly `length` moves from `goal`, found by climbing away from it.
    /// It is not uniform among those, and depends on `rng` alone. `None` if the climb stalls, as it
    /// does where there are none.
    pub fn scramble(
        &self,
        goal: &Board,
        length: usize,
        rng: &mut impl Random,
        limits: &Limits,
    ) -> Result<Option<Board>, Error> {
        scramble::scramble(&self.resources, goal, length, rng, limits)
    }

    /// The heuristic that a search for `problem` would start with. The limits apply to the wait for
    /// any tables that have to be built for it.
    pub fn estimator(&self, problem: &Problem, limits: &Limits) -> Result<Estimator, Error> {
        Estimator::new(&self.resources, problem, limits)
    }

    /// The size of board for each set of tables that this solver has had to build in memory.
    pub fn built_in_memory(&self) -> Vec<Size> {
        self.resources.heuristics.built_in_memory()
    }
}
