//! One iteration of IDA*, a node at a time.

use fifteen_puzzle::{Move, Position};

use super::bound::Bound;

/// Tells which moves are worth making after those so far. An entry, by state and move, is 16 times
/// the next state plus a bit for each move allowed there.
pub type Automaton = [[u32; 4]];

/// The entry that any automaton starts from: state 0, with every move allowed.
pub const NO_HISTORY: u32 = 15;

/// Forbids only undoing the last move, so every shortest path survives.
pub const NO_UNDO: &Automaton = &[[0b0111, 0b1011, 0b1101, 0b1110]];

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
    /// The automaton's last entry.
    history: u32,
    blank: u8,
    /// The moves not yet tried, as in `exits`, and the one being tried.
    untried: u64,
    way: u8,
    /// The depth of the last board before it that has moves left to try.
    back: u16,
}

/// A search for the first solution of one length, under the largest of up to `VIEWS` bounds.
pub struct DepthFirst<'a, B: Bound, const VIEWS: usize> {
    views: &'a [B],
    automaton: &'a Automaton,
    order: [Move; 4],
    /// By cell and set of moves: the legal ones in 16 bits each, as `256 * (4 + move) + next cell`.
    exits: Vec<[u64; 16]>,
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
        let (size, blank) = (position.size(), position.blank());
        let mut exits = vec![[0; 16]; size.cells()];
        for (cell, way) in (0..4 * size.cells()).rev().map(|index| (index / 4, index % 4)) {
            let Some(target) = size.step(cell, order[way]) else { continue };
            for moves in (0..16).filter(|moves| moves >> way & 1 == 1) {
                exits[cell][moves] = exits[cell][moves] << 16 | (256 * (4 + way) + target) as u64;
            }
        }
        let root = Frame {
            states,
            history: NO_HISTORY,
            blank: blank as u8,
            untried: exits[blank][15],
            way: 0,
            back: u16::MAX,
        };
        let path = vec![root; length as usize + 1];
        DepthFirst { views, automaton, order, exits, path, depth: 0, generated: 0, expanded: 0 }
    }

    /// Searches on for about `nodes` more.
    #[inline(always)]
    pub fn advance(&mut self, nodes: u64) -> Outcome {
        let (mut depth, mut generated, mut expanded) = (self.depth, 0, 0);
        let length = self.path.len() - 1;
        let outcome = 'search: loop {
            let [frame, child, ..] = &mut self.path[depth..] else {
                let moves = self.path[..length].iter().map(|frame| self.order[frame.way as usize]);
                break Outcome::Found(moves.collect());
            };
            let mut untried = frame.untried;
            'moves: while untried != 0 {
                let (way, from) = (untried as usize / 256 % 4, untried as usize % 256);
                untried >>= 16;
                generated += 1;
                for view in 0..self.views.len().clamp(1, VIEWS) {
                    child.states[view] = frame.states[view];
                    let to = frame.blank as usize;
                    if self.views[view].step(&mut child.states[view], from, to) as usize
                        >= length - depth
                    {
                        continue 'moves;
                    }
                }
                (frame.untried, frame.way) = (untried, way as u8);
                let history = self.automaton[frame.history as usize / 16][way];
                (child.blank, child.history) = (from as u8, history);
                child.untried = self.exits[from][history as usize % 16];
                child.back = [depth as u16, frame.back][(untried == 0) as usize];
                expanded += 1;
                depth += 1;
                if generated >= nodes {
                    break 'search Outcome::Paused;
                }
                continue 'search;
            }
            if frame.back == u16::MAX {
                break Outcome::Exhausted;
            }
            depth = frame.back as usize;
        };
        self.depth = depth;
        self.generated += generated;
        self.expanded += expanded;
        outcome
    }
}
