//! Works on a stream of items in parallel, and delivers the results in the items' order.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use anyhow::{Error, Result};

use crate::exit;
use crate::interruption;

/// The most items that are taken from the source at once.
const CHUNK: usize = 256;
/// Results that come faster than this share a write.
const FLUSH_INTERVAL: Duration = Duration::from_millis(1);
/// How far the threads may run ahead of a slow item. It keeps memory flat.
const MOST_WAITING: usize = 1 << 14;

/// Items that may be slow to arrive.
pub trait ItemSource: Iterator + Send {
    /// Whether there is a next item, and it can be had without waiting.
    fn is_ready(&mut self) -> bool;
}

impl<T: Send> ItemSource for std::vec::IntoIter<T> {
    fn is_ready(&mut self) -> bool {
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

/// An error that ends the run. Any results that are ready after it are still delivered, and then
/// `placeholder` goes before them, so that they keep their places.
pub struct Fault<R> {
    pub error: Error,
    pub placeholder: Option<R>,
}

impl<R> From<Error> for Fault<R> {
    fn from(error: Error) -> Fault<R> {
        Fault { error, placeholder: None }
    }
}

/// What becomes of one item.
pub type Delivery<R> = Result<R, Fault<R>>;

/// Items that have arrived, each with its number.
pub type Items<'a, S> = &'a mut dyn Iterator<Item = (usize, <S as Iterator>::Item)>;

/// Items that any thread may start on, so that none is held up behind a slow one.
struct Unstarted<T> {
    items: VecDeque<T>,
    /// The number of the first, and so of the items that have been started.
    first: usize,
}

struct Queue<K: Sink> {
    sink: K,
    last_flush: Instant,
    delivered: usize,
    /// The results from number `delivered` on.
    waiting: VecDeque<Option<Delivery<K::Result>>>,
    /// The first fault, and the placeholders that no result has followed yet.
    fault: Option<Error>,
    placeholders: Vec<K::Result>,
}

pub struct Pipeline<S: ItemSource, K: Sink> {
    /// Its lock may be held for as long as the input takes to come, and no other lock is.
    source: Mutex<S>,
    unstarted: Mutex<Unstarted<S::Item>>,
    output: Mutex<Queue<K>>,
    has_room: Condvar,
    unstarted_threads: AtomicUsize,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().expect("no thread panics in the pipeline")
}

fn or_fail<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| exit::fail(&error))
}

impl<S: ItemSource<Item: Send>, K: Sink> Pipeline<S, K> {
    pub fn new(source: S, sink: K, threads: usize) -> Self {
        let output = Mutex::new(Queue {
            sink,
            last_flush: Instant::now(),
            delivered: 0,
            waiting: VecDeque::new(),
            fault: None,
            placeholders: Vec::new(),
        });
        let unstarted_threads = AtomicUsize::new(threads - 1);
        let (source, unstarted) =
            (Mutex::new(source), Mutex::new(Unstarted { items: VecDeque::new(), first: 0 }));
        Pipeline { source, unstarted, output, has_room: Condvar::new(), unstarted_threads }
    }

    /// Works until the source ends. `work` is given items for as long as they come without waiting,
    /// and must [`deliver`](Self::deliver) a result for each.
    pub fn run(&self, work: impl Fn(Items<S>) + Sync) {
        thread::scope(|scope| self.serve(&work, scope));
    }

    /// The same, for work that takes one item at a time.
    pub fn map(&self, work: impl Fn(S::Item) -> Result<K::Result> + Sync) {
        self.run(|items| {
            items.for_each(|(number, item)| self.deliver(number, work(item).map_err(Fault::from)))
        });
    }

    /// Sends on the results so far. Slow work calls this, lest they sit in a buffer meanwhile.
    pub fn flush(&self) {
        or_fail(lock(&self.output).sink.flush());
    }

