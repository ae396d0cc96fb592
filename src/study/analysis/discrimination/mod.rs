//! How well do the scores separate the classes, whatever the threshold? And whose calls do so best?

mod calls;
mod histogram;
mod roc;

use rayon::prelude::*;

use crate::model::results::{AucTest, Curves, Discrimination, Estimate, Undefined};
use crate::stats::auc::PairedAuc;
use crate::stats::holm;
use crate::study::cohort::{Cohort, Scorer, Scores};

/// The version of this method, which a record keeps beside its numbers.
pub const METHOD: u32 = 3;

/// Each predictor's curves, and a test of each pair. Precision needs a `prevalence`.
pub fn run(cohort: &Cohort, prevalence: Option<f64>) -> Discrimination {
    let scorers = cohort.scorers();
    Discrimination {
        dataset: cohort.name.clone(),
        tests: test_every_pair(&scorers),
        curves: scorers
            .par_iter()
            .map(|scorer| curves(*scorer, prevalence))
            .collect(),
        strict_mcc_lead: calls::lead(cohort),
    }
}

fn curves(scorer: Scorer<'_>, prevalence: Option<f64>) -> Curves {
    let range = histogram::range(scorer.scores);
    let full_roc = roc::curve(&scorer.scores.ranked);
    let kept = roc::thinned(&full_roc);

    // After its first point, the curve takes in one level at a time, from the most damaging.
    let Scores { direction, ranked } = scorer.scores;
    let threshold = |point: &usize| direction.orient(ranked.levels[ranked.levels.len() - point]);
    let mut curves = Curves {
        predictor: scorer.name.into(),
        range,
        histogram: histogram::bins(scorer.scores, range),
        roc: kept.iter().map(|point| full_roc[*point]).collect(),
        thresholds: kept.iter().skip(1).map(threshold).collect(),
        precision_recall: Vec::new(),
        average_precision: None,
    };

    if let Some(prevalence) = prevalence
        && !full_roc.is_empty()
    {
        curves.precision_recall = roc::precision_recall(&curves.roc, prevalence);
        curves.average_precision = Some(roc::average_precision(&full_roc, prevalence));
    }
    curves
}

/// DeLong's paired tests, with Holm's correction over them all.
fn test_every_pair(scorers: &[Scorer<'_>]) -> Vec<AucTest> {
    let mut pairs = Vec::new();
    for (position, first) in scorers.iter().enumerate() {
        for second in &scorers[position + 1..] {
            pairs.push((*first, *second));
        }
    }

    let mut tests: Vec<AucTest> = pairs
        .into_par_iter()
        .map(|(first, second)| unadjusted_test(first, second))
        .collect();

    let p_values: Vec<Option<f64>> = tests.iter().map(|test| test.p).collect();
    for (test, adjusted) in tests.iter_mut().zip(holm(&p_values)) {
        test.p_holm = adjusted;
    }
    tests
}

fn unadjusted_test(first: Scorer<'_>, second: Scorer<'_>) -> AucTest {
    let first_ranked = &first.scores.ranked;
    let second_ranked = &second.scores.ranked;
    let paired = PairedAuc::of(first_ranked, second_ranked);

    let difference = match paired {
        Some(paired) => Estimate::new(
            Some(paired.first - paired.second),
            paired.interval,
            Undefined::DifferenceWithoutVariance,
        ),
        None => Estimate::new(None, None, Undefined::NoSharedScores),
    };

    AucTest {
        first: first.name.into(),
        second: second.name.into(),
        n: paired.map_or_else(
            || first_ranked.scored_by_both(second_ranked),
            |paired| paired.n,
        ),
        difference,
        p: paired.and_then(|paired| paired.p),
        p_holm: None,
    }
}
