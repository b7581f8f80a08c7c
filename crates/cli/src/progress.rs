//! What is said on standard error while and after work is done.

use std::sync::{Once, OnceLock};
use std::time::{Duration, Instant};

use fifteen_puzzle::Size;
use fifteen_solver::{Outlook, Progress, Solver};
use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};

use crate::answer::SETTLE_FOR_LESS;
use crate::args::{ResourceArgs, Shape};
use crate::exit::tell;

const SHOWN_AFTER: Duration = Duration::from_millis(500);

pub fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}

/// The state of a long search, on one line. Like any bar, it shows only on a terminal.
pub struct StatusLine {
    bar: OnceLock<ProgressBar>,
    advice: Once,
    first_report: OnceLock<Instant>,
}

impl StatusLine {
    pub const fn new() -> StatusLine {
        StatusLine { bar: OnceLock::new(), advice: Once::new(), first_report: OnceLock::new() }
    }

    pub fn show(&self, progress: &Progress) {
        let (nodes, elapsed) = (progress.statistics.generated, progress.statistics.elapsed);
        if elapsed >= SHOWN_AFTER {
            let bar =
                self.bar.get_or_init(|| ProgressBar::new_spinner().with_style(style("{wide_msg}")));
            let rate = nodes as f64 / elapsed.as_secs_f64() / 1e6;
            let (least, nodes, seconds) =
                (progress.lower_bound, HumanCount(nodes), elapsed.as_secs());
            let length = match progress.best_length {
                Some(most) => format!("between {least} and {most}"),
                None => format!("at least {least}"),
            };
            let outlook = progress.outlook.map_or(String::new(), |outlook| {
                let percent = (100.0 * outlook.iteration_done) as u32;
                format!(" {percent}% through {least}, {} left,", time_left(&outlook))
            });
            bar.set_message(format!(
                "{length} moves,{outlook} {nodes} nodes, {rate:.1} million a second, {seconds} s"
            ));
        }
    }

    /// Says how long it may take and how to settle for less, once, if a search for the optimum is long.
    pub fn advise(&self, progress: &Progress) {
        let patience = match progress.size.cells() {
            ..=16 => return,
            17..=25 => Duration::from_secs(10),
            _ => Duration::from_secs(1),
        };
        // Between two iterations there is no outlook, and it is worth waiting a little for one.
        let patience = if progress.outlook.is_some() { patience } else { 2 * patience };
        // A search that goes on from a checkpoint has the time of earlier runs in its statistics.
        let this_run = self.first_report.get_or_init(Instant::now).elapsed();
        if progress.statistics.elapsed.min(this_run) >= patience {
            self.advice.call_once(|| {
                self.clear();
                let ways_out = format!("Ctrl-C gives the best so far, and {SETTLE_FOR_LESS}");
                let time = progress.outlook.map_or("very long".to_owned(), |it| time_left(&it));
                tell(format_args!("this search may take {time}; {ways_out}"));
            });
        }
    }

    /// Makes room for other output.
    pub fn clear(&self) {
        if let Some(bar) = self.bar.get().filter(|bar| !bar.message().is_empty()) {
            bar.set_message("");
            bar.finish_and_clear();
            bar.reset();
        }
    }
}

/// From the end of this iteration to the proof of the best solution so far.
fn time_left(outlook: &Outlook) -> String {
    const CENTURY: Duration = Duration::from_secs(100 * 365 * 24 * 3600);
    let in_words = |time| {
        if time > 2 * CENTURY { "centuries".to_owned() } else { HumanDuration(time).to_string() }
    };
    let least = in_words(outlook.iteration_left);
    match outlook.proof_left.map(in_words) {
        Some(most) if most == least => format!("about {least}"),
        Some(most) => format!("{least} to {most}"),
        None => format!("{least} or more"),
    }
}

/// Says how to keep the tables that had to be built, unless they are too small to matter.
pub fn suggest_keeping_tables(solver: &Solver, resources: &ResourceArgs, shape: Option<&Shape>) {
    let sizes = solver.built_in_memory().into_iter().filter(|size| size.cells() > 10);
    let Some(size) = sizes.max_by_key(|size| size.cells()) else { return };
    let mut command = "fifteen pdb build".to_owned();
    if size != Size::FIFTEEN {
        command += &format!(" --size {size}");
    }
    command += &shape.map(Shape::goal_option).unwrap_or_default();
    command += &resources.table_options();
    tell(format_args!("tables were built in memory; to have them ready next time, run: {command}"));
}
