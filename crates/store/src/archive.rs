//! Moves a store between machines as a zstd-compressed tar file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use fifteen_pdb::{Header, Pattern, TableSet};

use crate::error::Error;
use crate::mapping;
use crate::resources::{require_disk, require_memory};
use crate::store::{Store, write_atomically};

/// The bits are nearly random, so the fastest level is the one to use.
const LEVEL: i32 = 1;

impl Store {
    /// Writes every table here to `archive`, and returns their patterns.
    pub fn pack(&self, archive: &Path) -> Result<Vec<Pattern>, Error> {
        let patterns = self.patterns()?;
        if patterns.is_empty() {
            return Err(Error::NoTables(self.directory().to_owned()));
        }
        patterns.iter().try_for_each(|pattern| self.open(pattern).map(drop))?;
        let custom = self.custom_sets()?;
        write_atomically(archive, |file| {
            let mut encoder = zstd::Encoder::new(file, LEVEL)?;
            encoder.include_checksum(true)?;
            encoder.multithread(rayon::current_num_threads() as u32)?;
            let mut tar = tar::Builder::new(encoder);
            for pattern in &patterns {
                tar.append_file(pattern.file_name(), &mut File::open(self.path(pattern))?)?;
            }
            for name in custom.iter().filter_map(TableSet::record_name) {
                tar.append_file(&name, &mut File::open(self.directory().join(&name))?)?;
            }
            tar.into_inner()?.finish().map(drop)
        })?;
        Ok(patterns)
    }

    /// Adds the tables of `archive`, each after checking it, and returns their patterns.
    pub fn unpack(&self, archive: &Path) -> Result<Vec<Pattern>, Error> {
        let unusable = |cause: String| Error::Archive { path: archive.to_owned(), cause };
        let unreadable = |cause: io::Error| unusable(cause.to_string());
        let file = File::open(archive).map_err(Error::io("read", archive))?;
        let mut tar = tar::Archive::new(zstd::Decoder::new(file).map_err(unreadable)?);
        let (writer, mut patterns) = (self.writer()?, Vec::new());
        // Raw entries, because the others' extension records are read whole, however long.
        for entry in tar.entries().map_err(unreadable)?.raw(true) {
            let mut entry = entry.map_err(unreadable)?;
            // Files go where their parsed names say, so no entry can lead out of the directory.
            let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
            if TableSet::from_record_name(&name).is_some() && entry.size() == 0 {
                self.record(&name)?;
                continue;
            }
            let pattern = Pattern::from_file_name(&name);
            let pattern = pattern.ok_or_else(|| unusable(format!("{name:?} is not a table")))?;
            let damaged = |damage| unusable(format!("{name} {damage}"));
            let mut start = [0; Header::BYTES];
            entry.read_exact(&mut start).map_err(unreadable)?;
            let header =
                Header::parse(&start).and_then(|header| header.expect(&pattern, entry.size()));
            let header = header.map_err(damaged)?;
            require_disk(self.directory(), entry.size())?;
            require_memory(entry.size())?;
            let mut body = mapping::zeroed(header.body_bytes())?;
            entry.read_exact(&mut body).map_err(unreadable)?;
            header.check(&body).map_err(damaged)?;
            writer.install(&header, &body)?;
            patterns.push(pattern);
        }
        // The archive's own checksum comes after tar's padding.
        const MOST_PADDING: u64 = 1 << 20;
        let padding = io::copy(&mut tar.into_inner().take(MOST_PADDING), &mut io::sink());
        if padding.map_err(unreadable)? == MOST_PADDING {
            return Err(unusable("it goes on after its last file".to_owned()));
        }
        if patterns.is_empty() {
            Err(unusable("it holds no tables".to_owned()))
        } else {
            Ok(patterns)
        }
    }
}
