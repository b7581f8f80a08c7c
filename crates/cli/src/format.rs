//! How answers are written.

use std::io::Write;

use anyhow::Result;
use csv::QuoteStyle;
use fifteen_puzzle::{Notation, Push, TileDirection};
use serde::Serialize;

use crate::answer::Answer;
use crate::wording::{brief, counted, meaning};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// A line a board: the length, or the status
    Length,
    /// A JSON object a line
    Json,
    /// A header, then a row a board
    Csv,
}

/// Where a board stood in the input.
pub struct Origin {
    pub line: usize,
    pub label: Option<String>,
}

/// What is written of a solution.
#[derive(Clone, Copy, Default)]
pub struct Detail {
    pub notation: Notation,
    /// Whether JSON lists its pushes.
    pub steps: bool,
}

#[derive(Serialize)]
struct Step {
    tiles: Vec<u8>,
    direction: TileDirection,
    text: String,
}

impl Step {
    fn new(push: &Push) -> Step {
        Step { tiles: push.tiles().to_vec(), direction: push.direction(), text: push.instruction() }
    }
}

#[derive(Serialize)]
struct Record<'a> {
    line: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    status: &'static str,
    length: Option<usize>,
    moves: Option<String>,
    notation: String,
    optimal: bool,
    lower_bound: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optima: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    steps: Option<Vec<Step>>,
    generated: u64,
    expanded: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_moves: Option<String>,
}

impl Format {
    pub fn header(self) -> &'static str {
        match self {
            Format::Csv => {
                "line,label,status,length,moves,optimal,lower_bound,solutions,generated,expanded,seconds,message,best_length,best_moves\n"
            }
            _ => "",
        }
    }

    pub fn render(self, origin: &Origin, answer: &Answer, detail: Detail) -> Result<Vec<u8>> {
        let mut out = Vec::with_capacity(if self == Format::Length { 16 } else { 256 });
        let record = || Record::new(origin, answer, detail);
        match (self, answer.length()) {
            (Format::Length, Some(length)) => writeln!(out, "{length}")?,
            (Format::Length, None) => writeln!(out, "{}", answer.status.name())?,
            (Format::Text, _) => record()?.write_text(&mut out, answer, detail.notation)?,
            (Format::Csv, _) => record()?.write_csv(&mut out)?,
            (Format::Json, _) => {
                serde_json::to_writer(&mut out, &record()?)?;
                out.push(b'\n');
            }
        }
        Ok(out)
    }
}

impl<'a> Record<'a> {
    fn new(origin: &'a Origin, answer: &'a Answer, detail: Detail) -> Result<Record<'a>> {
        let notation = detail.notation;
        let (mut moves, mut optima, mut steps) = (None, None, None);
        if let Some((start, first)) = &answer.solution {
            moves = Some(notation.write(start, first)?);
            let write_all = |all: &Vec<Vec<_>>| {
                all.iter().map(|moves| notation.write(start, moves)).collect::<Result<_, _>>()
            };
            optima = answer.optima.as_ref().map(write_all).transpose()?;
        }
        if let Some((start, moves)) = answer.to_follow().filter(|_| detail.steps) {
            steps = Some(Push::grouped(start, moves)?.iter().map(Step::new).collect());
        }
        let best = answer.best.as_ref();
        Ok(Record {
            line: origin.line,
            label: origin.label.as_deref(),
            status: answer.status.name(),
            length: answer.length(),
            moves,
            notation: notation.to_string(),
            optimal: answer.is_optimal(),
            lower_bound: answer.lower_bound,
            solutions: answer.count,
            optima,
            steps,
            generated: answer.statistics.generated,
            expanded: answer.statistics.expanded,
            seconds: answer.statistics.elapsed.as_secs_f64(),
            message: answer.message(),
            best_length: best.map(|(_, moves)| moves.len()),
            best_moves: best.map(|(start, moves)| notation.write(start, moves)).transpose()?,
        })
    }

    /// The solutions to list: all the optima if they were asked for, and otherwise the one found.
    fn listed(&self) -> &[String] {
        self.optima.as_deref().unwrap_or(self.moves.as_slice())
    }

    fn write_text(&self, out: &mut Vec<u8>, answer: &Answer, notation: Notation) -> Result<()> {
        if let Some(label) = self.label {
            write!(out, "{}: ", label.replace(char::is_control, " "))?;
        }
        match (self.length, self.lower_bound) {
            (Some(length), _) if self.optimal => {
                write!(out, "{}, optimal", counted(length as u64, "move"))?
            }
            (Some(length), Some(least)) => write!(
                out,
                "{}, not proven optimal: at least {least}",
                counted(length as u64, "move")
            )?,
            (_, Some(least)) => {
                write!(out, "{}: at least {}", self.status, counted(least.into(), "move"))?
            }
            (_, None) => return Ok(writeln!(out, "{}", self.status)?),
        }
        if let Some(count) = self.solutions {
            write!(out, ", {}", counted(count, "solution"))?;
        }
        writeln!(
            out,
            " ({}, {})",
            counted(self.generated, "node"),
            brief(answer.statistics.elapsed)
        )?;
        for moves in self.listed().iter().filter(|moves| !moves.is_empty()) {
            writeln!(out, "{}: {moves}", meaning(notation))?;
        }
        if let Some((length, moves)) = self.best_length.zip(self.best_moves.as_ref()) {
            let length = counted(length as u64, "move");
            writeln!(out, "best known, {length} ({}): {moves}", meaning(notation))?;
        }
        Ok(())
    }

    fn write_csv(&self, out: &mut Vec<u8>) -> Result<()> {
        fn number(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let (label, message) = (csv_text(self.label)?, csv_text(self.message.as_deref())?);
        // The texts are quoted already, and no other field can need it.
        let mut csv = csv_writer(out, QuoteStyle::Never);
        for row in 0..self.listed().len().max(1) {
            csv.write_record([
                self.line.to_string().as_str(),
                &label,
                self.status,
                &number(self.length),
                self.listed().get(row).map_or("", String::as_str),
                &self.optimal.to_string(),
                &number(self.lower_bound),
                &number(self.solutions),
                &self.generated.to_string(),
                &self.expanded.to_string(),
                &format!("{:.6}", self.seconds),
                &message,
                &number(self.best_length),
                self.best_moves.as_deref().unwrap_or_default(),
            ])?;
        }
        Ok(csv.flush()?)
    }
}

fn csv_writer<W: Write>(out: W, quotes: QuoteStyle) -> csv::Writer<W> {
    csv::WriterBuilder::new().quote_style(quotes).buffer_capacity(256).from_writer(out)
}

/// A quoted cell. A spreadsheet would run one that starts like a formula, unless it has an apostrophe.
fn csv_text(text: Option<&str>) -> Result<String> {
    let Some(text) = text else { return Ok(String::new()) };
    let guard = if text.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
    let mut csv = csv_writer(Vec::new(), QuoteStyle::Always);
    csv.write_record([format!("{guard}{text}")])?;
    Ok(String::from_utf8(csv.into_inner()?)?.trim_end().to_owned())
}
