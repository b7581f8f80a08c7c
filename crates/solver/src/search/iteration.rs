//! One iteration of IDA*: a depth-first search that expands the top of its stack in batches.

use fifteen_pdb::kernel::members;
use fifteen_puzzle::{Move, Position};

use super::batch::{Batch, Child, MAX_BATCH, Node};
use super::trail::Trail;
use crate::bounds::BatchBound;
use crate::kernel::{Automaton, NO_HISTORY};

/// A depth-first search for the solutions of one length, under the largest of up to `VIEWS` bounds.
pub(crate) struct Iteration<'a, B: BatchBound, const VIEWS: usize> {
    views: &'a [B],
    automaton: &'a Automaton,
    /// For each cell, a bit for each move that stays on the board.
    legal: [u8; 256],
    /// A byte for each move: what it adds to the blank's cell.
    offsets: u32,
    /// For each set of moves: what turns a parent into each of those children.
    lists: [[u32; 4]; 16],
    stack: Vec<Node<B::State, VIEWS>>,
    /// In a beam search: the rest of the layer whose children are on the stack.
    layer: Vec<Node<B::State, VIEWS>>,
    trail: Trail,
    solutions: Vec<Vec<Move>>,
    /// The children whose bounds have been looked up.
    pub generated: u64,
    /// The nodes whose children have been generated.
    pub expanded: u64,
}

impl<'a, B: BatchBound, const VIEWS: usize> Iteration<'a, B, VIEWS> {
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
        let (width, blank, mut lists) = (size.width() as i32, position.blank() as u8, [[0; 4]; 16]);
        let offsets = [width, -1, 1, -width];
        for (moves, list) in lists.iter_mut().enumerate() {
            for (entry, way) in list.iter_mut().zip(members(moves as u32)) {
                *entry = (way as i32 + 256 * offsets[way]) as u32;
            }
        }
        let mut stack = Vec::with_capacity(256);
        stack.push(Node { states, step: 0, history: NO_HISTORY, moves_left: length as u16, blank });
        Iteration {
            views,
            automaton,
            legal,
            offsets: u32::from_le_bytes(offsets.map(|offset| offset as u8)),
            lists,
            stack,
            layer: Vec::new(),
            trail: Trail::default(),
            solutions: vec![Vec::new(); (length == 0) as usize],
            generated: 0,
            expanded: 0,
        }
    }

    /// Searches on for about `nodes` more, expanding `least_width` or more at a time. Going on after a
    /// solution finds the others.
    #[inline(always)]
    pub fn advance(&mut self, nodes: u64, least_width: usize) -> Option<Vec<Move>> {
        let pause_at = self.generated.saturating_add(nodes);
        if let (Some(&any), true) = (self.stack.last(), self.solutions.is_empty()) {
            let mut batch = Batch::filled_with(any);
            while self.generated < pause_at && self.solutions.is_empty() && !self.stack.is_empty() {
                if self.trail.is_cluttered() {
                    self.trail.keep(
                        self.stack
                            .iter_mut()
                            .chain(&mut self.layer)
                            .map(|node| &mut node.step)
                            .collect(),
                    );
                }
                let count = self.expand(&mut batch, self.width(least_width));
                let count = batch.filter(count, self.views, self.offsets);
                self.push(&mut batch, count);
            }
        }
        self.solutions.pop()
    }

    pub fn is_exhausted(&self) -> bool {
        self.stack.is_empty() && self.solutions.is_empty()
    }

    /// Makes the search a beam: breadth-first, keeping the `breadth` most promising nodes of each
    /// layer. Stacks the layer's next batch, and returns its size; 0 when the beam has died out.
    pub fn feed_beam(&mut self, breadth: usize) -> usize {
        if self.layer.is_empty() {
            std::mem::swap(&mut self.layer, &mut self.stack);
            if self.layer.len() > breadth {
                self.layer.select_nth_unstable_by_key(breadth, |node| {
                    self.views
                        .iter()
                        .zip(&node.states)
                        .map(|(view, state)| view.remoteness(state))
                        .sum::<u32>()
                });
                self.layer.truncate(breadth);
            }
        }
        let count = self.layer.len().min(MAX_BATCH);
        self.stack.extend(self.layer.drain(self.layer.len() - count..));
        count
    }

    pub fn can_split(&self) -> bool {
        self.stack.len() > 1
    }

    /// Gives away every other node: subtrees grow down the stack, so that is about half the work.
    pub fn split(&mut self) -> Self {
        let mut stack: Vec<_> = self.stack.iter().copied().step_by(2).collect();
        self.stack = self.stack.iter().copied().skip(1).step_by(2).collect();
        let mut trail = self.trail.clone();
        trail.keep(stack.iter_mut().map(|node| &mut node.step).collect());
        Iteration { stack, layer: Vec::new(), trail, solutions: Vec::new(), ..*self }
    }

    /// Wider batches overlap more reads. But a node that gets near the goal is likely to reach it,
    /// and then whatever was expanded beside it was for nothing.
    #[inline(always)]
    fn width(&self, least: usize) -> usize {
        let moves_left = self.stack.last().map_or(0, |top| usize::from(top.moves_left));
        (moves_left.saturating_sub(16) * 3 / 2).max(least).min(MAX_BATCH)
    }

    /// Takes the top nodes off the stack, and lists their children.
    #[inline(always)]
    fn expand(&mut self, batch: &mut Batch<B, VIEWS>, width: usize) -> usize {
        let (base, mut count) = (self.stack.len().saturating_sub(width), 0);
        for (index, (node, parent)) in self.stack[base..].iter().zip(&mut batch.parents).enumerate()
        {
            *parent = *node;
            let moves = node.history as u8 & self.legal[node.blank as usize] & 15;
            let child =
                4 * index as u32 + ((node.blank as u32) << 8) + ((node.moves_left as u32) << 16);
            let children =
                self.lists[moves as usize].map(|change| Child(child.wrapping_add(change)));
            batch.alive[count % 256..][..4].copy_from_slice(&children);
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
        let remoteness = |child: Child| -> u32 {
            let views = self.views.iter().zip(0..VIEWS);
            views.map(|(bound, view)| bound.remoteness(batch.state(child, view))).sum()
        };
        // A counting sort. Children of one batch differ little, so few fall outside the bins.
        let (mut bins, mut ends, mut sorted) = ([0; 256], [0u8; 32], [Child(0); 256]);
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
            let (parent, way) = (&batch.parents[child.id() / 4], child.id() % 4);
            let step = self.trail.steps.len() as u32;
            self.trail.steps.push(4 * parent.step + way as u32);
            if parent.moves_left == 1 {
                self.solutions.push(self.trail.path(step));
            }
            let history = self.automaton[parent.history as usize / 16][way];
            let top = self.stack.len();
            self.stack.push(Node {
                step,
                history,
                moves_left: parent.moves_left - 1,
                blank: child.blank(),
                ..*parent
            });
            // Set in place: a node put together first would be read back before it had been stored.
            for (view, state) in self.stack[top].states.iter_mut().enumerate() {
                *state = *batch.state(child, view);
            }
        }
    }
}
