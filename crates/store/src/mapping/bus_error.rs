//! Survives the SIGBUS that comes of reading a mapped file beyond its end, or from a failing disk.
//!
//! The handler puts zero pages in place of the whole map, notes that it did, and lets the read go
//! on. It may take no lock and allocate nothing, so the maps are in a list that only ever grows.

use std::ffi::{c_int, c_void};
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::{io, iter, mem, ptr};

use memmap2::Mmap;

/// The addresses of one guarded map, or none.
struct Slot {
    start: AtomicUsize,
    /// 0 while the slot is free.
    end: AtomicUsize,
    /// Counts the maps that the slot has held.
    generation: AtomicUsize,
    faulted: AtomicBool,
    next: OnceLock<&'static Slot>,
}

static FIRST_SLOT: Slot = Slot::new();
static EARLIER_ACTION: OnceLock<libc::sigaction> = OnceLock::new();

impl Slot {
    const fn new() -> Slot {
        Slot {
            start: AtomicUsize::new(0),
            end: AtomicUsize::new(0),
            generation: AtomicUsize::new(0),
            faulted: AtomicBool::new(false),
            next: OnceLock::new(),
        }
    }

    /// Empty if the slot is free, or passed to another map between the two reads.
    fn addresses(&self) -> Range<usize> {
        let generation = self.generation.load(SeqCst);
        let end = self.end.load(SeqCst);
        let start = self.start.load(SeqCst);
        if self.generation.load(SeqCst) == generation { start..end } else { 0..0 }
    }
}

/// Guards a map until it is dropped.
pub struct Guard(&'static Slot);

impl Guard {
    /// # Safety
    /// The guard must be dropped before the map, since the handler may map over its addresses.
    pub unsafe fn new(map: &Mmap) -> io::Result<Guard> {
        static CLAIMING: Mutex<()> = Mutex::new(());
        let _one_at_a_time = CLAIMING.lock().unwrap_or_else(PoisonError::into_inner);
        if EARLIER_ACTION.get().is_none() {
            install_handler()?;
        }
        let mut slot = &FIRST_SLOT;
        while slot.end.load(SeqCst) != 0 {
            slot = slot.next.get_or_init(|| Box::leak(Box::new(Slot::new())));
        }
        // SAFETY: it has no preconditions.
        let page_bytes = unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize;
        let first_byte = map.as_ptr() as usize;
        slot.generation.fetch_add(1, SeqCst);
        slot.faulted.store(false, SeqCst);
        slot.start.store(first_byte - first_byte % page_bytes, SeqCst);
        slot.end.store(first_byte + map.len(), SeqCst);
        Ok(Guard(slot))
    }

    pub fn has_faulted(&self) -> bool {
        self.0.faulted.load(SeqCst)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        self.0.end.store(0, SeqCst);
    }
}

type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);

fn install_handler() -> io::Result<()> {
    // SAFETY: all zeros is a valid `sigaction`, and `on_bus_error` is async-signal-safe.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        if libc::sigaction(libc::SIGBUS, ptr::null(), &mut action) != 0 {
            return Err(io::Error::last_os_error());
        }
        EARLIER_ACTION.get_or_init(|| action);
        action.sa_sigaction = on_bus_error as Handler as usize;
        // The earlier handler may be the one that reports a stack overflow, from its own stack.
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        if libc::sigaction(libc::SIGBUS, &action, ptr::null_mut()) != 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}

extern "C" fn on_bus_error(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the system gives a valid `info` to a handler that has SA_SIGINFO.
    let (code, address) = unsafe { ((*info).si_code, (*info).si_addr() as usize) };
    // A signal that `kill` sent has no address.
    let is_fault = matches!(code, libc::BUS_ADRERR | libc::BUS_ADRALN | libc::BUS_OBJERR);
    if !(is_fault && replace_with_zeros(address)) {
        pass_on(signal, info, context);
    }
}

/// Returns false if `address` is in no guarded map.
fn replace_with_zeros(address: usize) -> bool {
    for slot in iter::successors(Some(&FIRST_SLOT), |slot| slot.next.get().copied()) {
        let addresses = slot.addresses();
        if addresses.contains(&address) {
            // First, so that no thread can read a zero and then find the map intact.
            slot.faulted.store(true, SeqCst);
            let start = addresses.start as *mut c_void;
            let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANON;
            // SAFETY: the faulting thread is reading the map, so the addresses are still its own.
            // `mmap` is a bare system call, which leaves `errno` alone when it succeeds.
            let zeros =
                unsafe { libc::mmap(start, addresses.len(), libc::PROT_READ, flags, -1, 0) };
            return zeros != libc::MAP_FAILED;
        }
    }
    false
}

/// Does what would have been done without our handler.
fn pass_on(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    let Some(earlier) = EARLIER_ACTION.get() else { return };
    // SAFETY: the flags say which kind of function the earlier handler is. `sigaction` and `raise`
    // are async-signal-safe.
    unsafe {
        match earlier.sa_sigaction {
            libc::SIG_DFL | libc::SIG_IGN => {
                libc::sigaction(signal, earlier, ptr::null_mut());
                libc::raise(signal);
            }
            handler if earlier.sa_flags & libc::SA_SIGINFO != 0 => {
                mem::transmute::<usize, Handler>(handler)(signal, info, context)
            }
            handler => mem::transmute::<usize, extern "C" fn(c_int)>(handler)(signal),
        }
    }
}
