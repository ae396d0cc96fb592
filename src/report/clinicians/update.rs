//! What has changed since the last review.

use std::iter;

use serde_json::{Value, json};

use super::focus::{Focus, shortened};
use super::frequencies::in_hundred;
use super::space::PageSpace;
use crate::model::Class;
use crate::model::metric::Metric;
use crate::model::results::{
    ClassReview, Comparison, Difference, PairedClassifier, PairedDataset, ReviewBasis, Verdict,
};
use crate::report::reevaluation::{class_words, reasons};
use crate::report::writer::Writer;
use crate::report::{Wording, fixed, format};
use crate::study::compare::Reevaluation;

const MOST_LEVELS: usize = 2;
const MOST_VERSIONS: usize = 3;

/// Adds the heading, and what a re-evaluation found of the classifier.
pub(super) fn write(
    writer: &mut Writer<'_>,
    focus: &Focus<'_>,
    reevaluation: &Reevaluation,
    space: PageSpace,
) {
    writer.heading("summary_update_heading");
    let mut items = findings(writer, focus, reevaluation);
    let comparison = &reevaluation.comparison;
    items.extend(reasons::unjudged(comparison));
    items.extend(
        comparison
            .classes
            .iter()
            .map(|it| to_review(it, comparison)),
    );
    writer.list(items);

    if let Some(decision) = space.statement(&focus.study.report.change_decision) {
        writer.text("summary_update_decision", json!({"text": decision}));
    }
}

/// Whether the update was not shown to keep the classifier within the laboratory's margins.
pub(super) fn has_failed(focus: &Focus<'_>, comparison: &Comparison) -> bool {
    let results = on_every_dataset(focus, comparison);
    let mut verdicts = results.filter_map(PairedClassifier::worst_verdict);
    verdicts.any(|it| !it.passes()) || comparison.unjudged_policy() == Some(focus.classifier)
}

/// Adds a sentence if there is nothing to compare, and gives the items of the list.
fn findings(
    writer: &mut Writer<'_>,
    focus: &Focus<'_>,
    reevaluation: &Reevaluation,
) -> Vec<String> {
    let wording = writer.wording;
    let comparison = &reevaluation.comparison;

    let gaps = reasons::gaps(comparison);
    let Some(results) = on_chosen_dataset(focus, comparison) else {
        let context = json!({"classifier": focus.short_name});
        writer.text("summary_not_compared", context);
        let margins = on_margins(wording, focus, comparison);
        return gaps.into_iter().chain(margins).collect();
    };

    let mut items = Vec::from_iter(gaps);
    items.push(what_changed(wording, focus, comparison, results));
    // Rates on a remnant would be read as the dataset's.
    if (results.scores_changed || results.rule_changed) && !comparison.is_remnant(focus.dataset) {
        let rates = Class::ALL.map(|class| right_calls(wording, focus, results, class));
        items.extend(rates.into_iter().flatten());
    }
    items.extend(on_margins(wording, focus, comparison));
    items.extend(moved_variants(wording, focus, reevaluation));
    items
}

/// The variants that enter or leave likely pathogenic.
fn to_review(review: &ClassReview, comparison: &Comparison) -> String {
    let context = json!({
        "classifier": review.classifier().map(shortened),
        "is_policy": matches!(review.basis, ReviewBasis::Policy { .. }),
        "counts": review.counts,
        "to_review": review.counts.to_review(),
        "partial": review.is_partial(),
        "settings": class_words::new_settings(comparison),
        "remarks": class_words::remarks(review),
    });
    fixed::say("summary_update_review", context)
}

fn on_dataset<'a>(focus: &Focus<'_>, paired: &'a PairedDataset) -> Option<&'a PairedClassifier> {
    let mut classifiers = paired.classifiers.iter();
    classifiers.find(|results| results.classifier == focus.classifier)
}

fn on_chosen_dataset<'a>(
    focus: &Focus<'_>,
    comparison: &'a Comparison,
) -> Option<&'a PairedClassifier> {
    let mut datasets = comparison.paired.iter();
    let chosen = datasets.find(|paired| paired.dataset == focus.dataset)?;
    on_dataset(focus, chosen)
}

fn on_every_dataset<'a>(
    focus: &Focus<'_>,
    comparison: &'a Comparison,
) -> impl Iterator<Item = &'a PairedClassifier> {
    let datasets = comparison.paired.iter();
    datasets.filter_map(|paired| on_dataset(focus, paired))
}

