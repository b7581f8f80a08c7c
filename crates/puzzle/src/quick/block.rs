//! Solves the last small block exactly, by IDA* with Manhattan distance.

use super::region::Region;
use crate::{Move, Position};

/// The fewest moves within `region` that solve a solvable position with all else at home, if those
/// are fewer than `limit`.
pub fn solve(position: &Position, region: &Region, limit: usize) -> Option<Vec<Move>> {
    let distance = position.manhattan_distance() as usize;
    let mut search = BlockSearch { position: position.clone(), region, moves: Vec::new() };
    let mut allowed_detours = (0..).take_while(|detours| distance + 2 * detours < limit);
    allowed_detours.any(|detours| search.descend(distance, detours)).then_some(search.moves)
}

struct BlockSearch<'a> {
    position: Position,
    region: &'a Region,
    moves: Vec<Move>,
}

impl BlockSearch<'_> {
    /// Looks for a solution in which at most `detours` moves take a tile away from its home.
    fn descend(&mut self, distance: usize, detours: usize) -> bool {
        if distance == 0 {
            return true;
        }
        let (size, blank) = (self.position.size(), self.position.blank());
        for (step, cell) in size.steps(blank) {
            if self.moves.last() == Some(&step.opposite()) || !self.region.contains(cell) {
                continue;
            }
            let home = self.position.home(cell);
            let (distance, detours) = match size.distance(blank, home) < size.distance(cell, home) {
                true => (distance - 1, detours),
                false if detours > 0 => (distance + 1, detours - 1),
                false => continue,
            };
            self.position.slide(step);
            self.moves.push(step);
            if self.descend(distance, detours) {
                return true;
            }
            self.moves.pop();
            self.position.slide(step.opposite());
        }
        false
    }
}
