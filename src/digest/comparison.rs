//! The headlines of a re-evaluation.

use std::cmp::Reverse;

use super::headlines::{criteria, mark_if_simulated, tally};
use super::{Digest, cells};
use crate::CompareOutcome;
use crate::model::metric::Metric;
use crate::model::results::{Comparison, Difference, Gap, PairedClassifier, ReviewBasis};
use crate::model::settings::Margins;
use crate::model::spelling::name_of;
use crate::report::format;
use crate::report::reevaluation::{class_words, reasons};

const MOST_LEVELS: usize = 4;
const MISSING_HINT: &str = "Pair what has a successor with --rename OLD=NEW, \
                            and name what was dropped on purpose with --retired NAME.";
const NEW_POLICY_HINT: &str = "To compare them, run the baseline's config again with the policy \
                               that was then in use, or pair the predictor whose bands were \
                               then applied with --rename PREDICTOR=POLICY.";

/// What was paired, what changed, and the margins and criteria.
pub fn comparison(outcome: &CompareOutcome) -> Digest {
    let mut digest = Digest::default();
    let comparison = &outcome.comparison;
    mark_if_simulated(&mut digest, &outcome.settings.plan);
    pairing(&mut digest, comparison);
    digest.gap();
    classes(&mut digest, comparison);
    why_not(&mut digest, comparison);
    differences(&mut digest, comparison);

    digest.gap();
    digest.line(format!("Changes of call or points: {}", changes(outcome)));
    let met = comparison
        .margin_verdicts()
        .filter(|verdict| verdict.passes())
        .count();
    match comparison.margin_verdicts().count() {
        0 if comparison.margins != Margins::default() => digest.line("Margins: none checked"),
        total => tally(&mut digest, "Margins", met, total),
    }
    unbound_margins(&mut digest, comparison);
    undecided_levels(&mut digest, comparison);
    criteria(
        &mut digest,
        comparison
            .criteria
            .iter()
            .map(|criterion| &criterion.new)
            .collect(),
    );
    digest.warn(&outcome.warnings);
    digest
}

fn pairing(digest: &mut Digest, comparison: &Comparison) {
    for dataset in &comparison.paired {
        let [paired, added, removed, relabelled] = [
            dataset.paired.total(),
            dataset.added,
            dataset.removed,
            dataset.relabelled,
        ]
        .map(format::count);
        let set_aside = match dataset.set_aside_once() {
            0 => String::new(),
            count => format!(", {} set aside in one run only", format::count(count)),
        };
        digest.line(format!(
            "{}: {paired} variants paired, {added} added, {removed} \
             removed, {relabelled} relabelled{set_aside}",
            dataset.dataset
        ));
    }

    for change in &comparison.setting_changes {
        let subject = format!("{} {}", name_of(change.subject), change.name);
        digest.line(match &change.old {
            Some(old) if change.is_replacement() => format!("{} replaces {old}", change.name),
            _ if change.is_retirement() => format!("Retired: {subject}"),
            Some(_) if change.is_one_sided() => format!("Only in the baseline: {subject}"),
            None if change.is_one_sided() => format!("Only in the new run: {subject}"),
            _ => continue,
        });
    }
}

/// The variants to review, or why they are not known.
fn classes(digest: &mut Digest, comparison: &Comparison) {
    let Some(review) = &comparison.classes else {
        return;
    };

    digest.line(class_words::in_full(review));
    if review.counts.changed > 0 {
        digest.line("The report and tables/reclassification.csv list them.");
    }
    if matches!(review.basis, ReviewBasis::NewPolicy { .. }) {
        digest.line(NEW_POLICY_HINT);
    }
    digest.gap();
}

fn unbound_margins(digest: &mut Digest, comparison: &Comparison) {
    let unbound = Some(reasons::unbound(comparison)).filter(|text| !text.is_empty());
    for line in unbound.into_iter().chain(reasons::unjudged(comparison)) {
        digest.line(line);
    }
}

/// What was left out, and the levels of evidence that failed.
fn why_not(digest: &mut Digest, comparison: &Comparison) {
    let mut lines = Vec::new();
    if let Some(gaps) = reasons::gaps(comparison) {
        lines.push(format!("The comparison is incomplete. {gaps}"));
    }
    if comparison
        .gaps
        .iter()
        .map(Gap::remnant_of)
        .any(|remnant| remnant.is_none())
    {
        lines.push(MISSING_HINT.into());
    }
    let levels = reasons::failed_levels(comparison, |_| true);
    lines.extend(levels.into_iter().take(MOST_LEVELS));

    if !lines.is_empty() {
        digest.line(lines.join("\n"));
        digest.gap();
    }
}

fn changes(outcome: &CompareOutcome) -> String {
    let mut count = format::count(outcome.changes);
    if outcome.variants_changed < outcome.changes {
        let noun = if outcome.variants_changed == 1 {
            "variant"
        } else {
            "variants"
        };
        count = format!(
            "{count}, in {} {noun}",
            format::count(outcome.variants_changed)
        );
    }

    match outcome.changes {
        _ if outcome.comparison.gaps.is_empty() => count,
        0 => "not known".into(),
        _ => format!("at least {count}"),
    }
}

fn undecided_levels(digest: &mut Digest, comparison: &Comparison) {
    let differences = comparison.differences();
    let count = differences.filter(|(.., each)| each.is_undecided()).count();
    if count > 0 {
        digest.line(format!(
            "Levels of evidence neither met nor failed: {count}"
        ));
    }
}

/// Every margin that fails, and then the main metrics of each classifier that changed.
fn differences(digest: &mut Digest, comparison: &Comparison) {
    let mut shown: Vec<_> = comparison
        .differences()
        .filter(|(_, classifier, difference)| {
            fails(difference) || is_headline(classifier, difference)
        })
        .collect();
    if shown.is_empty() {
        let mut classifiers = comparison.paired.iter().flat_map(|each| &each.classifiers);
        return digest.line(if classifiers.any(PairedClassifier::has_changed) {
            "Scores or rules changed where performance is not compared."
        } else if comparison.gaps.is_empty() {
            "No change in scores or rules on the paired variants."
        } else {
            "Too little was compared to say whether scores or rules changed."
        });
    }
    shown.sort_by_key(|(_, classifier, difference)| {
        let failure = difference.verdict.filter(|_| fails(difference));
        Reverse((failure, classifier.is_policy_in_use()))
    });

    let rows = shown.iter().map(|(dataset, classifier, difference)| {
        let unjudged = if classifier.is_tuned() {
            "tuned here"
        } else {
            "no margin"
        };
        cells![
            dataset.dataset,
            classifier.classifier,
            reasons::measure(difference),
            format::inline(&difference.difference, format::change),
            reasons::verdict_in_words(difference).unwrap_or(unjudged)
        ]
    });
    digest.cut_table(
        cells!["Dataset", "Classifier", "Metric", "New − old", "Margin"],
        rows.collect(),
        3..4,
    );
}

fn fails(difference: &Difference) -> bool {
    difference.verdict.is_some_and(|verdict| !verdict.passes())
}

fn is_headline(classifier: &PairedClassifier, difference: &Difference) -> bool {
    classifier.has_changed()
        && difference.level.is_none()
        && matches!(
            difference.metric,
            Metric::Sensitivity | Metric::Specificity | Metric::Auc
        )
}
