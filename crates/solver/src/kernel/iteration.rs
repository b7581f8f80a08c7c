//! One iteration of IDA*, over batches of nodes so that their table reads overlap.

use fifteen_puzzle::{Move, Position};

use super::bound::Bound;
use super::trail::Trail;

/// By state and move: the next state, or 0 where the move is not worth making. 0 is the start.
pub type Automaton = [[u16; 4]];

/// Forbids only undoing the last move, so every shortest path survives.
pub const NO_UNDO: &Automaton =
    &[[1, 2, 3, 4], [1, 2, 3, 0], [1, 2, 0, 4], [1, 0, 3, 4], [0, 2, 3, 4]];

/// The most nodes that are expanded together: their children's indices fit a byte.
const MAX_BATCH: usize = 64;

/// Why an iteration came back.
pub enum Outcome {
    /// A solution. Going on finds the others.
    Found(Vec<Move>),
    /// The nodes allowed have been generated.
    Paused,
    /// No solution is left.
    Exhausted,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<S, const VIEWS: usize> {
    states: [S; VIEWS],
    pub(crate) step: u32,
    /// The automaton's state.
    history: u16,
    moves_left: u16,
    blank: u8,
}

/// A child that some view may yet rule out.
#[derive(Clone, Copy, Default)]
struct Candidate {
    parent: u8,
    step: u8,
    blank: u8,
}

/// A depth-first search for the solutions of one length, under the largest of up to `VIEWS` bounds.
pub struct Iteration<'a, B: Bound, const VIEWS: usize> {
    pub(crate) views: &'a [B],
    pub(crate) automaton: &'a Automaton,
    /// By cell and move: the blank's next cell, or the same one at an edge.
    pub(crate) targets: Vec<[u8; 4]>,
    pub(crate) stack: Vec<Node<B::State, VIEWS>>,
    pub(crate) trail: Trail,
    pub(crate) solutions: Vec<Vec<Move>>,
    /// The children whose bounds have been looked up.
    pub generated: u64,
    /// The nodes whose children have been generated.
    pub expanded: u64,
}

impl<'a, B: Bound, const VIEWS: usize> Iteration<'a, B, VIEWS> {
    /// Looks for solutions of `length` moves, where none is shorter. `states` are the position's.
    pub fn new(
        views: &'a [B],
        automaton: &'a Automaton,
        position: &Position,
        states: [B::State; VIEWS],
        length: u32,
    ) -> Self {
        let size = position.size();
        let targets = (0..size.cells())
            .map(|c| Move::ALL.map(|m| size.step(c, m).unwrap_or(c) as u8))
            .collect();
        let root = Node {
            states,
            step: 0,
            history: 0,
            moves_left: length as u16,
            blank: position.blank() as u8,
        };
        let (stack, solutions) =
            if length == 0 { (vec![], vec![vec![]]) } else { (vec![root], vec![]) };
        Iteration {
            views,
            automaton,
            targets,
            stack,
            trail: Trail(vec![0]),
            solutions,
            generated: 0,
            expanded: 0,
        }
    }

    /// Searches on for about `nodes` more, expanding up to `batch` at a time.
    #[inline(always)]
    pub fn advance(&mut self, nodes: u64, batch: usize) -> Outcome {
        let pause_at = self.generated.saturating_add(nodes);
        let mut children = Vec::new();
        let mut candidates = [Candidate::default(); 256];
        let mut probes = [B::Probe::default(); 256];
        loop {
            if let Some(moves) = self.solutions.pop() {
                return Outcome::Found(moves);
            } else if self.stack.is_empty() {
                return Outcome::Exhausted;
            } else if self.generated >= pause_at {
                return Outcome::Paused;
            } else if self.trail.0.len() > 1 << 16 {
                self.trail.keep(self.stack.iter_mut().map(|node| &mut node.step).collect());
            }
            let base = self.stack.len().saturating_sub(batch.min(MAX_BATCH));
            let parents = &self.stack[base..];

            // 1. List the moves. Here and below, a count goes up where a branch would be a coin toss.
            let mut count = 0;
            for (index, parent) in parents.iter().enumerate() {
                let (next, targets) =
                    (self.automaton[parent.history as usize], self.targets[parent.blank as usize]);
                for step in 0..4 {
                    candidates[count % 256] =
                        Candidate { parent: index as u8, step: step as u8, blank: targets[step] };
                    count += ((next[step] != 0) & (targets[step] != parent.blank)) as usize;
                }
            }
            self.expanded += parents.len() as u64;
            self.generated += count as u64;
            if children.len() < count {
                children.resize(count, parents[0]);
            }

            // 2. View by view, start the reads of all who are left, then drop those over the limit.
            let mut alive: [u8; 256] = std::array::from_fn(|child| child as u8);
            for (view, bound) in self.views.iter().enumerate().take(VIEWS) {
                for &child in &alive[..count] {
                    let Candidate { parent, blank, .. } = candidates[child as usize];
                    let (parent, state) =
                        (&parents[parent as usize], &mut children[child as usize].states[view]);
                    *state = parent.states[view];
                    probes[child as usize] =
                        bound.slide(state, blank as usize, parent.blank as usize);
                }
                for index in 0..std::mem::take(&mut count) {
                    let child = alive[index % 256] as usize;
                    let estimate = bound.settle(&mut children[child].states[view], probes[child]);
                    alive[count % 256] = child as u8;
                    count += (estimate
                        < parents[candidates[child].parent as usize].moves_left as u32)
                        as usize;
                }
            }

            // 3. The survivors take their parents' place on the stack.
            for &child in &alive[..count] {
                let Candidate { parent, step, blank } = candidates[child as usize];
                let (parent, child) = (&parents[parent as usize], &mut children[child as usize]);
                (child.blank, child.moves_left) = (blank, parent.moves_left - 1);
                child.history = self.automaton[parent.history as usize][step as usize % 4];
                child.step = self.trail.0.len() as u32;
                self.trail.0.push(4 * parent.step + step as u32);
            }
            self.stack.truncate(base);
            for child in alive[..count].iter().map(|&child| &children[child as usize]) {
                match child.moves_left {
                    0 => self.solutions.push(self.trail.path(child.step)),
                    _ => self.stack.push(*child),
                }
            }
        }
    }
}
