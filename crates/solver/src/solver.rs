//! The library's front door.

use std::sync::{Arc, Mutex, OnceLock};

use fifteen_puzzle::{Move, Position, Problem, Size};

use crate::cores::Cores;
use crate::guide::{Course, Guide};
use crate::memory::Memory;
use crate::search::{Entrant, Race, Wanted};
use crate::shelf::{Shelf, Tier};
use crate::watch::{Halt, Meter, Watch};
use crate::{Algorithm, Error, Limits, Options, Solution, Stop, Weight};

/// Solves boards of any size and goal. It opens or builds tables as it comes to need them and
/// keeps them, so make one and share it: it is `Send` and `Sync`.
pub struct Solver {
    algorithm: Algorithm,
    shelf: Shelf,
    cores: Cores,
    memory: Memory,
}

/// A solver's heuristic for one goal, as it stood when this was made.
pub struct Estimator(Arc<Tier>);

impl Estimator {
    /// A lower bound on the moves from `position`, which has the size and the goal that this was
    /// made for.
    pub fn estimate(&self, position: &Position) -> Result<u32, Error> {
        assert!(self.0.serves(position), "an estimator serves one size and goal");
        let estimates = self.0.guides.iter().map(|guide| Some(guide.start(position)?.estimate()));
        estimates
            .collect::<Option<Vec<_>>>()
            .and_then(|all| all.into_iter().max())
            .ok_or(Error::Inconsistent)
    }
}

fn start<'a>(guide: &'a dyn Guide, position: &'a Position) -> Result<Box<dyn Course + 'a>, Halt> {
    guide.start(position).ok_or(Halt::Failed(Error::Inconsistent))
}

impl Solver {
    /// A solver with those settings.
    pub fn new(options: Options) -> Solver {
        Solver {
            algorithm: options.algorithm,
            shelf: Shelf::new(&options),
            cores: Cores::new(options.threads),
            memory: Memory::new(options.memory_limit),
        }
    }

    /// Solves a problem, however long it takes.
    pub fn solve(&self, problem: &Problem) -> Result<Solution, Error> {
        self.solve_within(problem, &Limits::default())
    }

    /// Solves a problem, or stops at a limit with [`Error::Stopped`].
    pub fn solve_within(&self, problem: &Problem, limits: &Limits) -> Result<Solution, Error> {
        self.solve_with(self.algorithm, problem, limits)
    }

    pub(crate) fn solve_with(
        &self,
        algorithm: Algorithm,
        problem: &Problem,
        limits: &Limits,
    ) -> Result<Solution, Error> {
        self.run(problem, limits, |tier, position, meter| {
            let course = || start(&*tier.guides[0], position);
            let a_star = |weight| {
                let course = course()?;
                self.memory.run(|memory| course.a_star(weight, memory, meter))
            };
            match algorithm {
                Algorithm::Ida => {
                    let first = OnceLock::new();
                    self.race(tier, position, meter, Wanted::One, &|moves| drop(first.set(moves)))?;
                    Ok(first.into_inner().expect("a race ends on a solution"))
                }
                Algorithm::AStar => a_star(Weight::ONE),
                Algorithm::PlainIda => course()?.plain_ida(meter),
                Algorithm::Quick => {
                    meter.watch.prove(course()?.estimate())?;
                    Ok(problem.quick_solution())
                }
                Algorithm::Weighted(weight) => {
                    // On a large board, the quick solution may be the only one within reach.
                    let (least, quick) =
                        (meter.watch.prove(course()?.estimate())?, problem.quick_solution());
                    if weight.least_optimum(quick.len()) <= least {
                        return Ok(quick);
                    }
                    let moves = a_star(weight)?;
                    meter.watch.prove(weight.least_optimum(moves.len()))?;
                    Ok(if quick.len() < moves.len() { quick } else { moves })
                }
            }
        })
    }

