//! A solution under construction.

use super::{
    block,
    region::{Line, Region},
    route::{Errand, Free, Router},
};
use crate::{Move, Position};

/// What a unit of Manhattan distance left counts for, beside a move made.
const MOVES_PER_DISTANCE: usize = 2;
/// The last two tiles of a line are routed together if each is at most this far from its home.
const NEARBY: usize = 2;

#[derive(Clone)]
pub struct Partial {
    pub position: Position,
    /// Every tile outside it is at home.
    pub region: Region,
    moves: Vec<Move>,
    /// The moves lead from the goal to the start.
    is_reversed: bool,
}

impl Partial {
    /// The empty solutions of a position and of its reverse.
    pub fn both_ways(position: Position) -> [Partial; 2] {
        let (region, reversed) = (Region::whole(position.size()), position.reversed());
        [(position, false), (reversed, true)].map(|(position, is_reversed)| Partial {
            position,
            region: region.clone(),
            moves: Vec::new(),
            is_reversed,
        })
    }

    /// A guess at the finished length, for ranking.
    pub fn estimate(&self) -> usize {
        self.moves.len() + MOVES_PER_DISTANCE * self.position.manhattan_distance() as usize
    }

    /// This solution, continued until `line` is at home.
    pub fn with_line(&self, line: &Line, router: &mut Router) -> Partial {
        let mut next = Partial { region: line.rest.clone(), ..self.clone() };
        let mut free: Free = [false; 256];
        self.region.cells().for_each(|cell| free[cell] = true);
        let (singles, &[last_but_one, last]) =
            line.cells.split_last_chunk().expect("a line has two cells");
        for &home in singles {
            assert!(next.run(router, &free, [(home, home)]), "a tile has room to reach its home");
            free[home] = false;
        }

        // The last cell alone would be a dead end, so the last two tiles turn in together.
        let size = self.position.size();
        let pair = [(last_but_one, last_but_one), (last, last)];
        let is_nearby =
            |&(home, _): &(usize, usize)| size.distance(next.cell_of(home), home) <= NEARBY;
        if pair.iter().all(is_nearby) && next.run(router, &free, pair) {
            return next;
        }
        assert!(next.run(router, &free, [(last_but_one, last)]), "a tile can reach a corner");
        let mut without_corner = free;
        without_corner[last] = false;
        let behind_corner = size.step(last, line.inwards).expect("the region goes on");
        // This fails only if the last tile is already caught beside the corner.
        next.run(router, &without_corner, [(last, behind_corner)]);
        assert!(next.run(router, &free, pair), "two tiles at a corner can be turned in");
        next
    }

    /// Solves the last block, and returns the moves from the problem's start to its goal, if they
    /// are fewer than `limit` before any cancel each other.
    pub fn finish(mut self, limit: usize) -> Option<Vec<Move>> {
        let limit_in_block = limit.saturating_sub(self.moves.len());
        for step in block::solve(&self.position, &self.region, limit_in_block)? {
            self.play(step);
        }
        Some(match self.is_reversed {
            true => self.moves.iter().rev().map(|step| step.opposite()).collect(),
            false => self.moves,
        })
    }

    /// Takes each tile, named by its home, to the cell paired with it. Tells whether that worked.
    fn run<const N: usize>(
        &mut self,
        router: &mut Router,
        free: &Free,
        tiles: [(usize, usize); N],
    ) -> bool {
        let errands = tiles.map(|(home, to)| Errand { from: self.cell_of(home), to });
        let route = router.route(&self.position, free, errands);
        route.map(|route| route.into_iter().for_each(|step| self.play(step))).is_some()
    }

    fn cell_of(&self, home: usize) -> usize {
        let mut cells = 0..self.position.size().cells();
        cells.find(|&cell| self.position.home(cell) == home).expect("every tile is somewhere")
    }

    fn play(&mut self, step: Move) {
        assert!(self.position.slide(step), "routes stay on the board");
        if self.moves.pop_if(|last| *last == step.opposite()).is_none() {
            self.moves.push(step);
        }
    }
}
