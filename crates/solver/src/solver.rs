//! The library's entry point.

use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use fifteen_puzzle::{Board, Move, Problem, Random, Size};

use crate::analysis::{self, Hint};
use crate::checkpoint::Checkpoint;
use crate::error::Error;
use crate::estimator::Estimator;
use crate::last_resort::with_last_resort;
use crate::limits::Limits;
use crate::options::{Algorithm, Options};
use crate::resources::Resources;
use crate::solution::Solution;
use crate::{algorithms, board_pool, scramble, shorten};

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
        with_last_resort(
            problem,
            algorithms::solve(&self.resources, self.algorithm, problem, limits),
        )
    }

    /// Solves the problem at `index` of a batch, and saves the search as it goes. It goes on from
    /// what `checkpoint` has for that index, and refuses a checkpoint that has another problem there.
    /// The time limit counts from this call, and the statistics from the first. It always searches
    /// with IDA*.
    ///
    /// ```
    /// use fifteen_solver::puzzle::{Goal, Problem};
    /// use fifteen_solver::{Checkpoint, Limits, Options, Solver};
    ///
    /// # let directory = tempfile::tempdir()?;
    /// # let path = directory.path().join("batch.checkpoint");
    /// let problem = Problem::new("8 6 7/2 5 4/3 0 1".parse()?, &Goal::Last)?;
    /// let (solver, checkpoint) = (Solver::new(Options::default()), Checkpoint::open(path)?);
    /// let result = solver.solve_with_checkpoint(&problem, &Limits::default(), &checkpoint, 0);
    /// checkpoint.save()?;
    /// assert_eq!(result?.moves.len(), 31);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_with_checkpoint(
        &self,
        problem: &Problem,
        limits: &Limits,
        checkpoint: &Checkpoint,
        index: usize,
    ) -> Result<Solution, Error> {
        let result =
            algorithms::solve_with_checkpoint(&self.resources, problem, limits, checkpoint, index);
        with_last_resort(problem, result)
    }

    /// Solves many problems, on all the solver's threads. The limits apply to each. Where searches
    /// are short, this is faster than solving the problems one by one.
    ///
    /// ```
    /// use fifteen_solver::{Limits, Options, Solver, korf100};
    ///
    /// let problems = Vec::from_iter(korf100::instances().take(3).map(|korf| korf.problem));
    /// let results = Solver::new(Options::default()).solve_many(&problems, &Limits::default());
    /// let lengths = results.into_iter().map(|result| result.map(|solution| solution.moves.len()));
    /// assert_eq!(lengths.collect::<Result<Vec<_>, _>>()?, [57, 55, 59]);
    /// # Ok::<(), fifteen_solver::Error>(())
    /// ```
    pub fn solve_many(
        &self,
        problems: &[Problem],
        limits: &Limits,
    ) -> Vec<Result<Solution, Error>> {
        let results = Vec::from_iter(problems.iter().map(|_| OnceLock::new()));
        let unstarted = Mutex::new(results.iter().zip(problems));
        let work = || {
            let next = || unstarted.lock().expect("taking a problem cannot panic").next();
            let problems =
                std::iter::from_fn(next).map(|(result, problem)| (result, problem.clone()));
            self.solve_each(problems, limits, |slot, _, result| drop(slot.set(result)));
        };
        thread::scope(|scope| {
            for _ in 1..self.resources.threads.limit().min(problems.len()) {
                let _others_do_its_share = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        results.into_iter().map(|slot| slot.into_inner().expect("each is answered")).collect()
    }

    /// The same for a stream of problems, on the calling thread. `answer` gets each problem back
    /// with its tag and its result as soon as it ends, which need not be in their order. A few
    /// problems are taken ahead, so `problems` should end rather than wait for more.
    pub fn solve_each<T>(
        &self,
        problems: impl Iterator<Item = (T, Problem)>,
        limits: &Limits,
        mut answer: impl FnMut(T, Problem, Result<Solution, Error>),
    ) {
        if self.algorithm == Algorithm::Ida {
            return board_pool::solve_each(
                &self.resources,
                problems,
                limits,
                |tag, problem, result| {
                    let result = with_last_resort(&problem, result);
                    answer(tag, problem, result);
                },
            );
        }
        for (tag, problem) in problems {
            let result = self.solve_within(&problem, limits);
            answer(tag, problem, result);
        }
    }

    /// The first optimal solution in the order D, L, R, U. Unlike that of [`solve`](Self::solve),
    /// it is the same with any tables and threads. It always searches with IDA*.
    pub fn first_optimum(&self, problem: &Problem, limits: &Limits) -> Result<Solution, Error> {
        with_last_resort(problem, algorithms::first_optimum(&self.resources, problem, limits))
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
        with_last_resort(problem, algorithms::visit_optima(&self.resources, problem, limits, visit))
    }

    /// A solution that is no longer than `moves`, which must solve the problem. Ever longer stretches
    /// of it are solved afresh, optimally where that can be done in time. It takes at most `time`,
    /// and at a limit it returns what it has. It ignores a maximum length, and reports progress and
    /// improvements only once it has come to the whole.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// use fifteen_solver::puzzle::{Goal, Problem};
    /// use fifteen_solver::{Limits, Options, Solver};
    ///
    /// let problem = Problem::new("8 6 7/2 5 4/3 0 1".parse()?, &Goal::Last)?;
    /// let (solver, time) = (Solver::new(Options::default()), Duration::from_secs(60));
    /// let solution = solver.shorten(&problem, &problem.quick_solution(), time, &Limits::default())?;
    /// assert_eq!(solution.moves.len(), 31);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn shorten(
        &self,
        problem: &Problem,
        moves: &[Move],
        time: Duration,
        limits: &Limits,
    ) -> Result<Solution, Error> {
        shorten::shorten(&self.resources, problem, moves, time, limits)
    }

    /// The distance of a problem, and every optimal first move. The limits apply to each search.
    pub fn hint(&self, problem: &Problem, limits: &Limits) -> Result<Hint, Error> {
        with_last_resort(problem, analysis::hint(&self.resources, problem, limits))
    }

    /// The distance to the goal at the start and after each of `moves`, up to the first illegal one.
    /// The limits apply to each search.
    pub fn distances_along(
        &self,
        problem: &Problem,
        moves: &[Move],
        limits: &Limits,
    ) -> Result<Vec<u32>, Error> {
        with_last_resort(
            problem,
            analysis::distances_along(&self.resources, problem, moves, limits),
        )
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
