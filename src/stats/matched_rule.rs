//! A yes-or-no rule against a score whose threshold is moved to catch as many positives.
//!
//! Subjects that tie at that threshold count in proportion, as if taken in a random order.

use rand_chacha::ChaCha8Rng;
use rand_distr::{Binomial, Distribution};

use super::interval::Interval;
use super::order::quantile;
use super::resample::below;
use super::significance::normal_p;
use super::truth::{ByTruth, Truth};

/// One subject, as the score and the rule see it.
#[derive(Clone, Copy, Debug)]
pub struct SweptSubject {
    /// When a moving threshold takes it in: 0 for those that score most like a positive.
    pub step: usize,
    /// Its class.
    pub truth: Truth,
    /// Whether the rule calls it positive.
    pub is_flagged: bool,
}

/// The negatives that are called positive, when rule and score catch equally many positives.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FalseAlarms {
    /// By the rule.
    pub rule: f64,
    /// By the score, at the strictest threshold that catches as many.
    pub fewest: f64,
    /// By the score, at the most lenient threshold that catches no more.
    pub most: f64,
}

/// Some subjects of one class, by what the rule says of them.
#[derive(Clone, Copy, Debug, Default)]
struct Flags {
    flagged: u32,
    passed: u32,
}

impl Flags {
    fn total(self) -> u32 {
        self.flagged + self.passed
    }

    fn plus(self, other: Self) -> Self {
        Self {
            flagged: self.flagged + other.flagged,
            passed: self.passed + other.passed,
        }
    }

    fn minus(self, other: Self) -> Self {
        Self {
            flagged: self.flagged - other.flagged,
            passed: self.passed - other.passed,
        }
    }
}

/// The subjects themselves, or one resample of them within each class.
///
/// A resample is drawn only as finely as it is looked at, so its cost hardly grows with the data.
enum Sample<'a> {
    Observed,
    Resampled(&'a mut ChaCha8Rng),
}

impl Sample<'_> {
    /// Of so many `drawn` from `whole` subjects, how many are from a `part` of them.
    fn count(&mut self, drawn: u32, part: u32, whole: u32) -> u32 {
        /// Up to this many, drawing each is quicker than one binomial draw.
        const MOST_SINGLE_DRAWS: u32 = 24;

        match self {
            Self::Observed => part,
            Self::Resampled(_) if part == 0 => 0,
            Self::Resampled(_) if part == whole => drawn,
            Self::Resampled(rng) if drawn <= MOST_SINGLE_DRAWS => (0..drawn)
                .map(|_| u32::from(below(rng, whole as usize) < part as usize))
                .sum(),
            Self::Resampled(rng) => Binomial::new(drawn.into(), f64::from(part) / f64::from(whole))
                .map_or(0, |binomial| binomial.sample(rng) as u32),
        }
    }

    fn class(&mut self, class: Flags) -> Flags {
        let flagged = self.count(class.total(), class.flagged, class.total());
        Flags {
            flagged,
            passed: class.total() - flagged,
        }
    }

    fn part(&mut self, drawn: Flags, part: Flags, whole: Flags) -> Flags {
        Flags {
            flagged: self.count(drawn.flagged, part.flagged, whole.flagged),
            passed: self.count(drawn.passed, part.passed, whole.passed),
        }
    }
}

/// Where a threshold stops: after the steps before `start`, and a `share` of those up to `end`.
struct Stop {
    start: usize,
    end: usize,
    share: f64,
}

/// What a moving threshold has taken in before each step, and after the last.
#[derive(Debug)]
pub struct ThresholdSweep {
    before: Vec<ByTruth<Flags>>,
}

impl ThresholdSweep {
    /// Every subject's step must be under `steps`.
    pub fn new(steps: usize, subjects: impl Iterator<Item = SweptSubject>) -> Self {
        let mut before = vec![ByTruth::<Flags>::default(); steps + 1];
        for subject in subjects {
            let flags = &mut before[subject.step + 1][subject.truth];
            flags.flagged += u32::from(subject.is_flagged);
            flags.passed += u32::from(!subject.is_flagged);
        }

        for step in 1..=steps {
            before[step] =
                ByTruth::from_fn(|truth| before[step][truth].plus(before[step - 1][truth]));
        }
        Self { before }
    }

    /// Among the subjects themselves.
    pub fn observed(&self) -> FalseAlarms {
        self.false_alarms(&mut Sample::Observed)
    }

    /// In one resample within each class, to which the threshold is matched anew.
    pub fn resampled(&self, rng: &mut ChaCha8Rng) -> FalseAlarms {
        self.false_alarms(&mut Sample::Resampled(rng))
    }

    fn false_alarms(&self, sample: &mut Sample<'_>) -> FalseAlarms {
        let stop = self.stop(sample);
        let lenient_end = if stop.share < 1.0 {
            stop.end
        } else {
            self.next_positive(stop.end)
        };

        let mut left = sample.class(self.between(0, self.steps(), Truth::Negative));
        let rule = f64::from(left.flagged);
        let mut take = |start: usize, end: usize| {
            let rest = self.between(start, self.steps(), Truth::Negative);
            let taken = sample.part(left, self.between(start, end, Truth::Negative), rest);
            left = left.minus(taken);
            f64::from(taken.total())
        };

        let fewest = take(0, stop.start) + stop.share * take(stop.start, stop.end);
        let most = fewest + take(stop.end, lenient_end);
        FalseAlarms { rule, fewest, most }
    }

