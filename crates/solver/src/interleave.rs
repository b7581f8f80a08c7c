//! Solves boards in turn on one thread.
//!
//! A typical 15-puzzle takes a few thousand nodes, in batches too narrow to keep the memory busy.
//! So each search runs only until it has asked for its table entries, and they arrive while the
//! other has its turn.

use std::time::{Duration, Instant};

use fifteen_puzzle::{Move, Problem};
use fifteen_search::{BatchedDfs, Buffers, Outcome, Schedule};

use crate::algorithms::{ida, next_task, schedule};
use crate::error::Error;
use crate::limits::Limits;
use crate::resources::Resources;
use crate::search::{Halt, NODES_BETWEEN_CHECKS, Search};
use crate::solution::Solution;

/// The boards that take turns. More would crowd each other out of the cache.
const BOARDS: usize = 2;

/// An iteration of this many nodes has wide batches of its own, and may be worth a second thread.
const LONG_ITERATION: u64 = 100_000;

/// The search for one of the boards.
struct Active<'a, T> {
    tag: T,
    problem: Problem,
    search: Search<'a>,
    /// `None` until the search has begun with its present tables.
    schedule: Option<Schedule>,
    running: Option<Running>,
    /// The [`SharedClock`]'s reading when the board came in.
    arrival: Duration,
}

/// One of the schedule's tasks, while it is run.
struct Running {
    dfs: BatchedDfs,
    most_nodes: u64,
    next_check: u64,
}

/// Why a board leaves.
enum Departure {
    Ended(Result<Vec<Move>, Halt>),
    /// It is better off alone.
    IsLong,
}

/// Divides the thread's time among the boards that take turns, so that neither a board's time limit
/// nor its statistics count the work on the others.
struct SharedClock {
    reading: Duration,
    last_read: Instant,
    boards: u32,
}

impl SharedClock {
    fn read(&mut self) -> Duration {
        let now = Instant::now();
        self.reading += (now - self.last_read) / self.boards.max(1);
        self.last_read = now;
        self.reading
    }
}

/// Solves each problem by IDA*, and gives `answer` the results as they come.
pub(crate) fn solve_each<T>(
    resources: &Resources,
    problems: impl Iterator<Item = (T, Problem)>,
    limits: &Limits,
    mut answer: impl FnMut(T, Problem, Result<Solution, Error>),
) {
    let _busy = resources.threads.enter();
    let mut problems = problems.fuse();
    let mut clock = SharedClock { reading: Duration::ZERO, last_read: Instant::now(), boards: 0 };
    let (mut boards, mut long_boards, mut spare) = (Vec::new(), Vec::new(), Vec::new());
    loop {
        // A long board waits only for those that came in with it, so that no answer waits for long.
        while boards.len() < BOARDS
            && long_boards.is_empty()
            && let Some((tag, problem)) = problems.next()
        {
            let arrival = clock.reading;
            match Search::without_tables_if_easy(resources, &problem, limits) {
                Ok(search) => boards.push(Active {
                    tag,
                    problem,
                    search,
                    schedule: None,
                    running: None,
                    arrival,
                }),
                Err(error) => answer(tag, problem, Err(error)),
            }
        }
        if boards.is_empty() && long_boards.is_empty() {
            return;
        }
        if boards.is_empty() {
            long_boards.sort_by_key(|(board, _): &(Active<T>, _)| board.arrival);
            for (board, elapsed) in long_boards.drain(..) {
                board.finish_alone(elapsed, &mut answer);
            }
            continue;
        }

        // The time in the caller's code, which may have waited for a pipe, is no board's.
        (clock.last_read, clock.boards) = (Instant::now(), boards.len() as u32);
        let (index, departure) = take_turns(&mut boards, &mut clock, &mut spare);
        let mut board = boards.remove(index);
        spare.extend(board.running.take().map(|running| running.dfs.into_buffers()));
        let elapsed = clock.read() - board.arrival;
        match departure {
            Departure::IsLong => long_boards.push((board, elapsed)),
            Departure::Ended(result) => {
                board.search.timer.set_elapsed(elapsed);
                let result = board.search.conclude(&board.problem, result);
                answer(board.tag, board.problem, result);
            }
        }
    }
}

