//! The memory that a solver's best-first searches share.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{OnceLock, PoisonError, RwLock};

use crate::watch::Halt;
use crate::{Options, Stop};

/// Below this, the default limit is not worth looking up.
const SURELY_AVAILABLE: u64 = 8 << 20;

pub(crate) struct Memory {
    limit: OnceLock<u64>,
    used: AtomicU64,
    /// Held for writing by a search that needs all of the memory.
    turn: RwLock<()>,
}

/// One search's part of the memory.
pub(crate) struct Claim<'a> {
    memory: &'a Memory,
    bytes: u64,
    crowded_out: bool,
}

impl Memory {
    pub fn new(limit: Option<u64>) -> Memory {
        let limit = limit.map_or_else(OnceLock::new, OnceLock::from);
        Memory { limit, used: 0.into(), turn: RwLock::new(()) }
    }

    /// Runs `search`, and again alone if others took memory that it needed, so that whether a
    /// board is solved does not depend on its neighbours.
    pub fn run<T>(&self, search: impl Fn(&mut Claim) -> Result<T, Halt>) -> Result<T, Halt> {
        let claim = || Claim { memory: self, bytes: 0, crowded_out: false };
        {
            let (_shared, mut claim) =
                (self.turn.read().unwrap_or_else(PoisonError::into_inner), claim());
            let result = search(&mut claim);
            if !claim.crowded_out {
                return result;
            }
        }
        let _alone = self.turn.write().unwrap_or_else(PoisonError::into_inner);
        search(&mut claim())
    }
}

impl Claim<'_> {
    pub fn take(&mut self, bytes: usize) -> Result<(), Stop> {
        self.bytes += bytes as u64;
        let used = self.memory.used.fetch_add(bytes as u64, Relaxed) + bytes as u64;
        let limit = match self.memory.limit.get() {
            None if used < SURELY_AVAILABLE => return Ok(()),
            _ => *self.memory.limit.get_or_init(Options::default_memory_limit),
        };
        self.crowded_out = used > limit && self.bytes <= limit;
        if used > limit { Err(Stop::Memory) } else { Ok(()) }
    }

    pub fn give_back(&mut self, bytes: usize) {
        self.bytes -= bytes as u64;
        self.memory.used.fetch_sub(bytes as u64, Relaxed);
    }
}

impl Drop for Claim<'_> {
    fn drop(&mut self) {
        self.memory.used.fetch_sub(self.bytes, Relaxed);
    }
}
