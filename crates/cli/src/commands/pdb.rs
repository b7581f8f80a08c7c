//! `fifteen pdb`

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use fifteen_pdb::{Pattern, Progress, TableSet, Verified};
use fifteen_store::{ArchiveLocation, Built, Error, Store, thread_pool};
use indicatif::{DecimalBytes, HumanCount, ProgressBar, ProgressFinish};
use rayon::ThreadPoolBuilder;

use crate::args::{Machine, Shape, TableChoice};
use crate::exit::{Exit, tell};
use crate::interruption;
use crate::progress::style;
use crate::wording::{brief, counted};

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
    /// Verify each table, and rebuild those that fail or are set aside
    Repair,
    /// Write all the tables to a zstd archive
    Pack {
        /// The file to write, such as tables.tar.zst, or - for standard output
        archive: PathBuf,
    },
    /// Check the tables of an archive, and add them to the directory
    Unpack {
        /// A file that `pack` wrote, or - for standard input
        archive: PathBuf,
    },
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        interruption::finish_soon_on_interruption();
        let directory = self
            .machine
            .table_directory()
            .context("there is no cache directory; give --pdb-dir")?;
        let store = Store::new(directory).on_wait(|directory| {
            tell(format_args!("waiting for another process to finish in {}", directory.display()))
        });
        let result = match thread_pool(self.machine.threads().get()) {
            Ok(pool) => pool.install(|| self.action.run(&store)),
            Err(_no_thread_can_start) => {
                ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global()?;
                self.action.run(&store)
            }
        };
        // Whatever error an interruption caused, such as a broken pipe, it is not a fault.
        if interruption::is_interrupted() {
            interruption::interrupted();
        }
        result
    }
}

impl Action {
    fn run(&self, store: &Store) -> Result<Exit> {
        match self {
            Action::Build { shape, tables } => {
                let goal = shape.goal_board()?;
                let set = tables.set(&goal)?.map_or_else(|| TableSet::best(goal.size()), Ok)?;
                build(store, |progress| store.build(&set, &goal, progress))?;
            }
            Action::Repair => build(store, |progress| store.repair(progress))?,
            Action::List { shape } => list(store, shape)?,
            Action::Verify => return verify(store),
            Action::Pack { archive } => pack(store, &location(archive))?,
            Action::Unpack { archive } => unpack(store, &location(archive))?,
        }
        Ok(Exit::Success)
    }
}

fn location(argument: &Path) -> ArchiveLocation {
    match argument.to_str() {
        Some("-") => ArchiveLocation::Standard,
        _ => ArchiveLocation::Path(argument.to_owned()),
    }
}

fn proceed() -> bool {
    !interruption::is_interrupted()
}

fn count_tables(patterns: &[Pattern]) -> String {
    counted(patterns.len() as u64, "table")
}

fn pack(store: &Store, archive: &ArchiveLocation) -> Result<()> {
    let to_terminal = *archive == ArchiveLocation::Standard && io::stdout().is_terminal();
    ensure!(!to_terminal, "an archive is not text; send standard output to a file or a pipe");
    report_set_aside(store)?;
    let tables = count_tables(&store.pack(archive, &proceed)?);
    let summary = format!("packed {tables} into {}", archive.name().display());
    // A stream may be standard output under another name.
    if archive.is_stream() {
        tell(summary);
    } else {
        writeln!(io::stdout(), "{summary}")?;
    }
    Ok(())
}

fn unpack(store: &Store, archive: &ArchiveLocation) -> Result<()> {
    let from_terminal = *archive == ArchiveLocation::Standard && io::stdin().is_terminal();
    ensure!(!from_terminal, "an archive is not text; take standard input from a file or a pipe");
    let tables = count_tables(&store.unpack(archive, &proceed)?);
    Ok(writeln!(io::stdout(), "unpacked {tables} into {}", store.directory().display())?)
}

/// Names the tables that await a repair, and returns whether there are any.
fn report_set_aside(store: &Store) -> Result<bool> {
    let patterns = store.set_aside()?;
    for pattern in &patterns {
        let path = store.path(pattern);
        tell(format_args!(
            "the table {} failed a check, and is set aside; `fifteen pdb repair` rebuilds it",
            path.display()
        ));
    }
    Ok(!patterns.is_empty())
}

fn describe(pattern: &Pattern, bytes: u64) -> String {
    let tiles = counted(pattern.tile_count() as u64, "tile");
    format!("{:<22} {tiles:<8} {:>10}", pattern.file_name(), DecimalBytes(bytes).to_string())
}

fn build(store: &Store, run: impl Fn(Progress) -> Result<Vec<Built>, Error>) -> Result<()> {
    let start = Instant::now();
    let bar = ProgressBar::new(1000)
        .with_style(style("building {msg} {wide_bar} {percent:>3}% {elapsed}"));
    let bar = bar.with_finish(ProgressFinish::AndClear);
    let tables = run(&|pattern, done| {
        bar.set_message(pattern.file_name());
        bar.set_position((1000.0 * done) as u64);
        proceed()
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
    writeln!(out, "{} in {}", count_tables(&patterns), store.directory().display())?;
    for pattern in &patterns {
        writeln!(out, "  {}", describe(pattern, store.file_bytes(pattern)?))?;
    }
    report_set_aside(store)?;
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
    if report_set_aside(store)? {
        exit = Exit::Fault;
    } else if patterns.is_empty() {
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
