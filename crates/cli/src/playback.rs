//! Shows a solution board by board: printed, played in the terminal, or as a picture.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use console::Term;
use fifteen_classroom::draw;
use fifteen_puzzle::{Board, Move};

use crate::answer::Answer;
use crate::exit;
use crate::wording::counted;

const FRAME_TIME: Duration = Duration::from_millis(250);

#[derive(clap::Args)]
pub struct Playback {
    /// Print the boards of the solution
    #[arg(long, conflicts_with = "all")]
    show: bool,
    /// Play the solution; anywhere but on a terminal, the same as --show
    #[arg(long, conflicts_with = "all")]
    animate: bool,
    /// Write an animated picture of one board's solution
    #[arg(long, value_name = "FILE", conflicts_with = "all")]
    svg: Option<PathBuf>,
}

pub struct Replay {
    start: Board,
    moves: Vec<Move>,
    caption: String,
}

pub struct Player<'a> {
    playback: &'a Playback,
    has_drawn: bool,
}

impl Playback {
    /// Whether boards go to standard output.
    pub fn prints(&self) -> bool {
        self.show || self.animate
    }

    /// What there is to play of an answer, if anything is wanted.
    pub fn replay(&self, label: Option<&str>, answer: &Answer) -> Option<Box<Replay>> {
        let wanted = self.prints() || self.svg.is_some();
        let (start, moves) = answer.solution.as_ref().filter(|_| wanted)?.clone();
        let label = label.map(|label| format!("{label}: ")).unwrap_or_default();
        let proof = if answer.is_optimal() { ", optimal" } else { "" };
        let caption = format!("{label}{}{proof}", counted(moves.len() as u64, "move"));
        Some(Box::new(Replay { start, moves, caption }))
    }

    pub fn player(&self) -> Player<'_> {
        Player { playback: self, has_drawn: false }
    }
}

impl Player<'_> {
    pub fn play(&mut self, replay: &Replay, out: &mut impl Write) -> Result<()> {
        let Replay { start, moves, caption } = replay;
        if let Some(path) = &self.playback.svg {
            out.flush()?;
            ensure!(!self.has_drawn, "--svg takes one board; {} shows the first", path.display());
            let mut picture = Vec::new();
            draw::solution_svg(&mut picture, start, moves, caption)?;
            fs::write(path, picture).with_context(|| format!("cannot write {}", path.display()))?;
            self.has_drawn = true;
        }
        let animates = self.playback.animate && io::stdout().is_terminal();
        if self.playback.show || self.playback.animate && !animates {
            draw::solution_text(out, start, moves)?;
        }
        if animates {
            animate(start.clone(), moves, out)?;
        }
        Ok(())
    }
}

fn animate(mut board: Board, moves: &[Move], out: &mut impl Write) -> Result<()> {
    let mut frame = |board: &Board, made: usize| {
        draw::board_text(out, board)?;
        writeln!(out, "move {made} of {}", moves.len())?;
        out.flush()
    };
    frame(&board, 0)?;
    for (made, &step) in (1..).zip(moves) {
        thread::sleep(FRAME_TIME);
        if exit::is_interrupted() {
            break;
        }
        board.slide(step)?;
        Term::stdout().move_cursor_up(board.size().height() + 1)?;
        frame(&board, made)?;
    }
    Ok(())
}
