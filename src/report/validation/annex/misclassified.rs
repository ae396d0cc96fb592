//! The variants that a classifier calls wrongly.

use std::cmp::Reverse;

use serde_json::json;

use super::applied_policy::AppliedPolicy;
use super::variant_rows::{self, VARIANTS_FILE};
use crate::model::dataset::Dataset;
use crate::model::results::Benchmark;
use crate::model::rule::Direction;
use crate::model::settings::Plan;
use crate::model::{Call, Class};
use crate::report::document::{Cell, Table, row};
use crate::report::validation::benchmark;
use crate::report::validation::study::Validation;
use crate::report::writer::{Listing, Writer};
use crate::report::{format, shown};
use crate::study::classifier;

const MOST_CLASSIFIERS: usize = 3;
const MOST_IN_CLASS: usize = 8;

/// A table for each of a few classifiers, on each foremost dataset.
pub(super) fn tables(writer: &mut Writer<'_>, study: Validation<'_>) {
    let foremost = study.foremost_datasets();
    for benchmark in &study.results.benchmark {
        if !foremost.contains(&benchmark.dataset.as_str()) {
            continue;
        }

        for classifier in classifiers_to_list(study, benchmark) {
            if let Some(calls) = VariantCalls::new(study, &benchmark.dataset, classifier) {
                table(writer, study, classifier, &calls);
            }
        }
    }
}

/// The first few classifiers in question or, if none is, the best.
fn classifiers_to_list<'a>(study: Validation<'a>, benchmark: &'a Benchmark) -> Vec<&'a str> {
    let mut classifiers = study.classifiers_in_question();
    if classifiers.is_empty()
        && let Some(best) = benchmark::best(benchmark)
    {
        classifiers.push(&best.classifier);
    }
    classifiers.truncate(MOST_CLASSIFIERS);
    classifiers
}

fn table(
    writer: &mut Writer<'_>,
    study: Validation<'_>,
    classifier: &str,
    calls: &VariantCalls<'_>,
) {
    let mut listed = Vec::new();
    let mut total = 0;
    for class in Class::ALL {
        let variants = calls.misclassified(class);
        total += variants.len();
        listed.extend(variants.into_iter().take(MOST_IN_CLASS));
    }

    let context = json!({
        "dataset": calls.dataset.name(),
        "classifier": classifier,
        "scored": calls.scores.is_some(),
    });
    if total == 0 {
        writer.text("none_misclassified", context);
        return;
    }

    writer.table(
        Listing::new("misclassified_caption", calls.table(study, &listed))
            .context(context)
            .whole_in(VARIANTS_FILE)
            .out_of(total),
    );
}

/// A predictor's score for each variant.
#[derive(Clone, Copy)]
struct DirectedScores<'a> {
    values: &'a [f64],
    damaging: Direction,
}

impl<'a> DirectedScores<'a> {
    /// Those of the classifier at a position in the plan, if it has any.
    fn at(plan: &Plan, dataset: &'a Dataset, position: usize) -> Option<Self> {
        Some(Self {
            damaging: plan.predictors.get(position)?.rule.direction()?,
            values: dataset.values[position].scores()?,
        })
    }

    /// A variant's score, turned so that higher speaks more for a class.
    fn support_for(self, class: Class, variant: usize) -> f64 {
        let direction = match class {
            Class::Pathogenic => self.damaging,
            Class::Benign => self.damaging.opposite(),
        };
        direction.orient(self.values[variant])
    }
}

/// What one classifier says of every variant of one dataset.
struct VariantCalls<'a> {
    dataset: &'a Dataset,
    calls: Vec<Call>,
    /// `None` unless it is a predictor with scores.
    scores: Option<DirectedScores<'a>>,
    /// `None` unless it is a policy.
    policy: Option<AppliedPolicy<'a>>,
}

impl<'a> VariantCalls<'a> {
    fn new(study: Validation<'a>, dataset_name: &str, classifier_name: &str) -> Option<Self> {
        let Validation { plan, datasets, .. } = study;
        let dataset = datasets
            .iter()
            .find(|dataset| dataset.name() == dataset_name)?;
        let position = plan.position(classifier_name)?;

        Some(Self {
            dataset,
            calls: classifier::calls_of(plan, dataset, position),
            scores: DirectedScores::at(plan, dataset, position),
            policy: plan
                .policy_at(position)
                .map(|policy| AppliedPolicy::new(plan, policy, dataset)),
        })
    }

    /// The variants of a class that get the other's call, with the most extreme scores first.
    fn misclassified(&self, class: Class) -> Vec<usize> {
        let wrong_call = class.other().right_call();
        let mut variants: Vec<usize> = self
            .dataset
            .analysed(class.label())
            .filter(|variant| self.calls[*variant] == wrong_call)
            .collect();

        if let Some(scores) = self.scores {
            let support = |variant: &usize| scores.support_for(class, *variant);
            variants.sort_by(|left, right| support(left).total_cmp(&support(right)));
        }
        if let Some(policy) = &self.policy {
            variants.sort_by_key(|variant| Reverse(policy.strength(*variant)));
        }
        variants
    }

    fn table(&self, study: Validation<'_>, variants: &[usize]) -> Table {
        let mut table = Table::titled("variants_misclassified_columns");
        if self.scores.is_some() {
            table = table.with_columns("variants_score_column");
        }
        if self.policy.is_some() {
            table = table.with_columns("policy_variant_columns");
        }
        let table = table.with_rows(variants.iter().map(|variant| self.row(*variant)));

        let show = &Dataset::shown_names([self.dataset]);
        let cells = variants
            .iter()
            .map(|variant| study.shown_cells(self.dataset, show, *variant));
        shown::add_to(table, show, cells)
    }

    fn row(&self, variant: usize) -> Vec<Cell> {
        let dataset = self.dataset;
        let mut row = row![
            variant_rows::id(dataset, variant),
            variant_rows::gene(dataset, variant),
            format::label(dataset.labels[variant]),
            format::call(self.calls[variant]),
        ];
        if let Some(scores) = self.scores {
            row.push(format::score(scores.values[variant]).into());
        }
        if let Some(policy) = &self.policy {
            row.extend(policy.cells(variant));
        }
        row
    }
}
