//! The first bytes of a table file. `docs/tables.md` gives the format.

use fifteen_puzzle::Size;
use twox_hash::XxHash3_64;

use crate::error::Damage;
use crate::pattern::Pattern;
use crate::table::table_bytes;

const MAGIC: &[u8; 8] = b"FIFTEEN\x1a";
const VERSION: u32 = 1;

/// What a table file says of itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    /// Which table it is.
    pub pattern: Pattern,
    /// The number of rows.
    pub rows: usize,
    /// The hash of this header and of the table.
    pub checksum: u64,
}

impl Header {
    /// The header's length.
    pub const BYTES: usize = 32;

    /// The header for `body`, the table of a pattern with that many rows.
    pub fn of(pattern: &Pattern, rows: usize, body: &[u8]) -> Header {
        let unsealed = Header { pattern: *pattern, rows, checksum: 0 };
        let seed = XxHash3_64::oneshot(&unsealed.to_bytes());
        Header { checksum: XxHash3_64::oneshot_with_seed(seed, body), ..unsealed }
    }

    /// The header as it is stored.
    pub fn to_bytes(self) -> Vec<u8> {
        let Pattern { size, tiles, blank, all_moves } = self.pattern;
        let geometry = [size.width() as u8, size.height() as u8, blank as u8, all_moves.into()];
        let words = [
            VERSION.to_le_bytes(),
            geometry,
            tiles.to_le_bytes(),
            (self.rows as u32).to_le_bytes(),
        ];
        [MAGIC, words.as_flattened(), &self.checksum.to_le_bytes()].concat()
    }

    /// Reads a header from the start of a file.
    pub fn parse(bytes: &[u8]) -> Result<Header, Damage> {
        let bytes: &[u8; Header::BYTES] =
            bytes.first_chunk().filter(|bytes| bytes.starts_with(MAGIC)).ok_or(Damage::Foreign)?;
        let word = |at: usize| u32::from_le_bytes(bytes.as_chunks().0[at / 4]);
        if word(8) != VERSION {
            return Err(Damage::Version(word(8)));
        }
        let [width, height, blank, all_moves] = word(12).to_le_bytes().map(usize::from);
        let size = Size::new(width, height).map_err(|_| Damage::Foreign)?;
        let pattern = Pattern { size, tiles: word(16), blank, all_moves: all_moves == 1 };
        let rows = word(20) as usize;
        let most_rows = || pattern.sets() * 2 * size.cells();
        if all_moves > 1 || !pattern.is_valid() || rows > most_rows() {
            return Err(Damage::Foreign);
        }
        Ok(Header { pattern, rows, checksum: u64::from_le_bytes(bytes.as_chunks().0[3]) })
    }

    /// The length of the table that follows the header.
    pub fn body_bytes(&self) -> usize {
        table_bytes(&self.pattern, self.rows) as usize
    }

    /// Checks that the header suits a file of that name and length.
    pub fn expect(self, pattern: &Pattern, found: u64) -> Result<Header, Damage> {
        let expected = Header::BYTES as u64 + table_bytes(&self.pattern, self.rows);
        if self.pattern != *pattern {
            Err(Damage::Misnamed)
        } else if found != expected {
            Err(Damage::Length { found, expected })
        } else {
            Ok(self)
        }
    }

    /// Checks `body` against the checksum.
    pub fn check(&self, body: &[u8]) -> Result<(), Damage> {
        (Header::of(&self.pattern, self.rows, body) == *self).then_some(()).ok_or(Damage::Checksum)
    }
}
