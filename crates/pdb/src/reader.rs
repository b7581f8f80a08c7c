//! Finds and reads a table's entries.

use crate::cell_set::CellSet;
use crate::directory::{RECORD_BYTES, Record, SetRanks, region};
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
    pub(crate) directory: &'a [u8],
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
        let record = self.record(self.set_rank(cells));
        Address {
            first_bit: self.first_bit(record.first_row(), order_rank),
            additive_offset: self.additive_offset(record.regions_around(blank), blank),
        }
    }

    /// The place of a set of cells in the directory.
    #[inline(always)]
    pub fn set_rank(self, cells: CellSet) -> u32 {
        self.set_ranks.rank(cells)
    }

    /// Starts loading that [`record`](Self::record).
    #[inline(always)]
    pub fn prefetch_record(self, set_rank: u32) {
        prefetch(self.directory.as_ptr().addr().wrapping_add(set_rank as usize * RECORD_BYTES));
    }

    /// What the directory holds for a set of cells.
    #[inline(always)]
    pub fn record(self, set_rank: u32) -> Record<'a> {
        Record(&self.directory.as_chunks().0[set_rank as usize])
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

    /// Starts loading that [`word`](Self::word), which may straddle two cache lines.
    #[inline(always)]
    pub fn prefetch(self, first_byte: usize) {
        let address = self.bytes.as_ptr().addr().wrapping_add(first_byte);
        prefetch(address);
        prefetch(address.wrapping_add(3));
    }

    /// Four bytes of the table. Where a damaged directory leads beyond it, they are 0.
    #[inline(always)]
    pub fn word(self, first_byte: usize) -> u32 {
        let bytes = self.bytes.get(first_byte..first_byte.wrapping_add(4));
        match bytes.and_then(|bytes| bytes.first_chunk()) {
            Some(word) => u32::from_le_bytes(*word),
            None => beyond_the_table(),
        }
    }

    /// The entries in a word from the bit of its first byte that `first_bit` stands for. Lines start
    /// on whole bytes, so the first row serves for that as well.
    #[inline(always)]
    pub fn entries<W: Word>(word: W, first_bit: W) -> W {
        word >> (first_bit & first_bit.constant(7))
    }

    /// At least 25 entries from that bit on, the first lowest.
    #[inline(always)]
    pub fn read(self, first_bit: u64) -> u32 {
        Reader::entries(self.word((first_bit / 8) as usize), first_bit as u32)
    }
}

/// A call keeps the compiler from turning a loop of reads into vector gathers, which are slower.
#[cold]
#[inline(never)]
fn beyond_the_table() -> u32 {
    std::hint::black_box(0)
}
