//! Which classifiers are shown where there is no room for all.

use super::study::Validation;
use crate::model::metric::Metric;
use crate::model::results::front_runner;

/// Past this many, curves hide one another, and the leading few are shown.
pub(super) const MOST_CURVES: usize = 8;

/// A classifier's claim to be shown.
struct Prominence<'a> {
    classifier: &'a str,
    is_in_question: bool,
    /// Whether the policy in use reads its values.
    is_relied_on: bool,
    /// Over the measured datasets.
    total_auc: f64,
}

impl<'a> Prominence<'a> {
    fn of(study: Validation<'_>, classifier: &'a str) -> Self {
        let datasets = study.measured_datasets();
        let aucs = datasets
            .iter()
            .filter_map(|dataset| study.estimate(dataset, classifier, Metric::Auc)?.value);

        Self {
            classifier,
            is_in_question: study.is_in_question(classifier),
            is_relied_on: study
                .plan
                .policy_in_use()
                .is_some_and(|policy| policy.predictors().contains(&classifier)),
            total_auc: aucs.sum(),
        }
    }
}

/// At most `most` of `candidates`, in their order: those in question, those that the policy in use
/// reads, and then those of highest mean AUC.
pub(super) fn leading<'a>(
    study: Validation<'_>,
    candidates: &[&'a str],
    most: usize,
) -> Vec<&'a str> {
    let mut ranked: Vec<Prominence<'_>> = candidates
        .iter()
        .map(|classifier| Prominence::of(study, classifier))
        .collect();
    ranked.sort_by(|left, right| {
        let by_question = right.is_in_question.cmp(&left.is_in_question);
        let by_reliance = right.is_relied_on.cmp(&left.is_relied_on);
        by_question
            .then(by_reliance)
            .then(right.total_auc.total_cmp(&left.total_auc))
    });
    ranked.truncate(most);

    let mut leading = candidates.to_vec();
    leading.retain(|name| ranked.iter().any(|kept| kept.classifier == *name));
    leading
}

/// The item of highest merit, and the first of equals. An undefined merit is the lowest.
pub(super) fn highest<'a, T>(
    items: impl Iterator<Item = &'a T>,
    merit: impl Fn(&T) -> Option<f64>,
) -> Option<&'a T> {
    front_runner(items, |item| Some(merit(item).unwrap_or(f64::MIN)))
}

/// A leader's figures in the laboratory's words, then the fixed verdict on its lead. The verdict
/// would have no subject if an override has emptied the description.
pub(super) fn with_verdict(description: String, verdict: Option<String>) -> String {
    match verdict {
        Some(verdict) if !description.is_empty() => format!("{description} {verdict}"),
        _ => description,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_of_equals_is_highest_and_the_undefined_is_lowest() {
        let merits = [
            ("undefined", None),
            ("first", Some(-0.5)),
            ("second", Some(-0.5)),
        ];

        let best = highest(merits.iter(), |(_, merit)| *merit);

        assert_eq!(best, Some(&("first", Some(-0.5))));
    }
}
