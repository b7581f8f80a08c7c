//! A*'s memory, which comes in pages of one size.
//!
//! An allocator keeps much of what a program frees, so a count of the bytes in use says little about
//! the size of the process. Pages that are reused as they are make a memory limit exact.

/// The length of a page.
pub const PAGE_WORDS: usize = 4096;

/// A piece of memory, with any contents.
pub type Page = Box<[u32; PAGE_WORDS]>;

/// Where a search gets its memory.
pub trait PagePool {
    /// Another page, if the search may have one.
    fn take(&self) -> Result<Page, OutOfMemory>;

    /// Takes back pages that the search has done with.
    fn give_back(&self, pages: Vec<Page>);
}

/// The search has all the memory that it may have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search reached the memory limit")]
pub struct OutOfMemory;
