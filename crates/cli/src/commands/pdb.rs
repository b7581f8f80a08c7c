//! `fifteen pdb`

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result};
use fifteen_pdb::{Pattern, Progress, TableSet, Verified};
use fifteen_store::{Built, Error, Store};
use indicatif::{DecimalBytes, HumanCount, ProgressBar, ProgressFinish};

use crate::args::{Machine, Shape, TableChoice};
use crate::exit::{self, Exit, tell};
use crate::format::{brief, counted};
use crate::progress::style;

const EXAMPLES: &str = "\
Examples:
  fifteen pdb build                       the 15-puzzle's best tables
  fifteen pdb build --preset 6-6-3        small ones
  fifteen pdb build --size 5x5 --goal first
  fifteen pdb pack tables.tar.zst";

/// Build, check and move the pattern databases
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    #[command(flatten)]
    machine: Machine,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Build the tables that are missing or damaged
    Build {
        #[command(flatten)]
        shape: Shape,
        #[command(flatten)]
        tables: TableChoice,
    },
    /// List the tables in the directory, and the presets
    List {
        #[command(flatten)]
        shape: Shape,
    },
    /// Check each table's checksum, and that its entries are true distances
    Verify,
    /// Verify each table, and rebuild those that fail
    Repair,
    /// Write all the tables to a zstd archive
    Pack {
        /// The file to write, such as tables.tar.zst
        archive: PathBuf,
    },
    /// Check the tables of an archive, and add them to the directory
    Unpack {
        /// A file that `pack` wrote
        archive: PathBuf,
    },
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let store = Store::new(
            self.machine
                .table_directory()
                .context("there is no cache directory; give --pdb-dir")?,
        );
        rayon::ThreadPoolBuilder::new().num_threads(self.machine.threads().get()).build_global()?;
        let moved = |verb: &str, patterns: Vec<Pattern>, to: &Path| {
            writeln!(
                io::stdout(),
                "{verb} {} into {}",
                counted(patterns.len() as u64, "table"),
                to.display()
            )
        };
        match &self.action {
            Action::Build { shape, tables } => {
                let goal = shape.goal_board()?;
                let set = tables.set(&goal)?.map_or_else(|| TableSet::best(goal.size()), Ok)?;
                build(&store, |progress| store.build(&set, &goal, progress))?;
            }
            Action::Repair => build(&store, |progress| store.repair(progress))?,
            Action::List { shape } => list(&store, shape)?,
            Action::Verify => return verify(&store),
            Action::Pack { archive } => {
                exit::finish_on_interruption();
                moved("packed", store.pack(archive)?, archive)?;
            }
            Action::Unpack { archive } => {
                exit::finish_on_interruption();
                moved("unpacked", store.unpack(archive)?, store.directory())?;
            }
        }
        Ok(Exit::Success)
    }
}

fn describe(pattern: &Pattern, bytes: u64) -> String {
    let tiles = counted(pattern.tile_count() as u64, "tile");
    format!("{:<22} {tiles:<8} {:>10}", pattern.file_name(), DecimalBytes(bytes).to_string())
}

fn build(store: &Store, run: impl Fn(Progress) -> Result<Vec<Built>, Error>) -> Result<()> {
    let (start, cancel) = (Instant::now(), exit::finish_on_interruption());
    let bar = ProgressBar::new(1000)
        .with_style(style("building {msg} {wide_bar} {percent:>3}% {elapsed}"));
    let bar = bar.with_finish(ProgressFinish::AndClear);
    let tables = run(&|pattern, done| {
        bar.set_message(pattern.file_name());
        bar.set_position((1000.0 * done) as u64);
        !cancel.is_cancelled()
    })?;
    drop(bar);
    let mut out = io::stdout().lock();
    for table in &tables {
        let how = table
            .elapsed
            .map_or("already built".to_owned(), |time| format!("built in {}", brief(time)));
        writeln!(out, "{}  {how}", describe(&table.pattern, table.bytes))?;
    }
    let bytes = DecimalBytes(tables.iter().map(|table| table.bytes).sum());
    Ok(writeln!(
        out,
        "{bytes} ready in {}, after {}",
        store.directory().display(),
        brief(start.elapsed())
    )?)
}

fn list(store: &Store, shape: &Shape) -> Result<()> {
    let (patterns, goal, mut out) = (store.patterns()?, shape.goal_board()?, io::stdout().lock());
    writeln!(
        out,
        "{} in {}",
        counted(patterns.len() as u64, "table"),
        store.directory().display()
    )?;
    for pattern in &patterns {
        writeln!(out, "  {}", describe(pattern, store.file_bytes(pattern)?))?;
    }
    let size = goal.size();
    writeln!(out, "sets for {size}")?;
    for set in TableSet::presets(size)
        .iter()
        .chain(store.custom_sets()?.iter().filter(|set| set.fits(size)))
    {
        let built =
            set.patterns(size, goal.blank()).iter().all(|pattern| patterns.contains(pattern));
        writeln!(out, "  {:<22} {}", set.name(), if built { "built" } else { "not built" })?;
    }
    Ok(())
}

fn verify(store: &Store) -> Result<Exit> {
    let (patterns, mut exit) = (store.patterns()?, Exit::Success);
    if patterns.is_empty() {
        return Err(Error::NoTables(store.directory().to_owned()).into());
    }
    for pattern in &patterns {
        let entries = match store.verify(pattern) {
            Ok(Verified::All(entries)) => format!("all {} entries", HumanCount(entries)),
            Ok(Verified::Sample(entries)) => {
                format!("a sample of {} entries and their neighbours", HumanCount(entries))
            }
            Err(error) => {
                tell(error);
                exit = Exit::Fault;
                continue;
            }
        };
        writeln!(io::stdout(), "{:<22} ok: the checksum, and {entries}", pattern.file_name())?;
    }
    Ok(exit)
}
