//! Tells which moves are worth making after those so far (Taylor and Korf, 1993).

use fifteen_pdb::Word;

use crate::job::Pruning;

/// A finite automaton that reads a path's moves. At index `4 * state + move` it has the
/// [`History`] that follows.
#[derive(Clone, Copy)]
pub(super) struct Automaton(&'static [u32]);

/// What the automaton remembers of a path: its state, above a bit for each move allowed next.
#[derive(Clone, Copy)]
pub(super) struct History<W = u32>(pub W);

impl History {
    /// That of the empty path: state 0, with every move allowed.
    pub const START: History = History(0b1111);
}

impl<W: Word> History<W> {
    #[inline(always)]
    pub fn allowed_moves(self) -> W {
        self.0 & self.0.constant(15)
    }

    /// Where the automaton has the history after `step`.
    #[inline(always)]
    pub fn transition(self, step: W) -> W {
        ((self.0 >> step.constant(4)) << step.constant(2)) | step
    }
}

impl Automaton {
    pub fn new(pruning: Pruning) -> Automaton {
        /// The build script works this one out.
        static DUPLICATES: &[u32] = include!(concat!(env!("OUT_DIR"), "/transitions.rs"));
        Automaton(match pruning {
            // One state. After D, L, R or U, every move is allowed but its opposite.
            Pruning::Undoing => &[0b0111, 0b1011, 0b1101, 0b1110],
            Pruning::Duplicates => DUPLICATES,
        })
    }

    /// Starts loading the histories that can follow this one.
    #[inline(always)]
    pub fn prefetch(self, history: History) {
        fifteen_pdb::prefetch(self.0.as_ptr().wrapping_add(history.transition(0) as usize).addr());
    }

    #[inline(always)]
    pub fn follow(self, transition: u32) -> History {
        History(self.0[transition as usize])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use fifteen_puzzle::{Board, Move};

    use super::*;

    /// For each board: its distance, and the number of shortest paths to it that are allowed.
    fn shortest_paths(start: &Board, pruning: Pruning) -> HashMap<Board, (u32, u64)> {
        let automaton = Automaton::new(pruning);
        let mut found = HashMap::from([(start.clone(), (0, 1))]);
        let mut layer = HashMap::from([((start.clone(), History::START.0), 1)]);
        for depth in 1.. {
            for ((board, history), paths) in std::mem::take(&mut layer) {
                let history = History(history);
                let is_allowed = |step: &Move| history.allowed_moves() >> *step as u32 & 1 == 1;
                for step in Move::ALL.into_iter().filter(is_allowed) {
                    let Ok(next) = board.after(&[step]) else { continue };
                    let (distance, count) = found.entry(next.clone()).or_insert((depth, 0));
                    if *distance == depth {
                        *count += paths;
                        let history = automaton.follow(history.transition(step as u32));
                        *layer.entry((next, history.0)).or_insert(0) += paths;
                    }
                }
            }
            if layer.is_empty() {
                break;
            }
        }
        found
    }

    #[test]
    fn every_board_keeps_a_shortest_path_and_many_paths_go() {
        for start in
            ["1 2 3/4 5 6/7 8 0", "1 2 3/4 0 5/6 7 8", "1 0 2 3/4 5 6 7", "1 2/3 4/0 5/6 7"]
        {
            let start: Board = start.parse().unwrap();
            let all = shortest_paths(&start, Pruning::Undoing);
            let kept = shortest_paths(&start, Pruning::Duplicates);
            assert_eq!(all.len(), (3..=start.size().cells()).product::<usize>());
            assert!(all.iter().all(|(board, paths)| kept[board].0 == paths.0), "{start}");
            let total = |paths: &HashMap<_, (_, u64)>| paths.values().map(|p| p.1).sum::<u64>();
            assert!(total(&kept) < total(&all), "{start}");
        }
    }
}
