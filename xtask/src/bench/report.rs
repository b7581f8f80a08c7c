//! The results, as a Markdown table and as a chart.

use std::fmt::{self, Write};

pub const HEADER: &str = "| work | fifteen | the other | ratio |\n|---|--:|--:|--:|";

/// Medians, in seconds.
pub struct Row {
    pub name: String,
    pub ours: f64,
    pub theirs: Option<f64>,
    pub against_peer: bool,
}

fn brief(seconds: f64) -> String {
    match seconds {
        ..0.1 => format!("{:.1} ms", 1000.0 * seconds),
        ..1.0 => format!("{:.0} ms", 1000.0 * seconds),
        _ => format!("{seconds:.2} s"),
    }
}

fn times(ratio: f64) -> String {
    format!(
        "{ratio:.digits$}x",
        digits = if ratio < 0.1 {
            3
        } else if ratio < 3.0 {
            2
        } else {
            1
        }
    )
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (theirs, ratio) = self
            .theirs
            .map(|theirs| (brief(theirs), times(theirs / self.ours)))
            .unwrap_or_default();
        write!(f, "| {} | {} | {theirs} | {ratio} |", self.name, brief(self.ours))
    }
}

/// A bar for each ratio to the peer. It has its own background, to read on light and dark pages.
pub fn chart(rows: &[Row]) -> String {
    const LEFT: f64 = 400.0;
    const LONGEST_BAR: f64 = 340.0;
    const PITCH: usize = 26;
    let bars: Vec<_> = rows
        .iter()
        .filter(|row| row.against_peer)
        .filter_map(|row| Some((&row.name, row.theirs? / row.ours)))
        .collect();
    let (scale, height) =
        (LONGEST_BAR / bars.iter().map(|bar| bar.1).fold(1.0, f64::max), 60 + PITCH * bars.len());
    let mut svg = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='800' height='{height}' font-family='sans-serif' font-size='13' fill='#222'>\n\
         <rect width='800' height='{height}' rx='8' fill='#fff'/>\n\
         <text x='16' y='26' font-weight='bold'>The other solver's time over fifteen's (the line marks equal speed)</text>\n"
    );
    for (index, (name, ratio)) in bars.iter().enumerate() {
        let (top, width) = (44 + PITCH * index, ratio * scale);
        let (baseline, label) = (top + 14, LEFT + width.max(scale) + 6.0);
        let _infallible = writeln!(
            svg,
            "<text x='{}' y='{baseline}' text-anchor='end'>{name}</text><rect x='{LEFT}' y='{top}' width='{width:.1}' height='18' fill='#3b78c4'/><text x='{label:.1}' y='{baseline}'>{}</text>",
            LEFT - 8.0,
            times(*ratio)
        );
    }
    svg + &format!("<path d='M{:.1} 40V{}' stroke='#222'/>\n</svg>\n", LEFT + scale, height - 16)
}
