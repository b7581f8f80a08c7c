//! The fitted weight of each feature.

use std::fmt;
use std::sync::OnceLock;

use fifteen_puzzle::Size;

use super::features::Features;

/// A weight for each of the [`Features`]. The lower a position's sum, the better it ranks.
#[derive(Clone)]
pub struct Weights(Vec<i16>);

/// What `cargo xtask fit-ranking` wrote for each of [`Weights::LONGEST_SIDES`].
const FILES: [&str; 4] = [
    include_str!("weights/5.txt"),
    include_str!("weights/6.txt"),
    include_str!("weights/8.txt"),
    include_str!("weights/16.txt"),
];

impl Weights {
    /// A node whose sum is this much lower than another's is e times as likely to lead to the goal.
    pub const UNIT: f32 = 64.0;

    /// Each set of fitted weights is for boards whose longer side is at most so long.
    pub const LONGEST_SIDES: [usize; 4] = [5, 6, 8, Size::MAX_SIDE];

    /// One weight for each feature, in their order.
    pub fn new(weights: Vec<i16>) -> Weights {
        assert_eq!(weights.len(), Features::COUNT, "each feature has a weight");
        Weights(weights)
    }

    /// The weights that were fitted on boards like those of `size`.
    pub fn fitted(size: Size) -> &'static Weights {
        static PARSED: [OnceLock<Weights>; 4] = [const { OnceLock::new() }; 4];
        let side = size.width().max(size.height());
        let set = Weights::LONGEST_SIDES.partition_point(|&longest| longest < side);
        PARSED[set].get_or_init(|| {
            let numbers = FILES[set].split_ascii_whitespace().map(str::parse);
            Weights::new(numbers.collect::<Result<_, _>>().expect("the file holds numbers"))
        })
    }

    /// The score of a position that has those features.
    pub fn sum(&self, features: &[usize]) -> i32 {
        features.iter().map(|&feature| i32::from(self.of(feature))).sum()
    }

    pub(super) fn of(&self, feature: usize) -> i16 {
        self.0[feature]
    }
}

/// The form of the files.
impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for line in self.0.chunks(24) {
            writeln!(f, "{}", Vec::from_iter(line.iter().map(i16::to_string)).join(" "))?;
        }
        Ok(())
    }
}
