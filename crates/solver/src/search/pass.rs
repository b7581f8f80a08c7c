//! One iteration of the tuned IDA*: what it is asked for, and how it is set up.

use fifteen_puzzle::{Move, Size};

use super::Root;
use super::iteration::Iteration;
use super::team::Team;
use crate::bounds::BatchBound;
use crate::cores::Cores;
use crate::cpu::Cpu;
use crate::kernel::{Automaton, NO_UNDO};
use crate::watch::{Halt, Meter};

/// Keeps one of each set of equivalent move sequences. The build script makes it.
static DUPLICATES: &Automaton = include!(concat!(env!("OUT_DIR"), "/automaton.rs"));

/// Which of the shortest solutions a search is to find.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    One,
    All,
}

pub(crate) struct Pass<'a> {
    pub length: u32,
    pub wanted: Wanted,
    /// Hears each solution.
    pub found: &'a (dyn Fn(Vec<Move>) + Sync),
    /// The pass is abandoned at about this many nodes.
    pub most_nodes: u64,
    /// About how many nodes the pass will take.
    pub expected_nodes: u64,
    pub meter: Meter<'a>,
    pub cores: &'a Cores,
}

impl Pass<'_> {
    /// Returns the nodes generated, less those of a beam search.
    pub fn run<B: BatchBound, const VIEWS: usize>(
        &self,
        root: &Root<B, VIEWS>,
        cpu: Cpu,
    ) -> Result<u64, Halt> {
        let automaton = if self.wanted == Wanted::One { DUPLICATES } else { NO_UNDO };
        let start =
            || Iteration::new(root.views, automaton, root.position, root.states, self.length);
        let beam = self.beam_breadth(root.position.size()).map(|breadth| (start(), breadth));
        let team = Team::new(self, cpu);
        team.search(start(), beam);
        team.result()
    }

    /// The longer a pass, the less a wide batch's needless nodes matter.
    pub fn least_width(&self, nodes_so_far: u64) -> usize {
        (2 + self.expected_nodes.max(nodes_so_far) / 2000).min(64) as usize
    }

    /// On the largest boards with tables, the last pass is most of the work, and a beam search often
    /// cuts it short.
    /// Its breadth makes it cost a few percent of the pass.
    fn beam_breadth(&self, size: Size) -> Option<usize> {
        const WIDEST: u64 = 200_000;
        let breadth = WIDEST.min(self.expected_nodes / 100 / u64::from(self.length.max(1)));
        let may_end_search = self.wanted == Wanted::One && self.most_nodes == u64::MAX;
        (may_end_search && (17..=25).contains(&size.cells()) && breadth >= 32)
            .then_some(breadth as usize)
    }
}
