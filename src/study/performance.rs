//! Counts and scores to metrics with intervals, for any analysis that needs them.

use std::collections::BTreeMap;

use crate::model::metric::Metric;
use crate::model::results::{Confusion, Estimate, Undefined};
use crate::model::{ByClass, Class};
use crate::stats::auc::Auc;
use crate::stats::proportion::{self, Proportion};
use crate::stats::ranked::Ranked;
use crate::stats::{Bounded, correlation};

/// The metrics that are a share of some variants.
const PROPORTIONS: [Metric; 7] = [
    Metric::Coverage,
    Metric::CoveragePathogenic,
    Metric::CoverageBenign,
    Metric::Sensitivity,
    Metric::Specificity,
    Metric::StrictSensitivity,
    Metric::StrictSpecificity,
];

/// Every metric of a classifier's calls. Predictive values need a `prevalence`.
pub fn of_calls(
    counts: Confusion,
    prevalence: Option<f64>,
    seed: u64,
) -> BTreeMap<Metric, Estimate> {
    let mut metrics = proportions(counts, &PROPORTIONS);
    metrics.extend(exact_counts(counts));
    metrics.extend(associations(counts, seed));

    if let Some(prevalence) = prevalence {
        metrics.extend(predictive_values(counts, prevalence));
    }
    metrics
}

/// Those of `metrics` that are a share of some variants, with Wilson's intervals.
pub fn proportions(counts: Confusion, metrics: &[Metric]) -> BTreeMap<Metric, Estimate> {
    let mut estimates = BTreeMap::new();
    for &metric in metrics {
        if let Some(proportion) = counts.proportion(metric) {
            estimates.insert(
                metric,
                Estimate::proportion(proportion, Undefined::NoCallInClass),
            );
        }
    }
    estimates
}

fn exact_counts(counts: Confusion) -> [(Metric, Estimate); 8] {
    let sizes = counts.sizes();
    let exact = [
        (Metric::Tp, counts.tp),
        (Metric::Fn, counts.fn_),
        (Metric::Tn, counts.tn),
        (Metric::Fp, counts.fp),
        (Metric::NoCallPathogenic, counts.no_call_pathogenic),
        (Metric::NoCallBenign, counts.no_call_benign),
        (Metric::NPathogenic, sizes.pathogenic),
        (Metric::NBenign, sizes.benign),
    ];
    exact.map(|(metric, count)| (metric, Estimate::count(count)))
}

fn associations(counts: Confusion, seed: u64) -> [(Metric, Estimate); 6] {
    let among_calls = Association::of(counts.hit_rates(), seed);
    // Where every variant has a call the two agree, which saves drawing for MCC's interval again.
    let strict = match counts.no_calls() {
        0 => among_calls.clone(),
        _ => Association::of(counts.strict_hit_rates(), seed),
    };

    [
        (Metric::Mcc, among_calls.mcc),
        (Metric::LrPositive, among_calls.lr_positive),
        (Metric::LrNegative, among_calls.lr_negative),
        (Metric::StrictMcc, strict.mcc),
        (Metric::StrictLrPositive, strict.lr_positive),
        (Metric::StrictLrNegative, strict.lr_negative),
    ]
}

/// The metrics that need both sensitivity and specificity.
#[derive(Clone)]
struct Association {
    mcc: Estimate,
    lr_positive: Estimate,
    lr_negative: Estimate,
}

impl Association {
    fn of(hit_rates: ByClass<Proportion>, seed: u64) -> Self {
        let sensitivity = hit_rates.pathogenic;
        let specificity = hit_rates.benign;
        let why = if sensitivity.total == 0 || specificity.total == 0 {
            Undefined::NoCallInClass
        } else {
            Undefined::OneCallNeverMade
        };

        let mcc = correlation::mcc(sensitivity, specificity);
        let interval = correlation::mcc_interval(sensitivity, specificity, seed);
        Self {
            mcc: Estimate::new(mcc, interval, why),
            lr_positive: Estimate::ratio(sensitivity, specificity.complement(), why),
            lr_negative: Estimate::ratio(sensitivity.complement(), specificity, why),
        }
    }
}

