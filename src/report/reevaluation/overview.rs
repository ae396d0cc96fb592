//! What differs between the two runs, in sentences.

use serde_json::{Value, json};

use super::class_words;
use super::review::Review;
use crate::model::OldNew;
use crate::model::results::{PairedClassifier, PairedDataset, SettingChange, Subject};
use crate::report::{Wording, fixed, format};

/// What differs, in a few sentences.
pub(super) fn in_brief(wording: &Wording<'_>, review: Review<'_>) -> String {
    let changes = review.comparison().setting_changes.iter();
    let replacements = changes.filter(|change| change.is_replacement());
    let replacements = replacements.map(|change| {
        let context = json!({"old": change.old, "new": change.new});
        fixed::say("review_replaces", context)
    });
    let context = json!({
        "replacements": replacements.collect::<Vec<_>>(),
        "bands": predictors_where(review, |results| results.bands_changed),
        "reassigned": policies_where(review, |results| results.reassigned() > 0),
    });
    let mut sentences = vec![class_words::joined([
        fixed::say("review_what_else_differs", context),
        class_words::new_settings(review.comparison()),
        set_aside(&review.comparison().paired),
    ])];

    // With nothing to tell, the laboratory's wording says that nothing differs.
    let rest = other_differences(review);
    let nothing_differs = sentences[0].is_empty() && review.comparison().gaps.is_empty();
    if nothing_differs || !is_blank(&rest) {
        sentences.push(wording.say("what_differs", rest));
    } else if sentences[0].is_empty() {
        sentences.push(fixed::term("review_fewer_analysed").into());
    }
    sentences.join(" ").trim().into()
}

/// Counts the labels that one run sets aside and the other does not. Empty if there are none.
fn set_aside(datasets: &[PairedDataset]) -> String {
    let context = json!({
        "set_aside": datasets.iter().map(|it| it.set_aside).sum::<usize>(),
        "restored": datasets.iter().map(|it| it.restored).sum::<usize>(),
    });
    fixed::say("review_labels_set_aside", context)
}

/// The values of the block `what_differs`.
fn other_differences(review: Review<'_>) -> Value {
    let comparison = review.comparison();
    let changes = || comparison.setting_changes.iter();
    let is_replaced = |name: &str| comparison.replaced_by(name).is_some();
    let versions = changes().filter(|change| change.is_of_version() && !is_replaced(&change.name));

    // A folder whose results do not record new bands counts them among the settings.
    let banded = predictors_where(review, |results| results.bands_changed);
    let revised = policies_where(review, |results| results.rule_changed);
    let is_told = |change: &SettingChange| {
        change.is_of_version()
            || change.is_of_rule()
            || (change.is_of_policy_rules() && revised.contains(&change.name.as_str()))
            || change.is_replacement()
            || change.is_retirement()
            || change.of_classification().is_some()
            || (change.is_of_bands() && banded.contains(&change.name.as_str()))
    };
    let total =
        |count: fn(&PairedDataset) -> usize| -> usize { comparison.paired.iter().map(count).sum() };

    json!({
        "versions": versions.map(version_change).collect::<Vec<_>>(),
        "scores": predictors_where(review, |results| results.scores_changed),
        "rules": ([revised.as_slice(), &predictors_where(review, |it| it.rule_changed)].concat()),
        "added": total(|dataset| dataset.added),
        "removed": total(|dataset| dataset.removed),
        "relabelled": total(|dataset| dataset.relabelled),
        "settings": changes().filter(|change| !is_told(change)).count(),
        "software": review.software_change().is_some(),
    })
}

fn is_blank(context: &Value) -> bool {
    let mut values = context.as_object().into_iter().flat_map(|all| all.values());
    values.all(|value| [json!([]), json!(0), json!(false)].contains(value))
}

fn version_change(change: &SettingChange) -> String {
    let context = json!({
        "predictor": change.name,
        "old": format::stated(&change.old),
        "new": format::stated(&change.new),
    });
    fixed::say("review_version_change", context)
}

/// The predictors of which something holds on any dataset, in the new run's order.
fn predictors_where(review: Review<'_>, holds: fn(&PairedClassifier) -> bool) -> Vec<&str> {
    those_where(review.newest().plan.predictor_names(), review, holds)
}

fn policies_where(review: Review<'_>, holds: fn(&PairedClassifier) -> bool) -> Vec<&str> {
    let policies = review.newest().plan.policies.iter();
    let names = policies.map(|policy| policy.name.as_str());
    those_where(names.collect(), review, holds)
}

fn those_where<'a>(
    mut names: Vec<&'a str>,
    review: Review<'_>,
    holds: fn(&PairedClassifier) -> bool,
) -> Vec<&'a str> {
    let mut matching = review.compared();
    matching.retain(|compared| holds(compared.results));

    names.retain(|name| matching.iter().any(|compared| compared.classifier == *name));
    names
}

/// Names the datasets and classifiers that could not be compared, if there are any.
pub(super) fn one_sided(wording: &Wording<'_>, review: Review<'_>) -> Option<String> {
    let changes = review.comparison().setting_changes.iter();
    let retirements = changes.clone().filter(|change| change.is_retirement());
    let retired: Vec<String> = retirements.map(subject).collect();

    let mut only_in = OldNew::<Vec<String>>::default();
    for change in changes {
        if change.is_one_sided() && change.subject != Subject::Criterion {
            match change.old {
                Some(_) => only_in.old.push(subject(change)),
                None => only_in.new.push(subject(change)),
            }
        }
    }
    only_in.old.retain(|subject| !retired.contains(subject));

    let context = json!({"retired": retired, "gone": only_in.old, "new": only_in.new});
    Some(wording.say("one_sided", context)).filter(|sentences| !sentences.is_empty())
}

/// Such as "predictor REVEL".
pub(super) fn subject(change: &SettingChange) -> String {
    let context = json!({"subject": change.subject, "name": change.name});
    fixed::say("review_setting_subject", context)
}
