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

/// An array of records of equal length. No record straddles two pages.
pub(super) struct Records<'a> {
    pool: &'a dyn PagePool,
    pages: Vec<Page>,
    words: usize,
    per_page: u32,
}

impl<'a> Records<'a> {
    /// No records yet, of `words` each.
    pub fn new(pool: &'a dyn PagePool, words: usize) -> Records<'a> {
        Records { pool, pages: Vec::new(), words, per_page: (PAGE_WORDS / words) as u32 }
    }

    /// The same kind of records, `count` or more of them, all zero.
    pub fn zeroed(&self, count: usize) -> Result<Records<'a>, OutOfMemory> {
        let mut records = Records::new(self.pool, self.words);
        while (records.len() as usize) < count {
            records.add_page()?.fill(0);
        }
        Ok(records)
    }

    #[inline(always)]
    pub fn len(&self) -> u32 {
        self.pages.len() as u32 * self.per_page
    }

    /// Adds a page of records, with any contents.
    pub fn add_page(&mut self) -> Result<&mut Page, OutOfMemory> {
        // The largest index is kept free, to stand for none.
        if self.len() >= u32::MAX - self.per_page {
            return Err(OutOfMemory);
        }
        self.pages.push(self.pool.take()?);
        Ok(self.pages.last_mut().expect("one was just added"))
    }

    #[inline(always)]
    pub fn get(&self, index: u32) -> &[u32] {
        let (page, first) = self.locate(index);
        &self.pages[page][first..first + self.words]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: u32) -> &mut [u32] {
        let (page, first) = self.locate(index);
        &mut self.pages[page][first..first + self.words]
    }

    #[inline(always)]
    fn locate(&self, index: u32) -> (usize, usize) {
        ((index / self.per_page) as usize, (index % self.per_page) as usize * self.words)
    }
}

impl Drop for Records<'_> {
    fn drop(&mut self) {
        self.pool.give_back(std::mem::take(&mut self.pages));
    }
}