    /// Shows `visit` each optimal solution once, in no particular order, and returns the first in
    /// the order D, L, R, U. It always searches with IDA*.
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
        let visitor = Mutex::new((visit, None::<Vec<Move>>));
        let found = |moves: Vec<Move>| {
            let (visit, first) = &mut *visitor.lock().expect("the visitor did not panic");
            if problem.is_solved_by(&moves) {
                visit(&moves);
            }
            *first = first.take().into_iter().chain([moves]).min();
        };
        self.run(problem, limits, |tier, position, meter| {
            // Better tables would restart the listing and repeat its solutions. So the length is
            // proven first, and the listing buys none.
            self.race(tier, position, meter, Wanted::One, &drop)?;
            self.race(tier, position, Meter { account: None, ..meter }, Wanted::All, &found)?;
            Ok(visitor
                .lock()
                .expect("the visitor did not panic")
                .1
                .take()
                .expect("a race ends on a solution"))
        })
    }

    /// The heuristic that a search for `problem` would start with. The limits apply to any tables
    /// that have to be built for it.
    pub fn estimator(&self, problem: &Problem, limits: &Limits) -> Result<Estimator, Error> {
        let position = problem.position();
        self.ready_tier(&position, &Watch::new(limits, &position)).map(Estimator)
    }

    /// The size of board for each set of tables that this solver has had to build in memory.
    pub fn built_in_memory(&self) -> Vec<Size> {
        self.shelf.built()
    }

    fn ready_tier(&self, position: &Position, watch: &Watch) -> Result<Arc<Tier>, Error> {
        loop {
            let tier = self.shelf.tier(position.size(), position.blank_home())?;
            if !tier.guides.is_empty() {
                return Ok(tier);
            }
            self.shelf.upgrade(&tier, watch, &self.cores)?;
        }
    }

    /// Runs `search` on ever better tables until it ends, and replays what it finds.
    fn run(
        &self,
        problem: &Problem,
        limits: &Limits,
        search: impl Fn(&Tier, &Position, Meter) -> Result<Vec<Move>, Halt>,
    ) -> Result<Solution, Error> {
        let (_seat, position) = (self.cores.seat(), problem.position());
        let watch = Watch::new(limits, &position);
        watch.count(1, 0);
        let moves = loop {
            let tier = self.ready_tier(&position, &watch)?;
            let meter = tier.meter(&watch);
            match meter.check().and_then(|()| search(&tier, &position, meter)) {
                Ok(moves) => break moves,
                Err(Halt::Upgrade) => self.shelf.upgrade(&tier, &watch, &self.cores)?,
                Err(Halt::Stop(stop)) => return Err(watch.error(stop)),
                Err(Halt::Failed(error)) => return Err(error),
            }
        };
        if !problem.is_solved_by(&moves) || moves.len() < watch.lower_bound() as usize {
            return Err(Error::Inconsistent);
        }
        if !watch.allows(moves.len() as u32) {
            return Err(watch.error(Stop::Length));
        }
        Ok(Solution { moves, lower_bound: watch.lower_bound(), statistics: watch.statistics() })
    }

    fn race(
        &self,
        tier: &Tier,
        position: &Position,
        meter: Meter,
        wanted: Wanted,
        found: &(dyn Fn(Vec<Move>) + Sync),
    ) -> Result<(), Halt> {
        let reverse = OnceLock::new();
        let start_rivals = || {
            let back = self.shelf.tier(position.size(), position.blank()).map_err(Halt::Failed)?;
            let (back, reversed) = reverse.get_or_init(|| (back, position.reversed()));
            let forwards = tier.guides.iter().skip(1).map(|guide| (guide, position, false));
            let backwards = back
                .guides
                .iter()
                .filter(|_| back.set == tier.set)
                .map(|guide| (guide, reversed, true));
            let entrants = forwards.chain(backwards);
            entrants
                .map(|(guide, position, backwards)| {
                    Ok(Entrant::new(start(&**guide, position)?, backwards))
                })
                .collect()
        };
        let leader = Entrant::new(start(&*tier.guides[0], position)?, false);
        Race { wanted, found, meter, cores: &self.cores }.run(leader, start_rivals)
    }
}