/// `results` are those on the chosen dataset.
fn what_changed(
    wording: &Wording<'_>,
    focus: &Focus<'_>,
    comparison: &Comparison,
    results: &PairedClassifier,
) -> String {
    let replaced = comparison.replaced_by(focus.classifier);
    let mut changes = comparison.setting_changes.iter();
    let version = changes
        .find(|change| change.is_of_version() && change.name == focus.classifier)
        .filter(|_| replaced.is_none());

    let mut context = json!({
        "classifier": focus.short_name,
        "old": version.and_then(|version| version.old.as_deref()).map(shortened),
        "new": version.and_then(|version| version.new.as_deref()).map(shortened),
        "scores": on_every_dataset(focus, comparison).any(|results| results.scores_changed),
        "rule": results.rule_changed,
    });
    if focus.policy().is_some() {
        context["replaced"] = json!(replaced.map(shortened));
        context["programs"] = new_versions(focus, comparison);
        context["variants"] = json!(on_every_dataset(focus, comparison).any(|it| it.has_changed()));
        return wording.say("summary_update_policy", context);
    }
    // The laboratory's wording says that all is the same unless the scores or the rule changed.
    if replaced.is_none() && !results.bands_changed && comparison.gaps.is_empty() {
        return wording.say("summary_update_what", context);
    }

    context["replaced"] = json!(replaced.map(shortened));
    context["bands"] = json!(results.bands_changed);
    wording.say("summary_update_changes", context)
}

/// The first few of the classifier's predictors whose stated version has changed.
fn new_versions(focus: &Focus<'_>, comparison: &Comparison) -> Value {
    let inputs = focus.inputs();
    let changes = comparison.setting_changes.iter().filter(|change| {
        change.is_of_version() && inputs.iter().any(|input| input.name == change.name)
    });

    let versions = changes.filter_map(|change| {
        Some(json!({
            "name": shortened(&change.name),
            "old": shortened(change.old.as_deref()?),
            "new": shortened(change.new.as_deref()?),
        }))
    });
    versions.take(MOST_VERSIONS).collect()
}

/// By the strict rates, as the hundred variants include those with no call.
fn right_calls(
    wording: &Wording<'_>,
    focus: &Focus<'_>,
    results: &PairedClassifier,
    class: Class,
) -> Option<String> {
    let metric = match class {
        Class::Pathogenic => Metric::StrictSensitivity,
        Class::Benign => Metric::StrictSpecificity,
    };
    let difference = results.difference(metric).filter(|_| !results.is_tuned())?;
    let old = difference.old?;
    let new = difference.new?;

    let context = json!({
        "class": format::label(class.label()),
        "old": in_hundred(old),
        "new": in_hundred(new),
        "change": (new != old).then(|| in_hundred((new - old).abs())),
        "clear": difference.difference.excludes_zero(),
        "better": new > old,
    });
    // The variants of both reviews may not give the rate that the summary gives for all of them.
    let overall = focus.performance.get(metric).value.map(in_hundred);
    let block = if overall == Some(in_hundred(new)) {
        "summary_update_rate"
    } else {
        "summary_update_shift"
    };
    Some(wording.say(block, context))
}

/// The worst verdict on any dataset, then the levels of evidence that failed. Nothing if no margin
/// is set, or nothing changed.
fn on_margins(wording: &Wording<'_>, focus: &Focus<'_>, comparison: &Comparison) -> Vec<String> {
    let results = || on_every_dataset(focus, comparison);
    let differences = || results().flat_map(|results| &results.differences);
    let is_undecided = differences().any(Difference::is_undecided);
    let worst = results().filter_map(PairedClassifier::worst_verdict).max();
    let Some(worst) = worst.filter(|worst| *worst != Verdict::Unchanged || is_undecided) else {
        return Vec::new();
    };

    let context = json!({
        "verdict": worst,
        "undecided": is_undecided,
        "past_margin": differences().any(Difference::is_past_margin),
    });
    let levels = reasons::failed_levels(comparison, |name| name == focus.classifier);
    iter::once(wording.say("summary_update_margins", context))
        .chain(levels.into_iter().take(MOST_LEVELS))
        .collect()
}

/// `None` if no variant moved, and too much was left out for that to reassure.
fn moved_variants(
    wording: &Wording<'_>,
    focus: &Focus<'_>,
    reevaluation: &Reevaluation,
) -> Option<String> {
    let comparison = &reevaluation.comparison;
    let moved = reevaluation.variants_moved_for(focus.classifier);
    let context = json!({
        "partial": comparison.leaves_variants_out(),
        "moved": moved.all,
        "uncertain": moved.uncertain,
    });
    (moved.all > 0 || comparison.gaps.is_empty())
        .then(|| wording.say("summary_update_moved", context))
}
