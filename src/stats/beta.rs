//! Draws from a beta distribution, by Cheng's rejection method (1978, Commun. ACM 21:317).
//!
//! `rand_distr` would take its logarithms from the platform, and the last digit of a draw would
//! then differ between the program and the page.

use std::f64::consts::LN_2;

use libm::{exp, log};
use rand::distr::Open01;
use rand::{Rng, RngExt};

const LN_4: f64 = 2.0 * LN_2;
const ONE_PLUS_LN_5: f64 = 2.609_437_912_434_100_5;

/// Beta(α, β), with the constants of its sampler under Cheng's names.
pub struct BetaSampler {
    a: f64,
    b: f64,
    /// Whether `a` is β, so that a draw is taken from one.
    is_mirrored: bool,
    beta: f64,
    gamma: f64,
}

impl BetaSampler {
    /// Both shapes must be positive.
    pub fn new(alpha: f64, beta: f64) -> Self {
        let (small, large) = (alpha.min(beta), alpha.max(beta));
        let (a, b, scale, is_mirrored) = if small > 1.0 {
            let sum = small + large;
            let scale = ((sum - 2.0) / (2.0 * small * large - sum)).sqrt();
            (small, large, scale, alpha >= beta)
        } else {
            (large, small, 1.0 / small, alpha < beta)
        };

        Self {
            a,
            b,
            is_mirrored,
            beta: scale,
            gamma: a + 1.0 / scale,
        }
    }

    /// One draw.
    pub fn draw(&self, rng: &mut impl Rng) -> f64 {
        let w = loop {
            if let Some(w) = self.attempt(rng.sample(Open01), rng.sample(Open01)) {
                break w;
            }
        };

        (if self.is_mirrored { self.b } else { w }) / (self.b + w)
    }

    /// A log-logistic proposal from two uniform numbers, if it is accepted.
    fn attempt(&self, u1: f64, u2: f64) -> Option<f64> {
        let v = self.beta * log(u1 / (1.0 - u1));
        let w = self.a * exp(v);
        let z = u1 * u1 * u2;
        let r = self.gamma * v - LN_4;

        // The first test is a bound on the second, and mostly saves its two logarithms.
        let sum = self.a + self.b;
        let is_accepted = self.a + r - w + ONE_PLUS_LN_5 >= 5.0 * z
            || r + sum * log(sum / (self.b + w)) >= log(z);
        is_accepted.then_some(w)
    }
}

#[cfg(test)]
mod tests {
    use rand_distr::{Beta, Distribution};

    use super::*;
    use crate::stats::resample::stream;

    #[test]
    fn the_draws_are_those_of_rand_distr() {
        let shapes = [0.5, 1.5, 2.5, 30.5, 9_000.5, 1_000_000.5];
        for (alpha, beta) in shapes.iter().flat_map(|&a| shapes.map(|b| (a, b))) {
            let (ours, theirs) = (
                BetaSampler::new(alpha, beta),
                Beta::new(alpha, beta).unwrap(),
            );
            let (mut our_rng, mut their_rng) = (stream(1, 0), stream(1, 0));

            for _ in 0..4000 {
                let difference = ours.draw(&mut our_rng) - theirs.sample(&mut their_rng);
                assert!(difference.abs() < 1e-13, "{alpha}, {beta}: {difference}");
            }
        }
    }
}
