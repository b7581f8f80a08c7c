//! A search tree in Graphviz's language.

use std::io::{self, Write};

use super::captions::{costs, heading};
use super::colours::{INK, PAPER, node_colours};
use crate::trace::Trace;

/// Graphviz reads both backslash escapes and entities in a quoted string.
fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
}

/// Writes the search tree as a DOT graph.
pub fn trace_dot(out: &mut impl Write, trace: &Trace, label: Option<&str>) -> io::Result<()> {
    let heading: String = heading(trace, label).iter().map(|line| escaped(line) + "\\l").collect();
    let font = format!(r#"fontname="monospace" fontsize=11 fontcolor="{INK}""#);
    writeln!(out, "digraph search {{")?;
    writeln!(out, r#"  graph [{font} bgcolor="{PAPER}" ordering=out labelloc=t labeljust=l]"#)?;
    writeln!(out, r#"  label="{heading}\l""#)?;
    writeln!(out, "  node [{font} shape=box margin=0.04]\n  edge [{font} arrowhead=none]")?;
    for (name, node) in trace.nodes.iter().enumerate() {
        let ((outline, tile_colour), width) = (node_colours(node), node.board.size().width());
        let order = node.taken.map(|step| format!(" <b>({step})</b>")).unwrap_or_default();
        let bound = node.bound.map(|bound| format!("bound {bound}<br/>")).unwrap_or_default();
        let style = match node.is_dropped() {
            true => "dashed",
            false if node.on_solution => "bold",
            false => "solid",
        };
        write!(out, r#"  n{name} [color="{outline}" style={style} label=<<table border="0">"#)?;
        write!(out, r#"<tr><td colspan="{width}">{bound}n{name}{order}</td></tr>"#)?;
        for row in node.board.tiles().chunks(width) {
            write!(out, "<tr>")?;
            for tile in row {
                match tile {
                    0 => write!(out, "<td></td>")?,
                    _ => write!(out, r#"<td width="28" bgcolor="{tile_colour}">{tile}</td>"#)?,
                }
            }
            write!(out, "</tr>")?;
        }
        writeln!(out, r#"<tr><td colspan="{width}">{}</td></tr></table>>]"#, costs(trace, node))?;
        for child_name in node.children.clone() {
            let child = &trace.nodes[child_name];
            let (letter, colour) =
                (child.last.map_or(' ', |step| step.letter()), node_colours(child).0);
            let pen = if child.on_solution { 3 } else { 1 };
            writeln!(
                out,
                r#"  n{name} -> n{child_name} [label=" {letter}" color="{colour}" penwidth={pen}]"#
            )?;
        }
    }
    writeln!(out, "}}")
}
