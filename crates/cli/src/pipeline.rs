//! Works on a stream of items in parallel, and delivers the results in the items' order.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::exit;

/// A thread takes as many items at once as it can finish in about this time.
const CHUNK_TIME: Duration = Duration::from_micros(300);
const LARGEST_CHUNK: usize = 256;
/// How far the threads may run ahead of a slow item. It keeps memory flat.
const MOST_WAITING: usize = 1 << 14;

/// Items that may be slow to arrive.
pub trait Source: Iterator + Send {
    /// Whether there is a next item, and it can be had without waiting.
    fn is_ready(&self) -> bool;
}

impl Source for crate::input::Reader {
    fn is_ready(&self) -> bool {
        self.is_ready()
    }
}

impl<T: Send> Source for std::vec::IntoIter<T> {
    fn is_ready(&self) -> bool {
        self.len() > 0
    }
}

/// Where results go.
pub trait Sink: Send {
    type Result: Send;

    fn accept(&mut self, result: Self::Result) -> Result<()>;

    /// Called whenever the next result may be long in coming.
    fn flush(&mut self) -> Result<()>;
}

struct Queue<K: Sink> {
    sink: K,
    delivered: usize,
    /// The results from number `delivered` on.
    waiting: VecDeque<Option<K::Result>>,
}

pub struct Pipeline<S, K: Sink> {
    /// The source, and the number of items taken from it.
    input: Mutex<(S, usize)>,
    output: Mutex<Queue<K>>,
    room: Condvar,
    unstarted_threads: AtomicUsize,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread panics in the pipeline")
}

fn or_fail<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| exit::fail(&error))
}

impl<S: Source, K: Sink> Pipeline<S, K> {
    pub fn new(source: S, sink: K, threads: usize) -> Self {
        let output = Mutex::new(Queue { sink, delivered: 0, waiting: VecDeque::new() });
        Pipeline {
            input: Mutex::new((source, 0)),
            output,
            room: Condvar::new(),
            unstarted_threads: (threads - 1).into(),
        }
    }

    /// Works until the source ends. An error ends the process.
    pub fn run(&self, work: impl Fn(S::Item) -> Result<K::Result> + Sync) {
        thread::scope(|scope| self.serve(&work, scope));
    }

    /// Sends on the results so far. Slow work calls this, lest they sit in a buffer meanwhile.
    pub fn flush(&self) {
        or_fail(lock(&self.output).sink.flush());
    }

    pub fn into_sink(self) -> K {
        self.output.into_inner().expect("no thread panics in the pipeline").sink
    }

    fn serve<'s>(
        &'s self,
        work: &'s (impl Fn(S::Item) -> Result<K::Result> + Sync),
        scope: &'s Scope<'s, '_>,
    ) {
        let mut chunk_size = 1;
        while !exit::is_interrupted() {
            drop(
                self.room
                    .wait_while(lock(&self.output), |queue| queue.waiting.len() > MOST_WAITING),
            );
            let (first, chunk, more_is_ready) = self.take(chunk_size);
            if chunk.is_empty() {
                return;
            }
            let _reporting = exit::delay_interruption();
            let take_one = |left: usize| left.checked_sub(1);
            if more_is_ready
                && self.unstarted_threads.fetch_update(Relaxed, Relaxed, take_one).is_ok()
            {
                scope.spawn(|| self.serve(work, scope));
            }
            let start = Instant::now();
            for (number, item) in (first..).zip(chunk) {
                self.deliver(
                    number,
                    work(item).unwrap_or_else(|error| {
                        self.flush();
                        exit::fail(&error)
                    }),
                );
            }
            self.flush();
            self.room.notify_all();
            chunk_size = if start.elapsed() < CHUNK_TIME {
                LARGEST_CHUNK.min(2 * chunk_size)
            } else {
                chunk_size.div_ceil(2)
            };
        }
    }

    /// Waits for one item, and takes up to `most` if they are ready.
    fn take(&self, most: usize) -> (usize, Vec<S::Item>, bool) {
        let (source, taken) = &mut *lock(&self.input);
        let mut chunk = Vec::from_iter(source.next());
        while chunk.len() < most && source.is_ready() {
            chunk.extend(source.next());
        }
        *taken += chunk.len();
        (*taken - chunk.len(), chunk, source.is_ready())
    }

    fn deliver(&self, number: usize, result: K::Result) {
        let queue = &mut *lock(&self.output);
        let place = number - queue.delivered;
        if queue.waiting.len() <= place {
            queue.waiting.resize_with(place + 1, || None);
        }
        queue.waiting[place] = Some(result);
        while let Some(result) = queue.waiting.front_mut().and_then(Option::take) {
            queue.waiting.pop_front();
            queue.delivered += 1;
            or_fail(queue.sink.accept(result));
        }
    }
}
