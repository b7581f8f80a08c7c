//! One iteration of IDA*, a node at a time.

use fifteen_puzzle::{Move, Position};

use super::bound::Bound;

/// By state and move: the next state, or 0 where the move is not worth making. 0 is the start.
pub type Automaton = [[u16; 4]];

/// Forbids only undoing the last move, so every shortest path survives.
pub const NO_UNDO: &Automaton =
    &[[1, 2, 3, 4], [1, 2, 3, 0], [1, 2, 0, 4], [1, 0, 3, 4], [0, 2, 3, 4]];

/// The moves that a state of an automaton allows, a bit each.
#[inline(always)]
pub fn allowed_moves(next: [u16; 4]) -> u8 {
    (0..4).map(|way| ((next[way] != 0) as u8) << way).sum()
}

/// Why an iteration came back.
pub enum Outcome {
    /// A solution.
    Found(Vec<Move>),
    /// The nodes allowed have been generated.
    Paused,
    /// No solution is left.
    Exhausted,
}

/// A board on the current path.
#[derive(Clone, Copy)]
struct Frame<S> {
    states: S,
    /// The automaton's state after each move.
    next: [u16; 4],
    blank: u8,
    /// The moves not yet tried, a bit each, and the one being tried.
    untried: u8,
    way: u8,
}

/// A search for the first solution of one length, under the largest of up to `VIEWS` bounds.
pub struct DepthFirst<'a, B: Bound, const VIEWS: usize> {
    views: &'a [B],
    automaton: &'a Automaton,
    order: [Move; 4],
    /// For each cell: where each move takes the blank, and which moves stay on the board.
    exits: [([u8; 4], u8); 256],
    path: Vec<Frame<[B::State; VIEWS]>>,
    depth: usize,
    /// The children whose bounds have been looked up.
    pub generated: u64,
    /// The children that were within the bound.
    pub expanded: u64,
}

impl<'a, B: Bound, const VIEWS: usize> DepthFirst<'a, B, VIEWS> {
    /// Looks for a solution of `length` moves, where none is shorter; `states` are the position's.
    /// Moves are tried in `order`, which has each as far from the end as its opposite is from the start.
    pub fn new(
        views: &'a [B],
        automaton: &'a Automaton,
        order: [Move; 4],
        position: &Position,
        states: [B::State; VIEWS],
        length: u32,
    ) -> Self {
        let (size, blank, mut exits) = (position.size(), position.blank(), [([0; 4], 0); 256]);
        for (cell, way) in (0..4 * size.cells()).map(|index| (index / 4, index % 4)) {
            if let Some(target) = size.step(cell, order[way]) {
                exits[cell].0[way] = target as u8;
                exits[cell].1 |= 1 << way;
            }
        }
        let root = Frame {
            states,
            next: automaton[0],
            blank: blank as u8,
            untried: exits[blank].1,
            way: 0,
        };
        let path = vec![root; length as usize + 1];
        DepthFirst { views, automaton, order, exits, path, depth: 0, generated: 0, expanded: 0 }
    }

    /// Searches on for about `nodes` more.
    #[inline(always)]
    pub fn advance(&mut self, nodes: u64) -> Outcome {
        let (mut depth, mut generated, length) = (self.depth, 0, self.path.len() - 1);
        let outcome = 'search: loop {
            let [frame, child, ..] = &mut self.path[depth..] else {
                let moves = self.path[..length].iter().map(|frame| self.order[frame.way as usize]);
                break Outcome::Found(moves.collect());
            };
            let (mut untried, targets) = (frame.untried, self.exits[frame.blank as usize].0);
            'moves: while untried != 0 {
                let way = untried.trailing_zeros() as usize % 4;
                untried &= untried - 1;
                generated += 1;
                for view in 0..VIEWS.min(self.views.len()) {
                    child.states[view] = frame.states[view];
                    let (from, to) = (targets[way] as usize, frame.blank as usize);
                    if self.views[view].step(&mut child.states[view], from, to) as usize
                        >= length - depth
                    {
                        continue 'moves;
                    }
                }
                (frame.untried, frame.way) = (untried, way as u8);
                (child.blank, child.next) =
                    (targets[way], self.automaton[frame.next[way] as usize]);
                child.untried = self.exits[child.blank as usize].1 & allowed_moves(child.next);
                self.expanded += 1;
                depth += 1;
                if generated >= nodes {
                    break 'search Outcome::Paused;
                }
                continue 'search;
            }
            if depth == 0 {
                break Outcome::Exhausted;
            }
            depth -= 1;
        };
        self.depth = depth;
        self.generated += generated;
        outcome
    }
}
