//! `fifteen solve`

use std::io::{self, BufWriter, Stdout, Write};

use anyhow::{Context, Result, ensure};
use fifteen_puzzle::{Entry, ParseError};
use fifteen_solver::{Limits, Progress};

use crate::answer::Answer;
use crate::args::MoveStyle;
use crate::checkpoint::CheckpointArgs;
use crate::engine::{Engine, Request};
use crate::exit::{Exit, tell};
use crate::format::{Detail, Format, Origin};
use crate::input::{self, Boards};
use crate::pipeline::{Delivery, Fault, Pipeline, Sink};
use crate::playback::{Playback, Player, Replay};
use crate::progress::{StatusLine, suggest_keeping_tables};
use crate::shard::{ShardChoice, ShardReader};

const EXAMPLES: &str = "\
Examples:
  fifteen solve '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2'
  fifteen solve '15 14 1 6/9 11 4 12/0 10 7 3/13 8 5 2' --steps
  fifteen solve --input boards.txt --goal first --format json
  fifteen solve --input boards.txt --shard 2/8 --format json
  fifteen solve --input hard.txt --checkpoint hard.checkpoint
  fifteen solve '2 8 3/1 6 4/7 0 5' --goal spiral --moves tile
  fifteen solve '8 6 7/2 5 4/3 0 1' --count
  fifteen solve '8 6 7/2 5 4/3 0 1' --algorithm greedy --show
  fifteen scramble --size 10x10 | fifteen solve --best-within 2s";

/// Solve boards, optimally unless told otherwise
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    boards: Boards,
    #[command(flatten)]
    part: ShardChoice,
    #[command(flatten)]
    checkpoint: CheckpointArgs,
    /// How answers are written
    #[arg(long, default_value = "text")]
    format: Format,
    #[command(flatten)]
    style: MoveStyle,
    #[command(flatten)]
    playback: Playback,
    #[command(flatten)]
    request: Request,
}

static STATUS: StatusLine = StatusLine::new();

struct Rendered {
    text: Vec<u8>,
    replay: Option<Box<Replay>>,
    complaint: Option<String>,
    exit: Exit,
}

struct Printer<'a> {
    out: BufWriter<Stdout>,
    player: Player<'a>,
    worst: Exit,
}

impl Sink for Printer<'_> {
    type Result = Rendered;

    fn accept(&mut self, rendered: Rendered) -> Result<()> {
        STATUS.clear();
        self.out.write_all(&rendered.text)?;
        if let Some(replay) = rendered.replay {
            self.player.play(&replay, &mut self.out)?;
        }
        self.worst = self.worst.max(rendered.exit);
        if let Some(complaint) = rendered.complaint {
            self.flush()?;
            tell(complaint);
        }
        Ok(())
    }

    fn flush(&mut self) -> Result<()> {
        Ok(self.out.flush()?)
    }
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        self.playback.check(self.format)?;
        let (shape, resources) = (&self.boards.shape, &self.request.search.resources);
        let (goal, engine) = (shape.goal()?, self.request.engine(&shape.goal_board()?)?);
        let limits = resources.limits();
        let reader = ShardReader::new(self.boards.reader()?, self.part.shard);
        let saving = self.checkpoint.open(self.request.is_default_search())?;
        let mut out = BufWriter::new(io::stdout());
        out.write_all(self.format.header().as_bytes())?;
        // An animation may be paused for long. Meanwhile no other board's time limit may run, and
        // no thread may wait for boards on the terminal, where it would take the keys.
        let one_at_a_time = self.playback.animates();
        let most_at_once = if one_at_a_time { 1 } else { usize::MAX };
        let threads = match engine {
            _ if one_at_a_time => 1,
            Engine::Tuned(_) => resources.machine.threads().get(),
            // Each of these searches may take all the memory that is allowed.
            Engine::Textbook(..) => 1,
        };
        let printer =
            Printer { out, player: self.playback.player(self.format), worst: Exit::Success };
        let pipeline = Pipeline::new(reader, printer, threads);
        let show_progress = |progress: &Progress| {
            pipeline.flush();
            STATUS.show(progress);
            if self.request.best_within.is_none() {
                STATUS.advise(progress);
            }
        };
        let limits = Limits { progress: Some(&show_progress), ..limits };
        pipeline.run(|entries| {
            let report =
                |(number, origin), answer| pipeline.deliver(number, self.render(origin, answer));
            let problems = entries.take(most_at_once).filter_map(|(number, entry)| {
                let Entry { line, label, board, goal: own_goal } =
                    match entry.context("cannot read the input") {
                        Ok(entry) => entry,
                        Err(error) => {
                            pipeline.deliver(number, Err(error.into()));
                            return None;
                        }
                    };
                let tag = (number, Origin { line, label });
                match input::problem(board, own_goal, &goal) {
                    Ok(problem) => Some((tag, problem)),
                    Err(cause) => {
                        report(tag, Ok(Answer::refused(&cause)));
                        None
                    }
                }
            });
            self.request.answer_each(&engine, &saving, problems, &limits, report);
        });
        if let Engine::Tuned(solver) = &engine {
            suggest_keeping_tables(solver, resources, Some(shape));
        }
        ensure!(pipeline.source().has_read_any(), ParseError::NoBoard);
        let worst = pipeline.into_sink().worst;
        Ok(if crate::interruption::is_interrupted() { worst.max(Exit::Unsolved) } else { worst })
    }

    fn render(&self, origin: Origin, answer: Result<Answer>) -> Delivery<Rendered> {
        let render = |answer: Answer| -> Result<Rendered> {
            let replay = self.playback.replay(origin.label.as_deref(), &answer);
            let detail = Detail { notation: self.style.notation, steps: self.playback.steps };
            let text = self.format.render(&origin, &answer, detail)?;
            let complaint =
                answer.message().map(|message| format!("line {}: {message}", origin.line));
            Ok(Rendered { text, replay, complaint, exit: answer.status.exit() })
        };
        match answer {
            Ok(answer) => Ok(render(answer)?),
            Err(error) => Err(Fault { placeholder: render(Answer::refused(&error)).ok(), error }),
        }
    }
}
