//! The line "move 12 of 52" of an animated picture.
//!
//! Each decimal place is a column of digits that moves behind a window. So the picture has a few
//! animated elements, however long the solution is.

use std::io::{self, Write};

use super::captions::{CHARACTER_WIDTH, LINE_HEIGHT, columns};

const BEFORE: &str = "move ";
/// How far a window reaches below the baseline.
const DESCENT: usize = 5;

pub(super) struct Counter {
    total: usize,
}

impl Counter {
    pub fn new(total: usize) -> Counter {
        Counter { total }
    }

    fn places(&self) -> u32 {
        self.total.to_string().len() as u32
    }

    pub fn width(&self) -> usize {
        columns(&format!("{BEFORE}{0} of {0}", self.total)) * CHARACTER_WIDTH
    }

    /// `percent` gives the part of the animation that has passed when the count reaches a number.
    pub fn write_style(
        &self,
        out: &mut impl Write,
        percent: impl Fn(usize) -> f64,
    ) -> io::Result<()> {
        for place in 0..self.places() {
            let unit = 10usize.pow(place);
            let keyframe = |percent: f64, count: usize| {
                let shift = row(count / unit) * LINE_HEIGHT;
                format!("{percent:.4}%{{transform:translateY(-{shift}px)}}")
            };
            write!(out, "#c{place}{{animation-name:c{place};animation-timing-function:step-end}}")?;
            write!(out, "@keyframes c{place}{{")?;
            for count in (unit..=self.total).step_by(unit) {
                write!(out, "{}", keyframe(percent(count), count))?;
            }
            writeln!(out, "{}}}", keyframe(100.0, self.total))?;
        }
        Ok(())
    }

    /// Writes the line as it is before the first move, centred on `middle`.
    pub fn write(&self, out: &mut impl Write, middle: usize, baseline: usize) -> io::Result<()> {
        let mut left = middle - self.width() / 2 + BEFORE.len() * CHARACTER_WIDTH;
        let end = left - CHARACTER_WIDTH;
        writeln!(
            out,
            r#"<text x="{end}" y="{baseline}" text-anchor="end">{}</text>"#,
            BEFORE.trim()
        )?;
        let top = baseline + DESCENT - LINE_HEIGHT;
        for place in (0..self.places()).rev() {
            write!(
                out,
                r#"<svg x="{left}" y="{top}" width="{CHARACTER_WIDTH}" height="{LINE_HEIGHT}"><g id="c{place}">"#
            )?;
            // Only the units show a zero before they have counted anything.
            let first = if place == 0 { 0 } else { 1 };
            for count in first..=10 {
                let y = (row(count) + 1) * LINE_HEIGHT - DESCENT;
                write!(out, r#"<text x="50%" y="{y}">{}</text>"#, count % 10)?;
            }
            writeln!(out, "</g></svg>")?;
            left += CHARACTER_WIDTH;
        }
        let start = left + CHARACTER_WIDTH;
        writeln!(
            out,
            r#"<text x="{start}" y="{baseline}" text-anchor="start">of {}</text>"#,
            self.total
        )
    }
}

/// The row of a column that shows the last digit of `count`. The rows are a leading zero, 1 to 9,
/// and any other zero.
fn row(count: usize) -> usize {
    if count == 0 { 0 } else { (count - 1) % 10 + 1 }
}
