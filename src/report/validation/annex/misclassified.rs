//! The variants that a classifier calls wrongly.

use std::cmp::Reverse;

use serde_json::{Value, json};

use super::applied_policy::AppliedPolicy;
use super::variant_rows::{self, VARIANTS_FILE};
use crate::model::dataset::Dataset;
use crate::model::rule::Direction;
use crate::model::settings::Plan;
use crate::model::{Call, Class};
use crate::report::document::{Cell, Table, row};
use crate::report::fixed::say;
use crate::report::validation::benchmark;
use crate::report::validation::study::Validation;
use crate::report::writer::{Listing, Writer};
use crate::report::{format, shown};
use crate::study::classifier;

// In the PDF.
const MOST_CLASSIFIERS: usize = 3;
const MOST_IN_CLASS: usize = 8;

// In the HTML. Its file has no room for more, so they need not be worded.
const MOST_LISTS: usize = 300;
const MOST_WHOLE_ROWS: usize = 60_000;

/// The wrong calls of one classifier on one dataset.
struct WrongCalls<'a> {
    dataset: &'a str,
    classifier: &'a str,
    is_in_pdf: bool,
}

/// A table for each of a few classifiers, on each foremost dataset. The HTML has one for every
/// classifier in question, on every dataset.
pub(super) fn tables(writer: &mut Writer<'_>, study: Validation<'_>) {
    let (printed, others): (Vec<_>, Vec<_>) = lists(study).partition(|list| list.is_in_pdf);
    let mut rows_left = MOST_WHOLE_ROWS;
    let mut listings = Vec::new();
    for list in printed {
        match listing(study, &list, &mut rows_left) {
            Some(listing) => listings.push(listing),
            None => writer.text("none_misclassified", list.context()),
        }
    }

    let mut sequels = Vec::new();
    for list in others.iter().take(MOST_LISTS) {
        match listing(study, list, &mut rows_left) {
            // The others need a table to follow.
            Some(listing) if listings.is_empty() => listings.push(listing),
            Some(listing) => sequels.extend(listing.finish(writer.wording)),
            None => {
                let sentence = writer.wording.say("none_misclassified", list.context());
                sequels.push(caption_alone(sentence));
            }
        }
    }
    if others.len() > MOST_LISTS {
        let context = json!({"count": others.len() - MOST_LISTS, "source": VARIANTS_FILE});
        sequels.push(caption_alone(say("lists_left_out", context)));
    }

    let last = listings.pop().map(|last| last.followed_by(sequels));
    for listing in listings.into_iter().chain(last) {
        writer.table(listing);
    }
}

/// On each dataset, those of the classifiers in question or, if none is, of the best.
fn lists(study: Validation<'_>) -> impl Iterator<Item = WrongCalls<'_>> {
    let foremost = study.foremost_datasets();
    let in_question = study.classifiers_in_question();

    study.results.benchmark.iter().flat_map(move |benchmark| {
        let mut classifiers = in_question.clone();
        if classifiers.is_empty() {
            classifiers.extend(benchmark::best(benchmark).map(|best| best.classifier.as_str()));
        }

        let dataset = benchmark.dataset.as_str();
        let is_at_hand = study.datasets.iter().any(|it| it.name() == dataset);
        classifiers.retain(|name| is_at_hand && study.plan.position(name).is_some());

        let is_foremost = foremost.contains(&dataset);
        let numbered = classifiers.into_iter().enumerate();
        numbered.map(move |(position, classifier)| WrongCalls {
            dataset,
            classifier,
            is_in_pdf: is_foremost && position < MOST_CLASSIFIERS,
        })
    })
}

impl WrongCalls<'_> {
    fn context(&self) -> Value {
        json!({"dataset": self.dataset, "classifier": self.classifier, "scored": false})
    }
}

/// `None` if no call is wrong. A list that is whole in the HTML takes from `rows_left`.
fn listing(
    study: Validation<'_>,
    list: &WrongCalls<'_>,
    rows_left: &mut usize,
) -> Option<Listing<'static>> {
    let calls = VariantCalls::new(study, list.dataset, list.classifier)?;
    let by_class = Class::ALL.map(|class| calls.misclassified(class));
    let first = |most: usize| {
        let variants = by_class
            .iter()
            .flat_map(|variants| variants.iter().take(most));
        calls.table(study, &variants.copied().collect::<Vec<_>>())
    };

    let total: usize = by_class.iter().map(Vec::len).sum();
    if total == 0 {
        return None;
    }

    let mut context = list.context();
    context["scored"] = calls.scores.is_some().into();
    let listing = Listing::new("misclassified_caption", first(MOST_IN_CLASS))
        .context(context)
        .whole_in(VARIANTS_FILE)
        .out_of(total);
    if total > *rows_left {
        return Some(listing);
    }
    Some(listing.on_screen(|| {
        *rows_left -= total;
        first(usize::MAX)
    }))
}

fn caption_alone(caption: String) -> Table {
    Table {
        caption,
        ..Table::default()
    }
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
