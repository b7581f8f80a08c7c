//! Traces and solutions as text and pictures. A `label` may hold anything: it is shown as text.

mod animation;
mod boards;
mod dot;
mod steps;
mod tree;

use fifteen_puzzle::{Board, Move};

pub use animation::solution_svg;
pub use boards::{board_text, solution_text};
pub use dot::trace_dot;
pub use steps::trace_text;
pub use tree::trace_svg;

use crate::Trace;
use crate::trace::Node;

const LEGEND: &str = "(1), (2), ..: order of expansion. Green: the solution. Dashed: dropped.";

/// The colours of a search tree. It brings its own paper, so it reads the same on any page.
const PAPER: &str = "#ffffff";
const INK: &str = "#1f2328";
const FAINT: &str = "#6e7781";
const TILE: &str = "#e4e9ef";
const SOLUTION: &str = "#1a7f37";
const SOLUTION_TILE: &str = "#c9f0d3";

/// A label on one line, without the characters that terminals obey or XML forbids.
fn printable(label: &str) -> String {
    label.replace(|symbol: char| symbol.is_control() || "\u{fffe}\u{ffff}".contains(symbol), " ")
}

fn xml(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// An upper bound on the columns that a text takes in a monospaced font.
fn columns(text: &str) -> usize {
    text.chars().map(|symbol| if symbol.is_ascii() { 1 } else { 2 }).sum()
}

/// The start, and the board after each move.
fn boards_along(start: &Board, moves: &[Move]) -> impl Iterator<Item = Board> {
    let mut moves = moves.iter();
    std::iter::successors(Some(start.clone()), move |board| board.after(&[*moves.next()?]).ok())
}

impl Trace {
    fn title(&self, label: Option<&str>) -> String {
        let label = label.map(|label| printable(label) + ": ").unwrap_or_default();
        format!("{label}{}, goal {}", self.strategy, self.problem.goal())
    }

    fn cut_notice(&self) -> Option<String> {
        let (shown, all) = (self.nodes.len(), self.outcome.statistics.generated);
        (all > shown as u64).then(|| format!("cut: these are the first {shown} of {all} nodes"))
    }

    /// The lines above a tree.
    fn heading(&self, label: Option<&str>) -> Vec<String> {
        let lines = [self.title(label), self.outcome.to_string(), LEGEND.to_owned()];
        lines.into_iter().chain(self.cut_notice()).collect()
    }

    fn costs(&self, node: &Node) -> String {
        format!("g={} h={} f={}", node.g, node.h, self.f(node))
    }
}

impl Node {
    /// The colours of its outline and of its tiles.
    fn colours(&self) -> (&'static str, &'static str) {
        if self.on_solution { (SOLUTION, SOLUTION_TILE) } else { (FAINT, TILE) }
    }
}
