//! Plays a solution in the terminal, under the control of the keyboard.

use std::io::Write;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use console::{Key, Term};
use fifteen_classroom::draw;
use fifteen_puzzle::{Board, Move, Push};

use crate::interruption;
use crate::keyboard::Keyboard;

const KEYS: &str = "space: pause/play   left/right or b/n: step   +/-: speed   q: quit";
/// The longest that a key or an interruption goes unnoticed.
const TICK: Duration = Duration::from_millis(10);

/// Moves a second.
#[derive(Clone, Copy)]
pub struct Speed(f64);

impl Speed {
    pub const USUAL: Speed = Speed(4.0);

    fn times(self, factor: f64) -> Speed {
        Speed((self.0 * factor).clamp(0.25, 256.0))
    }

    fn time_a_move(self) -> Duration {
        Duration::from_secs_f64(1.0 / self.0)
    }
}

pub enum Ending {
    /// It was played to the end, at last at this speed.
    Played(Speed),
    Quit,
}

pub struct Animation<'a> {
    moves: &'a [Move],
    /// One for each move.
    pushes: Vec<Push>,
    /// The board after `made` moves.
    board: Board,
    made: usize,
    speed: Speed,
    is_paused: bool,
    /// The lines of the frame that is on the screen.
    lines_drawn: usize,
}

impl<'a> Animation<'a> {
    pub fn new(start: &Board, moves: &'a [Move], speed: Speed) -> Result<Animation<'a>> {
        Ok(Animation {
            moves,
            pushes: Push::singly(start, moves)?,
            board: start.clone(),
            made: 0,
            speed,
            is_paused: false,
            lines_drawn: 0,
        })
    }

    /// Plays until the last move is made, unless it is paused there. The last board stays on the screen.
    pub fn play(mut self, out: &mut impl Write) -> Result<Ending> {
        let keyboard = Keyboard::open();
        let mut last_move = Instant::now();
        let ending = loop {
            if self.made == self.moves.len() && !self.is_paused {
                break Ending::Played(self.speed);
            }
            self.draw(keyboard.is_some(), out)?;
            match self.wait(keyboard.as_ref(), last_move + self.speed.time_a_move())? {
                _ if interruption::is_interrupted() => break Ending::Quit,
                Some(Key::Char('q' | 'Q') | Key::Escape) => break Ending::Quit,
                Some(key) => self.obey(key)?,
                None => {
                    self.go_to(self.made + 1)?;
                    last_move = Instant::now();
                }
            }
        };
        self.draw(false, out)?;
        Ok(ending)
    }

    /// Waits for a key, an interruption or the time at which the next move is `due`.
    fn wait(&self, keyboard: Option<&Keyboard>, due: Instant) -> Result<Option<Key>> {
        while !interruption::is_interrupted() {
            if let Some(keyboard) = keyboard
                && let Some(key) = keyboard.pressed()?
            {
                return Ok(Some(key));
            }
            let left = if self.is_paused { TICK } else { due - Instant::now() };
            if left.is_zero() {
                break;
            }
            thread::sleep(left.min(TICK));
        }
        Ok(None)
    }

    fn obey(&mut self, key: Key) -> Result<()> {
        match key {
            Key::Char(' ' | 'p' | 'P') => self.is_paused = !self.is_paused,
            Key::Char('+' | '=') | Key::ArrowUp => self.speed = self.speed.times(2.0),
            Key::Char('-' | '_') | Key::ArrowDown => self.speed = self.speed.times(0.5),
            Key::Char('n' | 'N' | 'l') | Key::ArrowRight => self.pause_at(self.made + 1)?,
            Key::Char('b' | 'B' | 'h') | Key::ArrowLeft => {
                self.pause_at(self.made.saturating_sub(1))?
            }
            Key::Home => self.pause_at(0)?,
            Key::End => self.pause_at(self.moves.len())?,
            _ => {}
        }
        Ok(())
    }

    fn pause_at(&mut self, made: usize) -> Result<()> {
        self.is_paused = true;
        self.go_to(made)
    }

    fn go_to(&mut self, made: usize) -> Result<()> {
        while self.made < made.min(self.moves.len()) {
            self.board.slide(self.moves[self.made])?;
            self.made += 1;
        }
        while self.made > made {
            self.made -= 1;
            self.board.slide(self.moves[self.made].opposite())?;
        }
        Ok(())
    }

    /// The lines under the board.
    fn captions(&self, shows_controls: bool) -> Vec<String> {
        let mut progress = format!("move {} of {}", self.made, self.moves.len());
        if let Some(next) = self.pushes.get(self.made) {
            progress += &format!(", next: {}", next.instruction());
        }
        if !shows_controls {
            return vec![progress];
        }
        let state = if self.is_paused { "paused" } else { "playing" };
        let moves = if self.speed.0 == 1.0 { "move" } else { "moves" };
        vec![progress, format!("{state}, {} {moves} a second", self.speed.0), KEYS.to_owned()]
    }

    /// Draws over the last frame. The frame is cut to the window, since the cursor could not find
    /// its top again if it wrapped or scrolled.
    fn draw(&mut self, shows_controls: bool, out: &mut impl Write) -> Result<()> {
        let screen = Term::buffered_stdout();
        let (height, width) = screen.size();
        let captions = self.captions(shows_controls);
        let mut lines = draw::board_rows(&self.board);
        lines.truncate(usize::from(height).saturating_sub(captions.len() + 1));
        lines.extend(captions);

        out.flush()?;
        screen.clear_last_lines(self.lines_drawn)?;
        for line in &lines {
            screen.write_line(&console::truncate_str(line, width.into(), ">"))?;
        }
        self.lines_drawn = lines.len();
        Ok(screen.flush()?)
    }
}
