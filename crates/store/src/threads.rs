//! A thread pool that fits within the process's limits.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};

use crate::error::Error;
use crate::memory::address_space_left;

/// A thread's stack, and the arena that glibc's allocator reserves for it.
const ADDRESS_SPACE_A_THREAD: u64 = (2 + 64) << 20;

/// `threads`, or as many as take a quarter of the address space that is left. At least 1.
pub fn affordable_threads(threads: usize) -> usize {
    let left = if threads > 1 { address_space_left() } else { None };
    let affordable = left.map_or(u64::MAX, |left| left / 4 / ADDRESS_SPACE_A_THREAD);
    (threads as u64).min(affordable).max(1) as usize
}

/// A pool of `threads` threads, or of fewer if the system will not have so many.
///
/// It has at most [`affordable_threads`], and under a limit on threads it takes half of those that
/// are left. It fails only if no thread at all can start.
pub fn thread_pool(threads: usize) -> Result<ThreadPool, Error> {
    let wanted = affordable_threads(threads.min(rayon::max_num_threads()));

    // Rayon must be told the number first, and gives up if one fails, so they are started here.
    let mut started = Vec::new();
    for _ in 0..wanted {
        match WaitingThread::start() {
            Ok(thread) => started.push(thread),
            Err(cause) if started.is_empty() => return Err(Error::NoThreads(cause)),
            Err(_) => {
                started.drain(started.len().div_ceil(2)..).for_each(WaitingThread::end);
                break;
            }
        }
    }
    let pool = ThreadPoolBuilder::new().num_threads(started.len()).spawn_handler(|worker| {
        started[worker.index()].sender.send(worker).map_err(|_| io::ErrorKind::BrokenPipe.into())
    });
    pool.build().map_err(|cause| Error::NoThreads(io::Error::other(cause)))
}

/// A thread that runs the worker that it is sent, or ends if the sender is dropped.
struct WaitingThread {
    sender: Sender<ThreadBuilder>,
    handle: JoinHandle<()>,
}

impl WaitingThread {
    fn start() -> io::Result<WaitingThread> {
        let (sender, receiver) = mpsc::channel::<ThreadBuilder>();
        let handle = thread::Builder::new().spawn(move || {
            if let Ok(worker) = receiver.recv() {
                worker.run();
            }
        })?;
        Ok(WaitingThread { sender, handle })
    }

    /// Returns once the system has the thread and its stack back.
    fn end(self) {
        drop(self.sender);
        self.handle.join().expect("a thread with no worker does not panic");
    }
}
