//! How far IDA* has come in its current iteration, and how long that and the later ones may take.

use std::time::Duration;

use fifteen_search::{Forecast, Remainder};

/// An iteration that has outgrown its forecast is taken to be this far along.
const NEARLY_DONE: f64 = 0.95;

/// A rate that was measured over less time than this is too unsure to go by.
const LEAST_TIME_FOR_A_RATE: Duration = Duration::from_millis(20);

/// What a long search expects, going by how its iterations have grown. It may end at any time, by
/// finding a solution.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Outlook {
    /// The share of the iteration at the lower bound that is done, from 0 to 1.
    pub iteration_done: f64,
    /// The time that the rest of it will take.
    pub iteration_left: Duration,
    /// The time that it will take to prove the best solution so far optimal, if there is one.
    pub proof_left: Option<Duration>,
}

#[derive(Clone, Debug)]
pub(crate) struct Iteration {
    pub bound: u32,
    pub forecast: Forecast,
    pub nodes: u64,
    /// What was left of it when its threads last paused together, and its nodes by then.
    pub paused_at: Option<(Remainder, u64)>,
    /// The search's time and its own nodes when it last began to run.
    since: (Duration, u64),
}

impl Iteration {
    pub fn new(bound: u32, forecast: Forecast, now: Duration) -> Iteration {
        Iteration { bound, forecast, nodes: 0, paused_at: None, since: (now, 0) }
    }

    /// Goes back to where it last paused.
    pub fn resume(&mut self, now: Duration) {
        self.nodes = self.paused_at.as_ref().map_or(0, |&(_, nodes)| nodes);
        self.since = (now, self.nodes);
    }

    pub fn outlook(&self, now: Duration, best_length: Option<usize>) -> Option<Outlook> {
        let (time, nodes) = (now.saturating_sub(self.since.0), self.nodes - self.since.1);
        if time < LEAST_TIME_FOR_A_RATE || nodes == 0 {
            return None;
        }
        let time_for = |more: f64| {
            Duration::try_from_secs_f64(time.as_secs_f64() * more / nodes as f64)
                .unwrap_or(Duration::MAX)
        };
        let done = self.nodes as f64;
        let whole = self.forecast.nodes.max(done / NEARLY_DONE);
        let later_nodes = |length: usize| -> f64 {
            let later_iterations = (length as u32).saturating_sub(self.bound + 2) / 2;
            (1..=later_iterations)
                .map(|count| whole * self.forecast.growth.powi(count as i32))
                .sum()
        };
        Some(Outlook {
            iteration_done: done / whole,
            iteration_left: time_for(whole - done),
            proof_left: best_length.map(|length| time_for(whole - done + later_nodes(length))),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seconds_left(nodes: u64, best_length: usize) -> (f64, u64, u64) {
        let forecast = Forecast { nodes: 1000.0, growth: 5.0 };
        let iteration = Iteration { nodes, ..Iteration::new(90, forecast, Duration::from_secs(7)) };
        let now = Duration::from_secs(7 + nodes / 10);
        let outlook = iteration.outlook(now, Some(best_length)).unwrap();
        let rounded = |time: Duration| time.as_secs_f64().round() as u64;
        (
            outlook.iteration_done,
            rounded(outlook.iteration_left),
            rounded(outlook.proof_left.unwrap()),
        )
    }

    #[test]
    fn the_time_left_follows_the_forecast_and_its_growth() {
        assert_eq!(seconds_left(250, 92), (0.25, 75, 75));
        assert_eq!(seconds_left(250, 96), (0.25, 75, 75 + 500 + 2500));
        assert_eq!(seconds_left(1900, 92), (0.95, 10, 10));
        assert_eq!(seconds_left(250, 9000).2, u64::MAX);
    }
}
