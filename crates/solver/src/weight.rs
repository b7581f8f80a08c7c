//! How much longer than the optimum a solution may be.

use std::str::FromStr;

/// A factor from 1 to 1000, kept in thousandths and rounded down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weight(u64);

/// A weight that is not a number from 1 to 1000.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a weight is a number from 1 to 1000, such as 1.5")]
pub struct WeightError;

impl Weight {
    /// The weight that allows only optimal solutions.
    pub const ONE: Weight = Weight(1000);

    /// The weight `factor`.
    pub fn new(factor: f64) -> Result<Weight, WeightError> {
        // The small addition keeps 1.001, which is stored as 1.000999.., from rounding down to 1.
        let thousandths = (factor * 1000.0 + 1e-6) as u64;
        (1.0..=1000.0).contains(&factor).then_some(Weight(thousandths)).ok_or(WeightError)
    }

    /// Whether a solution of `length` is within this weight of any optimum from `lower_bound` up.
    pub fn allows(self, length: usize, lower_bound: u32) -> bool {
        length as u64 * Weight::ONE.0 <= self.0 * u64::from(lower_bound)
    }
}

impl FromStr for Weight {
    type Err = WeightError;

    fn from_str(text: &str) -> Result<Weight, WeightError> {
        Weight::new(text.trim().parse().map_err(|_| WeightError)?)
    }
}
