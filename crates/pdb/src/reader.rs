//! Finds and reads a table's entries.

use crate::cell_set::CellSet;
use crate::directory::{Record, SetRanks, region};
use crate::prefetch::prefetch;
use crate::word::Word;

/// Where the entries of a placement are. They lie side by side: the all-moves entry for each free
/// cell, if the table has those, then the additive entry for each region.
#[derive(Clone, Copy, Debug)]
pub struct Address {
    /// The bit of the table where they start.
    pub first_bit: u64,
    /// How far on from there the additive entry for the blank's region is.
    pub additive_offset: u32,
}

/// What a lookup needs of a [`Table`](crate::Table), as a value that a loop can keep in registers.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) set_ranks: SetRanks<&'a [u32]>,
    pub(crate) first_line_bit: u64,
    pub(crate) line_bits: u64,
    pub(crate) all_moves_rows: u32,
}

impl<'a> Reader<'a> {
    /// Where a state's entries are. A search takes these steps one at a time for many states.
    #[inline(always)]
    pub fn locate(self, cells: CellSet, order_rank: u32, blank: u32) -> Address {
        let record = self.record(cells);
        Address {
            first_bit: self.first_bit(record.first_row(), order_rank),
            additive_offset: self.additive_offset(record.regions_around(blank), blank),
        }
    }

    /// What the directory holds for a set of cells.
    #[inline(always)]
    pub fn record(self, cells: CellSet) -> Record<'a> {
        Record(&self.bytes.as_chunks().0[self.set_ranks.rank(cells) as usize])
    }

    /// That part of an [`Address`].
    #[inline(always)]
    pub fn first_bit(self, first_row: u32, order_rank: u32) -> u64 {
        self.first_line_bit + u64::from(order_rank) * self.line_bits + u64::from(first_row)
    }

    /// That part of an [`Address`], given the [regions around](Record::regions_around) the blank.
    #[inline(always)]
    pub fn additive_offset<W: Word>(self, regions: W, blank: W) -> W {
        blank.constant(self.all_moves_rows.into()) + region(regions, blank)
    }

    /// Starts loading what [`read`](Self::read) will read: four bytes, which may straddle two cache lines.
    #[inline(always)]
    pub fn prefetch(self, first_bit: u64) {
        let first_byte = self.bytes.as_ptr().addr().wrapping_add((first_bit / 8) as usize);
        prefetch(first_byte);
        prefetch(first_byte.wrapping_add(3));
    }

    /// At least 25 entries from that bit on, the first lowest. Where a damaged directory leads
    /// beyond the table, they are 0.
    #[inline(always)]
    pub fn read(self, first_bit: u64) -> u32 {
        let byte = (first_bit / 8) as usize;
        match self.bytes.get(byte..byte.wrapping_add(4)).and_then(|bytes| bytes.first_chunk()) {
            Some(word) => u32::from_le_bytes(*word) >> (first_bit % 8),
            None => beyond_the_table(),
        }
    }
}

/// A call keeps the compiler from turning a loop of reads into vector gathers, which are slower.
#[cold]
#[inline(never)]
fn beyond_the_table() -> u32 {
    std::hint::black_box(0)
}
