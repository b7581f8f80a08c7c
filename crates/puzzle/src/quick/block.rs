//! Solves the last small block exactly, by IDA* with Manhattan distance.

use super::region::Region;
use crate::{Move, Position};

pub fn manhattan(position: &Position) -> usize {
    let size = position.size();
    let tiles = (0..size.cells()).filter(|&cell| cell != position.blank());
    tiles.map(|cell| size.distance(cell, position.home(cell))).sum()
}

/// The fewest moves within `region` that solve a solvable position with all else at home.
pub fn solve(position: &Position, region: &Region) -> Vec<Move> {
    let distance = manhattan(position);
    let mut search = BlockSearch { position: position.clone(), region, moves: Vec::new() };
    let mut detours = 0;
    while !search.descend(distance, detours) {
        detours += 1;
    }
    search.moves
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
