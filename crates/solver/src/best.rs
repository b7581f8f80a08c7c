//! The shortest solution that a search knows so far.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};

use fifteen_puzzle::Move;

pub(crate) struct Best {
    moves: Mutex<Option<Vec<Move>>>,
    /// The same solution's length, which searches look at all the time.
    length: AtomicUsize,
}

impl Best {
    pub fn none() -> Best {
        Best { moves: Mutex::new(None), length: AtomicUsize::new(usize::MAX) }
    }

    pub fn moves(&self) -> Option<Vec<Move>> {
        self.lock().clone()
    }

    pub fn length(&self) -> Option<usize> {
        Some(self.length.load(Relaxed)).filter(|&length| length != usize::MAX)
    }

    /// Takes `moves` if they are fewer, and `accept` passes them. It sees each improvement in turn.
    pub fn offer<E>(
        &self,
        moves: Vec<Move>,
        accept: impl FnOnce(&[Move]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut best = self.lock();
        if moves.len() < self.length.load(Relaxed) {
            accept(&moves)?;
            self.length.store(moves.len(), Relaxed);
            *best = Some(moves);
        }
        Ok(())
    }

    fn lock(&self) -> MutexGuard<'_, Option<Vec<Move>>> {
        self.moves.lock().expect("the listener did not panic")
    }
}
