//! A trace as text, step by step.

use std::io::{self, Write};

use super::captions::{costs, cut_notice, title};
use crate::strategy::Algorithm;
use crate::trace::{Fate, Trace};

/// Writes each step: the node taken, its children, and OPEN and CLOSED afterwards.
pub fn trace_text(out: &mut impl Write, trace: &Trace, label: Option<&str>) -> io::Result<()> {
    let describe = |name: usize| {
        let node = &trace.nodes[name];
        format!("n{name}  {}  {}", node.board, costs(trace, node))
    };
    writeln!(out, "{}", title(trace, label))?;
    let mut closed = Vec::new();
    for (number, step) in (1..).zip(&trace.steps) {
        let node = &trace.nodes[step.taken];
        if let Some(bound) = node.bound {
            writeln!(out, "\nbound {bound}")?;
        }
        write!(out, "\nstep {number}: take {}", describe(step.taken))?;
        if &node.board == trace.problem.goal() {
            writeln!(out, "  the goal")?;
            break;
        }
        writeln!(out, "{}", if node.children.is_empty() { "  at the depth limit" } else { "" })?;
        closed.push(step.taken);
        for name in node.children.clone() {
            let child = &trace.nodes[name];
            write!(out, "  {}  {}", child.last.map_or(' ', |step| step.letter()), describe(name))?;
            match child.fate {
                Fate::Opened => writeln!(out)?,
                Fate::Repeats(earlier) => writeln!(out, "  dropped: repeats n{earlier}")?,
                Fate::OverBound => writeln!(out, "  dropped: over the bound")?,
                Fate::OverLength => writeln!(out, "  dropped: over the maximum length")?,
                Fate::Replaces(earlier) => {
                    closed.retain(|&name| name != earlier);
                    writeln!(out, "  replaces n{earlier}")?
                }
            }
        }
        let with_f = |&name: &usize| format!("n{name}({})", trace.f(&trace.nodes[name]));
        list(out, "OPEN", step.open.iter().map(with_f).collect())?;
        if trace.strategy.algorithm != Algorithm::Ida {
            list(out, "CLOSED", closed.iter().map(|name| format!("n{name}")).collect())?;
        }
    }
    if let Some(notice) = cut_notice(trace) {
        writeln!(out, "\n{notice}")?;
    }
    writeln!(out, "\n{}", trace.report)?;
    match &trace.report.moves {
        Ok(moves) if !moves.is_empty() => {
            writeln!(out, "blank moves: {}", String::from_iter(moves.iter().map(|m| m.letter())))
        }
        _ => Ok(()),
    }
}

fn list(out: &mut impl Write, title: &str, names: Vec<String>) -> io::Result<()> {
    writeln!(
        out,
        "  {title:<7} {}",
        if names.is_empty() { "empty".into() } else { names.join(" ") }
    )
}