    /// Finds, by halving, the step at which the score has caught as many positives as the rule.
    fn stop(&self, sample: &mut Sample<'_>) -> Stop {
        let (mut start, mut end) = (0, self.steps());
        let mut inside = sample.class(self.between(start, end, Truth::Positive));
        let mut wanted = inside.flagged;
        if wanted == 0 {
            return Stop {
                start,
                end: start,
                share: 1.0,
            };
        }

        while end - start > 1 {
            let middle = start.midpoint(end);
            let whole = self.between(start, end, Truth::Positive);
            let early = sample.part(inside, self.between(start, middle, Truth::Positive), whole);
            if early.total() >= wanted {
                (end, inside) = (middle, early);
            } else {
                (start, inside) = (middle, inside.minus(early));
                wanted -= early.total();
            }
        }

        let share = f64::from(wanted) / f64::from(inside.total());
        Stop { start, end, share }
    }

    /// The first step from `step` on that holds a positive, or the end.
    fn next_positive(&self, step: usize) -> usize {
        let caught = self.before[step].positive.total();
        let no_more = |taken: &ByTruth<Flags>| taken.positive.total() <= caught;
        self.before.partition_point(no_more) - 1
    }

    fn between(&self, start: usize, end: usize, truth: Truth) -> Flags {
        self.before[end][truth].minus(self.before[start][truth])
    }

    fn steps(&self) -> usize {
        self.before.len() - 1
    }
}

/// How many more false alarms the score raises than the rule.
#[derive(Clone, Copy, Debug)]
pub struct ExtraAlarms {
    /// At 95%.
    pub interval: Interval,
    /// Two-sided, against there being no difference.
    pub p: f64,
}

impl ExtraAlarms {
    /// Several thresholds may match. Each limit takes the one that puts it further out, and the
    /// test the one that is nearer the rule, or a score would seem to differ from its own copy.
    pub fn of(sweep: &ThresholdSweep, rng: &mut ChaCha8Rng) -> Self {
        const RESAMPLES: usize = 1000;
        const TAIL: f64 = 0.025;

        let extra = |alarms: FalseAlarms| (alarms.fewest - alarms.rule, alarms.most - alarms.rule);
        let (mut fewest, mut most): (Vec<f64>, Vec<f64>) =
            (0..RESAMPLES).map(|_| extra(sweep.resampled(rng))).unzip();

        let (at_least, at_most) = extra(sweep.observed());
        let z = match at_least.max(0.0) + at_most.min(0.0) {
            gap if gap > 0.0 => gap / padded_deviation(&fewest),
            gap => gap / padded_deviation(&most),
        };
        let interval = Interval {
            lower: quantile(&mut fewest, TAIL).min(at_least),
            upper: quantile(&mut most, 1.0 - TAIL).max(at_least),
        };
        Self {
            interval,
            p: normal_p(z),
        }
    }
}

/// With one more disagreement each way, or a handful that all go one way would look certain.
fn padded_deviation(draws: &[f64]) -> f64 {
    let count = draws.len() as f64;
    let mean = draws.iter().sum::<f64>() / count;
    let squares: f64 = draws.iter().map(|draw| (draw - mean) * (draw - mean)).sum();
    (squares / count + 2.0).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stats::resample::stream;

    /// A word for each step, and a letter for each subject: a capital if the rule flags it.
    fn sweep(steps: &str) -> ThresholdSweep {
        let subjects = steps.split(' ').enumerate().flat_map(|(step, letters)| {
            letters.chars().map(move |letter| SweptSubject {
                step,
                truth: match letter {
                    'p' | 'P' => Truth::Positive,
                    _ => Truth::Negative,
                },
                is_flagged: letter.is_uppercase(),
            })
        });
        ThresholdSweep::new(steps.split(' ').count(), subjects)
    }

    fn observed(steps: &str) -> [f64; 3] {
        let FalseAlarms { rule, fewest, most } = sweep(steps).observed();
        [rule, fewest, most]
    }

    #[test]
    fn false_alarms_by_hand() {
        // The rule catches two. So does the score after one negative, and still after three.
        assert_eq!(observed("P n p n N P n"), [1.0, 1.0, 3.0]);
        // One of four tied positives is needed, which brings a quarter of two tied negatives.
        assert_eq!(observed("P n Ppppnn n"), [0.0, 1.5, 1.5]);
        assert_eq!(observed("n N p n"), [1.0, 0.0, 2.0]);
        assert_eq!(observed("P n P n"), [0.0, 1.0, 2.0]);
    }

    #[test]
    fn resamples_agree_with_a_plain_bootstrap() {
        // From 400,000 resamples of single subjects in numpy.
        const EXPECTED: [f64; 2] = [21.75, 57.4];
        const RESAMPLES: usize = 20_000;
        let sweep = sweep(&["PP PN pn P Ppnn N p nn"; 10].join(" "));

        let mut rng = stream(1, 0);
        let gains: Vec<f64> = (0..RESAMPLES)
            .map(|_| sweep.resampled(&mut rng))
            .map(|alarms| alarms.fewest - alarms.rule)
            .collect();

        let mean = gains.iter().sum::<f64>() / RESAMPLES as f64;
        let squares = gains.iter().map(|gain| (gain - mean).powi(2));
        let variance = squares.sum::<f64>() / RESAMPLES as f64;
        assert!((mean - EXPECTED[0]).abs() < 0.2, "{mean}");
        assert!((variance / EXPECTED[1] - 1.0).abs() < 0.04, "{variance}");
    }
}
