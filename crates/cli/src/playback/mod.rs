//! Shows a solution to a person: as steps, as boards, played in the terminal, or as a picture.

mod animation;

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use fifteen_classroom::draw;
use fifteen_puzzle::{Board, Move};

use self::animation::{Animation, Ending, Speed};
use crate::answer::Answer;
use crate::format::Format;
use crate::interruption;
use crate::wording::counted;

#[derive(clap::Args)]
pub struct Playback {
    /// Print numbered steps to follow on a real puzzle, such as "slide 7 and 3 down"
    #[arg(long)]
    pub steps: bool,
    /// Print each move of the solution with its board
    #[arg(long)]
    show: bool,
    /// Play the solution (space pauses, arrows step, + and - change speed, q quits); anywhere but on a terminal, the same as --show
    #[arg(long)]
    animate: bool,
    /// Write an animated picture of one board's solution
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub struct Replay {
    start: Board,
    moves: Vec<Move>,
    caption: String,
}

pub struct Player<'a> {
    playback: &'a Playback,
    prints_steps: bool,
    has_drawn: bool,
    /// The speed of the next animation, or `None` once the user has quit one.
    speed: Option<Speed>,
}

impl Playback {
    /// Refuses what would mix text for people into a format for programs.
    pub fn check(&self, format: Format) -> Result<()> {
        ensure!(
            format == Format::Text || !(self.show || self.animate),
            "--show and --animate are for people to read; leave out --format"
        );
        ensure!(
            matches!(format, Format::Text | Format::Json) || !self.steps,
            "--steps has no place in this format; leave out --format, or use --format json"
        );
        Ok(())
    }

    /// Whether solutions are played in the terminal.
    pub fn animates(&self) -> bool {
        self.animate && io::stdout().is_terminal()
    }

    /// What there is to play of an answer, if anything is wanted.
    pub fn replay(&self, label: Option<&str>, answer: &Answer) -> Option<Box<Replay>> {
        let wanted = self.steps || self.show || self.animate || self.svg.is_some();
        let (start, moves) = answer.to_follow().filter(|_| wanted)?.clone();
        let label = label.map(|label| format!("{label}: ")).unwrap_or_default();
        let proof = if answer.is_optimal() { ", optimal" } else { "" };
        let caption = format!("{label}{}{proof}", counted(moves.len() as u64, "move"));
        Some(Box::new(Replay { start, moves, caption }))
    }

    pub fn player(&self, format: Format) -> Player<'_> {
        let prints_steps = self.steps && format == Format::Text;
        Player { playback: self, prints_steps, has_drawn: false, speed: Some(Speed::USUAL) }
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
        if self.prints_steps {
            draw::instructions_text(out, start, moves)?;
        }
        // After Ctrl-C an animation would end at once.
        let animates = self.playback.animates() && !interruption::is_interrupted();
        if self.playback.show || self.playback.animate && !animates {
            draw::solution_text(out, start, moves)?;
        }
        if animates && let Some(speed) = self.speed {
            self.speed = match Animation::new(start, moves, speed)?.play(out)? {
                Ending::Played(speed) => Some(speed),
                Ending::Quit => None,
            };
        }
        Ok(())
    }
}
