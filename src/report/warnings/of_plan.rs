//! Warnings that follow from the config alone.

use serde_json::json;

use super::list::{Warnings, Weight};
use crate::model::dataset::Account;
use crate::model::settings::{DatasetPlan, Plan};
use crate::report::criteria;

/// Adds those on versions, circularity and criteria.
pub fn add(warnings: &mut Warnings, plan: &Plan, accounts: &[Account]) {
    uncalibrated_versions(warnings, plan);
    circularity(warnings, plan, accounts);
    copied_classifications(warnings, plan);
    criteria_by_estimate(warnings, plan);
}

/// The ways in which a predictor may have seen the answers, or be counted twice.
fn circularity(warnings: &mut Warnings, plan: &Plan, accounts: &[Account]) {
    let circular = answering(plan, accounts, Some(true));
    if !circular.is_empty() {
        warnings.add(
            Weight::Bias,
            "warn_circular_labels",
            json!({"datasets": circular}),
        );
    }
    let frequency = using_frequency(plan);
    if !frequency.is_empty() {
        warnings.add(
            Weight::Limit,
            "warn_double_counting",
            json!({"predictors": frequency}),
        );
    }

    let unscreened = datasets_where(plan, |dataset| {
        dataset.reading.iter().all(|choice| choice.key != "exclude")
    });
    if !unscreened.is_empty() {
        warnings.add(
            Weight::Limit,
            "warn_training_unknown",
            json!({"datasets": unscreened}),
        );
    }
    let unstated = answering(plan, accounts, None);
    if !unstated.is_empty() {
        warnings.add(
            Weight::Limit,
            "warn_labels_unknown",
            json!({"datasets": unstated}),
        );
    }
}

/// The datasets that give this answer on whether predictors helped to decide their labels. Codes
/// that show PP3 or BP4 say more, and have warnings of their own.
fn answering<'a>(plan: &'a Plan, accounts: &[Account], answer: Option<bool>) -> Vec<&'a String> {
    let is_shown = |account: &Account| account.codes.is_some_and(|codes| codes.shows_predictors());
    let datasets = plan.datasets.iter().zip(accounts);
    datasets
        .filter(|(planned, account)| !planned.watch_list && !is_shown(account))
        .filter(|(planned, _)| planned.labels_used_predictors == answer)
        .map(|(planned, _)| &planned.name)
        .collect()
}

fn copied_classifications(warnings: &mut Warnings, plan: &Plan) {
    let copying = plan
        .predictors
        .iter()
        .filter(|predictor| predictor.features.copies_clinvar);
    let names: Vec<&String> = copying.map(|predictor| &predictor.name).collect();
    if !names.is_empty() {
        warnings.add(
            Weight::Bias,
            "warn_copies_clinvar",
            json!({"predictors": names}),
        );
    }
}

fn criteria_by_estimate(warnings: &mut Warnings, plan: &Plan) {
    let by_estimate = plan
        .criteria
        .iter()
        .filter(|criterion| criteria::ignores_chance(criterion))
        .count();
    if by_estimate > 0 {
        warnings.add(
            Weight::Bias,
            "warn_by_estimate",
            json!({"count": by_estimate}),
        );
    }
}

/// The predictors that take in allele frequency, which a classification also counts as evidence of
/// its own.
pub fn using_frequency(plan: &Plan) -> Vec<&String> {
    let using = plan
        .predictors
        .iter()
        .filter(|predictor| predictor.features.uses_frequency);
    using.map(|predictor| &predictor.name).collect()
}

fn datasets_where(plan: &Plan, applies: fn(&DatasetPlan) -> bool) -> Vec<&String> {
    plan.labelled_datasets()
        .filter(|dataset| applies(dataset))
        .map(|dataset| &dataset.name)
        .collect()
}

fn uncalibrated_versions(warnings: &mut Warnings, plan: &Plan) {
    for predictor in &plan.predictors {
        if let Some(version) = &predictor.version
            && let Some(evidence) = &predictor.evidence
            && let Some(calibrated) = &evidence.calibrated_version
            && !is_revision_of(version, calibrated)
        {
            let context =
                json!({"predictor": predictor.name, "version": version, "calibrated": calibrated});
            warnings.add(Weight::Doubt, "warn_version", context);
        }
    }
}

/// Whether a declared version, or some number in it, is the calibrated one or a revision of it:
/// "v1.6.1" is one of "1.6".
fn is_revision_of(version: &str, calibrated: &str) -> bool {
    let continues = |number: &str| {
        let rest = number.trim_matches('.').strip_prefix(calibrated);
        rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    };

    let mut numbers = version.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
    version.eq_ignore_ascii_case(calibrated) || numbers.any(continues)
}
