//! What was the coverage before a filter dropped the variants that a joined file lacks?

use crate::model::dataset::{Dataset, Reason, StepNumber};
use crate::model::results::EarlierCoverage;
use crate::model::settings::Plan;
use crate::model::{Call, Label};
use crate::study::classifier;

/// The version of this method, which a record keeps beside its numbers.
pub const METHOD: u32 = 1;

/// For each such filter of a dataset, and each classifier.
pub fn run(plan: &Plan, dataset: &Dataset) -> Vec<EarlierCoverage> {
    let mut coverages = Vec::new();
    for (step, number) in dataset.account.flow.iter().zip(0..) {
        if let Reason::Filter {
            no_value_in: Some(column),
            unmatched: Some(_),
            ..
        } = &step.reason
        {
            coverages.extend(before(plan, dataset, column, number));
        }
    }
    coverages
}

/// `no_value` is the step of the rows with no value, which follows the filter's own.
fn before(
    plan: &Plan,
    dataset: &Dataset,
    column: &str,
    no_value: StepNumber,
) -> Vec<EarlierCoverage> {
    let reached_filter = |variant: &usize| {
        dataset.labels[*variant] != Label::Unlabelled
            && dataset.exclusions[*variant].is_none_or(|step| step >= no_value.saturating_sub(1))
    };
    let variants: Vec<usize> = (0..dataset.size()).filter(reached_filter).collect();

    let classifiers = plan.classifiers().into_iter();
    let coverage = |(classifier, calls): (&str, Vec<Call>)| EarlierCoverage {
        dataset: dataset.name().into(),
        column: column.into(),
        classifier: classifier.into(),
        variants: variants.len(),
        called: variants
            .iter()
            .filter(|variant| calls[**variant] != Call::NoCall)
            .count(),
    };
    classifiers
        .zip(classifier::calls(plan, dataset))
        .map(coverage)
        .collect()
}
