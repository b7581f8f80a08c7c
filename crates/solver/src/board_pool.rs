//! Solves several boards at once on one thread.
//!
//! A typical 15-puzzle takes a few thousand nodes, in batches so narrow that their fixed costs are
//! much of the time. So the searches of a pool of boards fill one batch between them.

use std::time::{Duration, Instant};

use fifteen_puzzle::{Move, Problem};
use fifteen_search::{BatchedDfs, Buffers, Outcome, Schedule};

use crate::error::Error;
use crate::ida::{ida, next_task, schedule};
use crate::limits::Limits;
use crate::resources::Resources;
use crate::search::{Halt, NODES_BETWEEN_CHECKS, Search};
use crate::solution::Solution;

/// The boards in a pool. More would crowd each other out of the cache.
const BOARDS: usize = 6;

/// The nodes of an iteration for which a board leaves a pool of so many. It then has wide batches of
/// its own, and may be worth a second thread. But the pool has to run dry first, so among other boards
/// it stays longer.
fn long_iteration(boards: u32) -> u64 {
    if boards == 1 { 100_000 } else { 1_000_000 }
}

/// Solves each problem by IDA*, and gives `answer` the results as they come.
pub(crate) fn solve_each<T>(
    resources: &Resources,
    problems: impl Iterator<Item = (T, Problem)>,
    limits: &Limits,
    mut answer: impl FnMut(T, Problem, Result<Solution, Error>),
) {
    let _busy = resources.threads.enter();
    let (mut problems, mut pool) = (problems.fuse(), Pool::new());
    let mut long_boards: Vec<Box<Member<T>>> = Vec::new();
    loop {
        // A long board waits only for those that came in with it, so that no answer waits for long.
        while pool.members.len() < BOARDS
            && long_boards.is_empty()
            && let Some((tag, problem)) = problems.next()
        {
            match Search::without_tables_if_easy(resources, &problem, limits) {
                Ok(search) => pool.admit(tag, problem, search),
                Err(error) => answer(tag, problem, Err(error)),
            }
        }
        if !pool.members.is_empty() {
            match pool.next_departure() {
                (member, Departure::IsLong) => long_boards.push(member),
                (member, Departure::Ended(result)) => member.conclude(result, &mut answer),
            }
        } else if !long_boards.is_empty() {
            long_boards.sort_by_key(|member| member.number);
            long_boards.drain(..).for_each(|member| member.finish_alone(&mut answer));
        } else {
            return;
        }
    }
}

struct Pool<'a, T> {
    #[allow(clippy::vec_box, reason = "a member is too large to move for every board")]
    members: Vec<Box<Member<'a, T>>>,
    admitted: u64,
    clock: SharedClock,
    spare: Vec<Buffers>,
}

/// The search for one of the boards.
struct Member<'a, T> {
    tag: T,
    problem: Problem,
    search: Search<'a>,
    /// `None` until the search has begun with its present tables.
    schedule: Option<Schedule>,
    running: Option<Running>,
    /// Its place in the order of arrival.
    number: u64,
    /// The [`SharedClock`]'s reading when it came in, and its time when that was last read for it.
    arrival: Duration,
    elapsed: Duration,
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

/// Divides the thread's time among the boards of the pool, so that neither a board's time limit nor
/// its statistics count the work on the others.
struct SharedClock {
    reading: Duration,
    last_read: Instant,
    boards: u32,
}

impl SharedClock {
    fn read(&mut self) -> Duration {
        let now = Instant::now();
        self.reading += (now - self.last_read) / self.boards;
        self.last_read = now;
        self.reading
    }
}

impl<'a, T> Pool<'a, T> {
    fn new() -> Self {
        let clock = SharedClock { reading: Duration::ZERO, last_read: Instant::now(), boards: 1 };
        Pool { members: Vec::new(), admitted: 0, clock, spare: Vec::new() }
    }

    fn admit(&mut self, tag: T, problem: Problem, search: Search<'a>) {
        self.admitted += 1;
        self.members.push(Box::new(Member {
            tag,
            problem,
            search,
            schedule: None,
            running: None,
            number: self.admitted,
            arrival: self.clock.reading,
            elapsed: Duration::ZERO,
        }));
    }

