//! The words that the formats share, and the escaping of labels.

use crate::trace::{Trace, TracedNode};

/// The room that a character and a line take in the captions of an animated picture.
pub(super) const CHARACTER_WIDTH: usize = 9;
pub(super) const LINE_HEIGHT: usize = 20;

const LEGEND: &str = "(1), (2), ..: order of expansion. Green: the solution. Dashed: dropped.";

/// A label on one line, without the characters that terminals obey or XML forbids.
fn printable(label: &str) -> String {
    label.replace(|symbol: char| symbol.is_control() || "\u{fffe}\u{ffff}".contains(symbol), " ")
}

pub(super) fn xml(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

/// An upper bound on the columns that a text takes in a monospaced font.
pub(super) fn columns(text: &str) -> usize {
    text.chars().map(|symbol| if symbol.is_ascii() { 1 } else { 2 }).sum()
}

pub(super) fn title(trace: &Trace, label: Option<&str>) -> String {
    let label = label.map(|label| printable(label) + ": ").unwrap_or_default();
    format!("{label}{}, goal {}", trace.strategy, trace.problem.goal())
}

/// Says so if the trace shows only some of the nodes generated.
pub(super) fn cut_notice(trace: &Trace) -> Option<String> {
    let (shown, all) = (trace.nodes.len(), trace.report.statistics.generated);
    (all > shown as u64).then(|| format!("cut: these are the first {shown} of {all} nodes"))
}

/// The lines above a tree.
pub(super) fn heading(trace: &Trace, label: Option<&str>) -> Vec<String> {
    let lines = [title(trace, label), trace.report.to_string(), LEGEND.to_owned()];
    lines.into_iter().chain(cut_notice(trace)).collect()
}

pub(super) fn costs(trace: &Trace, node: &TracedNode) -> String {
    format!("g={} h={} f={}", node.g, node.h, trace.f(node))
}
