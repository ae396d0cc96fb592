//! Why an update does not pass where its main figures would not show it, in words that the report,
//! the clinicians' summary and the terminal share.

use std::cmp::Reverse;

use serde_json::json;

use crate::model::metric::Metric;
use crate::model::results::{Comparison, Difference, Gap, LevelShift, PairedClassifier, Verdict};
use crate::model::settings::Margins;
use crate::report::criteria::verdict_word;
use crate::report::{fixed, format};

const LONGEST_NAME: usize = 40;
const MOST_NAMES: usize = 3;
const MOST_REMNANTS: usize = 2;

/// What the comparison leaves out, if anything, and what that does to its margins.
pub fn gaps(comparison: &Comparison) -> Option<String> {
    let mut classifiers = Vec::new();
    let mut datasets = Vec::new();
    let mut remnants = Vec::new();
    for gap in &comparison.gaps {
        match gap {
            Gap::Classifier { name } => classifiers.push(short(name)),
            Gap::Dataset { name } => datasets.push(short(name)),
            Gap::Remnant {
                dataset,
                label,
                compared,
                analysed,
            } => remnants.push(json!({
                "dataset": short(dataset),
                "class": label.map(format::label),
                "compared": compared,
                "analysed": analysed,
            })),
        }
    }

    let context = json!({
        "classifiers": classifiers,
        "datasets": datasets,
        "most": MOST_NAMES,
        "remnants": remnants[..remnants.len().min(MOST_REMNANTS)],
        "more": remnants.len().saturating_sub(MOST_REMNANTS),
        "judged": comparison.margin_verdicts().next().is_some(),
    });
    (!comparison.gaps.is_empty()).then(|| fixed::say("review_gaps", context))
}

/// That the policy in use changed, and no dataset can hold it to the margins.
pub fn unjudged(comparison: &Comparison) -> Option<String> {
    let context = json!({"policy": short(comparison.unjudged_policy()?)});
    Some(fixed::say("review_policy_unjudged", context))
}

/// Where the margins that are set do not bind a policy. Empty if they bind them all.
pub fn unbound(comparison: &Comparison) -> String {
    let mut tuned = Vec::new();
    let mut has_policy = false;
    for dataset in &comparison.paired {
        let measured = (dataset.classifiers.iter()).filter(|it| !it.differences.is_empty());
        for results in measured {
            has_policy |= results.policy.is_some() && results.difference(Metric::Auc).is_none();
            if results.is_tuned() && comparison.margins != Margins::default() {
                let context = json!({
                    "classifier": short(&results.classifier),
                    "dataset": short(&dataset.dataset),
                });
                tuned.push(fixed::say("review_classifier_on_dataset", context));
            }
        }
    }

    let context = json!({
        "tuned": tuned,
        "most": MOST_NAMES,
        "auc": has_policy && comparison.margins.auc.is_some(),
    });
    fixed::say("review_margins_unbound", context)
}

/// A sentence for each direction in which a level of evidence fails its margin, among the
/// classifiers that are `wanted`. The strongest levels come first.
pub fn failed_levels(comparison: &Comparison, wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let mut failures = Vec::new();
    for dataset in &comparison.paired {
        for results in &dataset.classifiers {
            if !wanted(&results.classifier) {
                continue;
            }
            for (difference, level) in strongest_failures(results) {
                let context = json!({
                    "dataset": short(&dataset.dataset),
                    "classifier": short(&results.classifier),
                    "level": format::level(level.points),
                    "is_pp3": level.points > 0,
                    "old": level.misled.old,
                    "new": level.misled.new,
                    "total": difference.n,
                    "doubled": level.doubled,
                });
                failures.push((
                    level.points.abs(),
                    fixed::say("review_level_failed", context),
                ));
            }
        }
    }

    failures.sort_by_key(|(strength, _)| Reverse(*strength));
    failures.into_iter().map(|(_, sentence)| sentence).collect()
}

/// That of PP3, then that of BP4, where there is one.
fn strongest_failures(
    results: &PairedClassifier,
) -> impl Iterator<Item = (&Difference, LevelShift)> {
    [1, -1].into_iter().filter_map(move |sign| {
        let differences = results.differences.iter();
        differences
            .filter(|difference| difference.verdict == Some(Verdict::NotMet))
            .filter_map(|difference| Some((difference, difference.level?)))
            .filter(|(_, level)| level.points.signum() == sign)
            .max_by_key(|(_, level)| level.points.abs())
    })
}

/// What a difference is of, within a sentence: such as "specificity at PP3 strong".
pub fn measure(difference: &Difference) -> String {
    let metric = format::metric(difference.metric);
    match difference.level {
        Some(level) => {
            let context = json!({"metric": metric, "level": format::level(level.points)});
            fixed::say("review_metric_at_level", context)
        }
        None => metric.into(),
    }
}

/// The verdict on a difference in a word or two, if a margin binds it.
pub fn verdict_in_words(difference: &Difference) -> Option<&'static str> {
    match difference.verdict {
        Some(verdict) => Some(verdict_word(verdict)),
        None => difference
            .is_undecided()
            .then(|| fixed::term("review_not_failed")),
    }
}

/// A name, cut to a length that leaves a page room for the rest.
pub(super) fn short(name: &str) -> String {
    format::brief(name, LONGEST_NAME)
}
