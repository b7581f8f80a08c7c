//! Why a search returns no solution.

use fifteen_puzzle::Move;

use crate::checkpoint_error::CheckpointError;
use crate::limits::Stop;
use crate::solution::Statistics;

/// Why there is no solution to return.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A limit was reached.
    #[error("the search {stop}; the optimal length is at least {lower_bound}")]
    Stopped {
        /// Which limit.
        stop: Stop,
        /// No solution is shorter than this.
        lower_bound: u32,
        /// The shortest solution that is known. Only [`scramble`](crate::Solver::scramble) and
        /// [`estimator`](crate::Solver::estimator), which solve nothing, leave it out.
        best: Option<Vec<Move>>,
        /// The work until then.
        statistics: Statistics,
    },
    /// The moves that were to be shortened are illegal, or do not end on the goal.
    #[error("the moves do not solve the board")]
    NotASolution,
    /// A table could not be read or built.
    #[error(transparent)]
    Tables(#[from] fifteen_store::Error),
    /// Tables were demanded for a board that has none.
    #[error(transparent)]
    NoTables(#[from] fifteen_pdb::SetError),
    /// A checkpoint was refused, or could not be written.
    #[error(transparent)]
    Checkpoint(#[from] CheckpointError),
    /// A table passed its checksum but contradicts itself.
    #[error("a table holds wrong distances; `fifteen pdb repair` finds and rebuilds it")]
    Inconsistent,
}

impl Error {
    /// Whether a table's file has gone since the directory was listed.
    pub(crate) fn is_missing_file(&self) -> bool {
        let Error::Tables(fifteen_store::Error::Io { cause, .. }) = self else { return false };
        cause.kind() == std::io::ErrorKind::NotFound
    }
}

impl From<fifteen_search::heuristic::Inconsistent> for Error {
    fn from(_: fifteen_search::heuristic::Inconsistent) -> Error {
        Error::Inconsistent
    }
}
