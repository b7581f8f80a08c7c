//! A solution as an SVG picture that plays itself, with no script.

use std::io::{self, Write};

use fifteen_puzzle::{Board, Move};

use super::captions::{CHARACTER_WIDTH, LINE_HEIGHT, columns, xml};
use super::colours::{INK, PAPER};
use super::counter::Counter;

const CELL: usize = 64;
const TILE_GAP: usize = 6;
const MARGIN: usize = 12;
/// The counter and the caption, with a gap above them.
const CAPTIONS_HEIGHT: usize = 2 * LINE_HEIGHT + 6;
const TRAY: &str = "#30363d";
/// A tile is coloured by its goal row, so that a solved board shows stripes.
const TILE_COLOURS: [&str; 5] = ["#ffb3a7", "#ffdf80", "#a5e5b0", "#a5d0ff", "#d9bfff"];

const SECONDS_A_MOVE: f64 = 0.3;
/// The part of a move's time in which its tile is sliding.
const SLIDING: f64 = 0.8;
/// The pause on the first board and on the last, as a number of moves.
const PAUSE: f64 = 6.0;

struct TileSlide {
    /// The number of moves before it.
    after: usize,
    from: usize,
    to: usize,
}

/// Writes a picture that plays `moves` from `start`, again and again, over a move counter and a caption.
pub fn solution_svg(
    out: &mut impl Write,
    start: &Board,
    moves: &[Move],
    caption: &str,
) -> io::Result<()> {
    let (size, mut end) = (start.size(), start.clone());
    let mut slides = Vec::from_iter((0..size.cells()).map(|_| Vec::new()));
    for (after, &step) in moves.iter().enumerate() {
        let (to, tile) = (end.blank(), end.slide(step).map_err(io::Error::other)?);
        slides[usize::from(tile)].push(TileSlide { after, from: end.blank(), to });
    }

    let side = CELL - TILE_GAP;
    let board_width = size.width() * CELL - TILE_GAP;
    let counter = Counter::new(moves.len());
    let text_width = counter.width().max(columns(caption) * CHARACTER_WIDTH);
    let width = board_width.max(text_width) + 2 * MARGIN;
    let height = size.height() * CELL - TILE_GAP + CAPTIONS_HEIGHT + 2 * MARGIN;
    let corner = |cell: usize| {
        let left = (width - board_width) / 2;
        (left + cell % size.width() * CELL, MARGIN + cell / size.width() * CELL)
    };
    let duration = moves.len() as f64 + 2.0 * PAUSE;
    let percent = |time: f64| 100.0 * time / duration;
    let keyframe = |time: f64, cell: usize| {
        let (x, y) = corner(cell);
        format!("{:.4}%{{transform:translate({x}px,{y}px)}}", percent(time))
    };

    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="26" font-weight="bold" text-anchor="middle" fill="{INK}">"#
    )?;
    writeln!(out, "<title>{}</title>\n<style>", xml(caption))?;
    writeln!(out, "g{{animation:{:.1}s ease-in-out infinite}}", duration * SECONDS_A_MOVE)?;
    writeln!(out, "@media(prefers-reduced-motion:reduce){{g{{animation-play-state:paused}}}}")?;
    for (tile, slides) in slides.iter().enumerate() {
        let Some((first, last)) = slides.first().zip(slides.last()) else { continue };
        write!(
            out,
            "#t{tile}{{animation-name:t{tile}}}@keyframes t{tile}{{{}",
            keyframe(0.0, first.from)
        )?;
        for slide in slides {
            let time = PAUSE + slide.after as f64;
            write!(out, "{}{}", keyframe(time, slide.from), keyframe(time + SLIDING, slide.to))?;
        }
        writeln!(out, "{}}}", keyframe(duration, last.to))?;
    }
    // A move is counted as its tile sets off.
    counter.write_style(out, |count| percent(PAUSE + (count - 1) as f64))?;
    writeln!(out, "</style>")?;
    writeln!(out, r#"<rect width="{width}" height="{height}" rx="14" fill="{TRAY}"/>"#)?;
    for (cell, &tile) in start.tiles().iter().enumerate().filter(|(_, tile)| **tile != 0) {
        let home = slides[usize::from(tile)].last().map_or(cell, |slide| slide.to);
        let (colour, (x, y)) =
            (TILE_COLOURS[home / size.width() % TILE_COLOURS.len()], corner(cell));
        let (middle, baseline) = (side / 2, side / 2 + 9);
        writeln!(
            out,
            r#"<g id="t{tile}" transform="translate({x} {y})"><rect width="{side}" height="{side}" rx="8" fill="{colour}"/><text x="{middle}" y="{baseline}">{tile}</text></g>"#
        )?;
    }
    let (middle, baseline, caption) = (width / 2, height - MARGIN - 2, xml(caption));
    writeln!(out, r#"<g font-family="monospace" font-size="14" fill="{PAPER}">"#)?;
    counter.write(out, middle, baseline - LINE_HEIGHT)?;
    writeln!(out, r#"<text x="{middle}" y="{baseline}">{caption}</text>"#)?;
    writeln!(out, "</g>\n</svg>")
}
