//! The colours of the pictures. Each brings its own background, so it reads the same on any page.

use crate::trace::TracedNode;

pub(super) const PAPER: &str = "#ffffff";
pub(super) const INK: &str = "#1f2328";
const FAINT: &str = "#6e7781";
const TILE: &str = "#e4e9ef";
const SOLUTION: &str = "#1a7f37";
const SOLUTION_TILE: &str = "#c9f0d3";

/// The colours of a node's outline and of its tiles.
pub(super) fn node_colours(node: &TracedNode) -> (&'static str, &'static str) {
    if node.on_solution { (SOLUTION, SOLUTION_TILE) } else { (FAINT, TILE) }
}
