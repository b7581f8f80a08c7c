//! A search tree as SVG. Each leaf has a column to itself, so nothing can overlap.

use std::io::{self, Write};

use super::captions::{columns, costs, heading, xml};
use super::colours::{INK, PAPER, node_colours};
use crate::trace::Trace;

const MARGIN: usize = 16;
const FONT_SIZE: usize = 12;
/// A little more than a monospaced character takes.
const CHARACTER: usize = 8;
const LINE: usize = 20;
const CELL: usize = 24;
const COLUMN_GAP: usize = 12;
const ROW_GAP: usize = 40;

/// Where each node's *card* goes: the box with its name, board and costs.
struct TreeLayout<'a> {
    trace: &'a Trace,
    card_width: usize,
    card_height: usize,
    /// The top of the first row.
    top: usize,
    /// The middle of each node's card.
    middles: Vec<usize>,
    /// The left edge of the next free column.
    next_column: usize,
}

impl<'a> TreeLayout<'a> {
    fn new(trace: &'a Trace, top: usize) -> TreeLayout<'a> {
        let size = trace.problem.start().size();
        let text = trace.nodes.iter().map(|node| costs(trace, node).len()).max().unwrap_or(0);
        let mut layout = TreeLayout {
            trace,
            card_width: (text * CHARACTER).max(size.width() * CELL) + CHARACTER,
            card_height: size.height() * CELL + 2 * LINE,
            top,
            middles: vec![0; trace.nodes.len()],
            next_column: MARGIN,
        };
        trace.starts().for_each(|start| layout.place(start));
        layout
    }

    fn place(&mut self, name: usize) {
        let children = self.trace.nodes[name].children.clone();
        if children.is_empty() {
            self.middles[name] = self.next_column + self.card_width / 2;
            self.next_column += self.card_width + COLUMN_GAP;
        } else {
            children.clone().for_each(|child| self.place(child));
            // Over the middle child, or between the middle two.
            let middle = |round_up| self.middles[children.start + (children.len() - round_up) / 2];
            self.middles[name] = (middle(0) + middle(1)) / 2;
        }
    }

    /// The middle of the top edge of a node's card.
    fn anchor(&self, name: usize) -> (usize, usize) {
        let depth = self.trace.nodes[name].g as usize;
        (self.middles[name], self.top + depth * (self.card_height + ROW_GAP))
    }

    fn write_edges(&self, out: &mut impl Write, parent: usize) -> io::Result<()> {
        let mut children = Vec::from_iter(self.trace.nodes[parent].children.clone());
        // The edges to siblings overlap, so the solution's is drawn last, on top.
        children.sort_by_key(|&child| self.trace.nodes[child].on_solution);
        for name in children {
            let (child, (x, y)) = (&self.trace.nodes[name], self.anchor(name));
            let (from_x, from_y, fork) = (self.middles[parent], y - ROW_GAP, ROW_GAP / 3);
            let (colour, pen) = (node_colours(child).0, if child.on_solution { 3 } else { 1 });
            writeln!(
                out,
                r#"<path d="M{from_x} {from_y}v{fork}H{x}V{y}" fill="none" stroke="{colour}" stroke-width="{pen}"/>"#
            )?;
            let letter = child.last.map_or(' ', |step| step.letter());
            writeln!(out, r#"<text x="{}" y="{}">{letter}</text>"#, x + 10, y - 8)?;
        }
        Ok(())
    }

    fn write_card(&self, out: &mut impl Write, name: usize) -> io::Result<()> {
        let (node, (x, y)) = (&self.trace.nodes[name], self.anchor(name));
        let (width, height, (outline, tile_colour)) =
            (self.card_width, self.card_height, node_colours(node));
        let pen = match node.is_dropped() {
            true => r#"stroke-dasharray="4 3""#,
            false if node.on_solution => r#"stroke-width="3""#,
            false => "",
        };
        writeln!(out, r#"<g transform="translate({} {y})">"#, x - width / 2)?;
        writeln!(
            out,
            r#"<rect width="{width}" height="{height}" rx="6" fill="{PAPER}" stroke="{outline}" {pen}/>"#
        )?;
        if let Some(bound) = node.bound {
            writeln!(out, r#"<text x="{}" y="-7">bound {bound}</text>"#, width / 2)?;
        }
        writeln!(out, r#"<text x="5" y="15" text-anchor="start">n{name}</text>"#)?;
        if let Some(step) = node.taken {
            let right = width - 4;
            writeln!(
                out,
                r#"<text x="{right}" y="15" text-anchor="end" font-weight="bold">({step})</text>"#
            )?;
        }
        let across = node.board.size().width();
        let left = (width - across * CELL) / 2;
        for (cell, tile) in node.board.tiles().iter().enumerate().filter(|(_, tile)| **tile != 0) {
            let (x, y, side) =
                (left + cell % across * CELL + 1, LINE + cell / across * CELL + 1, CELL - 2);
            write!(
                out,
                r#"<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{tile_colour}"/>"#
            )?;
            write!(out, r#"<text x="{}" y="{}">{tile}</text>"#, x + side / 2, y + side / 2 + 4)?;
        }
        let costs = costs(self.trace, node);
        writeln!(out, "\n<text x=\"{}\" y=\"{}\">{costs}</text></g>", width / 2, height - 7)
    }
}

/// Writes the search tree as an SVG picture. The iterations of IDA* stand side by side.
pub fn trace_svg(out: &mut impl Write, trace: &Trace, label: Option<&str>) -> io::Result<()> {
    let heading = heading(trace, label);
    let layout = TreeLayout::new(trace, MARGIN + (heading.len() + 1) * LINE);
    let names = 0..trace.nodes.len();
    let text_width = heading.iter().map(|line| columns(line) * CHARACTER).max().unwrap_or(0);
    let width = (layout.next_column - COLUMN_GAP).max(MARGIN + text_width) + MARGIN;
    let last_row = names.clone().map(|name| layout.anchor(name).1).max().unwrap_or(layout.top);
    let height = last_row + layout.card_height + MARGIN;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="monospace" font-size="{FONT_SIZE}" text-anchor="middle" fill="{INK}">"#
    )?;
    writeln!(out, "<title>{}</title>", xml(&heading[0]))?;
    writeln!(out, r#"<rect width="{width}" height="{height}" rx="8" fill="{PAPER}"/>"#)?;
    for (number, line) in heading.iter().enumerate() {
        let y = MARGIN + FONT_SIZE + number * LINE;
        writeln!(out, r#"<text x="{MARGIN}" y="{y}" text-anchor="start">{}</text>"#, xml(line))?;
    }
    names.clone().try_for_each(|name| layout.write_edges(out, name))?;
    names.clone().try_for_each(|name| layout.write_card(out, name))?;
    writeln!(out, "</svg>")
}
