//! One iteration of IDA*, over batches of nodes so that their table reads overlap.

use fifteen_puzzle::{Move, Position};

use super::bound::Bound;
use super::trail::Trail;

/// By state and move: the next state, or 0 where the move is not worth making. 0 is the start.
pub type Automaton = [[u16; 4]];

/// Forbids only undoing the last move, so every shortest path survives.
pub const NO_UNDO: &Automaton =
    &[[1, 2, 3, 4], [1, 2, 3, 0], [1, 2, 0, 4], [1, 0, 3, 4], [0, 2, 3, 4]];

/// The most nodes that are expanded together. A child is known by one byte: 4 * parent + move.
const MAX_BATCH: usize = 64;

/// For each set of moves, a bit each: its members, a byte each.
const LISTS: [u32; 16] = [
    0, 0, 0x1, 0x100, 0x2, 0x200, 0x201, 0x20100, 0x3, 0x300, 0x301, 0x30100, 0x302, 0x30200,
    0x30201, 0x3020100,
];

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

/// A depth-first search for the solutions of one length, under the largest of up to `VIEWS` bounds.
pub struct Iteration<'a, B: Bound, const VIEWS: usize> {
    pub(crate) views: &'a [B],
    pub(crate) automaton: &'a Automaton,
    /// For each cell, a bit for each move that stays on the board.
    pub(crate) legal: [u8; 256],
    /// What each move adds to the blank's cell, modulo 256.
    pub(crate) offsets: [u8; 4],
    pub(crate) stack: Vec<Node<B::State, VIEWS>>,
    pub(crate) trail: Trail,
    pub(crate) solutions: Vec<Vec<Move>>,
    /// The children whose bounds have been looked up.
    pub generated: u64,
    /// The nodes whose children have been generated.
    pub expanded: u64,
}

/// The working space of a round. Counts go up in it where a branch would be a coin toss.
struct Batch<'a, B: Bound + 'a, const VIEWS: usize> {
    parents: [Node<B::State, VIEWS>; MAX_BATCH],
    children: [[B::State; VIEWS]; 256],
    queries: [B::Query; 256],
    probes: [B::Probe<'a>; 256],
    /// The children that no view has ruled out yet.
    alive: [u8; 260],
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
        let (size, mut legal) = (position.size(), [0; 256]);
        for (cell, legal) in legal.iter_mut().enumerate().take(size.cells()) {
            *legal =
                Move::ALL.iter().map(|&m| (size.step(cell, m).is_some() as u8) << m as u8).sum();
        }
        let (width, blank) = (size.width() as u8, position.blank() as u8);
        let mut stack = Vec::with_capacity(256);
        stack.push(Node { states, step: 0, history: 0, moves_left: length as u16, blank });
        Iteration {
            views,
            automaton,
            legal,
            offsets: [width, u8::MAX, 1, width.wrapping_neg()],
            stack,
            trail: Trail::default(),
            solutions: vec![Vec::new(); (length == 0) as usize],
            generated: 0,
            expanded: 0,
        }
    }

    /// Searches on for about `nodes` more, expanding up to `width` at a time.
    #[inline(always)]
    pub fn advance(&mut self, nodes: u64, width: usize) -> Outcome {
        let pause_at = self.generated.saturating_add(nodes);
        if let (Some(&any), true) = (self.stack.last(), self.solutions.is_empty()) {
            let (parents, children) = ([any; MAX_BATCH], [any.states; 256]);
            let mut batch = Batch::<B, VIEWS> {
                parents,
                children,
                queries: [Default::default(); 256],
                probes: [Default::default(); 256],
                alive: [0; 260],
            };
            while self.generated < pause_at && self.solutions.is_empty() && !self.stack.is_empty() {
                if self.trail.is_cluttered() {
                    self.trail.keep(self.stack.iter_mut().map(|node| &mut node.step).collect());
                }
                let mut count = self.expand(&mut batch, width.min(MAX_BATCH));
                for (view, bound) in self.views.iter().enumerate().take(VIEWS) {
                    count = batch.filter(count, view, bound, self.offsets);
                }
                self.push(&mut batch, count);
            }
        }
        match self.solutions.pop() {
            Some(moves) => Outcome::Found(moves),
            None if self.stack.is_empty() => Outcome::Exhausted,
            None => Outcome::Paused,
        }
    }

