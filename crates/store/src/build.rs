//! Builds tables and writes their files. While the disk takes one table, the next ones are built.

use std::collections::VecDeque;
use std::panic::resume_unwind;
use std::thread;
use std::time::{Duration, Instant};

use fifteen_pdb::{BuildMemory, Pattern, Progress};

use crate::error::Error;
use crate::memory::require_memory;
use crate::threads::affordable_threads;
use crate::writer::Writer;
use crate::{in_memory, pins};

/// Returns how long each table took. It never takes more memory than the largest would alone.
pub(crate) fn build_each(
    patterns: &[Pattern],
    writer: &Writer,
    progress: Progress,
) -> Result<Vec<Duration>, Error> {
    let needs: Vec<_> = patterns.iter().map(BuildMemory::estimate).collect();
    let most_memory = needs.iter().map(|need| need.peak).max().unwrap_or(0);
    require_memory(most_memory)?;
    writer.require_disk(needs.iter().map(|need| need.table).sum())?;
    let wanted = rayon::current_num_threads() + patterns.len();
    let has_threads = affordable_threads(wanted) == wanted;

    // On a file system that is in memory, a file that is being written takes its size a second time.
    let has_room = |bytes: u64| bytes <= most_memory && require_memory(bytes).is_ok();

    thread::scope(|scope| {
        let (mut writes, mut times) = (VecDeque::<Write>::new(), Vec::new());
        for (pattern, need) in patterns.iter().zip(&needs) {
            // A write that has failed should end the work soon, so those that are over go too.
            while let Some(oldest) = writes.front()
                && (oldest.is_over() || !has_room(bytes_held(&writes) + need.peak))
            {
                times.extend(writes.pop_front().map(Write::finish).transpose()?);
            }
            let start = Instant::now();
            let (header, body) = in_memory::build(pattern, progress)?;
            pins::check_or_verify(&header, &body).map_err(|_| Error::Miscomputed(*pattern))?;
            let install = move || writer.install(&header, body).map(|()| start.elapsed());
            let on_thread = || thread::Builder::new().spawn_scoped(scope, install.clone()).ok();
            writes.push_back(match has_threads.then(on_thread).flatten() {
                Some(thread) => Write::Running { thread, bytes: need.table },
                None => Write::Done(install()?),
            });
        }
        for write in writes {
            times.push(write.finish()?);
        }
        Ok(times)
    })
}

/// The writing of one table. It gives the time since the table's build began.
enum Write<'scope> {
    Running { thread: thread::ScopedJoinHandle<'scope, Result<Duration, Error>>, bytes: u64 },
    Done(Duration),
}

impl Write<'_> {
    fn is_over(&self) -> bool {
        !matches!(self, Write::Running { thread, .. } if !thread.is_finished())
    }

    fn finish(self) -> Result<Duration, Error> {
        match self {
            Write::Running { thread, .. } => thread.join().unwrap_or_else(|why| resume_unwind(why)),
            Write::Done(time) => Ok(time),
        }
    }
}

fn bytes_held(writes: &VecDeque<Write>) -> u64 {
    let held = |write: &Write| match write {
        Write::Running { bytes, .. } => *bytes,
        Write::Done(_) => 0,
    };
    writes.iter().map(held).sum()
}