    /// Takes the boards on by a batch at a time, until one of them leaves.
    fn next_departure(&mut self) -> (Box<Member<'a, T>>, Departure) {
        // The time in the caller's code, which may have waited for a pipe, is no board's.
        (self.clock.last_read, self.clock.boards) = (Instant::now(), self.members.len() as u32);
        loop {
            for (index, member) in self.members.iter_mut().enumerate() {
                let result = member.attend(&mut self.clock, &mut self.spare);
                if let Some(departure) =
                    result.unwrap_or_else(|halt| Some(Departure::Ended(Err(halt))))
                {
                    member.end_task(&mut self.spare);
                    member.update_timer(&mut self.clock);
                    return (self.members.swap_remove(index), departure);
                }
            }
            let running = self.members.iter_mut().filter_map(|member| member.running.as_mut());
            BatchedDfs::run_together(&mut Vec::from_iter(running.map(|running| &mut running.dfs)));
        }
    }
}

impl<T> Member<'_, T> {
    /// Does what is due between two batches.
    #[inline(always)]
    fn attend(
        &mut self,
        clock: &mut SharedClock,
        spare: &mut Vec<Buffers>,
    ) -> Result<Option<Departure>, Halt> {
        let result = match self.running {
            Some(_) => self.review_task(clock, spare),
            None => self.start_task(clock, spare),
        };
        let Err(Halt::NewTables) = result else { return result };
        self.end_task(spare);
        self.schedule = None;
        self.search.switch_tables()?;
        Ok(None)
    }

    #[inline(always)]
    fn review_task(
        &mut self,
        clock: &mut SharedClock,
        spare: &mut Vec<Buffers>,
    ) -> Result<Option<Departure>, Halt> {
        let running = self.running.as_mut().expect("there is a task");
        let (outcome, nodes) = (running.dfs.outcome(), running.dfs.generated());
        if matches!(outcome, Outcome::Paused) && nodes < running.next_check {
            return Ok(None);
        }

        self.search.add_counts(running.dfs.take_counts());
        match outcome {
            Outcome::Found(moves) => return Ok(Some(Departure::Ended(Ok(moves)))),
            Outcome::Exhausted(exhausted) => self.search.proof().record(exhausted),
            Outcome::Paused if nodes >= running.most_nodes => {}
            // It has outgrown all expectation, and what it has done of this iteration is lost.
            Outcome::Paused if nodes >= 4 * long_iteration(clock.boards) => {
                return Ok(Some(Departure::IsLong));
            }
            Outcome::Paused => {
                running.next_check = running.most_nodes.min(nodes + NODES_BETWEEN_CHECKS);
                self.update_timer(clock);
                return self.search.check_and_upgrade().map(|()| None);
            }
        }
        self.schedule.as_mut().expect("a task comes from the schedule").record(nodes);
        self.end_task(spare);
        self.start_task(clock, spare)
    }

    fn start_task(
        &mut self,
        clock: &mut SharedClock,
        spare: &mut Vec<Buffers>,
    ) -> Result<Option<Departure>, Halt> {
        if self.search.needs_the_time() {
            self.update_timer(clock);
        }
        let search = &self.search;
        let schedule = match &mut self.schedule {
            Some(schedule) => search.check_and_upgrade().map(|()| schedule)?,
            None => self.schedule.insert(schedule(search, search.begin()?)),
        };
        let task = next_task(search, schedule)?;
        if task.expected_nodes >= long_iteration(clock.boards) {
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

    fn end_task(&mut self, spare: &mut Vec<Buffers>) {
        spare.extend(self.running.take().map(|running| running.dfs.into_buffers()));
    }

    fn update_timer(&mut self, clock: &mut SharedClock) {
        self.elapsed = clock.read() - self.arrival;
        self.search.timer.set_elapsed(self.elapsed, clock.last_read);
    }

    fn conclude(
        self,
        result: Result<Vec<Move>, Halt>,
        answer: &mut impl FnMut(T, Problem, Result<Solution, Error>),
    ) {
        let result = self.search.conclude(&self.problem, result);
        answer(self.tag, self.problem, result);
    }

    fn finish_alone(mut self, answer: &mut impl FnMut(T, Problem, Result<Solution, Error>)) {
        self.search.timer.set_elapsed(self.elapsed, Instant::now());
        let Member { tag, search, problem, schedule: so_far, .. } = self;
        let mut so_far = so_far.expect("a long board has begun");
        let first = search.check_and_upgrade().and_then(|()| ida(&search, &mut so_far));
        let result = search
            .run_after(first, &problem, |search, root| ida(search, &mut schedule(search, root)));
        answer(tag, problem, result);
    }
}
