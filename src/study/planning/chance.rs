//! The chance that a study of some size succeeds, if some figures are true.
//!
//! Shares, their ratios and their changes are summed exactly over the counts that they can give.

use rand_chacha::ChaCha8Rng;
use rand_distr::{Binomial, Distribution};

use super::goal::{Among, Bound};
use super::hurdle::{Hurdle, RatioForm, meets_margin, no_change_meets_margin};
use super::rule::BandShares;
use crate::model::results::{BandResult, BandVerdict, Estimate};
use crate::model::settings::Judge;
use crate::model::strength::{Code, Scale};
use crate::model::{ByClass, Class};
use crate::stats::auc::{Auc, PairedAuc};
use crate::stats::binormal::{Binormal, BinormalPair, normal_below};
use crate::stats::paired::Pairs;
use crate::stats::power::{LikelyHits, simulated_chance};
use crate::stats::{ByTruth, Z};
use crate::study::analysis::bands::{check_band, check_direction};
use crate::study::compare::margin::on_change;

/// What a result must do, with what is true of the variants that give it.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Experiment {
    /// A proportion, with its true value.
    Share(Hurdle, f64),
    /// A ratio, with the true share of each class.
    Ratio(Hurdle, RatioForm, ByClass<f64>),
    /// An AUC, with its true value.
    Auc(Hurdle, Binormal),
    /// One direction of evidence, with the true shares of its bands.
    Direction(Hurdle, DirectionTruth),
    /// A margin on a proportion.
    Change(ShareUpdate),
    /// A margin on the AUC. The new scores are the first.
    AucChange(BinormalPair, f64),
}

/// One direction's bands.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct DirectionTruth {
    pub code: Code,
    pub shares: BandShares,
    pub scale: Scale,
}

/// What an update does to a proportion.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct ShareUpdate {
    pub among: Among,
    pub margin: f64,
    /// The share of variants that it changes, either way.
    pub changed: f64,
    /// The share that it makes worse, less the share that it makes better.
    pub loss: f64,
}

impl Experiment {
    /// The chance of success with so many variants.
    pub fn chance(&self, sizes: ByClass<usize>) -> f64 {
        if self
            .hurdle()
            .is_some_and(|it| sizes.fewest() < it.fewest_in_class)
        {
            return 0.0;
        }

        let chance = match self {
            Self::Share(hurdle, rate) => of_share(hurdle, *rate, hurdle.among.trials(sizes)),
            Self::Ratio(hurdle, form, shares) => of_ratio(hurdle, *form, *shares, sizes),
            Self::Auc(hurdle, scores) => of_auc(hurdle, *scores, sizes),
            Self::Direction(hurdle, truth) => of_direction(hurdle, truth, sizes),
            Self::Change(update) => of_change(*update, update.among.trials(sizes)),
            Self::AucChange(scores, margin) => of_auc_change(*scores, *margin, sizes),
        };
        chance.clamp(0.0, 1.0)
    }

    /// For how many more sizes a chance must hold before it can be trusted not to fall back.
    pub fn steady_sizes(&self) -> usize {
        /// Sums over two counts have only small teeth, and are slower.
        const OF_TWO_COUNTS: usize = 12;
        const MOST: f64 = 30_000.0;

        match self {
            // A tooth is as long as it takes for one more of the rarer outcome to be allowed.
            Self::Share(hurdle, _) => {
                let limit = hurdle.bound.limit();
                (3.0 / limit.min(1.0 - limit)).min(MOST) as usize
            }
            Self::Ratio(..) | Self::Change(_) => OF_TWO_COUNTS,
            // An estimate from a handful of variants passes or fails by a single one of them.
            Self::Auc(hurdle, _) | Self::Direction(hurdle, _)
                if hurdle.judge == Judge::Estimate =>
            {
                OF_TWO_COUNTS
            }
            Self::Auc(..) | Self::Direction(..) | Self::AucChange(..) => 0,
        }
    }

    fn hurdle(&self) -> Option<&Hurdle> {
        match self {
            Self::Share(hurdle, _)
            | Self::Ratio(hurdle, ..)
            | Self::Auc(hurdle, _)
            | Self::Direction(hurdle, _) => Some(hurdle),
            Self::Change(_) | Self::AucChange(..) => None,
        }
    }
}

fn of_share(hurdle: &Hurdle, rate: f64, trials: usize) -> f64 {
    let helpful = match hurdle.bound {
        Bound::AtLeast(_) => rate,
        Bound::AtMost(_) => 1.0 - rate,
    };
    LikelyHits::new(trials, helpful).chance_of_enough(|hits| hurdle.share_clears(hits, trials))
}

fn of_ratio(hurdle: &Hurdle, form: RatioForm, shares: ByClass<f64>, sizes: ByClass<usize>) -> f64 {
    let helpful = hurdle.helpful_class(form);
    let hits = ByClass::from_fn(|class| LikelyHits::new(sizes[class], shares[class]));

    hits[helpful.other()].mean(|against| {
        hits[helpful].chance_of_enough(|helping| {
            let held = ByClass::from_fn(|class| if class == helpful { helping } else { against });
            hurdle.ratio_clears(form, held, sizes)
        })
    })
}

