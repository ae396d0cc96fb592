//! The changes of class in a few sentences, which the report and the terminal share.

use serde_json::{Map, json};

use super::reasons::short;
use crate::model::results::{ClassReview, Comparison, ReviewBasis};
use crate::report::fixed::say;

/// Such as "3 variants to review."
pub fn title(review: &ClassReview) -> String {
    let context = json!({
        "is_compared": review.classifier().is_some(),
        "checked": review.counts.checked,
        "to_review": review.counts.to_review(),
        "partial": review.is_partial(),
    });
    say("class_update_title", context)
}

/// How many variants change class, or why that is not known. Empty if none could be checked.
pub fn counts(review: &ClassReview) -> String {
    let counts = review.counts;
    let context = json!({
        "basis": review.basis,
        "name": named(&review.basis).map(short),
        "checked": counts.checked,
        "entering": counts.entering,
        "leaving": counts.leaving,
        "others": counts.changed - counts.to_review(),
    });

    match review.classifier() {
        None => say("class_update_why_not", context),
        Some(_) if counts.checked == 0 => String::new(),
        Some(_) => joined([say("class_update_counts", context), remarks(review)]),
    }
}

/// How many changes lead back to the class that was reported, and how many the settings cause.
pub fn remarks(review: &ClassReview) -> String {
    let context = json!({"counts": review.counts, "to_review": review.counts.to_review()});
    say("class_update_remarks", context)
}

/// How the runs differ in turning points into classes. Empty if they do not.
pub fn new_settings(comparison: &Comparison) -> String {
    let changes = comparison.setting_changes.iter().filter_map(|change| {
        let values = json!({"old": change.old, "new": change.new});
        Some((change.of_classification()?.to_owned(), values))
    });
    say(
        "class_update_settings",
        json!({"changes": Map::from_iter(changes)}),
    )
}

/// What could not be checked, and so may hide more. Empty if nothing could.
pub fn unchecked(review: &ClassReview) -> String {
    if review.classifier().is_none() {
        return String::new();
    }

    let context = json!({
        "moved": review.counts.moved_unchecked,
        "unpaired": review.counts.unpaired,
        "datasets": Vec::from_iter(review.unchecked.iter().map(|name| short(name))),
    });
    say("class_update_partial", context)
}

/// All three, as one paragraph.
pub fn in_full(review: &ClassReview) -> String {
    joined([title(review), counts(review), unchecked(review)])
}

/// How many change class in all, for a section whose reader has seen the rest on page one.
pub(super) fn in_brief(review: &ClassReview) -> String {
    let counts = review.counts;
    let Some(name) = review.classifier().filter(|_| counts.checked > 0) else {
        return in_full(review);
    };

    let context = json!({
        "basis": review.basis,
        "name": short(name),
        "checked": counts.checked,
        "changed": counts.changed,
    });
    joined([say("class_update_total", context), unchecked(review)])
}

/// Some sentences, of which any may be empty.
pub(super) fn joined(sentences: impl IntoIterator<Item = String>) -> String {
    let said = sentences.into_iter().filter(|text| !text.is_empty());
    said.collect::<Vec<_>>().join(" ")
}

fn named(basis: &ReviewBasis) -> Option<&str> {
    match basis {
        ReviewBasis::NewPolicy { name } | ReviewBasis::DroppedPolicy { name } => Some(name),
        other => other.classifier(),
    }
}