/// Goes round the boards until one of them leaves.
fn take_turns<T>(
    boards: &mut [Active<T>],
    clock: &mut SharedClock,
    spare: &mut Vec<Buffers>,
) -> (usize, Departure) {
    loop {
        for (index, board) in boards.iter_mut().enumerate() {
            let departure = match board.take_turn(clock, spare) {
                Ok(departure) => departure,
                Err(Halt::NewTables) => {
                    board.start_again().err().map(|halt| Departure::Ended(Err(halt)))
                }
                Err(halt) => Some(Departure::Ended(Err(halt))),
            };
            if let Some(departure) = departure {
                return (index, departure);
            }
        }
    }
}

impl<T> Active<'_, T> {
    /// Searches as far as the next wait for memory.
    #[inline(always)]
    fn take_turn(
        &mut self,
        clock: &mut SharedClock,
        spare: &mut Vec<Buffers>,
    ) -> Result<Option<Departure>, Halt> {
        let Some(running) = &mut self.running else { return self.start_task(clock, spare) };
        let outcome = running.dfs.run(0);
        let nodes = running.dfs.generated();
        if matches!(outcome, Outcome::Paused) && nodes < running.next_check {
            return Ok(None);
        }

        self.search.add_counts(running.dfs.take_counts());
        match outcome {
            Outcome::Found(moves) => return Ok(Some(Departure::Ended(Ok(moves)))),
            Outcome::Exhausted(exhausted) => self.search.proof().record(exhausted),
            Outcome::Paused if nodes >= running.most_nodes => {}
            // It has outgrown all expectation, and what it has done of this iteration is lost.
            Outcome::Paused if nodes >= 4 * LONG_ITERATION => return Ok(Some(Departure::IsLong)),
            Outcome::Paused => {
                running.next_check = running.most_nodes.min(nodes + NODES_BETWEEN_CHECKS);
                self.search.timer.set_elapsed(clock.read() - self.arrival);
                return self.search.check_and_upgrade().map(|()| None);
            }
        }
        self.schedule.as_mut().expect("a task comes from the schedule").record(nodes);
        spare.extend(self.running.take().map(|running| running.dfs.into_buffers()));
        self.start_task(clock, spare)
    }

    fn start_task(
        &mut self,
        clock: &mut SharedClock,
        spare: &mut Vec<Buffers>,
    ) -> Result<Option<Departure>, Halt> {
        let search = &mut self.search;
        search.timer.set_elapsed(clock.read() - self.arrival);
        let schedule = match &mut self.schedule {
            Some(schedule) => search.check_and_upgrade().map(|()| schedule)?,
            None => self.schedule.insert(schedule(search, search.begin()?)),
        };
        let task = next_task(search, schedule)?;
        if task.expected_nodes >= LONG_ITERATION {
            return Ok(Some(Departure::IsLong));
        }
        let most_nodes = task.most_nodes.unwrap_or(u64::MAX);
        let dfs = BatchedDfs::new(task.job, task.root, spare.pop().unwrap_or_default());
        self.running = Some(Running {
            dfs: dfs.expecting(task.expected_nodes),
            most_nodes,
            next_check: most_nodes.min(NODES_BETWEEN_CHECKS),
        });
        Ok(None)
    }

    fn start_again(&mut self) -> Result<(), Halt> {
        (self.schedule, self.running) = (None, None);
        Ok(self.search.switch_tables()?)
    }

    fn finish_alone(
        mut self,
        elapsed: Duration,
        answer: &mut impl FnMut(T, Problem, Result<Solution, Error>),
    ) {
        self.search.timer.set_elapsed(elapsed);
        let so_far = self.schedule.as_mut().expect("a long board has begun");
        let result = match self.search.check_and_upgrade().and_then(|()| ida(&self.search, so_far))
        {
            Err(Halt::NewTables) => self.search.switch_tables().and_then(|()| {
                self.search
                    .run(&self.problem, |search, root| ida(search, &mut schedule(search, root)))
            }),
            result => self.search.conclude(&self.problem, result),
        };
        answer(self.tag, self.problem, result);
    }
}
