//! Looks up the children of many nodes together, so that their table reads overlap.

use crate::bounds::BatchBound;

/// The most nodes that are expanded together.
pub const MAX_BATCH: usize = 64;
/// So many reads are started at a time, and go on while the next are worked out.
const GROUP: usize = 32;
/// Up to this many children are looked up in all views at once.
const SMALL_BATCH: usize = 64;

#[derive(Clone, Copy)]
pub struct Node<S, const VIEWS: usize> {
    pub states: [S; VIEWS],
    /// Where it is on the trail.
    pub step: u32,
    /// The automaton's last entry.
    pub history: u32,
    pub moves_left: u16,
    pub blank: u8,
}

/// From the low end: the move in 2 bits, the parent's index in 6, the blank's new cell in 8, and
/// the parent's moves left in 16. One word, so that dropping children from a list is cheap.
#[derive(Clone, Copy)]
pub struct Child(pub u32);

impl Child {
    /// The parent's index and the move, which tell it from the others of its batch.
    pub fn id(self) -> usize {
        self.0 as usize % 256
    }

    pub fn blank(self) -> u8 {
        (self.0 >> 8) as u8
    }
}

/// The working space of a round.
pub struct Batch<B: BatchBound, const VIEWS: usize> {
    pub parents: [Node<B::State, VIEWS>; MAX_BATCH],
    /// The children that no view has ruled out yet.
    pub alive: [Child; 260],
    /// For each view: the states of those who were alive at its turn, and each child's index there.
    states: [[B::State; 256]; VIEWS],
    indices: [[u8; 256]; VIEWS],
    queries: [[B::Query; 256]; VIEWS],
    /// How many those were.
    started: [usize; VIEWS],
    /// What was read for each, and then its estimate.
    readings: [u32; 256],
}

impl<B: BatchBound, const VIEWS: usize> Batch<B, VIEWS> {
    #[inline(always)]
    pub fn filled_with(node: Node<B::State, VIEWS>) -> Self {
        Batch {
            parents: [node; MAX_BATCH],
            alive: [Child(0); 260],
            states: [[node.states[0]; 256]; VIEWS],
            indices: [[0; 256]; VIEWS],
            queries: [[Default::default(); 256]; VIEWS],
            started: [0; VIEWS],
            readings: [0; 256],
        }
    }

    #[inline(always)]
    pub fn state(&self, child: Child, view: usize) -> &B::State {
        &self.states[view][self.indices[view][child.id()] as usize]
    }

    /// Looks up the first `count` of the living in each view, and drops those that are over the
    /// limit. `offsets` has a byte for each move: what it adds to the blank's cell.
    #[inline(always)]
    pub fn filter(&mut self, mut count: usize, views: &[B], offsets: u32) -> usize {
        // A large batch saves reads by finishing one view first. A small one would mostly wait.
        let (together, mut unsettled) = (count <= SMALL_BATCH, 0);
        for (view, bound) in views.iter().enumerate().take(VIEWS) {
            self.start(count.min(256), view, bound, offsets);
            while unsettled <= view && (!together || view + 1 == views.len()) {
                count = self.finish(count.min(256), unsettled, &views[unsettled]);
                unsettled += 1;
            }
        }
        count
    }

    /// Makes the living's moves in one view, and asks for their entries.
    #[inline(always)]
    fn start(&mut self, count: usize, view: usize, bound: &B, offsets: u32) {
        let (states, queries) = (&mut self.states[view], &mut self.queries[view]);
        for (index, (state, child)) in states.iter_mut().zip(&self.alive[..count]).enumerate() {
            *state = self.parents[child.id() / 4].states[view];
            self.indices[view][child.id()] = index as u8;
        }
        self.started[view] = count;
        for first in (0..count).step_by(GROUP) {
            let end = padded::<B>(count).min(first + GROUP);
            bound.each(
                &mut states[first..end],
                &self.alive[first..],
                &mut queries[first..],
                #[inline(always)]
                move |state, child, query| {
                    let to = (child.0 >> 8).wrapping_sub(offsets >> (child.0 % 4 * 8)) % 256;
                    bound.slide(state, child.blank() as usize, to as usize, query)
                },
            );
            queries[first..end.min(count)].iter_mut().for_each(|query| bound.begin_fetch(query));
        }
        queries[..count].iter_mut().for_each(|query| bound.finish_fetch(query));
    }

    /// Reads the entries, and returns how many are still alive.
    #[inline(always)]
    fn finish(&mut self, count: usize, view: usize, bound: &B) -> usize {
        let (started, queries) = (self.started[view], &self.queries[view]);
        for (reading, query) in self.readings.iter_mut().zip(&queries[..started]) {
            *reading = bound.read(query);
        }
        let states = &mut self.states[view][..padded::<B>(started)];
        bound.each(
            states,
            queries,
            &mut self.readings,
            #[inline(always)]
            move |state, query, reading| *reading = bound.settle(state, query, *reading),
        );
        // A count goes up where a branch would be a coin toss.
        let mut kept = 0;
        for index in 0..count {
            let child = self.alive[index];
            self.alive[kept % 256] = child;
            kept +=
                (self.readings[self.indices[view][child.id()] as usize] < child.0 >> 16) as usize;
        }
        kept
    }
}

fn padded<B: BatchBound>(count: usize) -> usize {
    count.next_multiple_of(B::LANES)
}
