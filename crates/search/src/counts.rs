//! The work that a search has done.

use std::ops::AddAssign;

/// Numbers of nodes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NodeCounts {
    /// The children that were given an estimate.
    pub generated: u64,
    /// The nodes whose children were generated.
    pub expanded: u64,
}

impl AddAssign for NodeCounts {
    fn add_assign(&mut self, more: NodeCounts) {
        self.generated += more.generated;
        self.expanded += more.expanded;
    }
}