fn predictive_values(counts: Confusion, prevalence: f64) -> [(Metric, Estimate); 2] {
    let sizes = counts.sizes();
    let share = |count: usize, class: Class| Proportion::new(count, sizes[class]);

    let positive = predictive_value(
        share(counts.tp, Class::Pathogenic),
        share(counts.fp, Class::Benign),
        prevalence,
    );
    let negative = predictive_value(
        share(counts.tn, Class::Benign),
        share(counts.fn_, Class::Pathogenic),
        1.0 - prevalence,
    );
    [(Metric::Ppv, positive), (Metric::Npv, negative)]
}

/// The chance that a call is right: Bayes's rule on its share of the class for which it is `right`,
/// whose chance is `prior`, and of the class for which it is `wrong`.
fn predictive_value(right: Proportion, wrong: Proportion, prior: f64) -> Estimate {
    let posterior = |ratio: f64| 1.0 / (1.0 + (1.0 - prior) / (prior * ratio));

    let chance = proportion::ratio(right, wrong).map(|ratio| Bounded {
        value: posterior(ratio.value),
        interval: ratio.interval.rescaled(posterior),
    });
    Estimate::bounded(chance, Undefined::CallNeverMade)
}

/// The metrics of a predictor's scores, whatever its threshold.
pub fn of_scores(ranked: &Ranked) -> [(Metric, Estimate); 2] {
    let scored = scored(ranked.scored().total(), ranked.sizes().total());
    [
        (Metric::Auc, auc(Auc::of(ranked))),
        (Metric::Scored, scored),
    ]
}

/// The share of some variants that have a score.
pub fn scored(with_score: usize, variants: usize) -> Estimate {
    Estimate::proportion(Proportion::new(with_score, variants), Undefined::NoVariant)
}

/// An AUC with its interval, or the reason that it lacks either.
pub fn auc(auc: Option<Auc>) -> Estimate {
    let why = match auc {
        None => Undefined::NoScoreInClass,
        Some(Auc { variance: None, .. }) => Undefined::TooFewInClass,
        Some(_) => Undefined::AucWithoutVariance,
    };
    Estimate::new(auc.map(|auc| auc.area), auc.and_then(Auc::interval), why)
}

/// The likelihood ratio of a range of scores: the share of `scored` pathogenic variants that are
/// `held` in it, over that of benign ones.
pub fn likelihood_ratio(held: ByClass<usize>, scored: ByClass<usize>, why: Undefined) -> Estimate {
    let share = |class: Class| Proportion::new(held[class], scored[class]);
    Estimate::ratio(share(Class::Pathogenic), share(Class::Benign), why)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn predictive_values_count_silent_variants_by_hand() {
        let counts = Confusion {
            tp: 60,
            fn_: 10,
            no_call_pathogenic: 30,
            fp: 10,
            tn: 50,
            no_call_benign: 40,
        };

        let metrics = of_calls(counts, Some(0.1), 1);

        // Of 1,000 variants at 10%, 60 true and 90 false alarms are raised, and 450 true and 10
        // false reassurances are given.
        assert!((metrics[&Metric::Ppv].value.unwrap() - 60.0 / 150.0).abs() < 1e-12);
        assert!((metrics[&Metric::Npv].value.unwrap() - 450.0 / 460.0).abs() < 1e-12);
    }

    #[test]
    fn what_cannot_be_computed_has_a_reason_and_no_number() {
        let counts = Confusion {
            no_call_pathogenic: 5,
            fp: 1,
            tn: 4,
            ..Confusion::default()
        };

        let metrics = of_calls(counts, None, 1);

        for metric in [
            Metric::Sensitivity,
            Metric::Mcc,
            Metric::LrPositive,
            Metric::LrNegative,
        ] {
            assert_eq!(metrics[&metric].value, None);
            assert!(metrics[&metric].undefined.is_some());
        }
        assert_eq!(metrics[&Metric::StrictSensitivity].value, Some(0.0));
    }
}
