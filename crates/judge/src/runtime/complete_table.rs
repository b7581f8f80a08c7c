//! The distance of every small board, by a breadth-first search that goes only as far as asked.

use std::collections::VecDeque;

use fifteen_puzzle::{Move, Position, Size};

use super::format::Solve;

#[derive(Clone, Copy)]
struct SmallBoard {
    /// The goal cell of whatever stands on each cell. Cells beyond the board hold their own number.
    homes: [u8; CompleteTable::MAX_CELLS],
    blank: u8,
}

const UNSEEN: u8 = u8::MAX;

/// A solver for boards of one small size.
#[derive(Default)]
pub struct CompleteTable {
    /// Tiles are named by their goal cells, so goals differ only in where the blank is.
    by_blank_home: [Option<Distances>; CompleteTable::MAX_CELLS],
}

impl CompleteTable {
    pub const MAX_CELLS: usize = 9;
}

impl Solve for CompleteTable {
    /// Takes the first move that leads closer, so the solution is always the first optimum.
    fn solve(&mut self, position: &Position, cap: u32) -> Option<Vec<Move>> {
        let (size, blank_home) = (position.size(), position.blank_home());
        let home = |cell| if cell < size.cells() { position.home(cell) } else { cell } as u8;
        let mut board =
            SmallBoard { homes: std::array::from_fn(home), blank: position.blank() as u8 };
        let table =
            self.by_blank_home[blank_home].get_or_insert_with(|| Distances::new(blank_home));
        let length = Some(table.reach(size, board)).filter(|&length| length as u32 <= cap)?;
        let mut moves = Vec::new();
        for left in (0..length).rev() {
            let (step, closer) =
                board.neighbours(size).find(|(_, next)| table.by_rank[next.rank()] == left)?;
            moves.push(step);
            board = closer;
        }
        Some(moves)
    }
}

struct Distances {
    by_rank: Vec<u8>,
    /// The boards still to expand, with their distances.
    queue: VecDeque<(SmallBoard, u8)>,
}

impl Distances {
    fn new(blank_home: usize) -> Distances {
        let goal =
            SmallBoard { homes: std::array::from_fn(|cell| cell as u8), blank: blank_home as u8 };
        let mut by_rank = vec![UNSEEN; (1..=goal.homes.len()).product()];
        by_rank[goal.rank()] = 0;
        Distances { by_rank, queue: VecDeque::from([(goal, 0)]) }
    }

    /// Searches on until `target` has a distance. By then so has every closer board.
    fn reach(&mut self, size: Size, target: SmallBoard) -> u8 {
        let target = target.rank();
        while self.by_rank[target] == UNSEEN {
            let (board, distance) = self.queue.pop_front().expect("the target is solvable");
            for (_, next) in board.neighbours(size) {
                let known = &mut self.by_rank[next.rank()];
                if *known == UNSEEN {
                    *known = distance + 1;
                    self.queue.push_back((next, distance + 1));
                }
            }
        }
        self.by_rank[target]
    }
}

impl SmallBoard {
    /// Each legal move, in sorted order, with the board after it.
    fn neighbours(self, size: Size) -> impl Iterator<Item = (Move, SmallBoard)> {
        Move::ALL.iter().filter_map(move |&step| {
            let (mut homes, target) = (self.homes, size.step(self.blank as usize, step)?);
            homes.swap(self.blank as usize, target);
            Some((step, SmallBoard { homes, blank: target as u8 }))
        })
    }

    /// The board's place among all boards in lexicographic order.
    fn rank(&self) -> usize {
        // Nibble `home` counts the homes below `home` that are yet to come.
        let mut smaller: u64 = 0x8_7654_3210;
        (0..self.homes.len()).fold(0, |rank, cell| {
            let shift = 4 * self.homes[cell];
            let digit = (smaller >> shift & 15) as usize;
            smaller = smaller.wrapping_sub(0x1_1111_1110 << shift);
            rank * (self.homes.len() - cell) + digit
        })
    }
}