fn of_change(update: ShareUpdate, total: usize) -> f64 {
    let for_the_better = if update.changed > 0.0 {
        (1.0 - update.loss / update.changed) / 2.0
    } else {
        0.0
    };

    LikelyHits::new(total, update.changed).mean(|changed| {
        LikelyHits::new(changed, for_the_better).chance_of_enough(|gained| {
            let pairs = Pairs {
                gained,
                lost: changed - gained,
                total,
            };
            meets_margin(pairs, update.margin)
        })
    })
}

fn of_auc(hurdle: &Hurdle, scores: Binormal, sizes: ByClass<usize>) -> f64 {
    if let Some(sizes) = sizes_to_simulate(scores.area, sizes) {
        return simulated_chance(|rng| {
            let auc = Auc::of(&scores.draw(sizes, rng));
            auc.is_some_and(|auc| hurdle.is_cleared(Some(auc.area), auc.interval()))
        });
    }

    let logit = |area: f64| libm::log(area / (1.0 - area));
    let error = scores.variance(by_truth(sizes)).sqrt() / (scores.area * (1.0 - scores.area));
    let distance = (logit(scores.area) - logit(hurdle.bound.limit())).abs() / error;
    match hurdle.judge {
        Judge::Estimate => normal_below(distance),
        Judge::Interval | Judge::AcrossGenes => normal_below(distance - Z),
    }
}

fn of_auc_change(scores: BinormalPair, margin: f64, sizes: ByClass<usize>) -> f64 {
    // The margin binds the share scored too, which is taken not to change.
    if !no_change_meets_margin(sizes.total(), margin) {
        return 0.0;
    }

    if let Some(sizes) = sizes_to_simulate(scores.second.area, sizes) {
        return simulated_chance(|rng| {
            let (new, old) = scores.draw(sizes, rng);
            let interval = PairedAuc::of(&new, &old).and_then(|paired| paired.interval);
            on_change(interval, margin).passes()
        });
    }

    let room = scores.first.area - scores.second.area + margin;
    normal_below(room / scores.variance(by_truth(sizes)).sqrt() - Z)
}

/// `None` where enough variants are out of order for an AUC to vary as a normal variable does.
fn sizes_to_simulate(area: f64, sizes: ByClass<usize>) -> Option<ByTruth<usize>> {
    const ENOUGH_OUT_OF_ORDER: f64 = 20.0;
    const MOST_IN_SMALLER_CLASS: usize = 1000;
    /// More of the larger class add little.
    const MOST_IN_LARGER_CLASS: usize = 2000;

    let out_of_order = sizes.fewest() as f64 * area.min(1.0 - area);
    let is_small = out_of_order < ENOUGH_OUT_OF_ORDER && sizes.fewest() <= MOST_IN_SMALLER_CLASS;
    is_small.then(|| by_truth(sizes).map(|size| size.min(MOST_IN_LARGER_CLASS)))
}

fn by_truth(sizes: ByClass<usize>) -> ByTruth<usize> {
    ByTruth::new(sizes.pathogenic, sizes.benign)
}

fn of_direction(hurdle: &Hurdle, truth: &DirectionTruth, sizes: ByClass<usize>) -> f64 {
    simulated_chance(|rng| {
        let held = ByClass::from_fn(|class| draw_bands(&truth.shares, class, sizes[class], rng));
        let counts = held.pathogenic.into_iter().zip(held.benign);
        let bands: Vec<BandResult> = (truth.shares.keys().zip(counts))
            .map(|(points, held)| judged_if_short(*points, [held.0, held.1].into(), sizes, truth))
            .collect();

        check_direction(truth.code, &bands, sizes, truth.scale).is_some_and(|direction| {
            direction.verdict != Some(BandVerdict::Contradicted)
                && hurdle.is_cleared(direction.excess.value, direction.excess.interval())
        })
    })
}

/// How many of a class's variants fall in each band.
fn draw_bands(shares: &BandShares, class: Class, size: usize, rng: &mut ChaCha8Rng) -> Vec<usize> {
    let (mut variants_left, mut share_left) = (size as u64, 1.0_f64);
    let counts = shares.values().map(|shares| {
        let chance = (shares[class] / share_left).clamp(0.0, 1.0);
        let drawn = Binomial::new(variants_left, chance).map_or(0, |it| it.sample(rng));
        variants_left -= drawn;
        share_left -= shares[class];
        drawn as usize
    });
    counts.collect()
}

/// A direction asks of a band only whether it is contradicted. One whose own ratio reaches the
/// target is not, which spares most of the intervals.
fn judged_if_short(
    points: i8,
    held: ByClass<usize>,
    sizes: ByClass<usize>,
    truth: &DirectionTruth,
) -> BandResult {
    let share = |class: Class| held[class] as f64 / sizes[class] as f64;
    if share(truth.code.supports()) < truth.scale.weight(points) * share(truth.code.misleads()) {
        return check_band(points, held, sizes, truth.scale);
    }

    BandResult {
        points,
        counts: held,
        lr: Estimate::default(),
        target: None,
        verdict: None,
    }
}
