//! Where there is no policy: each other score against the summary's classifier, at its sensitivity.

use rayon::prelude::*;

use crate::model::results::{
    Answer, CLEAR_P, Estimate, FEWEST_TO_RESAMPLE, RivalResult, Undefined,
};
use crate::model::settings::Plan;
use crate::model::{Call, Class};
use crate::stats::holm;
use crate::stats::matched_rule::{ExtraAlarms, SweptSubject, ThresholdSweep};
use crate::stats::ranked::UNSCORED;
use crate::stats::{Truth, resample};
use crate::study::cohort::{Classifier, Cohort, Scorer};

/// One for each other predictor with scores. None if the plan has a policy.
pub fn run(cohort: &Cohort, plan: &Plan) -> Vec<RivalResult> {
    let named = plan.summary.classifier.as_deref();
    match named.and_then(|name| cohort.classifier(name)) {
        Some(in_use) if plan.policies.is_empty() => against(in_use, cohort, plan.seed),
        _ => Vec::new(),
    }
}

/// Sets each of a cohort's other scores against one classifier.
pub fn against(in_use: &Classifier, cohort: &Cohort, seed: u64) -> Vec<RivalResult> {
    let rivals = cohort.scorers().into_par_iter();
    let (mut results, p_values): (Vec<RivalResult>, Vec<Option<f64>>) = rivals
        .filter(|rival| rival.name != in_use.name)
        .map(|rival| contest(in_use, rival, cohort, seed))
        .unzip();

    for (result, adjusted) in results.iter_mut().zip(holm(&p_values)) {
        let Some((limits, p)) = result.difference.interval().zip(adjusted) else {
            continue;
        };
        result.answer = match p < CLEAR_P {
            true if limits.upper < 0.0 => Answer::Better,
            true if limits.lower > 0.0 => Answer::Worse,
            _ => Answer::NoClearDifference,
        };
    }
    results
}

/// The figures, with no answer yet, and the p-value of their difference.
fn contest(
    in_use: &Classifier,
    rival: Scorer<'_>,
    cohort: &Cohort,
    seed: u64,
) -> (RivalResult, Option<f64>) {
    // On all variants, a rival that is silent on the benign ones would seem to spare them.
    let ranked = &rival.scores.ranked;
    let is_shared = |variant: usize| {
        let mut rankings = in_use.scores.iter().map(|own| &own.ranked).chain([ranked]);
        rankings.all(|ranking| ranking.ranks[variant] != UNSCORED)
    };
    let is_flagged = |variant: usize| in_use.calls[variant] == Call::Pathogenic;
    let compared = cohort.count(cohort.whole(), is_shared);
    let flagged = cohort.count(cohort.whole(), |it| is_shared(it) && is_flagged(it));

    let shared = (0..cohort.sizes.total()).filter(|variant| is_shared(*variant));
    let subjects = shared.map(|variant| SweptSubject {
        step: ranked.levels.len() - 1 - ranked.ranks[variant] as usize,
        truth: match cohort.class(variant) {
            Class::Pathogenic => Truth::Positive,
            Class::Benign => Truth::Negative,
        },
        is_flagged: is_flagged(variant),
    });
    let sweep = ThresholdSweep::new(ranked.levels.len(), subjects);

    let observed = sweep.observed();
    let extra = (compared.fewest() >= FEWEST_TO_RESAMPLE)
        .then(|| ExtraAlarms::of(&sweep, &mut resample::stream(seed, 0)));
    let as_share = |alarms: f64| alarms / compared.benign as f64;

    let result = RivalResult {
        dataset: cohort.name.clone(),
        in_use: in_use.name.clone(),
        rival: rival.name.into(),
        compared,
        caught: flagged.pathogenic,
        false_alarms: flagged.benign,
        rival_false_alarms: observed.fewest,
        difference: Estimate::new(
            (compared.fewest() > 0).then(|| as_share(observed.fewest - observed.rule)),
            extra.map(|extra| extra.interval.rescaled(as_share)),
            Undefined::TooFewInClass,
        ),
        answer: Answer::TooFew,
    };
    (result, extra.map(|extra| extra.p))
}
