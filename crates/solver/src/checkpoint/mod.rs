//! A file in which the searches of a batch are saved, so that a later run can go on with them.

mod file;
mod record;

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use fifteen_puzzle::Problem;

use self::record::Record;
use crate::checkpoint_error::CheckpointError;
use crate::search::SavedSearch;

/// The answers and the unfinished searches of a batch, in a file that is kept up to date. Give it to
/// [`Solver::solve_with_checkpoint`](crate::Solver::solve_with_checkpoint), from any number of
/// threads, and [`save`](Self::save) it at the end. Only one at a time can have the file open.
pub struct Checkpoint {
    path: PathBuf,
    interval: Duration,
    contents: Mutex<Contents>,
    _lock: File,
}

struct Contents {
    /// Each board's line, by its index in the batch.
    lines: BTreeMap<usize, String>,
    has_changed: bool,
    last_written: Instant,
    /// The index of a board that has shown the file to be another batch's. It is then never written.
    mismatch: Option<usize>,
}

impl Checkpoint {
    /// How often searches are saved, unless [`every`](Self::every) says otherwise.
    pub const USUAL_INTERVAL: Duration = Duration::from_secs(15);

    /// Reads the file. One that is missing or empty is a new checkpoint.
    pub fn open(path: impl Into<PathBuf>) -> Result<Checkpoint, CheckpointError> {
        let (path, mut lines) = (path.into(), BTreeMap::new());
        // A file that is named by mistake gets no lock beside it.
        file::read(&path)?;
        let _lock = file::lock(&path)?;
        for line in file::read(&path)?.split_inclusive('\n') {
            let record = serde_json::from_str::<Record>(line);
            let index = record.map_err(|_| CheckpointError::Damaged(path.clone()))?.index;
            lines.insert(index, line.to_owned());
        }
        let contents =
            Contents { lines, has_changed: false, last_written: Instant::now(), mismatch: None };
        Ok(Checkpoint {
            path,
            interval: Checkpoint::USUAL_INTERVAL,
            contents: Mutex::new(contents),
            _lock,
        })
    }

    /// Has searches saved this often. A kill loses at most one and a half times that, and the few
    /// seconds of any beam or trial that was running.
    pub fn every(self, interval: Duration) -> Checkpoint {
        Checkpoint { interval, ..self }
    }

    /// Writes whatever the file does not have yet.
    pub fn save(&self) -> Result<(), CheckpointError> {
        self.write(&mut *self.contents()?)
    }

    pub(crate) fn interval(&self) -> Duration {
        self.interval
    }

    /// What has been saved of the board at `index`, which must be `problem`.
    pub(crate) fn get(
        &self,
        index: usize,
        problem: &Problem,
    ) -> Result<Option<SavedSearch>, CheckpointError> {
        let mut contents = self.contents()?;
        let Some(line) = contents.lines.get(&index) else { return Ok(None) };
        let record: Record = serde_json::from_str(line).expect("it was read or written before");
        if !record.is_of(problem) {
            contents.mismatch = Some(index);
            return Err(self.other_boards(index));
        }
        record
            .into_search(problem)
            .map(Some)
            .ok_or_else(|| CheckpointError::Damaged(self.path.clone()))
    }

    /// Takes in a board's state. Many may come in a second, so it writes the file only now and then.
    pub(crate) fn put(
        &self,
        index: usize,
        problem: &Problem,
        saved: SavedSearch,
    ) -> Result<(), CheckpointError> {
        let line = serde_json::to_string(&Record::new(index, problem, saved))
            .expect("a record is plain data");
        let mut contents = self.contents()?;
        contents.lines.insert(index, line + "\n");
        contents.has_changed = true;
        if contents.last_written.elapsed() >= self.interval / 2 {
            self.write(&mut contents)?;
        }
        Ok(())
    }

    fn write(&self, contents: &mut Contents) -> Result<(), CheckpointError> {
        if contents.has_changed {
            file::write(
                &self.path,
                &String::from_iter(contents.lines.values().map(String::as_str)),
            )?;
            (contents.has_changed, contents.last_written) = (false, Instant::now());
        }
        Ok(())
    }

    fn contents(&self) -> Result<MutexGuard<'_, Contents>, CheckpointError> {
        let contents = self.contents.lock().expect("no thread panics while it saves");
        contents.mismatch.map_or(Ok(contents), |index| Err(self.other_boards(index)))
    }

    fn other_boards(&self, index: usize) -> CheckpointError {
        CheckpointError::OtherBoards { path: self.path.clone(), index }
    }
}
