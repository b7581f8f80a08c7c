//! Random choices that a seed fixes for good.
//!
//! Users publish seeds in place of boards. General-purpose generators may change their output from
//! one release or platform to the next, so every step from the seed to a choice is spelt out here.

/// A source of random bits, and the choices that this crate makes from them.
pub trait Random {
    /// The next 64 bits.
    fn next_bits(&mut self) -> u64;

    /// A number below `limit`, each as likely as any other (Lemire's method, 2019).
    fn below(&mut self, limit: usize) -> usize {
        let limit = limit as u64;
        loop {
            let product = u128::from(self.next_bits()) * u128::from(limit);
            // The few draws that would make some numbers likelier are thrown away.
            let remainder = product as u64;
            if remainder >= limit || remainder >= limit.wrapping_neg() % limit {
                return (product >> 64) as usize;
            }
        }
    }

    /// Puts `items` in an order that is as likely as any other.
    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// A generator whose output depends on its seed alone: Wang Yi's wyrand, version 4.2.
#[derive(Clone, Debug)]
pub struct Rng(u64);

impl Rng {
    /// The generator for that seed.
    pub fn with_seed(seed: u64) -> Rng {
        Rng(seed)
    }
}

impl Random for Rng {
    fn next_bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x2d35_8dcc_aa6c_78a5);
        let product = u128::from(self.0) * u128::from(self.0 ^ 0x8bb8_4b93_962e_acc9);
        (product >> 64) as u64 ^ product as u64
    }
}

impl Random for fastrand::Rng {
    fn next_bits(&mut self) -> u64 {
        self.u64(..)
    }
}
