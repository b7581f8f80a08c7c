//! Lookups in the two tables of a 4x4's halves, in a form that compiles to vector code.

use std::sync::{Arc, OnceLock};

use fifteen_puzzle::Position;

use crate::all_moves::BothDistances;
use crate::kernel::{Placement, members, prefetch};
use crate::{Compact, Table};

#[inline(always)]
fn count_before(cells: u32, cell: u32) -> u32 {
    (cells & !(!0 << (cell % 16))).count_ones()
}

/// A half that has just moved, and where its entries are.
#[derive(Clone, Copy, Default)]
pub struct Address {
    /// Where the order's line starts; once fetched, where the placement's entries do.
    byte: u32,
    /// From the directory, once fetched.
    layout: u32,
    order: u32,
    /// The occupied cells in 16 bits, the blank's cell in 8, then 1 for the lower half.
    details: u32,
}

impl Address {
    /// The half that moved.
    #[inline(always)]
    pub fn half(&self) -> Compact {
        Compact { cells: self.details & 0xffff, order: self.order }
    }

    /// Whether that is the lower one.
    #[inline(always)]
    pub fn is_lower(&self) -> bool {
        self.details >> 24 != 0
    }

    /// The blank's place among the cells that `cells` leave free.
    #[inline(always)]
    pub fn blank_place(&self, cells: u32) -> u32 {
        count_before(!cells, self.details >> 16)
    }

    /// The all-moves entry for each free cell, out of what was read here in the lower half's table.
    #[inline(always)]
    pub fn all_moves_bits(&self, reading: u32) -> u32 {
        reading >> (self.layout >> 29)
    }

    /// The additive entry, out of what was read here.
    #[inline(always)]
    pub fn additive_bit(&self, reading: u32) -> u32 {
        let region = self.layout >> (3 * self.blank_place(self.details) % 32) & 7;
        self.all_moves_bits(reading) >> (8 * u32::from(self.is_lower()) + region) & 1
    }
}

/// Both tables' directories, by the set of cells itself, whose size tells which table it is in.
/// An entry is the byte where the set starts in line 0, and a layout: three bits for each free
/// cell's region, and in the top three the bit where the set starts.
type Directory = [[u32; 2]; 1 << 16];

/// The table of a 4x4's upper seven tiles, and that of its lower eight, which has all-moves entries.
pub struct HalfTables {
    tables: [Arc<Table>; 2],
    upper_line_bytes: u32,
    lower_line_extra: u32,
    directory: &'static Directory,
}

impl HalfTables {
    /// The upper and the lower table.
    pub fn new(tables: [Arc<Table>; 2]) -> HalfTables {
        // It depends on the number of tiles alone, so every goal has the same one.
        static DIRECTORY: OnceLock<Box<Directory>> = OnceLock::new();
        let directory = DIRECTORY.get_or_init(|| directory(&tables));
        let [upper, lower] = tables.each_ref().map(|table| (table.line_bits / 8) as u32);
        HalfTables {
            tables,
            upper_line_bytes: upper,
            lower_line_extra: lower.wrapping_sub(upper),
            directory,
        }
    }

    /// A position's halves, with the upper and the lower additive distance, the all-moves
    /// distance, and the all-moves entries; `None` if a table is damaged.
    #[inline(always)]
    pub fn start(&self, position: &Position, view: &[u8]) -> Option<([Compact; 2], [u8; 4])> {
        let ([upper, lower], blank) = (&self.tables, view[position.blank()] as usize);
        let at = [upper.place(position, view), lower.place(position, view)];
        let BothDistances { additive, all_moves, all_moves_bits } =
            lower.both_distances(at[1], blank)?;
        let halves = [upper.compact(at[0]), lower.compact(at[1])];
        Some((halves, [upper.distance(at[0], blank)?, additive, all_moves, all_moves_bits as u8]))
    }

    /// Points `address` at the entries of `half`.
    #[inline(always)]
    pub fn aim(&self, address: &mut Address, half: Compact, is_lower: bool, blank: u32) {
        // A product, because a choice between the two fields would be made between their addresses.
        let line_bytes =
            self.upper_line_bytes.wrapping_add(u32::from(is_lower) * self.lower_line_extra);
        address.byte = half.rank().wrapping_mul(line_bytes);
        address.layout = 0;
        address.order = half.order;
        address.details = half.cells | blank << 16 | u32::from(is_lower) << 24;
    }

    /// Completes an address, and starts loading its entries.
    #[inline(always)]
    pub fn fetch(&self, address: &mut Address) {
        let [start, layout] = self.directory[address.details as u16 as usize];
        (address.byte, address.layout) = (address.byte.wrapping_add(start), layout);
        prefetch(self.table(address).bytes.as_ptr().wrapping_add(address.byte as usize));
    }

    #[inline(always)]
    fn table(&self, address: &Address) -> &Table {
        &self.tables[(address.details >> 24 & 1) as usize]
    }

    /// The word that holds an address's entries.
    #[inline(always)]
    pub fn read(&self, address: &Address) -> u32 {
        self.table(address).word(address.byte as usize)
    }
}

fn directory(tables: &[Arc<Table>; 2]) -> Box<Directory> {
    let entry = |cells: u32| {
        let table = tables.get(cells.count_ones().wrapping_sub(7) as usize)?;
        let index = table.index(Placement { cells, order: 0 });
        let region = |(place, blank)| (table.locate(index, blank).1 as u32 % 8) << (3 * place);
        let regions: u32 = members(cells ^ 0xffff).enumerate().map(region).sum();
        let start = table.locate(index, 0).0 as u32;
        Some([start / 8, regions | (start % 8) << 29])
    };
    let entries: Box<[_]> = (0..1 << 16).map(|cells| entry(cells).unwrap_or_default()).collect();
    entries.try_into().expect("there is an entry for each set")
}
