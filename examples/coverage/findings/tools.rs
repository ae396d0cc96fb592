//! Simulated predictors whose merits are known. Half of every study's variants are pathogenic.

use predval::model::rule::Direction;
use predval::model::{ByClass, Call};
use predval::stats::ranked::Ranked;
use predval::study::cohort::{Classifier, Cohort, Scores};
use predval::study::stratum::Stratum;
use rand_chacha::ChaCha8Rng;

use crate::simulation::normal;

/// How a tool's signal becomes the score that it reports.
#[derive(Clone, Copy)]
pub enum ScoreShape {
    /// Spread out, to three decimals.
    Smooth,
    /// Piled up at 0 and 1, as PolyPhen-2's is.
    BothEnds,
    /// Piled up at the damaging end, to two decimals, as SIFT's is.
    OneEnd,
}

impl ScoreShape {
    fn score(self, signal: f64) -> f64 {
        let (log_odds, steps) = match self {
            Self::Smooth => (signal, 1000.0),
            Self::BothEnds => (6.0 * signal, 1000.0),
            Self::OneEnd => (3.0 + 2.0 * signal, 100.0),
        };
        (steps / (1.0 + libm::exp(-log_odds))).round() / steps
    }
}

/// A tool whose signal is normal in each class, with a variance of 1.
#[derive(Clone, Copy)]
pub struct Tool {
    /// How far apart the classes' means lie.
    pub gap: f64,
    /// The correlation of its noise with that of a like tool.
    pub likeness: f64,
    /// The signal from which it calls a variant pathogenic. 0 is midway between the classes.
    pub threshold: f64,
    /// Of its scores.
    pub shape: ScoreShape,
}

impl Tool {
    /// With an AUC of 0.90, and noise of its own.
    pub const GOOD: Self = Self {
        gap: 1.81,
        likeness: 0.0,
        threshold: 0.0,
        shape: ScoreShape::Smooth,
    };

    /// The same with another gap.
    pub const fn gap(self, gap: f64) -> Self {
        Self { gap, ..self }
    }

    /// The same with another likeness.
    pub const fn alike(self, likeness: f64) -> Self {
        Self { likeness, ..self }
    }

    /// The same with another threshold.
    pub const fn from(self, threshold: f64) -> Self {
        Self { threshold, ..self }
    }

    /// The same with another shape.
    pub const fn shaped(self, shape: ScoreShape) -> Self {
        Self { shape, ..self }
    }

    fn draw(self, name: String, shared: &[f64], rng: &mut ChaCha8Rng) -> Classifier {
        let class_size = shared.len() / 2;
        let (common, own) = (self.likeness.sqrt(), (1.0 - self.likeness).sqrt());
        let score = |(variant, shared): (usize, &f64)| {
            let side = if variant < class_size { 0.5 } else { -0.5 };
            let signal = side * self.gap + common * shared + own * normal(rng);
            self.shape.score(signal)
        };
        let scores: Vec<f64> = shared.iter().enumerate().map(score).collect();

        let threshold = self.shape.score(self.threshold);
        let call = |score: &f64| {
            if *score >= threshold {
                Call::Pathogenic
            } else {
                Call::Benign
            }
        };
        Classifier {
            name,
            calls: scores.iter().map(call).collect(),
            awards: None,
            scores: Some(Scores {
                direction: Direction::High,
                ranked: Ranked::new(&scores, class_size),
            }),
        }
    }
}

/// One study of some tools, which are named by their positions.
pub fn draw_study(tools: &[Tool], variants: usize, rng: &mut ChaCha8Rng) -> Cohort {
    let shared: Vec<f64> = (0..variants).map(|_| normal(rng)).collect();
    let drawn = tools.iter().enumerate();
    let drawn = drawn.map(|(position, tool)| tool.draw(position.to_string(), &shared, rng));

    Cohort {
        name: "simulated".into(),
        sizes: ByClass::from_fn(|_| variants / 2),
        classifiers: drawn.collect(),
        genes: None,
        strata: vec![Stratum::whole()],
    }
}
