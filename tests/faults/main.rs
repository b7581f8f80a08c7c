//! Damaged tables and archives, and builds that go wrong. Each ends in the right answer or a clear
//! error, and leaves nothing behind.

#[path = "../common/mod.rs"]
mod common;

mod archives;
#[cfg(unix)]
mod backlog;
mod damage;
mod directory;
mod limits;
mod sharing;
#[cfg(unix)]
mod solving;
mod time_limits;