    /// Takes the top nodes off the stack, and lists their children.
    #[inline(always)]
    fn expand(&mut self, batch: &mut Batch<B, VIEWS>, width: usize) -> usize {
        let (base, mut count) = (self.stack.len().saturating_sub(width), 0);
        for (index, (node, parent)) in self.stack[base..].iter().zip(&mut batch.parents).enumerate()
        {
            *parent = *node;
            let next = self.automaton[node.history as usize];
            let worthwhile: u8 = (0..4).map(|step| ((next[step] != 0) as u8) << step).sum();
            let moves = worthwhile & self.legal[node.blank as usize];
            let children = LISTS[moves as usize] + 0x04040404 * index as u32;
            batch.alive[count % 256..][..4].copy_from_slice(&children.to_le_bytes());
            count += moves.count_ones() as usize;
        }
        self.expanded += (self.stack.len() - base) as u64;
        self.generated += count as u64;
        self.stack.truncate(base);
        count
    }

    /// Stacks the survivors, with those that seem nearest to the goal on top.
    #[inline(always)]
    fn push(&mut self, batch: &mut Batch<B, VIEWS>, count: usize) {
        let remoteness = |child: u8| -> u32 {
            let views = self.views.iter().zip(&batch.children[child as usize]);
            views.map(|(bound, state)| bound.remoteness(state)).sum()
        };
        // A counting sort. Children of one batch differ little, so few fall outside the bins.
        let (mut bins, mut ends, mut sorted) = ([0; 256], [0u8; 32], [0; 256]);
        let first = remoteness(batch.alive[0]) + 32;
        for (bin, &child) in bins.iter_mut().zip(&batch.alive[..count]) {
            *bin = first.wrapping_sub(remoteness(child)) as u8 / 2;
            ends[*bin as usize % 32] += 1;
        }
        for bin in 1..32 {
            ends[bin] += ends[bin - 1];
        }
        for (&bin, &child) in bins.iter().zip(&batch.alive[..count]) {
            ends[bin as usize % 32] -= 1;
            sorted[ends[bin as usize % 32] as usize] = child;
        }

        for &child in &sorted[..count] {
            let (parent, way) = (&batch.parents[child as usize / 4], child as usize % 4);
            let step = self.trail.steps.len() as u32;
            self.trail.steps.push(4 * parent.step + way as u32);
            if parent.moves_left == 1 {
                self.solutions.push(self.trail.path(step));
            }
            self.stack.push(Node {
                states: batch.children[child as usize],
                step,
                history: self.automaton[parent.history as usize][way],
                moves_left: parent.moves_left - 1,
                blank: parent.blank.wrapping_add(self.offsets[way]),
            });
        }
    }
}

impl<'a, B: Bound, const VIEWS: usize> Batch<'a, B, VIEWS> {
    /// Looks up all who are alive in one view, and drops those that are over the limit.
    #[inline(always)]
    fn filter(&mut self, count: usize, view: usize, bound: &'a B, offsets: [u8; 4]) -> usize {
        for (query, &child) in self.queries.iter_mut().zip(&self.alive[..count]) {
            let (parent, state) =
                (&self.parents[child as usize / 4], &mut self.children[child as usize][view]);
            let from = parent.blank.wrapping_add(offsets[child as usize % 4]);
            *state = parent.states[view];
            *query = bound.slide(state, from as usize, parent.blank as usize);
        }
        for (probe, &query) in self.probes.iter_mut().zip(&self.queries[..count]) {
            *probe = bound.fetch(query);
        }
        let mut kept = 0u8;
        for (index, &probe) in self.probes[..count].iter().enumerate() {
            let child = self.alive[index] as usize;
            let estimate = bound.settle(&mut self.children[child][view], probe);
            self.alive[kept as usize] = child as u8;
            kept += (estimate < self.parents[child / 4].moves_left as u32) as u8;
        }
        kept as usize
    }
}
