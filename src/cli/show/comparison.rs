//! The headlines of a re-evaluation, in the terminal.

use std::cmp::Reverse;

use super::headlines::{criteria, cut_table, mark_if_simulated, tally};
use crate::CompareOutcome;
use crate::cli::console::{self, cells};
use crate::model::metric::Metric;
use crate::model::results::{Comparison, Difference, Gap, PairedClassifier};
use crate::model::spelling::name_of;
use crate::report::format;
use crate::report::reevaluation::reasons;

const MOST_LEVELS: usize = 4;
const MISSING_HINT: &str = "Pair what has a successor with --rename OLD=NEW, \
                            and name what was dropped on purpose with --retired NAME.";

/// What was paired, what changed, and the margins and criteria.
pub fn comparison(outcome: &CompareOutcome) {
    let comparison = &outcome.comparison;
    mark_if_simulated(&outcome.settings.plan);
    pairing(comparison);
    console::print("");
    why_not(comparison);
    differences(comparison);

    console::print(format!("\nChanges of call or points: {}", changes(outcome)));
    let met = comparison
        .margin_verdicts()
        .filter(|verdict| verdict.passes())
        .count();
    tally("Margins", met, comparison.margin_verdicts().count());
    undecided_levels(comparison);
    criteria(
        comparison
            .criteria
            .iter()
            .map(|criterion| &criterion.new)
            .collect(),
    );
    console::warn(&outcome.warnings);
}

fn pairing(comparison: &Comparison) {
    for dataset in &comparison.paired {
        let [paired, added, removed, relabelled] = [
            dataset.paired.total(),
            dataset.added,
            dataset.removed,
            dataset.relabelled,
        ]
        .map(format::count);
        console::print(format!(
            "{}: {paired} variants paired, {added} added, {removed} \
             removed, {relabelled} relabelled",
            dataset.dataset
        ));
    }

    for change in &comparison.setting_changes {
        let subject = format!("{} {}", name_of(change.subject), change.name);
        console::print(match &change.old {
            Some(old) if change.is_replacement() => format!("{} replaces {old}", change.name),
            _ if change.is_retirement() => format!("Retired: {subject}"),
            Some(_) if change.is_one_sided() => format!("Only in the baseline: {subject}"),
            None if change.is_one_sided() => format!("Only in the new run: {subject}"),
            _ => continue,
        });
    }
}

/// What was left out, and the levels of evidence that failed.
fn why_not(comparison: &Comparison) {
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
        console::print(lines.join("\n") + "\n");
    }
}

fn changes(outcome: &CompareOutcome) -> String {
    match outcome.changes {
        changes if outcome.comparison.gaps.is_empty() => format::count(changes),
        0 => "not known".into(),
        changes => format!("at least {}", format::count(changes)),
    }
}

fn undecided_levels(comparison: &Comparison) {
    let differences = comparison.differences();
    let count = differences.filter(|(.., each)| each.is_undecided()).count();
    if count > 0 {
        console::print(format!(
            "Levels of evidence neither met nor failed: {count}"
        ));
    }
}

/// Every margin that fails, and then the main metrics of each classifier that changed.
fn differences(comparison: &Comparison) {
    let mut shown: Vec<_> = comparison
        .differences()
        .filter(|(_, classifier, difference)| {
            fails(difference) || is_headline(classifier, difference)
        })
        .collect();
    if shown.is_empty() {
        let mut classifiers = comparison.paired.iter().flat_map(|each| &each.classifiers);
        return console::print(if classifiers.any(PairedClassifier::has_changed) {
            "Scores or rules changed where performance is not compared."
        } else if comparison.gaps.is_empty() {
            "No change in scores or rules on the paired variants."
        } else {
            "Too little was compared to say whether scores or rules changed."
        });
    }
    shown.sort_by_key(|(.., difference)| Reverse(difference.verdict.filter(|_| fails(difference))));

    let rows = shown.iter().map(|(dataset, classifier, difference)| {
        cells![
            dataset.dataset,
            classifier.classifier,
            reasons::measure(difference),
            format::inline(&difference.difference, format::change),
            reasons::verdict_in_words(difference).unwrap_or("no margin")
        ]
    });
    cut_table(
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
