//! A made-up variant, and the scales of its scores.

use rand_chacha::ChaCha8Rng;
use rand_distr::{Distribution, StandardNormal};

/// REVEL's position among the scores.
pub const REVEL: usize = 2;
/// ClinPred's.
pub const CLINPRED: usize = 3;

/// For each score: its threshold, its slope on the logit scale, and whether high is damaging.
const SCALES: [(f64, f64, bool); 4] = [
    (0.05, 1.9, false),
    (0.9, 2.4, true),
    (0.5, 1.0, true),
    (0.5, 1.3, true),
];

/// One row of a file.
#[derive(Clone, Default)]
pub struct Variant {
    /// Its place among all that were made, which gives it a position and an ID of its own.
    pub number: usize,
    /// Counted from 0.
    pub gene: usize,
    /// The cohort that it comes from.
    pub source: &'static str,
    /// As VEP names it.
    pub consequence: &'static str,
    /// As ClinVar names it.
    pub classification: &'static str,
    /// SIFT, PolyPhen-2, REVEL and ClinPred.
    pub scores: [f64; 4],
    /// Whether GAVIN calls it pathogenic.
    pub gavin: bool,
    /// Its ACMG codes.
    pub codes: String,
}

impl Variant {
    /// 1 if it is classed as pathogenic, −1 if as benign, and otherwise 0.
    pub fn side(&self) -> i8 {
        side(self.classification)
    }
}

/// See [`Variant::side`].
pub fn side(classification: &str) -> i8 {
    let classification = classification.to_lowercase();
    i8::from(classification.contains("pathogenic")) - i8::from(classification.contains("benign"))
}

/// A draw from the standard normal distribution.
pub fn normal(rng: &mut ChaCha8Rng) -> f64 {
    StandardNormal.sample(rng)
}

/// The log of a probability's odds.
pub fn logit(p: f64) -> f64 {
    libm::log(p / (1.0 - p))
}

/// The inverse of [`logit`], to three decimals.
pub fn to_score(log_odds: f64) -> f64 {
    (1000.0 / (1.0 + libm::exp(-log_odds))).round() / 1000.0
}

/// A tool's score, kept on the side of the threshold that its call needs.
pub fn score(tool: usize, beyond_threshold: f64) -> f64 {
    let (threshold, slope, high) = SCALES[tool];
    let sign = if high { 1.0 } else { -1.0 };
    let score = to_score(logit(threshold) + sign * slope * beyond_threshold);
    if beyond_threshold < 0.0 && score == threshold {
        threshold - sign * 0.001
    } else {
        score
    }
}