    /// Looks at the source, once the work is done.
    pub fn source(&self) -> MutexGuard<'_, S> {
        lock(&self.source)
    }

    pub fn into_sink(self) -> K {
        self.output.into_inner().expect("no thread panics in the pipeline").sink
    }

    fn serve<'s>(&'s self, work: &'s (impl Fn(Items<S>) + Sync), scope: &'s Scope<'s, '_>) {
        loop {
            drop(self.has_room.wait_while(lock(&self.output), |queue| queue.is_full()));
            if lock(&self.unstarted).items.is_empty() && !self.refill(&mut lock(&self.source)) {
                return;
            }
            let _reporting = interruption::delay_interruption();
            work(&mut std::iter::from_fn(|| {
                let (item, has_more) = self.next_if_ready()?;
                if has_more {
                    self.start_thread(work, scope);
                }
                Some(item)
            }));
            self.flush();
            if interruption::is_interrupted() {
                return;
            }
        }
    }

    /// Starts one more thread, unless there are enough. If the system will not have it, the threads
    /// that are running do its share.
    fn start_thread<'s>(&'s self, work: &'s (impl Fn(Items<S>) + Sync), scope: &'s Scope<'s, '_>) {
        let take_one = |left: usize| left.checked_sub(1);
        if self.unstarted_threads.fetch_update(Relaxed, Relaxed, take_one).is_ok() {
            let _may_fail = thread::Builder::new().spawn_scoped(scope, || self.serve(work, scope));
        }
    }

    /// Waits for an item, and takes those after it that are ready. False if there are no more.
    fn refill(&self, source: &mut S) -> bool {
        // Another thread may have done so while this one waited for the source.
        if !lock(&self.unstarted).items.is_empty() {
            return true;
        }
        let mut items = Vec::new();
        while !interruption::is_interrupted()
            && (items.is_empty() || items.len() < CHUNK && source.is_ready())
            && let Some(item) = source.next()
        {
            items.push(item);
        }
        let has_more = !items.is_empty();
        lock(&self.unstarted).items.extend(items);
        has_more
    }

    /// The next item and whether more have arrived, unless a thread with work in hand would have to
    /// wait for it.
    fn next_if_ready(&self) -> Option<((usize, S::Item), bool)> {
        loop {
            let mut unstarted = lock(&self.unstarted);
            if interruption::is_interrupted() {
                return None;
            }
            if let Some(item) = unstarted.items.pop_front() {
                unstarted.first += 1;
                return Some(((unstarted.first - 1, item), !unstarted.items.is_empty()));
            }
            drop(unstarted);
            let mut source = self.source.try_lock().ok()?;
            let has_room = !lock(&self.output).is_full();
            (has_room && source.is_ready() && self.refill(&mut source)).then_some(())?;
        }
    }

    /// Takes the result for an item, and sends on all that are now in turn.
    pub fn deliver(&self, number: usize, result: Delivery<K::Result>) {
        let queue = &mut *lock(&self.output);
        let was_full = queue.is_full();
        let place = number - queue.delivered;
        if queue.waiting.len() <= place {
            queue.waiting.resize_with(place + 1, || None);
        }
        queue.waiting[place] = Some(result);
        while let Some(result) = queue.waiting.front_mut().and_then(Option::take) {
            queue.waiting.pop_front();
            queue.delivered += 1;
            or_fail(queue.send(result));
        }
        if queue.last_flush.elapsed() >= FLUSH_INTERVAL {
            or_fail(queue.sink.flush());
            queue.last_flush = Instant::now();
        }
        if was_full {
            self.has_room.notify_all();
        }
        // Another thread may be waiting for input for ever, so this one ends the process.
        if let Some(error) = &queue.fault
            && queue.delivered == lock(&self.unstarted).first
        {
            or_fail(queue.sink.flush());
            exit::fail(error);
        }
    }
}

impl<K: Sink> Queue<K> {
    fn is_full(&self) -> bool {
        self.waiting.len() > MOST_WAITING
    }

    fn send(&mut self, result: Delivery<K::Result>) -> Result<()> {
        match result {
            Ok(result) => {
                for result in self.placeholders.drain(..).chain([result]) {
                    self.sink.accept(result)?;
                }
            }
            Err(Fault { error, placeholder }) => {
                // What is still being worked on stops as it would for an interruption.
                interruption::switch().cancel();
                self.fault.get_or_insert(error);
                self.placeholders.extend(placeholder);
            }
        }
        Ok(())
    }
}
