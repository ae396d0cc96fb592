//! How often the verdict on a band, or on a whole direction, is wrong.

use std::collections::BTreeMap;

use predval::model::results::{BandResult, BandVerdict};
use predval::model::strength::{Code, Scale};
use predval::model::{ByClass, Class};
use predval::study::analysis::bands::{check_band, check_direction};
use rand_chacha::ChaCha8Rng;

use crate::shapes::Shape;
use crate::simulation::trials;
use crate::verdict_table::{self, Claims, Rates};

const TRIALS: u64 = 2000;
const SCALE: Scale = Scale::PUBLISHED;
/// Those of most published rules, the strongest first.
const STRENGTHS: [i8; 3] = [4, 2, 1];

/// How a rule's bands are set.
#[derive(Clone, Copy)]
enum Setting {
    /// A score gets the strongest level that so many times its true weight reaches.
    Local(f64),
    /// Each band is as wide as its average allows, so it is barely as strong as its name.
    Barely,
}

/// A rule on a simulated predictor.
struct BandedShape<'a> {
    shape: &'a Shape,
    /// Those of each score, in thousandths, that earns any.
    points: BTreeMap<u32, i8>,
    /// The true share of each class in each band.
    shares: BTreeMap<i8, ByClass<f64>>,
}

impl<'a> BandedShape<'a> {
    fn new(shape: &'a Shape, setting: Setting) -> Self {
        let mut rule = Self {
            shape,
            points: BTreeMap::new(),
            shares: BTreeMap::new(),
        };
        rule.add_bands(Code::Pp3, setting, Shape::scores().rev());
        rule.add_bands(Code::Bp4, setting, Shape::scores());
        rule
    }

    /// Goes inwards from the code's end of the scores.
    fn add_bands(&mut self, code: Code, setting: Setting, scores: impl Iterator<Item = f64>) {
        let mut scores = scores.peekable();
        for strength in STRENGTHS {
            let points = if code == Code::Pp3 {
                strength
            } else {
                -strength
            };
            let reaches = |shares: ByClass<f64>, times: f64| {
                times * shares[code.supports()] >= SCALE.weight(points) * shares[code.misleads()]
            };

            let mut held = ByClass::<f64>::default();
            while let Some(&score) = scores.peek() {
                let own = self.shape.shares_at(score);
                let widened = ByClass::from_fn(|class| held[class] + own[class]);
                let belongs = match setting {
                    Setting::Local(times) => reaches(own, times),
                    Setting::Barely => reaches(widened, 1.0),
                };
                if !belongs || self.points.contains_key(&thousandths(score)) {
                    break;
                }

                held = widened;
                self.points.insert(thousandths(score), points);
                self.shares.insert(points, held);
                scores.next();
            }
        }
    }

    fn is_true(&self, points: i8) -> bool {
        let shares = self.shares[&points];
        SCALE.reaches(points, shares.pathogenic / shares.benign)
    }

    /// The true share of the other class that a code misleads, less that allowed.
    fn excess(&self, code: Code) -> f64 {
        let own = self
            .shares
            .iter()
            .filter(|(points, _)| Code::of(**points) == Some(code));
        own.map(|(points, shares)| {
            shares[code.misleads()] - shares[code.supports()] / SCALE.weight(*points)
        })
        .sum()
    }

    fn judge_bands(&self, rng: &mut ChaCha8Rng, class_size: usize) -> Vec<BandResult> {
        let ranked = self.shape.draw(rng, class_size, None).ranked;
        let mut held: BTreeMap<i8, ByClass<usize>> = self
            .shares
            .keys()
            .map(|points| (*points, ByClass::default()))
            .collect();
        for (score, count) in ranked.levels.iter().zip(&ranked.counts) {
            if let Some(band) = self
                .points
                .get(&thousandths(*score))
                .and_then(|points| held.get_mut(points))
            {
                band[Class::Pathogenic] += count.positive as usize;
                band[Class::Benign] += count.negative as usize;
            }
        }

        let scored = ByClass::from_fn(|_| class_size);
        held.into_iter()
            .map(|(points, held)| check_band(points, held, scored, SCALE))
            .collect()
    }

    fn band_claims(&self, rng: &mut ChaCha8Rng, class_size: usize) -> Claims {
        let bands = self.judge_bands(rng, class_size);
        let judged = bands.iter().filter_map(|band| {
            let is_true = self.is_true(band.points);
            Some(JudgedClaim {
                verdict: band.verdict?,
                may_confirm: is_true,
                may_contradict: !is_true,
            })
        });
        claims(judged.collect())
    }

    fn direction_claims(&self, rng: &mut ChaCha8Rng, class_size: usize) -> Claims {
        let bands = self.judge_bands(rng, class_size);
        let scored = ByClass::from_fn(|_| class_size);
        let judged = Code::BOTH.into_iter().filter_map(|code| {
            let mut own = self
                .shares
                .keys()
                .filter(|points| Code::of(**points) == Some(code));
            Some(JudgedClaim {
                verdict: check_direction(code, &bands, scored, SCALE)?.verdict?,
                may_confirm: self.excess(code) <= 0.0,
                may_contradict: own.any(|points| !self.is_true(*points)),
            })
        });
        claims(judged.collect())
    }
}

/// A verdict, with those that the truth allows.
struct JudgedClaim {
    verdict: BandVerdict,
    may_confirm: bool,
    may_contradict: bool,
}

fn claims(judged: Vec<JudgedClaim>) -> Claims {
    let is_wrong = |claim: &JudgedClaim| match claim.verdict {
        BandVerdict::Confirmed => !claim.may_confirm,
        BandVerdict::Contradicted => !claim.may_contradict,
        BandVerdict::Inconclusive => false,
    };
    Claims {
        asked: judged.len(),
        answered: judged
            .iter()
            .filter(|claim| claim.verdict != BandVerdict::Inconclusive)
            .count(),
        is_any_wrong: judged.iter().any(is_wrong),
    }
}

fn thousandths(score: f64) -> u32 {
    (1000.0 * score).round() as u32
}

/// Prints the table, in Markdown.
pub fn print() {
    verdict_table::heading("Evidence, from a rule that is");
    rows("Bands", |rule, rng, size| rule.band_claims(rng, size));
    rows("Directions", |rule, rng, size| {
        rule.direction_claims(rng, size)
    });
}

fn rows(subject: &str, study: fn(&BandedShape<'_>, &mut ChaCha8Rng, usize) -> Claims) {
    let shapes = Shape::realistic();
    for (name, setting) in [
        ("right at every score", Setting::Local(1.0)),
        ("overstated threefold", Setting::Local(3.0)),
        (
            "barely right in every band (not realistic)",
            Setting::Barely,
        ),
    ] {
        // The first shape is useless, and earns no band.
        let rules: Vec<BandedShape<'_>> = shapes[1..]
            .iter()
            .map(|shape| BandedShape::new(shape, setting))
            .collect();

        verdict_table::row(&format!("{subject}: {name}"), |size| {
            let rates =
                |rule: &BandedShape<'_>| Rates::of(&trials(TRIALS, |rng| study(rule, rng, size)));
            Rates::worst(rules.iter().map(rates))
        });
    }
}
